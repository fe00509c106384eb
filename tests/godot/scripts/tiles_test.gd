extends "level_case.gd"


func make_layer(tiles):
	var layer = add_layer(make_tiles())
	layer.position = Vector2(100, 50)
	for x in tiles:
		layer.set_cell(Vector2i(x, 0), 0, Vector2i(tiles[x], 0))
	return layer


func walls_of(grid):
	return range(-1, 6).filter(func(x): return grid.is_point_solid(Vector2i(x, 0)))


func test_tile_map_layers():
	var ground = make_layer({-1: 0, 0: 1, 1: 2, 2: 3, 5: 0})
	var walls = make_layer({2: 0, 3: 0})
	var grid := WitsGrid.from_tile_map_layers([ground, walls])
	check_equal([walls_of(grid), grid.get_point_weight_scale(Vector2i(2, 0))], [[0, 1], 4.0])
	check_equal(grid.get_point_id(Vector2(99, 49)), Vector2i(-1, -1))
	var local := WitsGrid.from_tile_map_layers([ground], {"relative_to": walls})
	check_equal(local.get_point_position(Vector2i.ZERO), Vector2(8, 8))
	var options := {"solid_layers": [walls], "use_collision": false, "empty_is_solid": true}
	check_equal(walls_of(WitsGrid.from_tile_map_layers([ground], options)), [1, 2, 3, 4])


func test_every_layout_has_the_layers_places_and_neighbours():
	var layer = make_layer({})
	var random := RandomNumberGenerator.new()
	random.seed = 1
	for cell in 81:
		layer.set_cell(Vector2i(cell % 9 - 3, cell / 9 - 4), 0, Vector2i.ZERO)
	layer.tile_set.tile_size = Vector2i(32, 20)
	var placements := [layer.transform, Transform2D(2, Vector2(-1.5, 2), 0.3, Vector2(7, -90))]
	for way in 96:
		layer.transform = placements[way / 48]
		layer.tile_set.tile_shape = way / 12 % 4
		layer.tile_set.tile_offset_axis = way / 6 % 2
		layer.tile_set.tile_layout = way % 6
		var grid := WitsGrid.from_tile_map_layers([layer])
		var place := func(tile): return layer.to_global(layer.map_to_local(tile))
		var cell_of := func(tile): return grid.get_point_id(place.call(tile))
		check_equal(grid.get_range(cell_of.call(Vector2i.ZERO), 99).size(), 81)
		for tile in [Vector2i(0, 0), Vector2i(-1, -1), Vector2i(2, -2), Vector2i(1, 2)]:
			var cell = cell_of.call(tile)
			var around = layer.get_surrounding_cells(tile).map(cell_of) + [cell]
			var reached := grid.get_range(cell, 1)
			check(reached.size() == around.size() and reached.has_all(around), str(way))
			check(grid.get_point_position(cell).distance_to(place.call(tile)) < 0.001, str(way))
			check(cell == tile or way % 48 in [12, 13, 14, 15, 18, 19, 20, 21, 27, 32, 39, 44])
		for _try in 40:
			var local := Vector2(random.randf_range(-60, 60), random.randf_range(-60, 60))
			check_equal(
				grid.get_point_id(layer.to_global(local)), cell_of.call(layer.local_to_map(local))
			)


func test_a_turned_grid_is_saved_with_its_transform():
	var layer = make_layer({0: 0, 3: 1})
	layer.rotation = 1
	layer.tile_set.tile_shape = TileSet.TILE_SHAPE_HALF_OFFSET_SQUARE
	var grid := WitsGrid.from_tile_map_layers([layer])
	grid.jumping_enabled = true
	grid.save_file("user://turned.wmap")
	for copy in [WitsGrid.load_file("user://turned.wmap"), grid.duplicate()]:
		check_equal(
			copy.get_point_position(Vector2i(3, 0)), grid.get_point_position(Vector2i(3, 0))
		)
		check(copy.half_offset_squares and copy.jumping_enabled)


