extends "test_case.gd"
## What WitsGrid adds to AStarGrid2D.


func test_a_path_says_why_it_is_empty():
	var grid := drawn_grid("..#.#")
	var cases := {
		[1, 1]: WitsPath.FOUND,
		[0, 5]: WitsPath.OUT_OF_BOUNDS,
		[0, 3]: WitsPath.UNREACHABLE,
		[2, 0]: WitsPath.START_BLOCKED,
		[0, 2]: WitsPath.GOAL_BLOCKED,
	}
	for ends in cases:
		var path := grid.find_path(Vector2i(ends[0], 0), Vector2i(ends[1], 0))
		check_equal(path.status, cases[ends])
		check_equal(path.cells.size(), int(path.status == WitsPath.FOUND))
	var partial := grid.find_path(Vector2i.ZERO, Vector2i(2, 0), {"partial": true})
	check_equal([partial.status, partial.cost], [WitsPath.PARTIAL, 1.0])


func test_a_goal_that_a_new_wall_cuts_off_is_searched_for_once():
	var grid := open_grid(Rect2i(0, 0, 30, 3))
	grid.find_path(Vector2i.ZERO, Vector2i.ONE)
	for y in 3:
		grid.set_point_solid(Vector2i(20, y))
	check_equal(grid.find_path(Vector2i.ZERO, Vector2i(29, 0)).status, WitsPath.UNREACHABLE)
	check_equal(grid.find_path(Vector2i.ZERO, Vector2i(29, 0)).work, 0)


func test_size_and_blocked_cells():
	var grid := drawn_grid("...#... ....... ...#... ...#... ...#... ....... .......")
	check_equal(grid.find_path(Vector2i(0, 1), Vector2i(5, 1), {"size": 2}).cost, 13.0)
	check_equal(
		grid.find_path(Vector2i(0, 1), Vector2i(5, 1), {blocked = [Vector2i(3, 1)]}).cost, 13.0
	)
	check_equal(grid.find_path(Vector2i(0, 1), Vector2i(5, 1)).cost, 5.0)


func test_bad_options_are_named():
	var grid := drawn_grid("..")
	var cases := {
		"'parial' is not an option": {"parial": true},
		"must be of type int": {"size": "big"},
		"size must be 1 or more": {"size": 0},
		"only Vector2i cells": {"blocked": ["wall"]},
		"not an algorithm": {"algorithm": "magic"},
	}
	for words in cases:
		check_equal(grid.find_path(Vector2i.ZERO, Vector2i(1, 0), cases[words]), null)
		check_logged(words)


func test_movement_range():
	var grid := open_grid(Rect2i(0, 0, 5, 5), AStarGrid2D.DIAGONAL_MODE_NEVER)
	var costs := grid.get_range(Vector2i(2, 2), 2)
	check_equal([costs.size(), costs[Vector2i(2, 2)], costs[Vector2i(3, 3)]], [13, 0.0, 2.0])
	check_equal(grid.get_range(Vector2i(2, 2), 2, {"blocked": [Vector2i(3, 2)]}).size(), 11)
	check_equal(grid.get_range(Vector2i(9, 9), 2), {})
	grid.set_point_weight_scale(Vector2i.ZERO, INF)
	check_equal(grid.get_range(Vector2i(2, 2), INF)[Vector2i.ZERO], INF)


func test_a_map_loads_as_a_resource_with_its_terrain_and_markers():
	var grid: WitsGrid = load("res://samples/version1.wmap")
	check_equal([grid.region, grid.cell_size], [Rect2i(-2, -1, 6, 4), Vector2(16, 16)])
	check_equal(grid.diagonal_mode, AStarGrid2D.DIAGONAL_MODE_ONLY_IF_NO_OBSTACLES)
	check_equal(grid.get_markers()["café door"], [Vector2i(3, 2)])
	var terrain := grid.get_terrain()
	check_equal(terrain.kinds[terrain.cells[7]].name, "stone wall")
	check_equal(
		load("res://samples/yard.map").find_path(Vector2i.ZERO, Vector2i(4, 3)).cost, 5 + sqrt(2)
	)


func test_a_grid_is_the_same_after_any_kind_of_save():
	var painted := open_grid(Rect2i(-2, -2, 5, 5), AStarGrid2D.DIAGONAL_MODE_ALWAYS)
	painted.cell_size = Vector2(4, 6)
	painted.set_point_solid(Vector2i(2, -2))
	painted.set_point_weight_scale(Vector2i(-2, 2), 0.3)
	check_equal(painted.find_path(Vector2i(-2, -2), Vector2i(2, 2)).cost, 4 * sqrt(2))
	for grid in [painted, WitsGrid.load_file("res://samples/version1.wmap")]:
		var copies := [grid.duplicate()]
		for path in ["user://saved.wmap", "user://saved.tres", "user://saved.res"]:
			check_equal(ResourceSaver.save(grid, path), OK)
			copies.append(ResourceLoader.load(path, "", ResourceLoader.CACHE_MODE_IGNORE))
		for copy in copies:
			var everywhere := Rect2i(-9, -9, 99, 99)
			check(
				(
					copy.get_point_data_in_region(everywhere)
					== grid.get_point_data_in_region(everywhere)
				)
			)
			check_equal(
				[copy.diagonal_mode, copy.get_markers()], [grid.diagonal_mode, grid.get_markers()]
			)


func test_saving_an_edited_map_changes_only_its_edited_row():
	var grid := WitsGrid.load_file("res://samples/version1.wmap")
	grid.set_point_solid(Vector2i(-2, -1))
	grid.save_file("user://edited.wmap")
	var original := FileAccess.get_file_as_string("res://samples/version1.wmap")
	check_equal(
		FileAccess.get_file_as_string("user://edited.wmap"), original.replace("......", "#.....")
	)


func test_a_map_that_cannot_be_written_or_read_says_why():
	var grid := open_grid(Rect2i(0, 0, 100, 1))
	grid.save_file("user://many.wmap")
	for x in 100:
		grid.set_point_weight_scale(Vector2i(x, 0), x)
	check_equal(grid.save_file("user://many.wmap"), ERR_INVALID_DATA)
	check_logged("limit of 94 terrains")
	check_equal(WitsGrid.load_file("user://many.wmap").size, Vector2i(100, 1))
	FileAccess.open("user://broken.wmap", FileAccess.WRITE).store_string("wmap 1\nsize x 2\n")
	check_equal(WitsGrid.load_file("user://broken.wmap"), null)
	check_logged("broken.wmap: line 2")
