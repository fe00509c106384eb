@tool
extends "field.gd"
## Any number of the row's options, ticked in a menu.

var _button := MenuButton.new()


func refresh() -> void:
	var ids := _get_ids()
	_button.text = ", ".join(ids) if ids else "(none)"
	var menu := _button.get_popup()
	for index: int in menu.item_count:
		menu.set_item_checked(index, menu.get_item_text(index) in ids)


func _make_control() -> Control:
	_button.flat = false
	_button.focus_mode = FOCUS_ALL
	_button.theme_type_variation = &"OptionButton"
	_button.alignment = HORIZONTAL_ALIGNMENT_LEFT
	_button.icon_alignment = HORIZONTAL_ALIGNMENT_RIGHT
	_button.autowrap_mode = TextServer.AUTOWRAP_WORD_SMART
	Controls.set_icon(_button, "GuiOptionArrow")
	_button.about_to_popup.connect(_fill_menu)
	_button.get_popup().hide_on_checkable_item_selection = false
	_button.get_popup().index_pressed.connect(_toggle)
	return _button


func _get_ids() -> Array:
	return _as_ids(_get_value())


func _set_ids(ids: Array) -> void:
	_set_value(ids)


static func _as_ids(value: Variant) -> Array:
	return (value if value is Array else [] if value == null else [value]).map(ScenarioText.show)


# An id that names nothing is listed too, so that it can be unticked.
func _fill_menu() -> void:
	var strays := _get_ids().filter(func(id: String) -> bool: return id not in row.options)
	_button.get_popup().clear()
	for id: String in strays + row.options:
		_button.get_popup().add_check_item(id)
	refresh()


func _toggle(index: int) -> void:
	var id := _button.get_popup().get_item_text(index)
	var others := _get_ids().filter(func(each: String) -> bool: return each != id)
	_set_ids(others if id in _get_ids() else others + [id])
