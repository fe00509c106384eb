extends "test_case.gd"
## Agents that share a budget, a flow field or the room on a grid.


func walled_world():
	var grid := open_grid(Rect2i(0, 0, 60, 60))
	grid.fill_solid_region(Rect2i(30, 0, 1, 59))
	return make_world(grid)


func column(count):
	return range(count).map(func(i): return Vector2(0, i))


func test_a_higher_priority_starts_first_and_a_lower_one_does_not_starve():
	var world = walled_world()
	world.work_budget = 4000
	var crowds := [make_crowd(world, column(30), "astar"), make_crowd(world, column(30), "astar")]
	crowds[1].priority = WitsWorld2D.Priority.URGENT
	for crowd in crowds:
		crowd.set_target(Vector2(59, 0))
	for frame in 10:
		world.step()
	var started := crowds.map(
		func(crowd): return Array(crowd.get_positions()).filter(func(at): return at.x > 0).size()
	)
	check(0 < started[0] and 2 * started[0] < started[1], str(started))


func test_agents_with_one_goal_share_the_work_of_a_flow_field():
	var spent := []
	for count in [1, 50]:
		var world = walled_world()
		var crowd := make_crowd(world, column(count), "flow")
		crowd.set_target(Vector2(59, 0))
		spent.append(0)
		step_until_still(world, func(): spent[-1] += world.work_used)
		check_equal(crowd.get_statuses().count(WitsPath.FOUND), count)
	check(spent[1] < 3 * spent[0], str(spent))


func test_the_budget_holds_through_a_pause_with_orders_and_edits_in_it():
	var world := make_world(open_grid(Rect2i(0, 0, 200, 200)))
	world.auto_step = true
	world.work_budget = 500
	var idle := make_crowd(world, range(5000).map(func(i): return Vector2(i % 100, 7)))
	var crowd := make_crowd(world, range(500).map(func(i): return Vector2(i % 100, 9)))
	crowd.set_target(Vector2(199, 199))
	for is_paused in [false, true, false]:
		get_tree().paused = is_paused
		var before := crowd.get_positions()
		if is_paused:
			world.grid.fill_solid_region(Rect2i(0, 100, 199, 1))
			crowd.set_target(Vector2(0, 199))
		for frame in 8:
			await get_tree().physics_frame
			check(0 <= world.work_used and world.work_used <= 500)
		check_equal(crowd.get_positions() == before, is_paused)
	check_equal([world.walking_count, idle.get_costs().count(0)], [500, 5000])


func test_a_group_sent_to_a_building_stands_round_it_on_cells_of_their_own():
	var grid := open_grid(Rect2i(0, 0, 30, 20))
	grid.fill_solid_region(Rect2i(20, 9, 3, 3))
	var world := make_world(grid)
	var crowd := make_crowd(world, column(20))
	crowd.occupies_cell = true
	crowd.stops_beside_solid = true
	crowd.set_target(Vector2(21, 10))
	step_until_still(world)
	check_equal(crowd.get_statuses().count(WitsPath.FOUND), 20)
	for at in crowd.get_positions():
		check(crowd.get_positions().count(at) == 1 and at.distance_to(Vector2(21, 10)) < 8, str(at))


func test_agent_nodes_give_way_in_a_corridor():
	var world := make_world(drawn_grid("..######.. .......... ..######.."))
	var ends := [Vector2(0, 1), Vector2(9, 1)]
	var agents := ends.map(func(at): return make_agent(world, at))
	for i in 2:
		agents[i].occupies_cell = true
		agents[i].target_position = ends[1 - i]
	for frame in 400:
		move_parents(world, agents, 1)
		check(agents[0].get_parent().position.distance_to(agents[1].get_parent().position) > 0.6)
	check(agents[0].is_target_reached() and agents[1].is_target_reached())


func test_an_idle_agent_that_is_built_over_steps_out():
	var world := make_world(open_grid(Rect2i(0, 0, 9, 9)))
	var agent := make_agent(world, Vector2(4, 4))
	var crowd := make_crowd(world, [Vector2(4, 4)])
	move_parents(world, [agent], 2)
	world.grid.fill_solid_region(Rect2i(3, 3, 3, 3))
	move_parents(world, [agent], 60)
	for at in [agent.get_parent().position, crowd.get_positions()[0]]:
		check(not world.grid.is_point_solid(world.grid.get_point_id(at)), str(at))


func test_monitors_add_up_the_worlds_and_leave_with_the_last():
	var worlds := [walled_world(), walled_world()]
	var crowds := worlds.map(func(world): return make_crowd(world, column(3)))
	for i in 2:
		crowds[i].set_target(Vector2(59, 0))
		worlds[i].step()
	check_equal(Performance.get_custom_monitor("Wits/Agents Walking"), 6)
	check(Performance.get_custom_monitor("Wits/Work Used") > worlds[0].work_used)
	for world in worlds:
		world.free()
	check(not Performance.has_custom_monitor("Wits/Work Used"))
