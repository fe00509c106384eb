@tool
extends GridContainer
## A field for each parameter of an algorithm. The library says what they are.

## A field has been changed, and this is the algorithm now.
signal edited(algorithm: String)

# As WitsParameterType in wits/agent.h.
enum Type { NUMBER, FLAG, CHOICE, WHOLE_NUMBER }

const Controls := preload("../../widgets/controls.gd")

var _core := WitsRaceCore.new()
var _algorithm := ""


func _init() -> void:
	columns = 2


## With an empty text, the form is empty.
func show_algorithm(algorithm: String) -> void:
	if algorithm == _algorithm:
		return
	_algorithm = algorithm
	Controls.clear(self)
	for parameter: Dictionary in _core.describe_algorithm(algorithm).get("parameters", []):
		var field := _make_field(parameter, _change.bind(parameter.name))
		field.tooltip_text = "Written as %s in an algorithm's text." % parameter.name
		Controls.add_row(self, parameter.title, field)


func _make_field(parameter: Dictionary, change: Callable) -> Control:
	if parameter.type == Type.FLAG:
		var box := CheckBox.new()
		box.text = "On"
		box.button_pressed = parameter.value != 0
		box.toggled.connect(change)
		return box
	if parameter.type == Type.CHOICE:
		var list := Controls.options(parameter.choices)
		list.custom_minimum_size.x = 0
		list.select(int(parameter.value))
		list.item_selected.connect(func(index: int) -> void: change.call(parameter.choices[index]))
		return list
	var step := 1.0 if parameter.type == Type.WHOLE_NUMBER else 0.01
	var number := Controls.number(parameter.low, parameter.high, parameter.value, step)
	number.custom_arrow_step = maxf(0.25 if parameter.high > 1 else 0.1, step)
	number.value_changed.connect(change)
	return number


# The last value that a text gives a parameter is the one that holds.
func _change(value: Variant, parameter: String) -> void:
	var longer := "%s%s%s=%s" % [_algorithm, "," if ":" in _algorithm else ":", parameter, value]
	_algorithm = _core.describe_algorithm(longer).get("text", _algorithm)
	edited.emit(_algorithm)