func test_whole_tiles_make_no_thin_walls_in_any_layout():
	var layer = make_layer({})
	for cell in 100:
		layer.set_cell(Vector2i(cell % 10, cell / 10), 0, Vector2i(cell * cell / 7 % 4, 0))
	layer.tile_set.set_physics_layer_collision_layer(0, 0)
	for way in 8:
		layer.tile_set.tile_shape = way / 2
		layer.tile_set.tile_offset_axis = way % 2
		var grid := WitsGrid.from_tile_map_layers([layer], {"empty_is_solid": true})
		check_equal(grid._wits_read_features().barred.size(), 0)
		check(grid._wits_read_cells().solid.count(1) > 10)


func test_what_a_second_layer_has():
	var wall := [0, WALL]
	var cases := [
		[[0, HOUSE], {}, ".###."],
		[[1, Vector2i.ZERO, 1], {}, "..#.."],
		[wall, {"position": Vector2(32, 0)}, "....#"],
		[wall, {"position": Vector2(112, 0), "scale": Vector2(-1, 1)}, "....#"],
		[wall, {"position": Vector2(80, 48), "rotation": -PI / 2}, "....."],
		[wall, {"position": Vector2(64, 48), "rotation": -PI / 2}, "....#"],
		[wall, {"enabled": false}, "....."],
		[wall, {"collision_enabled": false}, "....."],
		[[1, Vector2i.ZERO, 1], {"enabled": false}, "....."],
		[[0, SENSOR], {}, "....."],
		[[0, POINTLESS], {}, "....."],
		[[0, FENCE], {}, "....."],
	]
	for case in cases:
		for is_in_tree in [true, false]:
			var ground = add_ground(Rect2i(0, 0, 5, 1))
			var top = TileMapLayer.new()
			top.tile_set = ground.tile_set
			top.callv("set_cell", [Vector2i(2, 0)] + case[0])
			for property in case[1]:
				top.set(property, case[1][property])
			if is_in_tree:
				add_child(top)
			check_equal(row_of(WitsGrid.from_tile_map_layers([ground, top])), case[2])
			top.free()


func test_a_shape_along_an_edge_is_a_thin_wall_until_the_agent_is_too_wide():
	var ground = add_ground(Rect2i(0, -1, 5, 2))
	ground.set_cell(Vector2i(2, 0), 0, FENCE)
	var grid := WitsGrid.from_tile_map_layers([ground])
	check_equal(Array(grid._wits_read_features().barred), [2, -1, 2, 0, 2, 0, 2, -1])
	check_equal(row_of(WitsGrid.from_tile_map_layers([ground], {"agent_radius": 6})), ".....")
	check_equal(row_of(WitsGrid.from_tile_map_layers([ground], {"agent_radius": 6.1})), "..#..")


func test_the_mask_is_layer_one_unless_the_tiles_use_only_others():
	var ground = add_ground(Rect2i(0, 0, 5, 1))
	ground.set_cell(Vector2i(1, 0), 0, WALL)
	ground.set_cell(Vector2i(3, 0), 0, SENSOR)
	var rows := func(options): return row_of(WitsGrid.from_tile_map_layers([ground], options))
	check_equal(rows.call({"collision_mask": 2}), "...#.")
	check_equal(rows.call({"collision_mask": 3}), ".#.#.")
	ground.tile_set.set_physics_layer_collision_layer(0, 4)
	check_equal([rows.call({}), rows.call({"collision_mask": 1})], [".#.#.", "....."])
	ground.tile_set.add_physics_layer()  # It is on layer 1, and no tile uses it.
	check_equal(rows.call({}), ".#.#.")


func test_the_looks_of_a_dual_grid_do_not_place_the_cells():
	var looks = add_layer(TileSet.new())
	var ground = add_ground(Rect2i(0, 0, 5, 1))
	looks.position = Vector2(-8, -8)
	ground.set_cell(Vector2i(2, 0), 0, WALL)
	var grid := WitsGrid.from_tile_map_layers([looks, ground])
	check_equal([row_of(grid), grid.get_point_position(Vector2i.ZERO)], ["..#..", Vector2(8, 8)])


