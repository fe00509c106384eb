@tool
extends RefCounted
## A battle that can go back. Its seed and its choices determine it, so going back plays it again.

const Summaries := preload("../../../documents/scenarios/summaries.gd")

var battle: WitsBattle
var random_seed: int
var choices: Array[int] = []
## The turns whose choice is an index into the widened list, and not into the shortlist.
var widened: Array[int] = []
## Everything that has happened so far.
var events: Array[Dictionary] = []
## What each unit is called. Equal names within a team are told apart by a number.
var names := PackedStringArray()

# A twin of the battle. Widening that itself would change what its players choose from.
var _wide: WitsBattle
var _wide_candidates: Array[Dictionary] = []


func _init(scenario: WitsScenario, its_seed: int) -> void:
	random_seed = its_seed
	_begin(scenario)
	var keys := range(battle.get_unit_count()).map(_key_of)
	for unit: int in keys.size():
		var is_shared := keys.count(keys[unit]) > 1
		var number := keys.slice(0, unit + 1).count(keys[unit])
		names.append("%s %d" % [keys[unit][0], number] if is_shared else keys[unit][0])


func act(candidate: int, is_wide := false) -> void:
	if is_wide:
		widened.append(choices.size())
		battle.widen()
	if _wide != null:
		var twin := _wide_candidates.find(battle.get_candidates()[candidate])
		if twin >= 0:
			_wide.act(twin)
		else:
			_wide = null
	_wide_candidates = []
	choices.append(candidate)
	events.append_array(battle.act(candidate))


## Goes back to where this many choices had been made.
func rewind(count: int) -> void:
	var kept := choices.slice(0, count)
	var were_wide := widened
	_begin(battle.scenario)
	for turn: int in kept.size():
		act(kept[turn], turn in were_wide)


## The same battle, with every candidate of this turn.
func get_wide() -> WitsBattle:
	if _wide == null:
		_wide = WitsBattle.new(battle.scenario, random_seed)
		for turn: int in choices.size():
			if turn in widened:
				_wide.widen()
			_wide.act(choices[turn])
	if _wide_candidates.is_empty():
		_wide.widen()
		_wide_candidates = _wide.get_candidates()
	return _wide


func get_wide_candidates() -> Array[Dictionary]:
	get_wide()
	return _wide_candidates


func get_team(unit: int) -> int:
	return battle.get_unit(unit).team


func get_skill_name(id: String) -> String:
	return Summaries.name_of(battle.scenario.get_skill(id)) if id else "Wait"


func get_status_name(id: String) -> String:
	return Summaries.name_of(battle.scenario.get_status(id))


func _begin(scenario: WitsScenario) -> void:
	battle = WitsBattle.new(scenario, random_seed)
	choices = []
	widened = []
	_wide = null
	_wide_candidates = []
	events = battle.get_events()


func _key_of(unit: int) -> Array:
	return [Summaries.name_of(battle.scenario.get_unit(battle.get_unit(unit).id)), get_team(unit)]
