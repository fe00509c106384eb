@tool
class_name WitsBattle
extends RefCounted
## One battle in progress. Its seed and its actions determine it wholly, on every platform.
##
## [codeblock]
## var battle := WitsBattle.new(load("res://arena.wbattle"), 7)
## while not battle.is_over():
##     for event in battle.act(ranker.choose(battle)):
##         print(event)
## [/codeblock]
## Units are numbered from 0, the first team's first. If the scenario names a map, a candidate also
## says where to walk and to aim, and the candidates are a shortlist; see [method widen].

const _EVENT_KINDS: PackedStringArray = [
	"round",
	"skill",
	"miss",
	"damage",
	"critical",
	"heal",
	"mp",
	"status_added",
	"status_removed",
	"stunned",
	"fall",
	"revive",
	"move",
	"hold",
	"objective",
]
const _ACTION_SIZE := 6

## The scenario that the battle began with. An edit of it changes only later battles.
var scenario: WitsScenario

var _core := WitsBattleCore.new()
var _rules: WitsScenarioCore
var _ids: Dictionary[String, PackedStringArray]
var _line_up := []
var _is_on_map := false
# What the last turn's events of each kind have besides.
var _details := {}


## Draws the line-ups and plays up to the first choice. With an invalid scenario it logs the cause,
## and the battle is over.
func _init(its_scenario: WitsScenario, random_seed := 0) -> void:
	scenario = its_scenario
	var built := scenario._get_build() if scenario else null
	if built == null or built.error:
		push_error("Wits: a battle cannot begin: " + (built.error if built else "no scenario"))
		return
	_rules = built.core
	_ids = built.ids
	_line_up = built.line_up
	_is_on_map = built.is_on_map
	_core.start(_rules, random_seed)


## Whether a team has fallen or the rounds have run out.
func is_over() -> bool:
	return get_actor() < 0


## The team that won, 0 or 1; or -1 while the battle runs and after a draw.
func get_winner() -> int:
	return _core.get_state().winner


## The round, from 1.
func get_round() -> int:
	return _core.get_state().round


## The unit that must choose, or -1 once the battle is over.
func get_actor() -> int:
	return _core.get_state().actor


## The number of units in both teams.
func get_unit_count() -> int:
	return _core.get_state().unit_count


## The units in the order in which they act this round.
func get_order() -> PackedInt32Array:
	return _core.get_order()


## A unit's [code]id[/code] in the scenario, [code]team[/code], [code]hp[/code], [code]mp[/code],
## current [code]stats[/code], [code]stunned[/code], [code]silenced[/code], and
## [code]statuses[/code]: the turns that each has left, by id. On a map, it covers
## [code]size[/code] cells a side from its top left [code]cell[/code].
func get_unit(index: int) -> Dictionary:
	var unit := _core.get_unit(index)
	if unit.is_empty():
		return unit
	var active: PackedInt32Array = unit.statuses
	unit["id"] = _ids["units"][unit.type]
	for key: String in ["type"] if _is_on_map else ["type", "cell", "size"]:
		unit.erase(key)
	unit["statuses"] = {}
	for at: int in range(0, active.size(), 3):
		unit.statuses[_ids["statuses"][active[at]]] = active[at + 1]
	return unit


## How many more rounds must begin before a unit may use a skill again; 0 if it is ready.
func get_cooldown(unit: int, skill: String) -> int:
	return _core.get_cooldown(unit, _ids["skills"].find(skill)) if _ids else 0


## The acting unit's legal choices. Each has a [code]skill[/code] id, which is empty for waiting,
## and a [code]target[/code] unit, which is -1 for a skill that takes a whole team. On a map,
## each also has a [code]destination[/code] to walk to, and a cell to take [code]aim[/code] at.
func get_candidates() -> Array[Dictionary]:
	var candidates: Array[Dictionary] = []
	var numbers := _core.get_candidates()
	for at: int in range(0, numbers.size(), _ACTION_SIZE):
		candidates.append(_read_candidate(numbers, at))
	return candidates


## On a map, replaces this turn's shortlist of candidates with all of them, as a player needs.
func widen() -> void:
	_core.widen()


## The index of a candidate that was noted down earlier, or on another machine; -1 if it is not
## legal. It widens the list if need be.
func find_candidate(candidate: Dictionary) -> int:
	var wanted := func(each: Dictionary) -> bool:
		return each.keys().all(func(key: String) -> bool: return each[key] == candidate.get(key))
	if not get_candidates().any(wanted):
		widen()
	return get_candidates().find_custom(wanted)