func test_a_layers_script_may_change_its_tiles_data():
	var script := GDScript.new()
	script.source_code = """extends TileMapLayer
var opened := [Vector2i(1, 0)]
func _use_tile_data_runtime_update(coords): return coords.x < 3
func _tile_data_runtime_update(coords, data):
	if coords in opened: data.set_collision_polygons_count(0, 0)
	data.set_custom_data("weight", 2.0 + coords.x)
"""
	script.reload()
	var layer = add_layer(make_tiles(), script.new())
	for x in 5:
		layer.set_cell(Vector2i(x, 0), 0, WALL)
	var grid := WitsGrid.from_tile_map_layers([layer])
	check_equal([row_of(grid), grid.get_point_weight_scale(Vector2i(1, 0))], ["#.###", 3.0])
	layer.opened = [Vector2i(2, 0), Vector2i(4, 0)]
	check(grid.sync_tiles())
	check_equal(row_of(grid), "##.##")


func test_a_bridge_opens_what_is_below_it_and_a_large_tile_covers_its_picture():
	var ground = add_ground(Rect2i(0, 0, 5, 3))
	var top = add_layer(ground.tile_set)
	for y in 3:
		ground.set_cell(Vector2i(2, y), 0, WALL)
	top.set_cell(Vector2i(2, 0), 0, BRIDGE)
	var grid := WitsGrid.from_tile_map_layers([ground, top])
	check_equal(grid.find_path(Vector2i.ZERO, Vector2i(4, 0)).cost, 4.0)
	check_equal(grid._wits_read_features().barred.size(), 0)
	check_equal(row_of(WitsGrid.from_tile_map_layers([top, ground])), "..#..")
	ground.set_cell(Vector2i(2, 0), 1, Vector2i.ZERO, 1)
	check(not grid.sync_tiles())
	top.set_cell(Vector2i(3, 0), 0, FLOOR)
	check_equal(row_of(WitsGrid.from_tile_map_layers([top], {"solid_layers": [ground]})), "##.##")
	ground.set_cell(Vector2i(2, 0), 0, WALL)
	top.clear()
	top.set_cell(Vector2i(3, 0), 0, HOUSE)
	var options := {"solid_layers": [top], "use_collision": false}
	check_equal(row_of(WitsGrid.from_tile_map_layers([ground], options)), "..###")


func test_navigation_polygons_stand_for_the_floor():
	var ground = add_ground(Rect2i(0, 0, 5, 1))
	var mesh := func(polygon):
		var made := NavigationPolygon.new()
		made.vertices = polygon
		made.add_polygon(range(polygon.size()))
		return made
	var source = ground.tile_set.get_source(0)
	ground.tile_set.add_navigation_layer()
	source.get_tile_data(FLOOR, 0).set_navigation_polygon(0, mesh.call(box(-8, -8, 8, 8)))
	source.get_tile_data(MUD, 0).set_navigation_polygon(0, mesh.call(box(-8, -8, 6, 8)))
	ground.set_cell(Vector2i(1, 0), 0, MUD, TileSetAtlasSource.TRANSFORM_FLIP_H)
	ground.set_cell(Vector2i(3, 0), 0, SENSOR)
	var grid := WitsGrid.from_tile_map_layers([ground], {"use_navigation": true})
	check_equal(row_of(grid), "...#.")
	check_equal(Array(grid._wits_read_features().barred), [0, 0, 1, 0, 1, 0, 0, 0])
	var region := NavigationRegion2D.new()
	region.navigation_polygon = mesh.call(box(0, 0, 30, 16))
	region.position.x = 16
	add_child(region)
	grid = WitsGrid.from_tile_map_layers([ground], {"navigation_regions": [self]})
	check_equal(row_of(grid), "#..##")
	region.navigation_layers = 2
	check(grid.sync_tiles() and row_of(grid) == "#####")


