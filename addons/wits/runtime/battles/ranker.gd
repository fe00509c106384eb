@tool
@icon("../../icons/ranker.svg")
class_name WitsRanker
extends Resource
## Chooses among a battle's candidates with a trained model.
##
## Without a usable model it plays by [member fallback_policy], and one warning says why. Scores may
## differ by about 0.00001 between processors, so a networked game should send the choice.

## A model made by [code]wits train ranker[/code].
@export var model: WitsModel:
	set(value):
		model = value
		_bound_rules = null
		_has_failed = false
## How to play when the model cannot.
@export_enum("scripted", "greedy", "random") var fallback_policy := "scripted"

var _core := WitsRankerCore.new()
var _bound_rules: WitsScenarioCore
var _has_failed := false


func _init(its_model: WitsModel = null) -> void:
	model = its_model


## The score of each of the battle's candidates; higher is better.
func score(battle: WitsBattle) -> PackedFloat32Array:
	if battle.is_over():
		return []
	if not _has_failed and _bound_rules != battle._rules:
		_bound_rules = battle._rules
		_note(_bind())
	if not _has_failed:
		var result := _core.score(battle._core)
		_note(result.get("error", ""))
		if not _has_failed:
			return result.scores
	return battle.score(fallback_policy)


## The index of the best candidate, for [method WitsBattle.act]; or -1 once the battle is over.
func choose(battle: WitsBattle) -> int:
	return WitsBattle.best_of(score(battle))


## The best [param count] candidates, best first, each with its [code]index[/code] and
## [code]score[/code] added.
func rank(battle: WitsBattle, count := 3) -> Array[Dictionary]:
	var candidates := battle.get_candidates()
	var scores := score(battle)
	for index: int in scores.size():
		candidates[index].merge({"index": index, "score": scores[index]})
	candidates.sort_custom(_is_better)
	return candidates.slice(0, maxi(count, 0))


## Whether the model has made the choices so far. It is known once a battle has been scored.
func is_using_model() -> bool:
	return _bound_rules != null and not _has_failed


func _bind() -> String:
	if model == null:
		return "none is set"
	var problem := model.get_error()
	return problem if problem else _core.bind(model._get_core(), _bound_rules)


func _note(problem: String) -> void:
	if problem:
		_has_failed = true
		var path := " " + model.resource_path if model and model.resource_path else ""
		push_warning(
			"Wits: NPCs play by %s, not by a ranker%s: %s" % [fallback_policy, path, problem]
		)


static func _is_better(a: Dictionary, b: Dictionary) -> bool:
	return a.score > b.score if a.score != b.score else a.index < b.index
