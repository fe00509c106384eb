extends "test_case.gd"
## WitsGrid beside the real AStarGrid2D. Costs are compared, not cells, since ties differ.


class Uphill:
	extends WitsGrid

	var _cells := []

	func _find_path():
		return _cells

	func _compute_cost(from_id: Vector2i, to_id: Vector2i) -> float:
		return 0.25 if to_id.y == 2 else 1.0 + 4 * maxi(to_id.x - from_id.x, 0)


class Meddler:
	extends WitsGrid

	func _compute_cost(_from_id: Vector2i, to_id: Vector2i) -> float:
		resize(Rect2i(0, 0, 1, 1))
		return 1.0 + float(is_point_solid(to_id))


class Dismisser:
	extends WitsGrid

	var crowd: WitsCrowd

	func _compute_cost(_from_id: Vector2i, _to_id: Vector2i) -> float:
		if crowd != null:
			crowd.set_target(crowd.get_positions()[0])
		crowd = null
		return 1.0


class WindyGodot:
	extends AStarGrid2D

	func _compute_cost(from_id: Vector2i, to_id: Vector2i) -> float:
		return from_id.distance_to(to_id) + 3 * int(to_id.x < from_id.x) + posmod(to_id.y, 2)


class WindyWits:
	extends WitsGrid

	var _model := WindyGodot.new()

	func _compute_cost(from_id: Vector2i, to_id: Vector2i) -> float:
		return _model._compute_cost(from_id, to_id)


var random := RandomNumberGenerator.new()


func random_cell(region):
	return (
		region.position + Vector2i(random.randi() % region.size.x, random.randi() % region.size.y)
	)


func cost_of(grid, cells):
	var diagonal = [sqrt(2), 2.0, sqrt(2), 1.0][grid.default_compute_heuristic]
	var cost := 0.0
	for i in range(1, cells.size()):
		var step: Vector2i = (cells[i] - cells[i - 1]).abs()
		check(step.x <= 1 and step.y <= 1 and not grid.is_point_solid(cells[i]), "an illegal step")
		cost += (diagonal if step == Vector2i.ONE else 1.0) * grid.get_point_weight_scale(cells[i])
	return cost


func test_costs_match_on_random_grids_between_random_edits():
	random.seed = 1
	var paths_found := 0
	for trial in 160:
		var godot := AStarGrid2D.new()
		var wits := WitsGrid.new()
		var region := Rect2i(random.randi_range(-40, 9), -3, random.randi_range(1, 90), 24)
		var mode := trial % 4 if trial < 100 else AStarGrid2D.DIAGONAL_MODE_ONLY_IF_NO_OBSTACLES
		for grid in [godot, wits]:
			grid.region = region
			grid.diagonal_mode = mode
			grid.default_compute_heuristic = (trial >> 2) % 4 if trial < 100 else 2
			# Chebyshev never overshoots, so Godot's path is a shortest one too.
			grid.default_estimate_heuristic = AStarGrid2D.HEURISTIC_CHEBYSHEV
			grid.update()
		for query in 20:
			for edit in region.size.x >> 1:
				var cell: Vector2i = random_cell(region)
				var solid := random.randf() < 0.7
				var weight := random.randf_range(1, 5) if trial % 3 == 0 else 1.0
				for grid in [godot, wits]:
					grid.set_point_solid(cell, solid)
					grid.set_point_weight_scale(cell, weight)
			var area := Rect2i(random_cell(region.grow(3)), Vector2i(random.randi() % 70, 2))
			for grid in [godot, wits] if query % 5 == 0 else []:
				grid.fill_solid_region(area, query % 2 == 1)
				grid.fill_weight_scale_region(area.grow(2), 2.5 if trial % 3 == 0 else 1.0)
			var from: Vector2i = random_cell(region)
			var to: Vector2i = random_cell(region)
			var expected := godot.get_id_path(from, to)
			var actual := wits.get_id_path(from, to)
			check_equal(actual.is_empty(), expected.is_empty())
			check(absf(cost_of(wits, actual) - cost_of(godot, expected)) < 0.001, "costs differ")
			check_equal(wits.is_reachable(from, to), not expected.is_empty())
			paths_found += int(not actual.is_empty())
		check(wits.get_point_data_in_region(region) == godot.get_point_data_in_region(region))
	check(paths_found > 1000, "too few queries had a path")


