extends SceneTree
## Times WitsRanker.choose, features included, on every turn of some battles.


func _initialize() -> void:
	var input: Dictionary = JSON.parse_string(FileAccess.get_file_as_string("res://input.json"))
	var scenario: WitsScenario = load("res://fight.wbattle")
	var ranker := WitsRanker.new(load("res://ranker.onnx"))
	ranker.choose(WitsBattle.new(scenario))  # Opens the model, which a game does once.
	var choices: Array[int] = []
	var usec: Array[int] = []
	for battle_seed: int in int(input.battles):
		var battle := WitsBattle.new(scenario, battle_seed)
		while not battle.is_over():
			var began := Time.get_ticks_usec()
			var choice := ranker.choose(battle)
			usec.append(Time.get_ticks_usec() - began)
			choices.append(choice)
			battle.act(choice)
	print(JSON.stringify({"usec": usec, "choices": choices, "used_model": ranker.is_using_model()}))
	quit()
