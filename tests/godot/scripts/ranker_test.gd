extends "test_case.gd"
## The ranker on a game's own rules; and its reasons, difficulty and stand-in on either kind.

const Features := preload("res://floe/features.gd")
const ScriptAI := preload("res://floe/script_ai.gd")

var ranker := WitsRanker.new(load("res://floe/ranker.onnx"))
var arena: WitsScenario = load("res://arena.wbattle")
var boss := WitsRanker.new(load("res://samples/models/boss_ranker.onnx"))
var fight := WitsScenario.load_file("res://samples/boss.wbattle")
var arena_ranker := WitsRanker.new(load("res://models/battle_ranker.onnx"))


func decisions(count):
	var found := []
	while found.size() < count:
		var battle := FloeBattle.new(found.size())
		while not battle.is_over():
			found.append(Features.describe(battle))
			battle.play(ScriptAI.choose(found[-1]))
	return found.slice(0, count)


func two_blows(extra = {}):
	var blow := {"skill": "spark", "target": "cleric", "target_hp": 9, "distance": 2}
	var blows := [
		blow.merged({"damage": 2}), blow.merged({"damage": 9, "kills": 1}).merged(extra, true)
	]
	return WitsDecision.new(0, decisions(9)[-1].state, blows)


func test_it_scores_a_decision_as_training_did():
	for case in read_json("res://floe/scores.json"):
		var scores := ranker.score(WitsDecision.new(0, case.state, case.candidates))
		check_equal(scores.size(), case.scores.size())
		for at in scores.size():
			check(absf(scores[at] - case.scores[at]) < 1e-4, [scores[at], case.scores[at]])
	check(ranker.is_using_model() and not ranker.get_staleness())


func test_a_new_skill_is_judged_by_its_features_with_one_note():
	for _turn in 2:
		check_equal(ranker.choose(two_blows({"skill": "meteor", "mana": 3})), 1)
	check_logged("is stale: it was trained without the feature 'mana', skill 'meteor'")
	check(ranker.is_using_model() and "meteor" in ranker.get_staleness())


func test_the_games_script_is_the_fallback():
	var cases := {"none is set": null, "a ranker, not a log ranker": arena_ranker.model}
	for words in cases:
		ranker.model = cases[words]
		ranker.fallback = ScriptAI.choose
		for decision in decisions(10):
			check_equal(ranker.choose(decision), ScriptAI.choose(decision))
		check_logged(words)
		check(not ranker.is_using_model() and ranker.explain(two_blows(), 0).is_empty())


func test_one_bad_decision_falls_back_alone():
	check_equal(ranker.choose(two_blows({"damage": NAN})), 0)
	check_logged("NaN or infinite")
	check(ranker.choose(two_blows()) == 1 and ranker.is_using_model())
	check_equal(ranker.choose(WitsDecision.new(0, {}, [])), -1)


func test_reasons_add_up_to_the_lead_over_the_average_candidate():
	var battle := WitsBattle.new(arena)
	for pair in [[ranker, decisions(9)[-1]], [arena_ranker, battle]]:
		var scores := Array(pair[0].score(pair[1]))
		var best: Dictionary = pair[0].rank(pair[1])[0]
		var lead: float = best.score - scores.reduce(func(a, b): return a + b) / scores.size()
		var reasons: Array = pair[0].explain(pair[1], best.index)
		check(absf(reasons.reduce(func(sum, each): return sum + each.effect, 0.0) - lead) < 1e-3)
	var named := ranker.explain(two_blows(), 1).map(func(each): return [each.feature, each.value])
	named.sort()
	check_equal(named, [["damage", 9.0], ["kills", 1.0]])
	check(ranker.explain(two_blows(), 2).is_empty())
	check_logged("no candidate 2")


func test_difficulty_is_set_by_win_rate():
	var measured = JSON.parse_string(ranker.model.get_metadata("wits.difficulty")).teams[1]
	ranker.set_win_rate((measured.win_rates[0] + measured.win_rates[1]) / 2)
	check_equal(ranker.difficulty, 0.5)
	check_equal(ranker.get_noise(), measured.noise[10])
	check_equal(ranker.duplicate().get_win_rate(0), ranker.get_win_rate())
	ranker.set_win_rate(2)
	check_equal(ranker.get_win_rate(), measured.win_rates[1])
	ranker.model = null
	ranker.set_win_rate(0.5)
	check_logged("run wits calibrate")
	check(is_nan(ranker.get_win_rate()) and ranker.difficulty == 1)


