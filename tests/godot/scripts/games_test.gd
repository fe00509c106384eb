extends "test_case.gd"

const NEARLY_WON := "XXXX.. OOOO.. ...... ...... ...... ......"


class Nim:
	extends WitsRules

	var stones := 10
	var mover := 0
	var taken: Array[int] = []
	var level := Resource.new()
	var mistake := ""

	func _get_actions() -> PackedInt32Array:
		return {"twice": [1, 1], "too high": [999]}.get(mistake, range(1, mini(stones, 3) + 1))

	func _apply(action: int) -> void:
		stones -= action
		mover = 5 if mistake == "player" else 1 - mover
		taken = [action]
		if mistake == "crash" and stones < 5:
			stones = taken[stones + 1]
		if mistake == "meddle":
			level.get_meta("meddler").call()

	func _get_player() -> int:
		return mover

	func _get_winner() -> int:
		return 1 - mover if stones == 0 else WitsGame.NOBODY

	func _observe() -> PackedFloat32Array:
		return [stones]


class Dice:
	extends WitsRules

	var rolls := []

	func _init():
		player_count = 1
		has_chance = true

	func _get_actions() -> PackedInt32Array:
		return [0, 1] if rolls.size() < 3 else []

	func _apply(action: int) -> void:
		rolls.append(random.randi_range(1, 1000) * action)

	func _get_score() -> float:
		return rolls.reduce(func(sum, roll): return sum + roll, 0)


func nim(mistake = "") -> WitsGame:
	var rules := Nim.new()
	rules.mistake = mistake
	return WitsGame.from_rules(rules)


func search(game, thinker = WitsThinker.new()) -> WitsThinker:
	thinker.start(game)
	while not thinker.think():
		pass
	return thinker


func test_games_and_searches_are_those_of_python():
	var games := {
		"freecell": WitsFreeCell.new(2),
		"pentago": WitsPentago.new(),
		"battle": WitsGame.from_battle(WitsBattle.new(load("res://arena.wbattle"), 1)),
	}
	var thinker := WitsThinker.new()
	thinker.work = 20000
	thinker.work_budget = 777
	for turn in read_json("res://transcripts.json").games:
		var game: WitsGame = games[turn.game]
		check_equal(game.get_action_name(search(game, thinker).get_action()), turn.action)
		check(game.apply(game.find_action(turn.action)))
		check_equal(game.save_state().hex_encode(), turn.saved)
		check_equal(str(game.clone().get_hash()), turn.hash)


func test_a_designers_game_is_searched_a_slice_each_frame():
	var game := nim()
	var thinker := WitsThinker.new()
	thinker.work_budget = 3000
	var first_frame := Engine.get_process_frames()
	check_equal(await thinker.choose(game), 2)
	check(Engine.get_process_frames() > first_frame + 2)
	check(thinker.is_proven() and thinker.get_value() == 1)
	check_equal(game.get_rules().stones, 10)


func test_its_clones_and_saves_are_independent():
	var game := nim()
	var before := game.clone()
	game.apply(3)
	check_equal([game.get_rules().taken, before.get_rules().taken], [[3], []])
	check(before.restore_state(game.save_state()))
	check_equal([before.get_hash(), before.get_player()], [game.get_hash(), 1])
	check(not before.restore_state(game.save_state().slice(0, 40)))
	check_logged("damaged")
	check(not before.restore_state(WitsGame.from_rules(Dice.new()).save_state()))
	check_logged("other variables")
	check(not game.apply(4))
	check_logged("not legal")


func test_its_chances_follow_the_seed():
	var scores := []
	for random_seed in [1, 1, 2]:
		var game := WitsGame.from_rules(Dice.new(), random_seed)
		var thinker := WitsThinker.new()
		thinker.work = 90000
		while not game.is_over():
			game.apply(search(game, thinker).get_action())
		check(0 not in game.get_rules().rolls)
		scores.append(game.get_score())
	check(scores[0] == scores[1] and scores[0] != scores[2], scores)


