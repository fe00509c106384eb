extends "test_case.gd"
## WitsAgent2D, moved as games move a NavigationAgent2D's parent.

const MAZE := "............ ##########.. ............ ..########## ............"

var world: WitsWorld2D
var body := Node2D.new()
var agent := WitsAgent2D.new()
var signals := []


func _ready():
	var grid := drawn_grid(MAZE, AStarGrid2D.DIAGONAL_MODE_ONLY_IF_NO_OBSTACLES)
	grid.cell_size = Vector2(16, 16)
	grid.offset = Vector2(8, 8)
	world = make_world(grid)
	world.position = Vector2(100, 50)
	body.position = centre(0, 0)
	agent.algorithm = "default"
	body.add_child(agent)
	add_child(body)
	agent.target_reached.connect(func(): signals.append("reached"))
	agent.navigation_finished.connect(func(): signals.append("finished"))


func centre(x, y):
	return world.to_global(Vector2(x, y) * 16 + Vector2(8, 8))


func walk(frames, speed, target = null):
	for frame in frames:
		world.step()
		if target != null:
			agent.target_position = target
		body.position = body.position.move_toward(agent.get_next_path_position(), speed / 60.0)
		var cell := world.grid.get_point_id(world.to_local(body.position))
		check(not world.grid.is_point_solid(cell), "in a wall at %s" % cell)


func test_it_arrives_at_the_exact_target_without_stopping_on_the_way():
	agent.target_position = centre(11, 4) + Vector2(5, -6)
	walk(285, 120)
	check(agent.is_target_reached() and agent.distance_to_target() <= 4, str(body.position))
	check_equal([signals, agent.get_algorithm()], [["reached", "finished"], "jps"])


func test_a_fast_agent_with_its_target_set_every_frame_arrives_with_one_signal():
	walk(60, 2000, centre(11, 4))
	check_equal([signals, body.position], [["reached", "finished"], centre(11, 4)])


func test_a_fast_agent_that_overshoots_does_not_dither():
	agent.target_position = centre(11, 4)
	for frame in 60:
		world.step()
		body.position += body.position.direction_to(agent.get_next_path_position()) * 2000 / 60.0
	check_equal(signals, ["reached", "finished"])


func test_it_gives_up_once_and_tries_again_when_the_way_opens():
	world.grid.fill_solid_region(Rect2i(5, 2, 1, 1))
	walk(60, 600, centre(2, 4))
	check_equal([signals, agent.get_status()], [["finished"], WitsPath.UNREACHABLE])
	world.grid.set_point_solid(Vector2i(5, 2), false)
	walk(120, 600, centre(2, 4))
	check_equal(signals, ["finished", "reached", "finished"])


func test_it_follows_a_moving_target():
	for x in range(11, 1, -1):
		walk(4, 200, centre(x, 2))
	walk(80, 200)
	check(agent.is_target_reached() and body.position.distance_to(centre(2, 2)) <= 4)


func test_its_path_ends_at_a_target_that_drifts_in_every_frame():
	for frame in 60:
		walk(1, 120, centre(11, 4) + Vector2(-0.7 * frame, frame % 5))
		check_equal(agent.get_current_navigation_path()[-1], agent.target_position)
	walk(240, 120)
	check_equal(signals, ["reached", "finished"])


func test_it_plans_again_after_a_teleport():
	agent.target_position = centre(11, 4)
	walk(10, 120)
	body.position = centre(9, 4)
	walk(25, 120)
	check(agent.is_target_reached())


func test_it_is_not_led_through_a_wall_out_of_a_sealed_room():
	world.grid.fill_solid_region(Rect2i(5, 2, 1, 1))
	agent.target_position = centre(6, 2)
	walk(10, 120)
	body.position = centre(2, 2)
	walk(30, 120)
	check_equal(agent.get_status(), WitsPath.UNREACHABLE)
	check_equal(world.grid.get_point_id(world.to_local(body.position)), Vector2i(4, 2))


