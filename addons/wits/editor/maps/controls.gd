@tool
extends RefCounted
## Small controls in the editor's own style.


## A flat button with one of the editor's icons, which follows a change of theme.
static func icon_button(icon: String, tooltip: String, key := KEY_NONE) -> Button:
	var button := Button.new()
	button.theme_type_variation = &"FlatButton"
	button.focus_mode = Control.FOCUS_ACCESSIBILITY
	button.tooltip_text = tooltip
	button.theme_changed.connect(_set_icon.bind(button, icon), CONNECT_DEFERRED)
	if key != KEY_NONE:
		var event := InputEventKey.new()
		event.keycode = key
		button.shortcut = Shortcut.new()
		button.shortcut.events = [event]
	return button


static func label(text: String) -> Label:
	var made := Label.new()
	made.text = text
	return made


static func number(low: float, high: float, value: float, step := 1.0) -> SpinBox:
	var box := SpinBox.new()
	box.min_value = low
	box.max_value = high
	box.step = step
	box.value = value
	box.select_all_on_focus = true
	return box


## Adds a labelled row to a grid of two columns.
static func add_row(grid: GridContainer, text: String, field: Control) -> void:
	field.size_flags_horizontal = Control.SIZE_EXPAND_FILL
	grid.add_child(label(text))
	grid.add_child(field)


static func complain(problem: String) -> void:
	if problem:
		EditorInterface.get_editor_toaster().push_toast(
			"Wits: " + problem, EditorToaster.SEVERITY_ERROR
		)


static func _set_icon(button: Button, icon: String) -> void:
	button.icon = button.get_theme_icon(icon, "EditorIcons")
