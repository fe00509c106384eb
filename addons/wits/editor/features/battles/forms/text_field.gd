@tool
extends "field.gd"
## A text, an id, a number, a formula or cells. It is kept on Enter, on leaving it and on saving.

var _box := LineEdit.new()
var _shown := ""


func refresh() -> void:
	_box.placeholder_text = ScenarioText.show(row.default)
	var text := ScenarioText.show(document.get_value(row.path))
	if text != _shown:
		_shown = text
		_box.text = text


func _make_control() -> Control:
	_box.select_all_on_focus = true
	_box.text_changed.connect(_note_typing.unbind(1))
	_box.editing_toggled.connect(_on_editing_toggled)
	return _box


func _note_typing() -> void:
	if _box.text != _shown:
		document.finish_typing = _finish
	elif document.finish_typing == _finish:
		document.finish_typing = Callable()


func _on_editing_toggled(is_editing: bool) -> void:
	if not is_editing:
		_finish()


func _finish() -> void:
	# A field that its form has replaced no longer knows where its value is.
	var is_wanted := (
		not get_parent().is_queued_for_deletion() and not Input.is_key_pressed(KEY_ESCAPE)
	)
	var typed := _box.text
	_box.text = _shown
	_note_typing()
	if typed != _shown and is_wanted:
		_keep(typed.strip_edges())


func _keep(text: String) -> void:
	if row.kind == Row.Kind.ID:
		var refusal := document.rename(row.path[0], row.path[1], text)
		if refusal:
			show_problem(refusal)
	elif row.kind == Row.Kind.AMOUNT:
		document.set_value(row.path, ScenarioText.read_amount(text))
	elif row.kind == Row.Kind.CELLS and text:
		var json := JSON.new()
		document.set_value(row.path, json.data if json.parse(text) == OK else text)
	else:
		document.set_value(row.path, null if text.is_empty() else text)
