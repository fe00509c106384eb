@tool
extends "field.gd"
## One of the row's options. A value that is none of them is shown as it is.

var _button := Controls.options([])


func refresh() -> void:
	var value := ScenarioText.show(_get_value())
	_button.select(row.options.find(value))
	if _button.selected < 0:
		_button.text = value


func _make_control() -> Control:
	for option: String in row.options:
		_button.add_item(option if option else "(none)")
	_button.item_selected.connect(func(index: int) -> void: _set_value(row.options[index]))
	return _button
