@tool
extends WitsHostCore
## Answers the library's questions about a [WitsRules], whose variables it packs into bytes.

const _VERSION := 1
const _SCRIPT_FAILED := "its script failed, as the error above says"

# A script that fails only returns early, so without this a search would go on with nonsense.
static var _failures: ScriptFailures

var _rules: WitsRules
var _variables: Array[StringName]
# Tells a state that other variables were packed into.
var _signature: int


class ScriptFailures:
	extends Logger

	var count := 0

	func _log_error(
		_function: String,
		_file: String,
		_line: int,
		_code: String,
		_rationale: String,
		_editor_notify: bool,
		error_type: int,
		_backtraces: Array[ScriptBacktrace]
	) -> void:
		count += int(error_type == ERROR_TYPE_SCRIPT)


func _init(rules: WitsRules) -> void:
	if _failures == null:
		_failures = ScriptFailures.new()
		OS.add_logger(_failures)
	_rules = rules
	_variables = _find_state_variables(rules)
	_signature = " ".join(_variables).hash()
	var shape := rules.observation_shape
	var sizes := [_VERSION, rules.player_count, rules.action_count, shape.x, shape.y, shape.z]
	describe(_name_of(rules), rules.schema, sizes + [rules.step_work], rules.has_chance)


## Why these rules cannot be played, or an empty string.
static func find_fault(rules: WitsRules) -> String:
	if rules == null:
		return "a game needs rules"
	for variable: StringName in _find_state_variables(rules):
		if _holds_object(rules.get(variable), 0):
			var advice := "keep the state in numbers, texts, arrays and dictionaries"
			return "%s: '%s' has objects in it; %s" % [_name_of(rules), variable, advice]
	return ""


func pack() -> PackedByteArray:
	var values: Array = [_signature]
	for variable: StringName in _variables:
		values.append(_rules.get(variable))
	return var_to_bytes(values)


## The rules with their variables set to a packed state, or null if it is not one of theirs.
func restore(state: PackedByteArray) -> WitsRules:
	var values: Variant = bytes_to_var(state) if state else null
	if values is not Array or values.size() != _variables.size() + 1:
		return null
	if not is_same(values[0], _signature):
		return null
	for index: int in _variables.size():
		_rules.set(_variables[index], values[index + 1])
	return _rules


func _advance(state: PackedByteArray, action: int, random_seed: int) -> Variant:
	var failures := _failures.count
	if not restore(state):
		return "the state was saved by rules with other variables"
	if action >= 0:
		_rules.random.seed = random_seed
		var undrawn := _rules.random.state
		_rules._apply(action)
		if _rules.random.state != undrawn and not _rules.has_chance:
			return "_apply draws from random, so has_chance must be true"
	var packed := pack()
	var winner := _rules._get_winner()
	var actions := _rules._get_actions() if winner == -1 else PackedInt32Array()
	var player := _rules._get_player() if actions else -1
	var estimate := _rules._estimate() if actions else 0.0
	var distance := _rules._get_distance() if actions and _rules.player_count == 1 else 0.0
	var answer := [packed, actions, player, winner, _rules._get_score(), estimate, distance]
	return _unless_failed(answer, failures)


func _observe(state: PackedByteArray, _action: int, _random_seed: int) -> Variant:
	var failures := _failures.count
	return _unless_failed([restore(state)._observe()], failures)


func _name_action(state: PackedByteArray, action: int, _random_seed: int) -> Variant:
	var failures := _failures.count
	return _unless_failed([restore(state)._get_action_name(action)], failures)


static func _unless_failed(answer: Array, failures_before: int) -> Variant:
	if _failures.count != failures_before:
		return _SCRIPT_FAILED
	return answer


static func _name_of(rules: WitsRules) -> String:
	var script: Script = rules.get_script()
	var file := script.resource_path.get_file().get_basename()
	for candidate: String in [rules.game_name, script.get_global_name(), file]:
		if candidate:
			return candidate
	return "a game"


static func _find_state_variables(rules: WitsRules) -> Array[StringName]:
	var settings := (WitsRules as Script).get_script_property_list().map(
		func(property: Dictionary) -> String: return property.name
	)
	var variables: Array[StringName] = []
	for property: Dictionary in rules.get_property_list():
		if property.usage & PROPERTY_USAGE_SCRIPT_VARIABLE and property.name not in settings:
			var type: int = property.type if property.type else typeof(rules.get(property.name))
			if type not in [TYPE_OBJECT, TYPE_CALLABLE, TYPE_SIGNAL, TYPE_RID]:
				variables.append(property.name)
	return variables


# The limit on depth also ends the walk through an array that holds itself.
static func _holds_object(value: Variant, depth: int) -> bool:
	if value is Dictionary:
		value = value.keys() + value.values()
	if value is not Array:
		return value is Object or value is Callable
	if depth > 64 or value.get_typed_builtin() == TYPE_OBJECT:
		return true
	return value.any(_holds_object.bind(depth + 1))
