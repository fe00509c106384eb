@tool
@icon("../../icons/ranker.svg")
class_name WitsRanker
extends Resource
## Chooses among candidates with a trained model.
##
## Each method takes a [WitsBattle], with a model that was trained on scenarios, or a
## [WitsDecision] of a game's own rules, with one that was trained on logs.[br]
## Without a usable model it plays by [member fallback], and one warning says why. Scores may
## differ by about 0.00001 between processors, so a networked game should send the choice.

const Calibration := preload("calibration.gd")
const DecisionInputs := preload("decision_inputs.gd")
const ScenarioInputs := preload("scenario_inputs.gd")

const _NAMED_NOVELTIES := 5

## A model made by [code]wits train ranker[/code].
@export var model: WitsModel:
	set(value):
		model = value
		_inputs = null
		_calibration = null
		_warnings = {}
		_is_using_model = false
## From 0, which picks any candidate, to 1, which always picks the best. Once the model has been
## calibrated, even steps are even steps of win rate; see [method get_win_rate].
@export_range(0.0, 1.0, 0.01) var difficulty := 1.0:
	set(value):
		difficulty = 1.0 if is_nan(value) else clampf(value, 0, 1)
## How to play a [WitsBattle] when the model cannot and there is no [member fallback].
@export_enum("scripted", "greedy", "random") var fallback_policy := "scripted"

## The game's own script, for when the model cannot choose. It is given the battle or the decision,
## and returns a candidate's index. Without it, a [WitsDecision] gets its first candidate.
var fallback := Callable()
## Draws the mistakes of a [member difficulty] below 1. Set its seed to repeat them.
var random := RandomNumberGenerator.new():
	set(value):
		random = value if value else RandomNumberGenerator.new()

var _core := WitsRankerCore.new()
var _calibration: Calibration
# A ScenarioInputs for the scenario of _bound_rules, or a DecisionInputs while that is null.
var _inputs: RefCounted
var _bound_rules: WitsScenarioCore
# Why the model is of no use with these inputs.
var _fault := ""
var _is_using_model := false
var _warnings: Dictionary[String, bool] = {}
# The core judges the turn that it last observed, so a thread keeps it from one step to the other.
var _lock := Mutex.new()


func _init(its_model: WitsModel = null) -> void:
	model = its_model


## The index of the candidate to play at this [member difficulty], or -1 if there is none.
func choose(turn: RefCounted) -> int:
	return _pick(score(turn), difficulty)


## The score of each candidate; higher is better.
func score(turn: RefCounted) -> PackedFloat32Array:
	if not _has_candidates(turn):
		return []
	_lock.lock()
	var result := _score_by_model(turn)
	_is_using_model = result.has("scores")
	_lock.unlock()
	return result.scores if result.has("scores") else _fall_back(turn, result.error)


## The best [param count] candidates, best first, each with its [code]index[/code] and
## [code]score[/code] added.
func rank(turn: RefCounted, count := 3) -> Array[Dictionary]:
	var scores := score(turn)
	var order := range(scores.size())
	order.sort_custom(
		func(a: int, b: int) -> bool:
			return scores[a] > scores[b] if scores[a] != scores[b] else a < b
	)
	var listed: Array = turn.get_candidates() if turn is WitsBattle else []
	var best: Array[Dictionary] = []
	for index: int in order.slice(0, maxi(count, 0)):
		var candidate: Dictionary = listed[index] if listed else turn.get_candidate(index)
		best.append(candidate.merged({"index": index, "score": scores[index]}, true))
	return best


## Why a candidate scores as it does: each [code]feature[/code] that sets it apart from the others,
## with its [code]value[/code] and its [code]effect[/code] on the score, the strongest first. The
## effects add up to its lead over the average candidate. There are none without a usable model.[br]
## It runs the model about 64 times, so call it for a few candidates and not on every frame.
func explain(turn: RefCounted, index: int) -> Array[Dictionary]:
	var reasons: Array[Dictionary] = []
	_lock.lock()
	var result := _core.explain(index) if _has_candidates(turn) and not _observe(turn) else {}
	var features: Dictionary = (
		_inputs.describe(turn, index, result.values) if result.has("values") else {}
	)
	_lock.unlock()
	if result.has("error"):
		push_error("Wits: a choice cannot be explained: %s." % result.error)
	var names := features.keys()
	for column: int in names.size():
		var feature: String = names[column]
		var effect: float = result.effects[column]
		if effect != 0:
			reasons.append({"feature": feature, "value": features[feature], "effect": effect})
	reasons.sort_custom(
		func(a: Dictionary, b: Dictionary) -> bool: return absf(a.effect) > absf(b.effect)
	)
	return reasons


