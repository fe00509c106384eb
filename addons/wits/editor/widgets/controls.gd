@tool
extends RefCounted
## Small controls in the editor's own style.


## Pixels at the editor's scale.
static func scaled(pixels: float) -> float:
	return pixels * EditorInterface.get_editor_scale()


static func icon(icon_name: String) -> Texture2D:
	return EditorInterface.get_editor_theme().get_icon(icon_name, "EditorIcons")


## One of the editor's colours, such as "accent_color" or "error_color".
static func color(color_name: String) -> Color:
	return EditorInterface.get_editor_theme().get_color(color_name, "Editor")


## A square of one colour, the size of an icon.
static func swatch(its_color: Color) -> Texture2D:
	var made := GradientTexture2D.new()
	made.gradient = Gradient.new()
	made.gradient.colors = [its_color, its_color]
	made.width = roundi(scaled(14))
	made.height = made.width
	return made


## A flat button with one of the editor's icons, which follows a change of theme.
static func icon_button(icon_name: String, tooltip: String, key := KEY_NONE) -> Button:
	var made := button("", icon_name)
	made.theme_type_variation = &"FlatButton"
	made.focus_mode = Control.FOCUS_ACCESSIBILITY
	made.tooltip_text = tooltip
	if key != KEY_NONE:
		var event := InputEventKey.new()
		event.keycode = key
		made.shortcut = Shortcut.new()
		made.shortcut.events = [event]
	return made


static func button(text: String, icon_name := "") -> Button:
	var made := Button.new()
	made.text = text
	if icon_name:
		set_icon(made, icon_name)
	return made


## Gives a button an icon, or another one, that follows a change of theme.
static func set_icon(target: Button, icon_name: String) -> void:
	if not target.has_meta(&"icon_name"):
		var follow := func() -> void: target.icon = icon(target.get_meta(&"icon_name"))
		target.theme_changed.connect(follow, CONNECT_DEFERRED)
	target.set_meta(&"icon_name", icon_name)
	target.icon = icon(icon_name)


## A flat button with a menu. Each entry is a text and what it does.
static func menu(text: String, icon_name: String, entries: Dictionary) -> MenuButton:
	var made := MenuButton.new()
	made.text = text
	made.flat = false
	made.theme_type_variation = &"FlatMenuButton"
	set_icon(made, icon_name)
	for entry: String in entries:
		add_entry(made, entry, entries[entry])
	var popup := made.get_popup()
	popup.index_pressed.connect(func(index: int) -> void: popup.get_item_metadata(index).call())
	return made


static func add_entry(target: MenuButton, text: String, action: Callable) -> void:
	target.get_popup().add_item(text)
	target.get_popup().set_item_metadata(-1, action)


static func options(texts: Array) -> OptionButton:
	var made := OptionButton.new()
	made.fit_to_longest_item = false
	made.text_overrun_behavior = TextServer.OVERRUN_TRIM_ELLIPSIS
	made.custom_minimum_size.x = scaled(110)
	for text: String in texts:
		made.add_item(text)
	return made


static func label(text: String) -> Label:
	var made := Label.new()
	made.text = text
	return made


static func heading(text: String) -> Label:
	var made := label(text)
	made.theme_type_variation = &"HeaderSmall"
	made.size_flags_horizontal = Control.SIZE_EXPAND_FILL
	return made


## A label that wraps.
static func paragraph(text := "") -> Label:
	var made := label(text)
	made.autowrap_mode = TextServer.AUTOWRAP_WORD_SMART
	made.size_flags_horizontal = Control.SIZE_EXPAND_FILL
	made.custom_minimum_size.x = scaled(160)
	return made


## Sets a label's text, in one of the editor's colours, and hides it while it is empty.
static func say(target: Label, text: String, color_name := "font_color") -> void:
	target.text = text
	target.visible = text != ""
	target.add_theme_color_override("font_color", color(color_name))


static func number(low: float, high: float, value: float, step := 1.0) -> SpinBox:
	var box := SpinBox.new()
	box.min_value = low
	box.max_value = high
	box.step = step
	box.value = value
	box.select_all_on_focus = true
	return box


static func row(parts: Array[Control]) -> HBoxContainer:
	return fill(HBoxContainer.new(), parts)


static func column(parts: Array[Control]) -> VBoxContainer:
	return fill(VBoxContainer.new(), parts)


static func fill(container: Container, parts: Array[Control]) -> Container:
	for part: Control in parts:
		container.add_child(part)
	return container


## A grid of two columns: each text, and beside it its field.
static func form(fields: Dictionary) -> GridContainer:
	var grid := GridContainer.new()
	grid.columns = 2
	for text: String in fields:
		add_row(grid, text, fields[text])
	return grid


static func add_row(grid: GridContainer, text: String, field: Control) -> void:
	field.size_flags_horizontal = Control.SIZE_EXPAND_FILL
	grid.add_child(label(text))
	grid.add_child(field)


## Makes a control take the room that is left, both ways.
static func expanded(control: Control) -> Control:
	control.size_flags_horizontal = Control.SIZE_EXPAND_FILL
	control.size_flags_vertical = Control.SIZE_EXPAND_FILL
	return control


## Removes a node's children at once, even the one whose signal is being handled.
static func clear(parent: Node) -> void:
	for child: Node in parent.get_children():
		parent.remove_child(child)
		child.queue_free()


static func complain(problem: String) -> void:
	if problem:
		EditorInterface.get_editor_toaster().push_toast(
			"Wits: " + problem, EditorToaster.SEVERITY_ERROR
		)
