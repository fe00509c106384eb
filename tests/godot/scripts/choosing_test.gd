extends "test_case.gd"
## When a world asks its selector. This one picks tba in fog, else lrta where jumping applies, else
## astar.

const SELECTOR := preload("res://linear.onnx")


# A deep cup that opens to the west, with the goal behind it.
func trapped_crowd() -> WitsCrowd:
	var grid := open_grid(Rect2i(0, 0, 70, 70))
	for wall in [Rect2i(50, 5, 1, 60), Rect2i(10, 5, 40, 1), Rect2i(10, 64, 40, 1)]:
		grid.fill_solid_region(wall)
	var crowd := make_crowd(make_world(grid, SELECTOR), [Vector2(45, 35)], "")
	crowd.speed = 600
	return crowd


func algorithms_on_the_way(crowd, first_frames = func(): pass) -> Array:
	var world: WitsWorld2D = crowd._world
	var seen := []
	var note := func():
		var name = world.get_algorithm_names()[crowd.get_algorithms()[0]]
		if seen.is_empty() or seen[-1] != name:
			seen.append(name)
	crowd.set_target(Vector2(60, 35))
	for frame in 3:
		world.step()
		note.call()
	first_frames.call()
	step_until_still(world, note)
	check_equal(crowd.get_positions()[0], Vector2(60, 35))
	return seen


func test_a_learner_that_stalls_gets_another_kind_of_algorithm():
	var crowd := trapped_crowd()
	check_equal(algorithms_on_the_way(crowd), ["lrta", "astar"])
	check(crowd.get_costs()[0] > 200 and crowd.get_costs()[0] < 400)


func test_an_algorithm_that_the_game_has_named_is_kept():
	var crowd := trapped_crowd()
	crowd.algorithm = "lrta"
	check_equal(algorithms_on_the_way(crowd), ["lrta"])
	check(crowd.get_costs()[0] > 3000)


func test_a_changed_map_is_chosen_for_again():
	var crowd := trapped_crowd()
	var add_mud := func(): crowd._world.grid.set_point_weight_scale(Vector2i.ZERO, 2)
	check_equal(algorithms_on_the_way(crowd, add_mud), ["lrta", "astar"])
	check(crowd.get_costs()[0] < 200)


func test_sight_puts_every_order_in_fog():
	for case in [["", "tba:sight=6"], ["jps", "astar:sight=6"], ["default", "astar:w=2,sight=6"]]:
		var crowd := trapped_crowd()
		crowd.algorithm = case[0]
		crowd.sight = 6
		check_equal(algorithms_on_the_way(crowd), [case[1]])


func test_so_it_does_without_a_selector():
	var crowd := trapped_crowd()
	crowd._world.selector = null
	crowd.sight = 6
	check_equal(algorithms_on_the_way(crowd), ["astar:w=2,sight=6"])
	crowd.sight = 33
	check_logged("a sight must be from 0 to 32")
