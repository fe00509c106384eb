extends "test_case.gd"
## Profiles, thin walls, ranges, several goals and smoothing.


func test_walkers_flyers_boats_and_a_factions_doors_share_one_grid():
	var grid := drawn_grid("..#.. ..#.. ..#..")
	grid.fill_terrain_region(Rect2i(2, 0, 1, 2), "water")
	grid.set_point_terrain(Vector2i(2, 2), "red door")
	var flyer := WitsMovementProfile.new()
	flyer.flies = true
	var boat := WitsMovementProfile.new()
	boat.open_terrain = ["water"]
	boat.keeps_to_open_terrain = true
	var red := WitsMovementProfile.new()
	red.open_terrain = ["red door"]
	var across := func(unit): return grid.find_path(Vector2i.ZERO, Vector2i(4, 0), {profile = unit})
	check_equal(across.call(null).status, WitsPath.UNREACHABLE)
	check_equal([across.call(flyer).cost, across.call(red).cost], [4.0, 8.0])
	check_equal(across.call(boat).status, WitsPath.START_BLOCKED)
	check_equal(grid.get_range(Vector2i(2, 0), 9, {profile = boat}).size(), 2)
	red.terrain_weights["red door"] = 3.0
	check_equal(across.call(red).cost, 10.0)
	red.open_terrain.clear()
	check(not grid.is_reachable(Vector2i.ZERO, Vector2i(4, 0), {profile = red}))
	check_equal(across.call("boat"), null)
	check_logged("must be a WitsMovementProfile")


func test_a_key_taken_mid_walk_opens_the_way():
	var grid := drawn_grid("..#..")
	grid.set_point_terrain(Vector2i(2, 0), "door")
	var world := make_world(grid)
	var crowd := make_crowd(world, [Vector2.ZERO])
	crowd.profile = WitsMovementProfile.new()
	crowd.set_target(Vector2(4, 0))
	step_until_still(world)
	check_equal(crowd.get_statuses()[0], WitsPath.UNREACHABLE)
	crowd.profile.open_terrain.append("door")
	step_until_still(world)
	check_equal(crowd.get_positions()[0], Vector2(4, 0))


func test_thin_walls_and_ledges():
	var grid := drawn_grid(".. ..", AStarGrid2D.DIAGONAL_MODE_ALWAYS)
	var right := Vector2i(1, 0)
	grid.set_step_barred(right, Vector2i.ZERO)
	check_equal(grid.find_path(Vector2i.ZERO, right).cost, 1.0)
	check_equal(grid.find_path(right, Vector2i.ZERO).cost, 3.0)
	check(grid.has_line_of_sight(right, Vector2i.ZERO))
	grid.set_thin_wall(Vector2i.ZERO, right)
	check_equal(grid.find_path(Vector2i.ZERO, right).cost, 3.0)
	check(not grid.has_line_of_sight(right, Vector2i.ZERO))
	grid.set_step_barred(Vector2i.ONE, Vector2i(0, 1))
	check(grid.is_reachable(Vector2i.ZERO, right) and not grid.is_reachable(right, Vector2i.ZERO))
	grid.set_thin_wall(Vector2i.ZERO, Vector2i(5, 5))
	check_logged("are not neighbours")


func test_edges_terrain_and_hexagons_survive_any_kind_of_save():
	var grid := open_grid(Rect2i(-2, -2, 4, 4))
	grid.hex_layout = WitsGrid.HexLayout.EVEN_COLUMNS
	grid.set_step_barred(Vector2i(-2, -2), Vector2i(-1, -2))
	grid.set_point_terrain(Vector2i.ONE, "shallow water")
	for path in ["user://edges.wmap", "user://edges.tres"]:
		ResourceSaver.save(grid, path)
		var copy: WitsGrid = ResourceLoader.load(path, "", ResourceLoader.CACHE_MODE_IGNORE)
		check_equal(copy.hex_layout, grid.hex_layout)
		check_equal(copy.get_point_terrain(Vector2i.ONE), "shallow water")
		check(copy.is_step_barred(Vector2i(-2, -2), Vector2i(-1, -2)), path)
		check(not copy.is_step_barred(Vector2i(-1, -2), Vector2i(-2, -2)), path)


func test_a_range_has_the_path_to_each_cell():
	var grid := drawn_grid("..... .###. .....")
	grid.set_point_weight_scale(Vector2i(1, 0), 3)
	var moves := grid.find_range(Vector2i.ZERO, 6)
	check_equal(moves.costs, grid.get_range(Vector2i.ZERO, 6))
	for cell in moves.costs:
		var shortest := grid.find_path(Vector2i.ZERO, cell)
		check_equal(moves.get_path_to(cell).cells, shortest.cells)
		check_equal(moves.get_path_to(cell).cost, shortest.cost)
	check_equal(moves.get_path_to(Vector2i(4, 1)).status, WitsPath.UNREACHABLE)


func test_every_query_takes_the_cells_of_all_units_as_blocked():
	var grid := drawn_grid("..... .....")
	var options := {"blocked": [Vector2i.ZERO, Vector2i(2, 0)]}
	check_equal(grid.find_path(Vector2i.ZERO, Vector2i(4, 0), options).cost, 6.0)
	check_equal(grid.find_path_to_nearest(Vector2i.ZERO, [Vector2i(3, 0)], options).cost, 5.0)
	check_equal(grid.get_range(Vector2i.ZERO, 2, options).size(), 4)
	check_equal(grid.find_range(Vector2i.ZERO, 2, options).get_path_to(Vector2i.ONE).cost, 2.0)
	options.merge({"beside": true, "smooth": true})
	check_equal(grid.find_path(Vector2i.ZERO, Vector2i(2, 0), options).cost, 1.0)


func test_the_nearest_goal_is_the_cheapest_to_reach():
	var grid := drawn_grid(".#... .#... .....")
	var goals := [Vector2i(2, 0), Vector2i(9, 9), Vector2i(1, 0), Vector2i(3, 2)]
	check_equal(grid.find_path_to_nearest(Vector2i.ZERO, goals).cells[-1], Vector2i(3, 2))
	check_equal(grid.find_path_to_nearest(Vector2i.ZERO, goals, {beside = true}).cost, 0.0)
	check_equal(grid.find_path_to_nearest(Vector2i.ZERO, []).status, WitsPath.UNREACHABLE)
	check_equal(grid.find_path_to_nearest(Vector2i.ZERO, [Vector2.ONE]), null)
	check_logged("only Vector2i")


func test_a_smooth_path_keeps_only_its_corners():
	var grid := drawn_grid(
		"......... ....#.... ....#....", AStarGrid2D.DIAGONAL_MODE_ONLY_IF_NO_OBSTACLES
	)
	var cells := grid.find_path(Vector2i(0, 2), Vector2i(8, 2), {smooth = true}).cells
	check(cells.size() in [3, 4] and cells[-1] == Vector2i(8, 2), str(cells))
	for i in range(1, cells.size()):
		check(grid.has_line_of_sight(cells[i - 1], cells[i]))