func test_syncing_keeps_what_the_game_has_done():
	for side in [32, 200]:
		var ground = add_ground(Rect2i(0, 0, side, side))
		var grid := WitsGrid.from_tile_map_layers([ground])
		grid.set_point_solid(Vector2i(1, 0))
		grid.set_point_weight_scale(Vector2i(0, 0), 7)
		grid.set_point_terrain(Vector2i(2, 0), "lava")
		grid.set_thin_wall(Vector2i(3, 0), Vector2i(4, 0))
		grid.set_point_solid(Vector2i(9, side - 1))
		var edits := [
			func(): ground.set_cell(Vector2i(0, 0), 0, WALL),
			func(): ground.set_cell(Vector2i(-3, 5), 0, WALL),
			func(): ground.position.x += 100,
			func():
				ground.tile_set.get_source(0).get_tile_data(MUD, 0).set_custom_data("solid", true),
			func(): range(side).map(func(x): ground.erase_cell(Vector2i(x, side - 1))),
		]
		for edit in edits:
			edit.call()
			grid.sync_tile_cells([Vector2i(1, 0)])
			grid.sync_tiles()
			check_equal([row_of(grid), grid.get_point_weight_scale(Vector2i.ZERO)], ["##...", 7.0])
			check_equal(grid.get_point_terrain(Vector2i(2, 0)), "lava")
			check(grid.is_step_barred(Vector2i(3, 0), Vector2i(4, 0)))
			check(grid.is_point_solid(Vector2i(9, side - 1)))
		ground.erase_cell(Vector2i(-3, 5))
		check(grid.sync_tiles() and grid.region == Rect2i(0, 0, side, side))
		grid.clear()
		check(grid.sync_tiles() and row_of(grid) == "#....")


func test_a_tile_that_is_put_back_between_two_kinds_of_sync_is_noticed():
	var ground = add_ground(Rect2i(0, 0, 200, 200))
	var top = add_layer(ground.tile_set)
	var grid := WitsGrid.from_tile_map_layers([ground, top])
	top.set_cell(Vector2i(2, 0), 0, WALL)
	ground.set_cell(Vector2i(99, 99), 0, WALL)
	grid.sync_tile_cells([Vector2i(2, 0)])
	check_equal([row_of(grid), grid.is_point_solid(Vector2i(99, 99))], ["..#..", false])
	top.erase_cell(Vector2i(2, 0))
	check(grid.sync_tiles() and row_of(grid) == ".....")


func test_a_door_in_a_scene_tile_opens():
	var ground = add_ground(Rect2i(0, 0, 200, 200))
	ground.set_cell(Vector2i(2, 0), 1, Vector2i.ZERO, 1)
	var grid := WitsGrid.from_tile_map_layers([ground])
	check_equal(row_of(grid), "..#..")
	ground.get_child(0).get_child(0).disabled = true
	grid.sync_tile_cells([Vector2i(2, 0)])
	check_equal(row_of(grid), ".....")
	ground.get_child(0).get_child(0).disabled = false
	check(grid.sync_tiles() and row_of(grid) == "..#..")
	process_mode = PROCESS_MODE_DISABLED  # As a level is while another is played.
	check(not grid.sync_tiles())
	for mode in [PROCESS_MODE_DISABLED, PROCESS_MODE_INHERIT]:
		ground.get_child(0).process_mode = mode
		check(grid.sync_tiles())
	ground.erase_cell(Vector2i(2, 0))
	check(grid.sync_tiles() and row_of(grid) == ".....")