func test_it_has_every_method_constant_and_default():
	var godot := AStarGrid2D.new()
	var wits := WitsGrid.new()
	for method in ClassDB.class_get_method_list("AStarGrid2D", true):
		check(method.name.begins_with("_") or wits.has_method(method.name), method.name)
	for constant in ClassDB.class_get_integer_constant_list("AStarGrid2D", true):
		check_equal(wits.get(constant), ClassDB.class_get_integer_constant("AStarGrid2D", constant))
	for property in ClassDB.class_get_property_list("AStarGrid2D", true):
		check_equal(wits.get(property.name), godot.get(property.name))


func test_points_lie_in_the_same_places():
	for shape in AStarGrid2D.CELL_SHAPE_MAX:
		var paths := []
		for grid in [AStarGrid2D.new(), WitsGrid.new()]:
			grid.region = Rect2i(-3, -2, 9, 9)
			grid.cell_size = Vector2(32, 12)
			grid.offset = Vector2(5, -7)
			grid.cell_shape = shape
			grid.update()
			paths.append(grid.get_point_path(Vector2i(-3, 0), Vector2i(3, 6)))
			if grid is WitsGrid:
				check_equal(grid.get_point_id(paths[0][0] + Vector2(2, 1)), Vector2i(-3, 0))
		check_equal(paths[1], paths[0])


func test_a_new_region_wipes_the_cells_but_resize_and_a_new_cell_size_keep_them():
	var grid := drawn_grid(".#.")
	grid.cell_size = Vector2(8, 8)
	grid.update()
	grid.resize(Rect2i(-1, 0, 5, 2))
	check(grid.is_point_solid(Vector2i(1, 0)))
	grid.region = Rect2i(0, 0, 9, 9)
	check(grid.is_dirty() and grid.is_in_bounds(8, 8))
	grid.get_id_path(Vector2i.ZERO, Vector2i.ONE)
	check_logged("call update()")
	grid.update()
	check(not grid.is_point_solid(Vector2i(1, 0)))


func test_partial_paths_solid_starts_and_jumping():
	var grid := drawn_grid("....# ###.#")
	var end := Vector2i(4, 0)
	check_equal(grid.get_id_path(Vector2i.ZERO, end, true).back(), Vector2i(3, 0))
	check(grid.get_id_path(Vector2i.ZERO, end).is_empty())
	check(grid.get_id_path(end, Vector2i.ZERO, true).is_empty())
	grid.jumping_enabled = true
	var turns: Array[Vector2i] = grid.get_id_path(Vector2i.ZERO, Vector2i(3, 1))
	check_equal(turns, [Vector2i.ZERO, Vector2i(3, 0), Vector2i(3, 1)])


func test_compute_cost_is_honoured_in_each_direction():
	var grid := Uphill.new()
	grid.region = Rect2i(0, 0, 6, 3)
	grid.diagonal_mode = WitsGrid.DIAGONAL_MODE_NEVER
	grid.update()
	check_equal(grid.find_path(Vector2i.ZERO, Vector2i(5, 0)).cost, 1 + 6 * 0.25 + 2)
	check_equal(grid.find_path(Vector2i(1, 0), Vector2i.ZERO).cost, 1.0)
	check(Vector2i(3, 2) in grid.get_id_path(Vector2i.ZERO, Vector2i(5, 0)))
	for algorithm in ["lrta", "tba:w=3", "flow", "lss:sight=2"]:
		var options := {"algorithm": algorithm, "work_per_move": 999}
		check_equal(grid.find_path(Vector2i.ZERO, Vector2i(5, 0), options).cost, 4.5)


