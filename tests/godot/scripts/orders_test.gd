extends "test_case.gd"
## Orders that are repeated, or that meet a map which keeps changing.


func count_signals(crowd):
	var counts := {"finished": 0, "resumed": 0}
	crowd.agents_finished.connect(func(indices): counts.finished += indices.size())
	crowd.agents_resumed.connect(func(indices): counts.resumed += indices.size())
	return counts


func step_with_a_swinging_door(world, frames):
	for frame in frames:
		world.grid.set_point_solid(Vector2i(11, 5), frame / 10 % 2 == 0)
		world.step(0.1)


func test_a_crowd_whose_target_is_set_in_every_frame_arrives_with_one_signal_each():
	for occupies in [false, true]:
		var world := make_world(open_grid(Rect2i(0, 0, 20, 12)))
		var crowd := make_crowd(world, range(12).map(func(i): return Vector2(0, i)))
		var counts = count_signals(crowd)
		crowd.occupies_cell = occupies
		for frame in 100:
			crowd.set_target(Vector2(15, 6))
			world.step(0.1)
		check_equal([counts.finished, world.walking_count, world.work_used], [12, 0, 0])


func test_an_order_that_is_given_again_after_it_has_ended_is_answered_again():
	var world := make_world(open_grid(Rect2i(0, 0, 9, 1)))
	var crowd := make_crowd(world, [Vector2.ZERO])
	var counts = count_signals(crowd)
	crowd.stops_beside_solid = true
	for order in 4:
		world.grid.set_point_solid(Vector2i(8, 0), order < 3)
		crowd.set_agent_target(0, Vector2(8, 0))
		step_until_still(world)
		check_equal([counts.finished, crowd.get_positions()[0].x], [order + 1, 7.0 + order / 3])


func test_old_orders_and_new_take_a_shortcut_that_their_flow_field_lacked():
	var world := make_world(drawn_grid("..#.. ..#.. ..#.. ....."))
	var crowd := make_crowd(world, [Vector2.ZERO], "flow")
	crowd.speed = 0
	for index in 2:
		crowd.set_agent_target(index, Vector2(4, 0))
		world.step()
		world.grid.set_point_solid(Vector2i(2, 0), false)
		crowd.add_agents([Vector2.ZERO])
	crowd.speed = 8
	step_until_still(world)
	check_equal(Array(crowd.get_costs()), [4.0, 4.0, 0.0])


func test_an_agent_that_is_cut_off_gives_up_once_whatever_else_changes():
	for algorithm in ["jps", "flow", "default:sight=2"]:
		var world := make_world(open_grid(Rect2i(0, 0, 12, 6)))
		world.grid.fill_solid_region(Rect2i(6, 0, 1, 6))
		if "sight" not in algorithm:
			world.grid.set_point_solid(Vector2i(6, 0), false)
			world.grid.set_step_barred(Vector2i(5, 0), Vector2i(6, 0))
		var crowd := make_crowd(world, [Vector2.ZERO], algorithm)
		var counts = count_signals(crowd)
		crowd.set_target(Vector2(11, 0))
		step_with_a_swinging_door(world, 100)
		check_equal(counts, {"finished": 1, "resumed": 0})
		world.grid.set_point_solid(Vector2i(6, 5), false)
		step_with_a_swinging_door(world, 100)
		check_equal(counts, {"finished": 2, "resumed": 1})
		check_equal(crowd.get_statuses()[0], WitsPath.FOUND)


func test_an_agent_whose_target_is_built_over_in_its_last_step_finishes():
	var world := make_world(open_grid(Rect2i(0, 0, 8, 3)))
	var agent := make_agent(world, Vector2(0, 1))
	agent.target_desired_distance = 0.05
	agent.target_position = Vector2(3.4, 1)
	move_parents(world, [agent], 16)
	world.grid.set_point_solid(Vector2i(3, 1))
	move_parents(world, [agent], 40)
	check_equal(agent.get_status(), WitsPath.GOAL_BLOCKED)


func test_a_unit_that_is_built_over_stays_on_its_side_of_a_thin_wall():
	var world := make_world(open_grid(Rect2i(0, 0, 9, 1)))
	var crowd := make_crowd(world, [Vector2(4, 0)])
	world.grid.set_thin_wall(Vector2i(3, 0), Vector2i(4, 0))
	world.grid.fill_solid_region(Rect2i(4, 0, 3, 1))
	step_until_still(world)
	check_equal(crowd.get_positions()[0], Vector2(7, 0))


func test_occupying_agents_that_are_put_on_one_cell_spread_out():
	var world := make_world(open_grid(Rect2i(0, 0, 9, 9)))
	var crowd := make_crowd(world, range(12).map(func(_i): return Vector2(4, 4)))
	crowd.occupies_cell = true
	step_until_still(world)
	for at in crowd.get_positions():
		check_equal(crowd.get_positions().count(at), 1)


func test_a_budget_of_one_unit_is_not_all_spent_on_giving_way():
	var world := make_world(open_grid(Rect2i(0, 0, 9, 2)))
	var crowds := [make_crowd(world, [Vector2(0, 0)]), make_crowd(world, [Vector2(1, 0)])]
	world.work_budget = 1
	world.grid.fill_solid_region(Rect2i(0, 1, 8, 1))
	for index in 2:
		crowds[index].occupies_cell = true
		crowds[index].priority = index
		crowds[index].set_target(Vector2(7 + index, index))
	step_until_still(world, func(): check(world.work_used <= 1))


func test_agents_stay_on_their_cells_when_those_become_hexagons():
	var world := make_world(open_grid(Rect2i(0, 0, 9, 9)))
	var crowd := make_crowd(world, [Vector2(1, 8)])
	world.grid.hex_layout = WitsGrid.HexLayout.ODD_ROWS
	world.step()
	check_equal(crowd.get_positions()[0], world.grid.get_point_position(Vector2i(1, 8)))


func test_an_agent_on_small_diamonds_or_hexagons_stops_inside_its_target_cell():
	for shape in [{"cell_shape": 1}, {"hex_layout": 1}]:
		var world := make_world(open_grid(Rect2i(0, 0, 9, 9), AStarGrid2D.DIAGONAL_MODE_NEVER))
		world.grid.set(shape.keys()[0], shape.values()[0])
		var agent := make_agent(world, world.grid.get_point_position(Vector2i(4, 0)))
		agent.target_position = world.grid.get_point_position(Vector2i(4, 4))
		move_parents(world, [agent], 40)
		check(agent.is_target_reached() and agent.distance_to_target() <= 0.36, str(shape))
