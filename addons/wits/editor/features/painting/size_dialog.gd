@tool
extends ConfirmationDialog
## Asks for a map's size and its top left cell.

const Controls := preload("../../widgets/controls.gd")

const MAX_SIDE := 8192
const MAX_ORIGIN := 1000000000

var _fields: Array[SpinBox] = []
var _answer: Callable


func _init() -> void:
	var form := GridContainer.new()
	form.columns = 2
	for text: String in ["Width", "Height", "Left", "Top"]:
		var is_side := _fields.size() < 2
		var field := Controls.number(
			1 if is_side else -MAX_ORIGIN, MAX_SIDE if is_side else MAX_ORIGIN, 1
		)
		field.suffix = "cells" if is_side else ""
		Controls.add_row(form, text, field)
		register_text_enter(field.get_line_edit())
		_fields.append(field)
	add_child(form)
	confirmed.connect(_on_confirmed)


## Calls [param answer] with the region, unless the dialog is cancelled.
func ask(question: String, verb: String, region: Rect2i, answer: Callable) -> void:
	title = question
	ok_button_text = verb
	_answer = answer
	var values := [region.size.x, region.size.y, region.position.x, region.position.y]
	for index: int in _fields.size():
		_fields[index].value = values[index]
	popup_centered(Vector2(280, 0) * EditorInterface.get_editor_scale())
	_fields[0].get_line_edit().grab_focus()


func _on_confirmed() -> void:
	var values: Array[int] = []
	for field: SpinBox in _fields:
		field.apply()
		values.append(int(field.value))
	_answer.call(Rect2i(values[2], values[3], values[0], values[1]))
