@tool
extends RefCounted
## Ties a ranker's difficulty to the noise in its choices, and to win rates, for each team.
##
## wits/balance/calibration.py measures this, and difficulty.py beside it reads it in the same way.

const DifficultyCurve := preload("difficulty_curve.gd")

# The opponents of a curve of version 1 that was measured by play, and so on the first team.
const _PLAYED_OPPONENTS: PackedStringArray = ["random", "greedy", "scripted", "script"]

var _curves: Array[DifficultyCurve] = []


func _init(model: WitsModel) -> void:
	var json := JSON.new()
	if model == null or json.parse(model.get_metadata("wits.difficulty")) != OK:
		return
	var stored: Dictionary = json.data if json.data is Dictionary else {}
	var opponent := str(stored.get("opponent"))
	var was_played := opponent in _PLAYED_OPPONENTS or opponent.to_lower().ends_with(".onnx")
	var entries: Variant = stored.get("teams", [stored.merged({"team": 0.0} if was_played else {})])
	for entry: Variant in entries if entries is Array else []:
		var curve := DifficultyCurve.new(entry if entry is Dictionary else {})
		if curve.win_rates:
			_curves.append(curve)


## The curve of this team in this fight, or else the one that has the most in common with it. An
## empty line-up stands for any fight.
func find_nearest(team: int, line_up: Array) -> DifficultyCurve:
	var nearest: DifficultyCurve
	var most := -1
	for curve: DifficultyCurve in _curves:
		var common := 2 * int(curve.is_for_team(team)) + int(curve.is_for_fight(line_up))
		if common > most:
			nearest = curve
			most = common
	return nearest if nearest else DifficultyCurve.new({})


## The team that a ranker which has not chosen yet is taken to play. An NPC is usually the second.
func get_usual_team() -> int:
	return 1 if find_nearest(1, []).is_for_team(1) else maxi(_curves[0].team, 0)
