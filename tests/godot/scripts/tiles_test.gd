extends "test_case.gd"


# Tile 0 is floor, 1 has a collision shape, 2 is marked solid and 3 weighs 4.
func make_layer(tiles):
	var tile_set := TileSet.new()
	tile_set.add_physics_layer()
	for data in [["solid", TYPE_BOOL], ["weight", TYPE_FLOAT]]:
		tile_set.add_custom_data_layer()
		tile_set.set_custom_data_layer_name(tile_set.get_custom_data_layers_count() - 1, data[0])
		tile_set.set_custom_data_layer_type(tile_set.get_custom_data_layers_count() - 1, data[1])
	var source := TileSetAtlasSource.new()
	source.texture = ImageTexture.create_from_image(
		Image.create_empty(64, 16, false, Image.FORMAT_L8)
	)
	tile_set.add_source(source)
	for x in 4:
		source.create_tile(Vector2i(x, 0))
	source.get_tile_data(Vector2i(1, 0), 0).add_collision_polygon(0)
	source.get_tile_data(Vector2i(2, 0), 0).set_custom_data("solid", true)
	source.get_tile_data(Vector2i(3, 0), 0).set_custom_data("weight", 4.0)
	var layer := TileMapLayer.new()
	layer.tile_set = tile_set
	layer.position = Vector2(100, 50)
	for x in tiles:
		layer.set_cell(Vector2i(x, 0), 0, Vector2i(tiles[x], 0))
	add_child(layer)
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


func test_isometric_layers_put_points_at_the_tiles():
	var layer = make_layer({-1: 0, 3: 0})
	layer.set_cell(Vector2i(3, 2), 0, Vector2i.ZERO)
	layer.tile_set.tile_shape = TileSet.TILE_SHAPE_ISOMETRIC
	for layout in [TileSet.TILE_LAYOUT_DIAMOND_RIGHT, TileSet.TILE_LAYOUT_DIAMOND_DOWN]:
		layer.tile_set.tile_layout = layout
		var point := WitsGrid.from_tile_map_layers([layer]).get_point_position(Vector2i(3, 2))
		check_equal(point, layer.to_global(layer.map_to_local(Vector2i(3, 2))))
	layer.tile_set.tile_layout = TileSet.TILE_LAYOUT_STACKED
	check_equal(WitsGrid.from_tile_map_layers([layer]), null)
	check_logged("needs a diamond layout")


func test_hexagons_have_the_layers_neighbours_and_places():
	var layer = make_layer({})
	for cell in 81:
		layer.set_cell(Vector2i(cell % 9 - 3, cell / 9 - 4), 0, Vector2i.ZERO)
	var refused := 0
	for way in 24:
		layer.tile_set.tile_shape = TileSet.TILE_SHAPE_HALF_OFFSET_SQUARE + way / 12
		layer.tile_set.tile_offset_axis = way / 6 % 2
		layer.tile_set.tile_layout = way % 6
		var grid := WitsGrid.from_tile_map_layers([layer])
		if grid == null:
			refused += 1
			check_logged("stairs layout")
			continue
		for cell in [Vector2i(0, 0), Vector2i(-1, -1), Vector2i(2, -3), Vector2i(1, 2)]:
			var around := grid.get_range(cell, 1)
			var point: Vector2 = layer.to_global(layer.map_to_local(cell))
			check(
				around.size() == 7 and around.has_all(layer.get_surrounding_cells(cell)), str(way)
			)
			check(grid.get_point_position(cell).is_equal_approx(point), str(way))
			check_equal(grid.get_point_id(point + Vector2(4, -3)), cell)
		if way == 14:
			check_equal(grid.find_path(Vector2i.ZERO, Vector2i(2, 2)).cost, 4.0)
	check_equal(refused, 4)


func test_syncing_gives_the_grid_that_reading_afresh_would():
	var random := RandomNumberGenerator.new()
	random.seed = 1
	var layers = [make_layer({}), make_layer({})]
	for cell in 1600:
		layers[0].set_cell(Vector2i(cell % 40 - 9, cell / 40), 0, Vector2i.ZERO)
	var options := {"empty_is_solid": true}
	var grid := WitsGrid.from_tile_map_layers(layers, options)
	check(not grid.sync_tiles())
	for turn in 80:
		var cells := []
		for _edit in random.randi_range(1, 4):
			cells.append(
				Vector2i(random.randi_range(-9, 30), random.randi_range(0, 39 + turn / 70 * 30))
			)
			var source := random.randi_range(-1, 0)
			layers[random.randi() % 2].set_cell(cells[-1], source, Vector2i(random.randi() % 4, 0))
		if turn % 2:
			grid.sync_tiles()
		else:
			grid.sync_tile_cells(cells)
		var fresh := WitsGrid.from_tile_map_layers(layers, options)
		check(
			(
				grid.get_point_data_in_region(fresh.region)
				== fresh.get_point_data_in_region(fresh.region)
			)
		)
	check(grid.size.y > 40)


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
	source.free()
	check_equal(world.grid, null)


func test_a_grid_outlives_its_layers():
	var layer = make_layer({0: 0})
	var grid := WitsGrid.from_tile_map_layers([layer])
	layer.free()
	check(not grid.sync_tiles())
	check_logged("has been freed")
	check(not WitsGrid.new().sync_tiles())
	check_logged("only a grid from")
