extends "test_case.gd"
## WitsBattle on a map.

var skirmish: WitsScenario = load("res://scenarios/skirmish.wbattle")


func event_of(events, kind):
	var found = events.filter(func(event): return event.kind == kind)
	return found[0] if found else {}


func test_the_same_seed_gives_the_battle_that_python_has():
	var ranker := WitsRanker.new(load("res://models/tactics_ranker.onnx"))
	for transcript in read_json("res://transcripts.json").skirmishes:
		var battle := WitsBattle.new(skirmish, int(transcript.seed))
		for turn: String in transcript.turns:
			var is_ranker: bool = transcript.player == "ranker"
			battle.act(ranker.choose(battle) if is_ranker else battle.choose(transcript.player))
			check_equal(str(battle.get_hash()), turn.get_slice("#", 1))
		check(battle.is_over())


func test_events_have_the_path_walked_and_the_cells_covered():
	var battle := WitsBattle.new(skirmish, 3)
	var blasts := 0
	while not battle.is_over():
		var start: Vector2i = battle.get_unit(battle.get_actor()).cell
		var chosen := battle.get_candidates()[battle.choose()]
		var events := battle.act(battle.choose())
		var path: Array = event_of(events, "move").get("path", [start])
		check_equal([path[0], path[-1]], [start, chosen.destination])
		check_equal(event_of(events, "move").get("amount", 0), path.size() - 1)
		check_equal(event_of(events, "skill").aim, chosen.aim)
		if chosen.skill == "fireball":
			blasts += 1
			check_equal(event_of(events, "skill").cells.size(), 5)
		check_equal(battle.get_events(), events)
	check(blasts > 0)


func test_a_choice_is_spread_over_frames_or_finished_on_demand():
	var battle := WitsBattle.new(skirmish, 1)
	var frames := 1
	while not battle.think(30):
		frames += 1
	check(frames > 5, str(frames))
	var hurried := WitsBattle.new(skirmish, 1)
	check(not hurried.think(30))
	check_equal(hurried.get_candidates(), battle.get_candidates())


func test_a_players_choice_outside_the_shortlist_replays():
	var battle := WitsBattle.new(skirmish, 2)
	var replay := WitsBattle.new(skirmish, 2)
	for turn in 30:
		battle.widen()
		var last := battle.get_candidates().size() - 1
		check(last + 1 >= battle.get_destinations().size())
		replay.act(replay.find_candidate(battle.get_candidates()[last]))
		battle.act(last)
		check_equal(replay.get_hash(), battle.get_hash())
	check_equal(replay.find_candidate({"skill": "", "destination": Vector2i(99, 99)}), -1)


func test_a_game_may_bring_its_own_map_and_is_told_what_does_not_fit():
	var scenario := WitsScenario.load_file("res://samples/version1_tactics.wbattle")
	check_equal(scenario.get_grid().size, Vector2i(8, 6))
	var grid := open_grid(Rect2i(0, 0, 9, 9))
	grid.set_point_solid(Vector2i.ZERO)
	scenario.set_grid(grid)
	check("inside a wall" in scenario.get_error())
	check_equal(scenario.get_flaws()[0].cell, Vector2i.ZERO)
	check(WitsBattle.new(scenario).is_over())
	check_logged("inside a wall")
	scenario.set_grid(null)
	check_equal(WitsBattle.new(scenario).get_unit(0).cell, Vector2i.ZERO)
	scenario.data = scenario.data.merged({"map": "gone.wmap"}, true)
	check("gone.wmap" in scenario.get_error() and scenario.get_grid() == null)


func test_later_battles_see_what_is_done_to_the_map():
	var scenario := WitsScenario.load_file("res://samples/version1_tactics.wbattle")
	var untouched := WitsBattle.new(scenario)
	scenario.get_grid().set_point_solid(Vector2i.ZERO)
	scenario.data.movements[0].open_terrain = []
	check("inside a wall" in scenario.get_error())
	scenario.get_grid().set_point_solid(Vector2i.ZERO, false)
	scenario.data.movements[0].open_terrain = ["rock"]
	check_equal(WitsBattle.new(scenario).get_destinations(), untouched.get_destinations())
	var own := open_grid(Rect2i(0, 0, 9, 9))
	scenario.set_grid(own)
	check_equal(scenario.get_error(), "")
	own.set_point_solid(Vector2i.ZERO)
	check("inside a wall" in scenario.duplicate().get_error())
	scenario.set_grid(null)
	scenario.folder = "res://elsewhere"
	check("res://elsewhere/" in scenario.get_error(), scenario.get_error())


func test_a_ranker_for_battles_without_a_map_says_so_and_the_script_plays():
	var battle := WitsBattle.new(skirmish)
	var ranker := WitsRanker.new(load("res://models/battle_ranker.onnx"))
	check_equal(ranker.choose(battle), battle.choose())
	check_logged("trained on battles without a map")


func test_a_scenario_depends_on_its_map():
	var needed := ResourceLoader.get_dependencies("res://scenarios/skirmish.wbattle")
	check_equal(needed, PackedStringArray(["res://maps/skirmish.wmap"]))