func share_won(player, scenario, team, battles):
	var wins := 0
	for number in battles:
		var battle := WitsBattle.new(scenario, 1_000_000 + number)
		while not battle.is_over():
			var is_ours = battle.get_unit(battle.get_actor()).team == team
			battle.act(player.choose(battle) if is_ours else battle.choose())
		wins += int(battle.get_winner() == team)
	return float(wins) / battles


func test_a_boss_wins_as_often_as_it_is_set_to():
	boss.random.seed = 0
	for rate in [0.2, 0.8]:
		boss.set_win_rate(rate)
		check_equal(boss.get_win_rate(), rate)
		var won = share_won(boss, fight, 1, 400)
		check(absf(won - rate) < 0.07, won)
	check(share_won(boss, fight, 0, 20) < 0.2 and boss.get_win_rate() < 0.05)
	check_logged("cannot win 80% as team 0")
	boss.difficulty = 0
	check(absf(boss.get_win_rate(1) - 0.56) < 0.06 and boss.get_noise(1) == 1)
	fight.data.teams[0].members.append("hero")
	share_won(boss, fight, 1, 1)
	check(is_nan(boss.get_win_rate()))


func test_a_model_of_version_1_states_the_first_teams_win_rate_alone():
	var old := WitsRanker.new(load("res://samples/models/version1_ranker.onnx"))
	old.set_win_rate(0.3)
	check_equal([old.get_win_rate(), is_nan(old.get_win_rate(1))], [0.3, true])
	share_won(old, arena, 0, 1)
	check_equal(old.get_win_rate(), 0.3)
	var noise := old.get_noise()
	logged.assign(logged.filter(func(line): return "is stale" not in line))
	share_won(old, arena, 1, 1)
	check_logged("no win rates for team 1")
	check(is_nan(old.get_win_rate()) and old.get_noise() == noise)


func test_a_stand_in_and_a_recorder_go_by_the_curve_of_their_team():
	var stand_in := WitsStandIn.new(WitsRanker.new(boss.model))
	boss.difficulty = 0.4
	boss.random.seed = 0
	for number in 150:
		var battle := WitsBattle.new(fight, number)
		while not battle.is_over():
			var is_boss = battle.get_unit(battle.get_actor()).team == 1
			var choice := boss.choose(battle) if is_boss else battle.choose()
			if is_boss:
				stand_in.watch(battle, choice)
			battle.act(choice)
	check(absf(stand_in.get_difficulty() - 0.4) < 0.15, stand_in.get_difficulty())
	var recorder := WitsRecorder.new()
	for team in 2:
		recorder.set_player(team, boss)
		check_equal(recorder._describe_team(team).noise, boss.get_noise(team))
	check(boss.get_noise(1) > boss.get_noise(0) + 0.1)


func test_a_stand_in_plays_at_the_level_that_it_has_seen():
	var player := WitsRanker.new(ranker.model)
	var turns = decisions(400)
	player.random.seed = 1
	ranker.random.seed = 2
	for level in [0.0, 0.5, 1.0]:
		var stand_in := WitsStandIn.new(ranker)
		var its_double := WitsStandIn.new(ranker)
		player.difficulty = level
		for decision in turns:
			stand_in.watch(decision, player.choose(decision))
		for decision in turns:
			its_double.watch(decision, stand_in.choose(decision))
		check(absf(stand_in.get_difficulty() - level) < 0.12, stand_in.get_difficulty())
		check(absf(its_double.get_difficulty() - level) < 0.15, its_double.get_difficulty())


func test_a_stand_in_finishes_a_battle_that_it_joins_half_way():
	var battle := WitsBattle.new(arena, 4)
	var stand_in := WitsStandIn.new(arena_ranker)
	check_equal(stand_in.choose(battle), arena_ranker.choose(battle))
	for _turn in 15:
		stand_in.watch(battle, battle.choose("random"))
		battle.act(battle.choose("random"))
	check(stand_in.get_difficulty() < 0.4, stand_in.get_difficulty())
	while not battle.is_over():
		check(not battle.act(stand_in.choose(battle)).is_empty())
	check_equal(stand_in.choose(battle), -1)
