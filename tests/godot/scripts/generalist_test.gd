extends "test_case.gd"

const LEVEL := "res://arcade/levels/collect.wmap"


func decide(agent: WitsGeneralist, game: WitsGame) -> int:
	agent.start(game)
	while not agent.think():
		pass
	return agent.get_action()


func test_the_meta_agent_plays_as_in_python():
	var game := WitsArcade.new(load(LEVEL), 0.1, 0.5, 3)
	var agent := WitsGeneralist.new()
	agent.model = load("res://models/meta_agent.onnx")
	agent.random_seed = 5
	agent.voters = 2
	agent.probe_interval = 8
	agent.survive = 2
	agent.work_budget = 777
	for turn in read_json("res://transcripts.json").meta_agent:
		check_equal(decide(agent, game), turn[0])
		check(game.apply(agent.get_action()))
		check_equal(
			[agent.get_specialist(), agent.get_branch(), str(game.get_hash())], turn.slice(1)
		)
	check(agent.is_using_model())


func test_an_arcade_game_shows_its_pieces_and_names_what_its_level_lacks():
	var game := WitsArcade.new(load(LEVEL))
	var before := game.clone() as WitsArcade
	game.apply(WitsArcade.Move.RIGHT)
	check_equal(game.get_pieces().player, [Vector2i(2, 1)])
	check_equal(before.get_pieces().player, [Vector2i(1, 1)])
	check_equal([game.get_pieces().monster.size(), game.get_power()], [2, 0])
	var bare := WitsArcade.new(drawn_grid("... ..."))
	check_logged("needs a marker named 'player'")
	check(bare.is_over() and bare.get_pieces().is_empty())


func test_with_a_model_of_another_kind_its_team_plays_and_it_warns_once():
	var agent := WitsGeneralist.new()
	agent.model = load("res://models/path_selector.onnx")
	agent.team = "mcts"
	var game := WitsPentago.new()
	for _turn in 2:
		check(game.apply(await agent.choose(game)))
	check_logged("not a meta-agent")
	check_equal([agent.get_specialist(), agent.get_branch()], ["mcts", ""])


func test_one_agent_goes_from_game_to_game_and_follows_its_settings():
	var agent := WitsGeneralist.new()
	for team in ["olets", "best_first", "best_first"]:
		agent.team = team
		var scenario := WitsScenario.read_file("res://arena.wbattle")
		for game in [WitsGame.from_battle(WitsBattle.new(scenario)), WitsFreeCell.new(1)]:
			check(decide(agent, game) in game.get_actions())
			check_equal(agent.get_specialist(), team)


func test_misuse_gives_an_error_and_no_action():
	var agent := WitsGeneralist.new()
	check_equal([agent.think(), decide(agent, null)], [true, -1])
	agent.team = "guess"
	check_equal(decide(agent, WitsPentago.new()), -1)
	check_logged("no agent 'guess'")
	agent.team = "mcts"
	agent.explore = NAN
	check_equal(decide(agent, WitsPentago.new()), -1)
	check_logged("weights")


func test_it_forgets_a_game_that_is_over():
	var agent := WitsGeneralist.new()
	agent.work = 300
	var plays := []
	for _play in 2:
		var game := WitsArcade.new(load(LEVEL))
		plays.append([])
		while not game.is_over() and plays[-1].size() < 2000:
			plays[-1].append(decide(agent, game))
			game.apply(plays[-1][-1])
		check(game.is_over())
	check_equal(plays[1], plays[0])
