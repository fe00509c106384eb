@tool
extends VBoxContainer
## One line of a form, with room below it for what is wrong with its value. By itself it is a
## heading; a subclass adds the control that edits a value.

const Controls := preload("../../../widgets/controls.gd")
const Row := preload("row.gd")
const ScenarioDocument := preload("../../../documents/scenarios/scenario_document.gd")
const ScenarioText := preload("../../../documents/scenarios/scenario_text.gd")

const CONTROL_SHARE := 1.7

var document: ScenarioDocument
var row: Row

var _title := Controls.label("")
var _line := Controls.row([_title])
var _problem := Controls.paragraph()


func _init(its_document: ScenarioDocument, its_row: Row) -> void:
	document = its_document
	row = its_row
	tooltip_text = row.hint
	_title.text = row.label
	_title.visible = row.label != ""
	_title.size_flags_horizontal = SIZE_EXPAND_FILL
	_title.text_overrun_behavior = TextServer.OVERRUN_TRIM_ELLIPSIS
	if row.kind == Row.Kind.HEADING:
		add_child(_as_heading())
	else:
		add_child(_line)
		_add_control()
	add_child(_problem)
	_add_buttons()


## Shows the value as the document now has it.
func refresh() -> void:
	pass


func show_problem(problem: String) -> void:
	Controls.say(_problem, problem.left(1).to_upper() + problem.substr(1), "error_color")
	if problem:
		_title.add_theme_color_override("font_color", Controls.color("error_color"))
	else:
		_title.remove_theme_color_override("font_color")


func _make_control() -> Control:
	return Control.new()


func _get_value() -> Variant:
	var value: Variant = document.get_value(row.path)
	return row.default if value == null else value


## A value that equals the default is left out of the file.
func _set_value(value: Variant) -> void:
	var is_default: bool = typeof(value) == typeof(row.default) and value == row.default
	document.set_value(row.path, null if is_default else value)


func _add_control() -> void:
	var control := _make_control()
	control.size_flags_horizontal = SIZE_EXPAND_FILL
	control.size_flags_stretch_ratio = CONTROL_SHARE
	control.tooltip_text = row.hint
	control.accessibility_name = row.label
	_line.add_child(control)


func _as_heading() -> Control:
	var panel := PanelContainer.new()
	var is_part := row.is_removable
	var style := StyleBoxFlat.new()
	style.bg_color = Color(Controls.color("mono_color"), 0.03 if is_part else 0.08)
	style.set_corner_radius_all(int(Controls.scaled(3)))
	panel.add_theme_stylebox_override("panel", style)
	panel.mouse_filter = MOUSE_FILTER_PASS
	_title.theme_type_variation = &"" if is_part else &"HeaderSmall"
	panel.add_child(_line)
	return panel


func _add_buttons() -> void:
	if row.additions:
		var entries := {}
		for text: String in row.additions:
			entries[text] = _add.bindv(row.additions[text])
		var menu := Controls.menu("", "Add", entries)
		menu.tooltip_text = "Add to " + row.label
		_line.add_child(menu)
	if row.can_rise:
		var rise := Controls.icon_button("MoveUp", "Move Up")
		rise.pressed.connect(_edit.bind(document.move.bind(row.path, row.path[-1] - 1)))
		_line.add_child(rise)
	if row.is_removable:
		var remove := Controls.icon_button("Remove", ("Remove " + row.label).strip_edges())
		remove.pressed.connect(_edit.bind(_remove))
		_line.add_child(remove)


# These buttons take no focus, so what is being typed elsewhere has not been kept yet.
func _edit(change: Callable) -> void:
	document.flush()
	change.call()


func _add(at: Array, value: Variant) -> void:
	document.flush()
	if at == row.path:
		document.insert(at + [document.get_list(at).size()], value)
	else:
		document.set_value(at, value)


func _remove() -> void:
	if row.kind == Row.Kind.ID:
		document.remove(row.path[0], row.path[1])
	else:
		document.set_value(row.path, null)