func test_it_sets_off_from_a_corner_of_a_large_or_flat_cell():
	for cell_size in [Vector2(64, 16), Vector2(256, 256)]:
		world.grid.cell_size = cell_size
		world.grid.offset = cell_size / 2
		body.position = world.to_global(Vector2(2, 2))
		agent.target_position = world.to_global(cell_size * Vector2(3, 0) + Vector2(1, 1))
		walk(200, 400)
		check(agent.is_target_reached() and agent.distance_to_target() <= 4, str(cell_size))


func test_a_door_that_shuts_for_a_moment_does_not_stop_it():
	agent.target_position = centre(11, 4)
	walk(5, 120)
	world.grid.set_point_solid(Vector2i(5, 4))
	walk(30, 120)
	world.grid.set_point_solid(Vector2i(5, 4), false)
	walk(300, 120)
	check_equal(signals, ["reached", "finished"])


func test_its_path_follows_new_weights_and_new_ways_at_once():
	world.grid = open_grid(Rect2i(0, 0, 60, 2))
	body.position = world.position
	agent.target_position = world.to_global(Vector2(59, 0))
	check_equal(agent.get_path_length(), 59.0)
	agent.path_changed.connect(func(): signals.append("changed"))
	world.grid.set_point_weight_scale(Vector2i(50, 0), 99)
	check_equal(agent.get_path_length(), 57 + 2 * sqrt(2))
	world.grid.set_point_solid(Vector2i(50, 1))
	check_equal(agent.get_path_length(), 59.0)
	world.grid.set_point_solid(Vector2i(50, 1), false)
	check_equal(agent.get_path_length(), 57 + 2 * sqrt(2))
	check_equal(signals, ["changed", "changed", "changed"])


func test_its_path_is_whole_just_after_an_order_whatever_plans_it():
	world.grid.set_point_weight_scale(Vector2i(4, 2), 2)
	world.selector = load("res://models/path_selector.onnx")
	world.work_budget = 8
	for algorithm in ["", "default", "astar:w=2", "tba:w=3", "tbjps", "flow"]:
		agent.algorithm = algorithm
		agent.target_position = centre(11, 4) + Vector2(algorithm.length(), 0) / 2
		agent.repath()
		check_equal(agent.get_current_navigation_path()[-1], agent.target_position)
		check(absf(agent.get_path_length() - 33 * 16) < 24, algorithm)


func test_many_orders_in_one_frame_keep_to_the_budget():
	world.work_budget = 400
	var agents := range(40).map(func(_i): return make_agent(world, Vector2(8, 8)))
	for each in agents:
		each.algorithm = "astar"
		each.target_position = centre(11, 4)
	var has_set_off := func(each): return each.get_next_path_position() != centre(0, 0)
	check(agents.filter(has_set_off).size() in range(1, 8))
	for frame in 60:
		world.step()
		check(world.work_used <= 400)
	check(agents.all(has_set_off))


func test_walkers_keep_their_places_and_targets_when_the_ground_is_laid_out_anew():
	var finer := open_grid(Rect2i(-9, -9, 99, 99))
	finer.cell_size = Vector2(5, 7)
	var changes := [
		func(): world.grid = finer,
		func(): world.grid.cell_size = Vector2(24, 24),
		func(): world.grid.offset = Vector2(-70, -31),
		func(): world.grid.hex_layout = WitsGrid.HexLayout.ODD_ROWS,
		func(): world.grid.cell_shape = WitsGrid.CELL_SHAPE_ISOMETRIC_DOWN,
		func(): world.transform = Transform2D(0.4, Vector2(2, 2), 0, Vector2(-30, 9)),
	]
	for change in changes:
		world.transform = Transform2D.IDENTITY
		world.grid = open_grid(Rect2i(-40, -40, 80, 80))
		world.grid.cell_size = Vector2(16, 16)
		var crowd := make_crowd(world, [Vector2(32, 32)])
		var target := Vector2(203, 107)
		crowd.speed = 30
		crowd.set_target(target)
		body.position = Vector2(32, 32)
		walk(10, 240, target)
		var place := crowd.get_positions()[0]
		signals.clear()
		change.call()
		check(crowd.get_positions()[0].distance_to(place) < 0.01)
		walk(150, 240)
		check_equal(signals, ["reached", "finished"])
		check(body.position.distance_to(target) <= 4, str(body.position))
		var cell := world.grid.get_point_id(target)
		check_equal(crowd.get_positions()[0], world.grid.get_point_position(cell))


