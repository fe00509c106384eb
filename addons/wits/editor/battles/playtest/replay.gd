@tool
extends RefCounted
## A battle that can go back. Its seed and its choices determine it, so going back plays it again.

const Summaries := preload("../summaries.gd")

var battle: WitsBattle
var random_seed: int
var choices: Array[int] = []
## Everything that has happened so far.
var events: Array[Dictionary] = []
## What each unit is called. Equal names within a team are told apart by a number.
var names := PackedStringArray()


func _init(scenario: WitsScenario, its_seed: int) -> void:
	random_seed = its_seed
	_begin(scenario)
	var keys := range(battle.get_unit_count()).map(_key_of)
	for unit: int in keys.size():
		var is_shared := keys.count(keys[unit]) > 1
		var number := keys.slice(0, unit + 1).count(keys[unit])
		names.append("%s %d" % [keys[unit][0], number] if is_shared else keys[unit][0])


func act(candidate: int) -> void:
	choices.append(candidate)
	events.append_array(battle.act(candidate))


## Goes back to where this many choices had been made.
func rewind(count: int) -> void:
	var kept := choices.slice(0, count)
	_begin(battle.scenario)
	for choice: int in kept:
		act(choice)


func get_team(unit: int) -> int:
	return battle.get_unit(unit).team


func get_skill_name(id: String) -> String:
	return Summaries.name_of(battle.scenario.get_skill(id)) if id else "Wait"


func get_status_name(id: String) -> String:
	return Summaries.name_of(battle.scenario.get_status(id))


func _begin(scenario: WitsScenario) -> void:
	battle = WitsBattle.new(scenario, random_seed)
	choices = []
	events = battle.get_events()


func _key_of(unit: int) -> Array:
	return [Summaries.name_of(battle.scenario.get_unit(battle.get_unit(unit).id)), get_team(unit)]
