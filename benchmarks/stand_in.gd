extends SceneTree
## How a team fares against `scripted` when its player stays, and when they drop out after round 2.
##
##   godot --headless --path godot_project -s ../benchmarks/stand_in.gd -- [MODEL]

const BATTLES := 1000
const FIRST_SEED := 1_000_000
const LAST_ROUND := 2

var _scenario := WitsScenario.load_file("res://scenarios/arena.wbattle")
var _ranker: WitsRanker


func _initialize() -> void:
	var paths := OS.get_cmdline_user_args() + PackedStringArray(["res://models/battle_ranker.onnx"])
	_ranker = WitsRanker.new(WitsModel.load_file(paths[0]))
	_ranker.random.seed = 0
	var rates := {}
	for player: String in ["random", "greedy", "scripted"]:
		rates[player] = {}
		for successor: String in ["stays", "stand_in", "ranker"]:
			var wins := range(BATTLES).filter(_wins.bind(player, successor))
			rates[player][successor] = float(wins.size()) / BATTLES
	print(JSON.stringify(rates, "", false))
	quit()


func _wins(number: int, player: String, successor: String) -> bool:
	var battle := WitsBattle.new(_scenario, FIRST_SEED + number)
	var stand_in := WitsStandIn.new(_ranker)
	while not battle.is_over():
		var is_ours: bool = battle.get_unit(battle.get_actor()).team == 0
		var choice := battle.choose(player if is_ours else "scripted")
		if is_ours and successor != "stays":
			if battle.get_round() > LAST_ROUND:
				choice = (stand_in if successor == "stand_in" else _ranker).choose(battle)
			elif successor == "stand_in":
				stand_in.watch(battle, choice)
		battle.act(choice)
	return battle.get_winner() == 0