func test_syncing_gives_the_grid_that_reading_afresh_would():
	var random := RandomNumberGenerator.new()
	random.seed = 1
	for shape in 4:
		var layers = [add_ground(Rect2i(-9, 0, 130, 130))]
		layers[0].tile_set.tile_shape = shape
		layers.append(add_layer(layers[0].tile_set))
		layers[1].transform = Transform2D(0.1 * shape, Vector2(5, 3) * shape)
		layers[0].set_cell(Vector2i(19, 3), 0, FENCE)
		var options := {"empty_is_solid": shape != 1, "agent_radius": 4 - shape}
		var grid := WitsGrid.from_tile_map_layers(layers, options)
		check(not grid.sync_tiles())
		for turn in 60:
			var tile := Vector2i(random.randi_range(20, 27), random.randi_range(0, 7))
			var kind = KINDS[random.randi() % KINDS.size()]
			tile.y += 140 if turn == 50 else 0
			layers[random.randi() % 2].set_cell(tile, 0 if turn % 7 else -1, kind)
			if turn % 2:
				grid.sync_tiles()
			else:
				grid.sync_tile_cells([tile])
			if turn % 20 == 19:
				var fresh := WitsGrid.from_tile_map_layers(layers, options)
				check(grid._wits_read_cells() == fresh._wits_read_cells(), str(shape))
				check_equal(grid._wits_read_features().barred, fresh._wits_read_features().barred)
		check(grid._wits_read_features().barred.size() > 0)


func test_a_source_gives_its_world_a_grid_and_keeps_it_in_step():
	var layer = make_layer({0: 0, 1: 0, 2: 0})
	var world := WitsWorld2D.new()
	var source := WitsTileMapSource.new()
	source.layers = [layer]
	world.add_child(source)
	layer.add_child(world)
	var grid := world.grid
	check(grid.is_reachable(Vector2i.ZERO, Vector2i(2, 0)))
	layer.set_cell(Vector2i(1, 0), 0, Vector2i(1, 0))
	source.sync()
	check(world.grid == grid and not grid.is_reachable(Vector2i.ZERO, Vector2i(2, 0)))
	grid.set_point_solid(Vector2i.ZERO)
	source.collision_mask = 2
	source.sync()
	check(world.grid == grid and grid.is_point_solid(Vector2i.ZERO))
	check(not grid.is_point_solid(Vector2i(1, 0)))
	var more = make_layer({2: 2})
	source.layers.append(more)
	source.sync()
	check(grid.is_point_solid(Vector2i(2, 0)))
	more.free()
	source.sync()
	check(world.grid == grid and not grid.is_point_solid(Vector2i(2, 0)))
	source.free()
	check_equal(world.grid, null)


func test_a_layer_or_a_body_that_leaves_the_tree_takes_its_walls_along_until_it_returns():
	var ground = add_ground(Rect2i(0, 0, 5, 1))
	var gates = add_layer(ground.tile_set)
	gates.set_cell(Vector2i(1, 0), 0, WALL)
	var rock := make_body(CircleShape2D.new())
	rock.position = ground.map_to_local(Vector2i(3, 0))
	add_child(rock)
	var grid := WitsGrid.from_tile_map_layers([ground, gates], {"bodies": [rock]})
	for case in [[gates, "...#."], [rock, ".#..."]]:
		remove_child(case[0])
		grid.sync_tiles()
		check_equal(row_of(grid), case[1])
		add_child(case[0])
		grid.sync_tiles()
		check_equal(row_of(grid), ".#.#.")


func test_options_that_make_no_sense_are_refused():
	var layer = make_layer({0: 0})
	for option in [{"agent_radius": -2}, {"collision_mask": "all"}, {"bodies": [3]}]:
		check_equal(WitsGrid.from_tile_map_layers([layer], option), null)
		check_logged(option.keys()[0])
	layer.set_cell(Vector2i(9000, 0), 0, FLOOR)
	check_equal(WitsGrid.from_tile_map_layers([layer]), null)
	check_logged("past the limit of 8192")


func test_a_grid_outlives_its_layers():
	var layer = make_layer({0: 0})
	var grid := WitsGrid.from_tile_map_layers([layer])
	layer.free()
	check(not grid.sync_tiles())
	check_logged("has been freed")
	check(not WitsGrid.new().sync_tiles())
	check_logged("only a grid from")
