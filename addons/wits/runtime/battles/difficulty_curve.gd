@tool
extends RefCounted
## How one team's wins follow the noise in a ranker's choices.
##
## A level from 0 to 1 is a difficulty. A strong team wins even by chance, and from 0 down to -1 it
## prefers bad choices, so as to win less.

## The noise at even steps of difficulty.
var noise := PackedFloat64Array([1.0, 0.29, 0.23, 0.2, 0.18, 0.165, 0.15, 0.13, 0.11, 0.085, 0.0])
## The win rates at difficulty 0 and 1, or none if nothing was measured.
var win_rates := PackedFloat64Array()
## It is -1 for whichever team the ranker had in the logs, which version 1 did not note.
var team := -1

var _losing_noise := PackedFloat64Array()
var _lowest_win_rate := 0.0
# Empty for a game's own rules, and in version 1.
var _line_up := []
# It was measured on an earlier model.
var _is_inherited := false


func _init(stored: Dictionary) -> void:
	if _is_numbers(stored.get("noise")) and _is_numbers(stored.get("win_rates")):
		noise = stored.noise
		win_rates = stored.win_rates
		team = int(stored.team) if stored.get("team") is float else -1
		_line_up = stored.line_up if stored.get("line_up") is Array else []
		_is_inherited = is_same(stored.get("is_inherited"), true)
	if _is_numbers(stored.get("losing_noise")) and stored.get("lowest_win_rate") is float:
		_losing_noise = stored.losing_noise
		_lowest_win_rate = stored.lowest_win_rate


func is_for_team(its_team: int) -> bool:
	return team < 0 or team == its_team


func is_for_fight(line_up: Array) -> bool:
	return _line_up.is_empty() or line_up.is_empty() or _line_up == line_up


## Whether its win rates are those of this model, as this team, in this fight.
func is_true_of(its_team: int, line_up: Array) -> bool:
	return win_rates and not _is_inherited and is_for_team(its_team) and is_for_fight(line_up)


func get_noise(level: float) -> float:
	return _sample(noise, level) if level >= 0 else _sample(_losing_noise, level + 1)


func get_win_rate(level: float) -> float:
	return lerpf(win_rates[0], win_rates[-1] if level >= 0 else _lowest_win_rate, absf(level))


## The level that comes nearest to a win rate.
func get_level(win_rate: float) -> float:
	if win_rate >= win_rates[-1]:
		return 1.0
	if win_rate >= win_rates[0]:
		return inverse_lerp(win_rates[0], win_rates[-1], win_rate)
	if _losing_noise.is_empty():
		return 0.0
	return -minf(inverse_lerp(win_rates[0], _lowest_win_rate, win_rate), 1)


static func _sample(steps: PackedFloat64Array, share: float) -> float:
	var place := share * (steps.size() - 1)
	return lerpf(steps[floori(place)], steps[ceili(place)], place - floorf(place))


static func _is_numbers(values: Variant) -> bool:
	var is_number := func(value: Variant) -> bool: return value is float
	return values is Array and values.size() >= 2 and values.all(is_number)
