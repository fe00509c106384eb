extends "test_case.gd"
## Threads that share an object take turns, and each gets what it would get alone.

const THREADS := 4


func on_threads(job: Callable) -> Array:
	var threads := range(THREADS).map(func(_index): return Thread.new())
	for index in THREADS:
		threads[index].start(job.bind(index))
	return threads.map(func(thread): return thread.wait_to_finish())


func check_as_alone(job: Callable):
	var together := on_threads(job)
	check(together == range(THREADS).map(job), "the threads' answers differ")


func fresh(path: String) -> WitsModel:
	return WitsModel.load_file(path)


func test_a_grid_answers_them_all():
	var grid := WitsGrid.load_file("res://caves.wmap")
	var cells := grid.get_point_data_in_region(grid.region).filter(func(x): return not x.solid)
	var profiles := range(8).map(func(_index): return WitsMovementProfile.new())
	profiles[1].flies = true
	var ask := func(index: int) -> Array:
		var ends := [cells[index].id, cells[-7 * index - 1].id]
		var options := {"size": 1 + index % 2, "profile": profiles[index % 8]}
		return [grid.find_path(ends[0], ends[1], options).cells, grid.get_id_path(ends[0], ends[1])]
	check_as_alone(func(thread): return range(thread, 100).map(ask))


func test_cells_are_read_while_another_thread_resizes():
	var grid := open_grid(Rect2i(0, 0, 1500, 1500))
	var job := func(thread: int) -> bool:
		if thread == 0:
			for size in range(1501, 1507):
				grid.resize(Rect2i(0, 0, size, size))
		return range(2000).any(func(_index): return grid.is_point_solid(Vector2i(1400, 1400)))
	check(true not in on_threads(job))
	check(logged.all(func(message): return "the grid has changed" in message))
	logged.clear()


func test_a_model_answers_them_all():
	var model := fresh("res://small.onnx")
	var ask := func(number: int): return model.run({"x": [number, 1, 2], "count": [number, 1]})
	check_as_alone(func(thread): return range(thread * 300, thread * 300 + 300).map(ask))


func test_a_ranker_scores_their_battles():
	var ranker := WitsRanker.new(fresh("res://models/battle_ranker.onnx"))
	var scenario: WitsScenario = load("res://arena.wbattle")
	var play := func(thread: int) -> Array:
		var battle := WitsBattle.new(scenario, thread)
		var hashes := [ranker.explain(battle, 0)]
		while not battle.is_over():
			battle.act(ranker.choose(battle))
			hashes.append(battle.get_hash())
		return hashes
	check_as_alone(play)
	check(ranker.is_using_model())


func test_their_thinkers_search_one_game_with_one_model():
	var model := fresh("res://models/pentago_value.onnx")
	var game := WitsPentago.new()
	var choose := func(thread: int) -> Array:
		var thinker := WitsThinker.new()
		thinker.model = model
		thinker.work = 200_000 + thread
		thinker.work_budget = 5000
		thinker.start(game)
		while not thinker.think():
			pass
		return [thinker.get_action(), thinker.get_value(), thinker.is_using_model()]
	check_as_alone(choose)
	check(choose.call(0)[2])


func test_a_game_is_copied_while_another_thread_restores_it():
	var game := WitsFreeCell.new(1)
	var states := [game.save_state(), WitsFreeCell.new(2).save_state()]
	var job := func(thread: int) -> bool:
		for turn in 500:
			if thread == 0:
				game.restore_state(states[turn % 2])
			elif game.clone().save_state() not in states:
				return false
		return true
	check(false not in on_threads(job))


func test_a_world_steps_while_threads_search_its_grid():
	var grid := open_grid(Rect2i(0, 0, 200, 200))
	var world := make_world(grid)
	var crowd := make_crowd(world, [Vector2.ZERO])
	var searcher := Thread.new()
	crowd.set_agent_target(0, Vector2(20, 20))
	searcher.start(
		func(): return range(300).map(func(x): return grid.get_range(Vector2i(99, 99), x % 20))
	)
	step_until_still(world)
	check_equal(searcher.wait_to_finish()[1].size(), 5)
	check_equal(crowd.get_positions()[0], Vector2(20, 20))