## Whether the model, and not the fallback, gave the latest scores.
func is_using_model() -> bool:
	return _is_using_model


## Names the skills, units and features that have come up but that the model was not trained on, or
## is empty. It judges such a skill by its features alone, and ignores such a feature.
func get_staleness() -> String:
	_lock.lock()
	var unknown: Array = _inputs.unknown.keys() if _inputs and not _fault else []
	_lock.unlock()
	if unknown.is_empty():
		return ""
	var more := unknown.size() - _NAMED_NOVELTIES
	var named := ", ".join(unknown.slice(0, _NAMED_NOVELTIES))
	return "it was trained without the " + named + (" and %d more" % more if more > 0 else "")


## The share of battles that the ranker wins at this [member difficulty], against the opponent that
## [code]wits calibrate[/code] measured it on; or NAN if the model has not been calibrated.
func get_win_rate() -> float:
	var ends := _get_calibration().win_rates
	return lerpf(ends[0], ends[-1], difficulty) if ends else NAN


## Sets the [member difficulty] that comes nearest to this win rate.
func set_win_rate(rate: float) -> void:
	var ends := _get_calibration().win_rates
	if ends:
		difficulty = inverse_lerp(ends[0], ends[-1], rate)
	else:
		_warn_once("rate", "The ranker%s has no win rates; run wits calibrate." % _get_label())


## How much chance there is in its choices at this [member difficulty], from 0 to 1.
func get_noise() -> float:
	return _get_calibration().get_noise(difficulty)


func _pick(scores: PackedFloat32Array, level: float) -> int:
	if level == 1:
		return _core.pick(scores, 0, 0)
	return _core.pick(scores, _get_calibration().get_noise(level), random.randf())


func _get_calibration() -> Calibration:
	_lock.lock()
	if _calibration == null:
		_calibration = Calibration.new(model)
	_lock.unlock()
	return _calibration


static func _has_candidates(turn: RefCounted) -> bool:
	if turn is WitsBattle:
		return not turn.is_over()
	var problem: String = (
		turn.get_error() if turn is WitsDecision else "it takes a WitsBattle or a WitsDecision"
	)
	if turn is WitsDecision and turn.size() > 0:
		return true
	if problem:
		push_error("Wits: the ranker has nothing to choose from: %s." % problem)
	return false


# Gives the "scores", or an "error".
func _score_by_model(turn: RefCounted) -> Dictionary:
	var problem := _observe(turn)
	if problem:
		return {"error": problem}
	var result := _core.score()
	_fault = result.get("error", "")
	if not _fault and _inputs.unknown and not _warnings.has("stale"):
		_warn_once("stale", "The ranker%s is stale: %s." % [_get_label(), get_staleness()])
	return result


# Returns why the model cannot judge the turn, or an empty string.
func _observe(turn: RefCounted) -> String:
	var rules: WitsScenarioCore = turn._rules if turn is WitsBattle else null
	if _inputs == null or rules != _bound_rules:
		_bound_rules = rules
		_inputs = (ScenarioInputs if rules else DecisionInputs).new()
		_fault = model.get_error() if model else "none is set"
		_fault = _fault if _fault else _inputs.bind(_core, model, turn)
	return _fault if _fault else _inputs.observe(_core, turn)


func _fall_back(turn: RefCounted, problem: String) -> PackedFloat32Array:
	var plain := fallback_policy if turn is WitsBattle else "the first candidate"
	var way := "the game's script" if fallback.is_valid() else plain
	_warn_once("fallback", "NPCs play by %s, not by a ranker%s: %s" % [way, _get_label(), problem])
	if turn is WitsBattle and not fallback.is_valid():
		return turn.score(fallback_policy)
	var scores := PackedFloat32Array()
	scores.resize(turn.get_candidates().size() if turn is WitsBattle else turn.size())
	var choice: Variant = fallback.call(turn) if fallback.is_valid() else 0
	if choice is int and choice >= 0 and choice < scores.size():
		scores[choice] = 1
	else:
		push_error("Wits: the fallback chose %s of %d candidates." % [choice, scores.size()])
	return scores


func _get_label() -> String:
	return " " + model.resource_path if model and model.resource_path else ""


func _warn_once(topic: String, message: String) -> void:
	_lock.lock()
	if not _warnings.has(topic):
		_warnings[topic] = true
		push_warning("Wits: " + message)
	_lock.unlock()
