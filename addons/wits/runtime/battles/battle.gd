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
## Units are numbered from 0, the first team's first.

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
]

## The scenario that the battle began with.
var scenario: WitsScenario

var _core := WitsBattleCore.new()
var _rules: WitsScenarioCore
var _ids: Dictionary[String, PackedStringArray]


## Draws the line-ups and plays up to the first choice. With an invalid scenario it logs the cause,
## and the battle is over.
func _init(its_scenario: WitsScenario, random_seed := 0) -> void:
	scenario = its_scenario
	if scenario == null or scenario.get_error():
		push_error(
			"Wits: a battle cannot begin: " + (scenario.get_error() if scenario else "no scenario")
		)
		return
	_rules = scenario._core
	_ids = scenario._ids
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
## [code]statuses[/code]: the turns that each has left, by id.
func get_unit(index: int) -> Dictionary:
	var unit := _core.get_unit(index)
	if unit.is_empty():
		return unit
	var active: PackedInt32Array = unit.statuses
	unit["id"] = _ids["units"][unit.type]
	unit.erase("type")
	unit["statuses"] = {}
	for at: int in range(0, active.size(), 3):
		unit.statuses[_ids["statuses"][active[at]]] = active[at + 1]
	return unit


## How many more rounds must begin before a unit may use a skill again; 0 if it is ready.
func get_cooldown(unit: int, skill: String) -> int:
	return _core.get_cooldown(unit, _ids["skills"].find(skill)) if _ids else 0


## The acting unit's legal choices. Each has a [code]skill[/code] id, which is empty for waiting,
## and a [code]target[/code] unit, which is -1 for a skill that takes a whole team.
func get_candidates() -> Array[Dictionary]:
	var candidates: Array[Dictionary] = []
	var numbers := _core.get_candidates()
	for at: int in range(0, numbers.size(), 2):
		candidates.append({"skill": _id_of("skills", numbers[at]), "target": numbers[at + 1]})
	return candidates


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
	return get_events() if _core.act(candidate) else none


## What has happened since the last choice. Each event has a [code]kind[/code], and those of
## [code]unit[/code], [code]skill[/code], [code]status[/code] and [code]amount[/code] that apply;
## the others are -1, empty or 0. The kinds are: round, skill, miss, damage, critical, heal, mp,
## status_added, status_removed, stunned, fall and revive.
func get_events() -> Array[Dictionary]:
	var events: Array[Dictionary] = []
	var numbers := _core.get_events()
	for at: int in range(0, numbers.size(), 5):
		var event := {"kind": _EVENT_KINDS[numbers[at]], "unit": numbers[at + 1]}
		event["skill"] = _id_of("skills", numbers[at + 2])
		event["status"] = _id_of("statuses", numbers[at + 3])
		event["amount"] = numbers[at + 4]
		events.append(event)
	return events


## A digest of the battle's state, for checking that two machines agree.
func get_hash() -> int:
	return _core.get_hash()


## The index of the highest score, the first among equals; or -1 if there are none.
static func best_of(scores: PackedFloat32Array) -> int:
	return scores.find(Array(scores).max()) if scores else -1


func _id_of(list: String, index: int) -> String:
	return _ids[list][index] if index >= 0 else ""
