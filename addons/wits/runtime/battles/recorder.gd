@tool
class_name WitsRecorder
extends RefCounted
## Logs the decisions of a game's own battle rules, as named features, one JSON line each.
##
## [codeblock]
## var recorder := WitsRecorder.new()
## recorder.open("user://battles.jsonl")
## recorder.record(0, {"my_hp": 0.4}, [{"damage": 12}, {"healing": 30}], 1)
## recorder.finish_battle([1.0, -1.0])
## [/codeblock]
## A battle's lines are written together when it is finished, so a crash loses that battle at most.

const HEADER := {"format": "wits-log", "version": 1}

var _file: FileAccess
var _lines := PackedStringArray()
var _highest_team := -1


## Starts a log, or continues one. It refuses a file that is not a log of this version.
func open(path: String) -> Error:
	close()
	var exists := FileAccess.file_exists(path) and FileAccess.get_size(path) > 0
	var file := FileAccess.open(path, FileAccess.READ_WRITE if exists else FileAccess.WRITE)
	if file == null:
		return _refuse("%s cannot be written" % path, FileAccess.get_open_error())
	if not exists:
		file.store_line(JSON.stringify(HEADER))
	elif file.get_line() != JSON.stringify(HEADER):
		return _refuse("%s is not a Wits log of version %d" % [path, HEADER.version])
	else:
		# A crash may have cut the last line short, and the next one must not run on from it.
		file.seek_end(-1)
		var ends_whole := file.get_buffer(1) == "\n".to_ascii_buffer()
		file.seek_end()
		file.store_string("" if ends_whole else "\n")
	file.flush()
	_file = file
	return OK


## Notes one decision of a team: the features of the state and of each candidate, as numbers by
## name, and the index of the candidate that was taken.
func record(team: int, state: Dictionary, candidates: Array, choice: int) -> Error:
	if team < 0 or choice < 0 or choice >= candidates.size():
		return _refuse("team %d cannot choose %d of %d" % [team, choice, candidates.size()])
	if not ([state] + candidates).all(_is_features):
		return _refuse("features must be Dictionaries of finite numbers, by name")
	var decision := {"team": team, "state": state, "candidates": candidates, "choice": choice}
	_lines.append(JSON.stringify(decision, "", false))
	_highest_team = maxi(_highest_team, team)
	return OK


## Writes the battle, with each team's outcome: 1 for a win, 0 for a draw and -1 for a loss.
func finish_battle(outcomes: PackedFloat64Array) -> Error:
	if _file == null:
		return _refuse("open a log before finishing a battle", ERR_UNCONFIGURED)
	if outcomes.size() <= _highest_team or not Array(outcomes).all(is_finite):
		return _refuse("each team that chose needs a finite outcome")
	_lines.append(JSON.stringify({"outcomes": outcomes, "decisions": _lines.size()}, "", false))
	var stored := _file.store_line("\n".join(_lines))
	_file.flush()
	_lines.clear()
	_highest_team = -1
	return OK if stored else _refuse("the log cannot be written", ERR_FILE_CANT_WRITE)


## Closes the log, and drops the decisions of an unfinished battle.
func close() -> void:
	_file = null
	_lines.clear()
	_highest_team = -1


static func _is_features(features: Variant) -> bool:
	if features is not Dictionary:
		return false
	for key: Variant in features:
		var value: Variant = features[key]
		var is_number: bool = value is int or value is bool or (value is float and is_finite(value))
		if not is_number or (key is not String and key is not StringName):
			return false
	return true


static func _refuse(problem: String, error := ERR_INVALID_PARAMETER) -> Error:
	push_error("Wits: %s." % problem)
	return error
