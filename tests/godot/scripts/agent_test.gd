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
	walk(5, 600, centre(11, 4))
	check_equal([signals, agent.get_status()], [["finished"], WitsPath.UNREACHABLE])
	world.grid.set_point_solid(Vector2i(5, 2), false)
	walk(120, 600, centre(11, 4))
	check_equal(signals, ["finished", "reached", "finished"])


func test_it_follows_a_moving_target():
	for x in range(11, 1, -1):
		walk(4, 200, centre(x, 2))
	walk(80, 200)
	check(agent.is_target_reached() and body.position.distance_to(centre(2, 2)) <= 4)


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
	check_equal([agent.get_status(), body.position], [WitsPath.UNREACHABLE, centre(2, 2)])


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


func test_repath_takes_new_weights_into_account():
	world.grid = open_grid(Rect2i(0, 0, 12, 2))
	body.position = world.position
	agent.algorithm = "astar"
	agent.target_position = world.to_global(Vector2(11, 0))
	world.step()
	world.grid.set_point_weight_scale(Vector2i(5, 0), 99)
	agent.repath()
	world.step()
	check(world.to_global(Vector2(5, 1)) in agent.get_current_navigation_path())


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