## On a map, does some of the work of finding the candidates, and returns whether it is done. Call
## it each frame to spread a choice over several; whatever needs the candidates does the rest.
func think(work_budget := 500) -> bool:
	return _core.think(work_budget)


## The cells on which the acting unit may end its move, each with its cost in movement points.
func get_destinations() -> Dictionary:
	return _core.get_destinations()


## The cells that the acting unit would walk to a destination, from its own.
func get_path_to(destination: Vector2i) -> Array[Vector2i]:
	return _core.get_path_to(destination)


## The cells that the skill of the candidate with this index would cover.
func get_area(candidate: int) -> Array[Vector2i]:
	return _core.get_area(candidate)


## The damage that a team's enemies could deal on a cell in their next turns, were nobody in their
## way, where an average unit's turn is 1.
func get_threat(team: int, cell: Vector2i) -> float:
	return _core.get_threat(team, cell)


## For how many rounds in a row a team has held its objective.
func get_rounds_held(team: int) -> int:
	return _core.get_rounds_held(team)


## Which of the scenario's teams has the spawn and the objective that this team has. It is the
## other one when the seed has swapped sides.
func get_side(team: int) -> int:
	return _core.get_side(team)


## Each candidate's score by a fixed policy: [code]"random"[/code], [code]"greedy"[/code] or
## [code]"scripted"[/code].
func score(policy := "scripted") -> PackedFloat32Array:
	return _core.score(policy)


## The index of the candidate that a fixed policy takes, or -1 once the battle is over.
func choose(policy := "scripted") -> int:
	return best_of(score(policy))


## Takes the candidate with this index, plays up to the next choice, and returns what happened, as
## [method get_events] does.
func act(candidate: int) -> Array[Dictionary]:
	var none: Array[Dictionary] = []
	var details := _foresee(candidate) if _is_on_map else {}
	if not _core.act(candidate):
		return none
	_details = details
	return get_events()


## What has happened since the last choice. Each event has a [code]kind[/code], and those of
## [code]unit[/code], [code]skill[/code], [code]status[/code] and [code]amount[/code] that apply;
## the others are -1, empty or 0. The kinds are: round, skill, miss, damage, critical, heal, mp,
## status_added, status_removed, stunned, fall and revive. On a map there are also move, with the
## [code]path[/code] walked, hold and objective; and skill has its [code]aim[/code] and the
## [code]cells[/code] that it covers.
func get_events() -> Array[Dictionary]:
	var events: Array[Dictionary] = []
	var numbers := _core.get_events()
	for at: int in range(0, numbers.size(), 5):
		var event := {"kind": _EVENT_KINDS[numbers[at]], "unit": numbers[at + 1]}
		event["skill"] = _id_of("skills", numbers[at + 2])
		event["status"] = _id_of("statuses", numbers[at + 3])
		event["amount"] = numbers[at + 4]
		events.append(event.merged(_details.get(event.kind, {})))
	return events


## A digest of the battle's state, for checking that two machines agree.
func get_hash() -> int:
	return _core.get_hash()


## The index of the highest score, the first among equals; or -1 if there are none.
static func best_of(scores: PackedFloat32Array) -> int:
	return scores.find(Array(scores).max()) if scores else -1


func _get_choosing_team() -> int:
	return _core.get_unit(get_actor()).team


func _read_candidate(numbers: PackedInt32Array, at: int) -> Dictionary:
	var candidate := {"skill": _id_of("skills", numbers[at]), "target": numbers[at + 1]}
	if _is_on_map:
		candidate["destination"] = Vector2i(numbers[at + 2], numbers[at + 3])
		candidate["aim"] = Vector2i(numbers[at + 4], numbers[at + 5])
	return candidate


func _foresee(index: int) -> Dictionary:
	var numbers := _core.get_candidates()
	if index < 0 or index * _ACTION_SIZE >= numbers.size():
		return {}
	var candidate := _read_candidate(numbers, index * _ACTION_SIZE)
	return {
		"move": {"path": get_path_to(candidate.destination)},
		"skill": {"aim": candidate.aim, "cells": get_area(index)},
	}


func _id_of(list: String, index: int) -> String:
	return _ids[list][index] if index >= 0 else ""