func test_agents_and_crowds_honour_compute_cost():
	for algorithm in ["", "default", "tba:w=3", "flow", "lrta", "default:sight=2"]:
		var grid := Uphill.new()
		grid.region = Rect2i(0, 0, 6, 3)
		grid.diagonal_mode = WitsGrid.DIAGONAL_MODE_NEVER
		grid.update()
		var world := make_world(grid, load("res://models/path_selector.onnx"))
		var crowd := make_crowd(world, [Vector2.ZERO], algorithm)
		var agent := make_agent(world, Vector2.ZERO)
		agent.algorithm = algorithm
		crowd.set_target(Vector2(5, 0))
		agent.target_position = Vector2(5, 0)
		check(Vector2(5, 2) in agent.get_current_navigation_path(), algorithm)
		move_parents(world, [agent], 80)
		check_equal([crowd.get_costs()[0], agent.is_target_reached()], [4.5, true])


func test_compute_cost_cannot_pull_an_agent_from_under_its_search():
	var grid := Dismisser.new()
	grid.region = Rect2i(0, 0, 3, 1)
	grid.update()
	var world := make_world(grid)
	var crowd := make_crowd(world, [Vector2.ZERO])
	crowd.set_target(Vector2(2, 0))
	grid.crowd = crowd
	step_until_still(world)
	check_logged("the grid is in use")
	check_equal(crowd.get_positions()[0], Vector2(2, 0))


func test_compute_cost_cannot_pull_the_grid_from_under_the_search():
	var grid := Meddler.new()
	grid.region = Rect2i(0, 0, 2, 1)
	grid.update()
	check_equal(grid.get_id_path(Vector2i.ZERO, Vector2i(1, 0)).size(), 2)
	check_logged("the grid is in use")


func test_misuse_logs_an_error_and_changes_nothing():
	var grid := drawn_grid("...")
	grid.set_point_solid(Vector2i(3, 0))
	check_logged("(3, 0) is outside")
	grid.set_point_weight_scale(Vector2i.ZERO, NAN)
	check_logged("0 or more")
	grid.cell_size = Vector2.ZERO
	check_logged("not 0")
	grid.resize(Rect2i(0, 0, 9000, 9000))
	check_logged("limit of 8192")
	check_equal(grid.get_point_path(Vector2i.ZERO, Vector2i(2, 0))[2], Vector2(2, 0))


func test_partial_paths_end_as_near_as_godots():
	random.seed = 3
	var partial_paths := 0
	for trial in 80:
		var pair := scattered_pair(AStarGrid2D.new(), WitsGrid.new(), trial % 4, 0.45)
		for query in 10:
			var from: Vector2i = random_cell(pair[0].region)
			var to: Vector2i = random_cell(pair[0].region)
			var paths := pair.map(func(grid): return grid.get_id_path(from, to, true))
			check_equal(paths[1].is_empty(), paths[0].is_empty())
			if paths[0] and paths[0][-1] != to:
				partial_paths += 1
				check_equal(paths[1][-1].distance_to(to), paths[0][-1].distance_to(to))
				check(cost_of(pair[1], paths[1]) < cost_of(pair[0], paths[0]) + 0.001)
	check(partial_paths > 200, "too few paths were partial")


func test_an_overridden_cost_gives_paths_as_cheap_as_godots():
	random.seed = 4
	for trial in 24:
		var pair := scattered_pair(WindyGodot.new(), WindyWits.new(), trial % 4, 0.2)
		for query in 10:
			var from: Vector2i = random_cell(pair[0].region)
			var to: Vector2i = random_cell(pair[0].region)
			var costs := [0.0, 0.0]
			for side in 2:
				var cells: Array[Vector2i] = pair[side].get_id_path(from, to)
				for i in range(1, cells.size()):
					var weight: float = pair[0].get_point_weight_scale(cells[i])
					costs[side] += pair[0]._compute_cost(cells[i - 1], cells[i]) * weight
			check_equal(costs[1], costs[0])


func scattered_pair(godot, wits, mode, solid_share) -> Array:
	for grid in [godot, wits]:
		grid.region = Rect2i(-5, -7, 20, 15)
		grid.diagonal_mode = mode
		grid.update()
	for point in godot.get_point_data_in_region(godot.region):
		var solid: bool = random.randf() < solid_share
		var weight := random.randi_range(1, 3)
		for grid in [godot, wits]:
			grid.set_point_solid(point.id, solid)
			grid.set_point_weight_scale(point.id, weight)
	return [godot, wits]