func test_its_mistakes_are_errors():
	for mistake in [["twice", "action 1 twice"], ["too high", "actions are 0 to 255"]]:
		check(nim(mistake[0]).is_over())
		check_logged(mistake[1])
	check(search(nim("player")).get_action() in [1, 2, 3])
	check_logged("no player 5")
	search(nim("crash"))
	check("Out of bounds" in logged.pop_front())
	check_logged("its script failed")
	var rules := Nim.new()
	rules.observation_shape = Vector3i(1, 1, 2)
	check(WitsGame.from_rules(rules).observe().is_empty())
	check_logged("gave 1 numbers")
	var dice := Dice.new()
	dice.has_chance = false
	check(not WitsGame.from_rules(dice).apply(1))
	check_logged("has_chance must be true")
	dice.rolls = [{"die": Resource.new()}]
	check(WitsGame.from_rules(dice).is_over())
	check_logged("'rolls' has objects")
	check_equal(search(WitsGame.from_rules(null)).get_action(), -1)
	check_equal(logged.size(), 2)
	logged.clear()


func test_rules_that_meddle_with_their_search_crash_nothing():
	var game := nim("meddle")
	var thinker := WitsThinker.new()
	thinker.work = 300
	var level: Resource = game.get_rules().level
	level.set_meta("meddler", thinker.think)
	search(game, thinker)
	check_logged("must not run the search")
	level.set_meta("meddler", game.apply.bind(1))
	game.apply(1)
	check_logged("must not use a game")
	level.set_meta("meddler", thinker.start.bind(null))
	check_equal(search(game, thinker).get_action(), -1)
	level.remove_meta("meddler")


func test_a_wrong_model_gets_one_warning():
	var thinker := WitsThinker.new()
	thinker.model = load("res://models/battle_ranker.onnx")
	for _each in 2:
		check_equal(search(nim(), thinker).get_action(), 2)
		check_equal(thinker.judge(nim()), {})
	check_logged("not a game's policy or value")
	var solver := WitsFreeCellSolver.new()
	solver.model = thinker.model
	for deal in [1, 2]:
		check_equal(await solver.solve(WitsFreeCell.new(deal)), WitsFreeCellSolver.Status.SOLVED)
	check_logged("without the model")
	check(not thinker.is_using_model() and not solver.is_using_model())


func test_pentago():
	var game := WitsPentago.new()
	check("X" in game.load_text("XXX" + ".".repeat(33)))
	check(game.apply(WitsPentago.make_action(Vector2i(0, 0), 0, true)))
	check_equal(game.get_stone(Vector2i(2, 0)), 0)
	check_equal(game.load_text(NEARLY_WON), "")
	check(game.wins_at_once(Vector2i(4, 0)) and not game.wins_at_once(Vector2i(5, 0)))
	game.apply(search(game).get_action())
	check_equal([game.get_winner(), game.get_fives().size()], [0, 5])


func test_freecell_runs_need_room():
	var game := WitsFreeCell.new()
	var board := "Foundations: H-6 C-6 D-6 S-6\nFreecells: %s\n: QH JS TH 9S 8H 7S\n: KS\n"
	board += ": KH QS JH TS 9H 8S 7H\n: KC QD JC TD 9C 8D 7C\n: KD\n: QC\n: JD\n: TC%s\n"
	check_equal(game.load_text(board % ["- - - -", " 9D 8C 7D"]), "")
	check(game.plan_run(0, 1, 6).is_empty())
	game.apply(game.find_move(5, 4))
	for action in game.plan_run(0, 1, 6):
		game.apply(action)
	check_equal([game.get_pile(0).size(), game.get_pile(1).size()], [0, 7])
	check_equal(game.load_text(board % ["9D 8C 7D -", ""]), "")
	check(game.plan_run(0, 1, 6).is_empty() and game.plan_run(0, 1, 2).is_empty())
	check("7D" in game.load_text(board % ["9D 8C 7D 7D", ""]))
	check(WitsFreeCell.new(0).is_over())
	check_logged("deal")