func test_a_patrol_that_picks_one_point_twice_is_answered_twice():
	for order in 3:
		agent.target_position = centre(3, 0)
		walk(30, 120)
	check_equal(signals.count("finished"), 3)


func test_handlers_may_give_the_next_order():
	var stops := [centre(4, 0), centre(4, 0), centre(10, 2), centre(0, 0)]
	agent.navigation_finished.connect(
		func(): agent.target_position = stops.pop_front() if stops else agent.target_position
	)
	agent.waypoint_reached.connect(func(_details): agent.get_next_path_position())
	agent.target_position = centre(2, 0)
	walk(120, 300)
	check(stops.is_empty() and body.position.distance_to(centre(0, 0)) <= 4)


func test_a_building_on_it_does_not_send_it_through_an_old_wall():
	for has_order in [false, true]:
		world.grid.fill_solid_region(Rect2i(2, 2, 7, 1), false)
		body.position = centre(5, 2)
		agent.target_position = centre(5, 2)
		walk(3, 120)
		world.grid.fill_solid_region(Rect2i(2, 2, 7, 1))
		if has_order:
			agent.target_position = centre(5, 0)
		for frame in 30:
			world.step()
			body.position = body.position.move_toward(agent.get_next_path_position(), 2)
			check_equal(body.position.y, centre(5, 2).y)
		walk(30, 120)


func test_one_that_has_brushed_into_a_wall_sets_off_from_its_own_side():
	body.position = centre(3, 1) + Vector2(0, -7)
	agent.target_position = centre(3, 2)
	check(agent.get_path_length() > 16 * 15)


func test_agents_that_occupy_cells_pass_each_other_and_gather_round_a_target():
	world.grid = open_grid(Rect2i(0, 0, 12, 3))
	world.position = Vector2.ZERO
	var agents := range(6).map(func(i): return make_agent(world, Vector2(i % 2 * 11, i / 2)))
	for each in agents:
		each.occupies_cell = true
		each.target_position = world.to_global(Vector2(10 - agents.find(each) % 2 * 9, 1))
	move_parents(world, agents, 400)
	var cells := agents.map(func(each): return world.grid.get_point_id(each.get_parent().position))
	for each in agents:
		check(each.is_target_reached() and each.distance_to_target() < 2.5, str(cells))
	check(cells.all(func(cell): return cells.count(cell) == 1), str(cells))


func test_without_a_world_it_says_so_once():
	world.free()
	agent.target_position = Vector2(9, 9)
	for frame in 3:
		check_equal(agent.get_next_path_position(), body.position)
	check_logged("there is no WitsWorld2D")


func test_the_order_of_set_up_does_not_matter_and_it_leaves_with_its_parent():
	var grid := world.grid
	world.grid = null
	remove_child(body)
	agent.target_position = centre(11, 0)
	add_child(body)
	check_equal(agent.get_next_path_position(), body.position)
	world.grid = grid
	walk(10, 120)
	check(body.position.x > centre(0, 0).x and world.walking_count == 1)
	body.free()
	world.step()
	check_equal(world.walking_count, 0)


func test_the_world_steps_itself_each_physics_frame():
	world.auto_step = true
	agent.target_position = centre(11, 0)
	for frame in 3:
		await get_tree().physics_frame
	check_equal(agent.get_next_path_position(), centre(11, 0))
