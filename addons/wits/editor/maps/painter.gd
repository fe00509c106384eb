@tool
extends VBoxContainer
## Paints one map: the toolbar, the terrain panel, the view, and the strokes that join them.

const Controls := preload("../screen/controls.gd")
const MapDocument := preload("map_document.gd")
const MapView := preload("map_view.gd")
const SizeDialog := preload("size_dialog.gd")
const Stroke := preload("stroke.gd")
const TerrainPanel := preload("terrain_panel.gd")

# Each tool's icon, tooltip and key, as in Godot's TileMap editor where that has the tool.
const TOOLS: Dictionary[Stroke.Tool, Array] = {
	Stroke.Tool.BRUSH: ["Edit", "Brush. The right button erases, with any tool.", KEY_D],
	Stroke.Tool.LINE: ["Line", "Line.", KEY_L],
	Stroke.Tool.RECTANGLE: ["Rectangle", "Rectangle.", KEY_R],
	Stroke.Tool.FILL: ["Bucket", "Fill.", KEY_B],
	Stroke.Tool.ERASER: ["Eraser", "Eraser: paints the first terrain and removes markers.", KEY_E],
	Stroke.Tool.PICKER: ["ColorPick", "Pick a terrain. Ctrl+click does so with any tool.", KEY_P],
	Stroke.Tool.MARKER: ["Marker2D", "Place a marker, such as a spawn or a goal.", KEY_M],
}

var document: MapDocument:
	set(value):
		_cancel_stroke()
		document = value
		view.document = value
		_terrains.document = value
var view := MapView.new()

var _tool := Stroke.Tool.BRUSH
var _stroke: Stroke
var _stroke_button := MOUSE_BUTTON_NONE
var _terrains := TerrainPanel.new()
var _width := Controls.number(1, 64, 1)
var _marker_name := LineEdit.new()
var _check := Controls.icon_button("NodeWarning", "")
var _unit_size := Controls.number(1, 64, 1)
var _status := Label.new()
var _size_dialog := SizeDialog.new()


func _init() -> void:
	size_flags_vertical = SIZE_EXPAND_FILL
	var split := HSplitContainer.new()
	split.size_flags_vertical = SIZE_EXPAND_FILL
	split.add_child(_terrains)
	split.add_child(view)
	_status.horizontal_alignment = HORIZONTAL_ALIGNMENT_RIGHT
	_status.text_overrun_behavior = TextServer.OVERRUN_TRIM_ELLIPSIS
	for part: Node in [_make_toolbar(), split, _status, _size_dialog]:
		add_child(part)
	view.gui_input.connect(_on_view_input)
	view.view_changed.connect(_show_status)
	view.focus_exited.connect(_stop_stroke)
	_choose_tool(_tool)


func _make_toolbar() -> Control:
	var bar := HFlowContainer.new()
	var group := ButtonGroup.new()
	for tool: Stroke.Tool in TOOLS:
		var button := Controls.icon_button(TOOLS[tool][0], TOOLS[tool][1], TOOLS[tool][2])
		button.toggle_mode = true
		button.button_group = group
		button.button_pressed = tool == _tool
		button.shortcut_context = self
		button.pressed.connect(_choose_tool.bind(tool))
		bar.add_child(button)
	_width.prefix = "Width"
	_width.custom_minimum_size.x = 110 * EditorInterface.get_editor_scale()
	_width.value_changed.connect(func(_value: float) -> void: _choose_tool(_tool))
	_marker_name.text = "spawn"
	_marker_name.placeholder_text = "Marker name"
	_marker_name.custom_minimum_size = _width.custom_minimum_size
	_check.text = "Check"
	_check.tooltip_text = "Red: sealed-off regions. Purple: what a larger unit cannot use."
	_check.toggle_mode = true
	_check.toggled.connect(_update_check.unbind(1))
	_unit_size.prefix = "Unit size"
	_unit_size.custom_minimum_size.x = 130 * EditorInterface.get_editor_scale()
	_unit_size.hide()
	_unit_size.value_changed.connect(_update_check.unbind(1))
	var resize := Controls.icon_button("ToolScale", "Change the map's size.")
	resize.text = "Resize..."
	resize.pressed.connect(_ask_for_size)
	var fit := Controls.icon_button("CenterView", "Show the whole map.", KEY_F)
	fit.shortcut_context = self
	fit.pressed.connect(view.fit)
	for part: Control in [_width, _marker_name, VSeparator.new(), fit, resize, _check, _unit_size]:
		bar.add_child(part)
	return bar


func _choose_tool(tool: Stroke.Tool) -> void:
	_tool = tool
	_width.editable = tool in [Stroke.Tool.BRUSH, Stroke.Tool.LINE, Stroke.Tool.ERASER]
	_width.visible = tool != Stroke.Tool.MARKER
	_marker_name.visible = not _width.visible
	view.cursor_width = int(_width.value) if _width.editable else 1


func _update_check() -> void:
	_unit_size.visible = _check.button_pressed
	view.checked_size = int(_unit_size.value) if _check.button_pressed else 0


func _ask_for_size() -> void:
	_size_dialog.ask("Resize Map", "Resize", document.map.get_region(), _resize)


func _resize(region: Rect2i) -> void:
	Controls.complain(document.map.resize(region))
	document.commit_edit("Resize Map")
	view.fit()


func _on_view_input(event: InputEvent) -> void:
	if _stroke != null:
		_continue_stroke(event)
	elif event is InputEventMouseButton and event.pressed and not Input.is_key_pressed(KEY_SPACE):
		if event.button_index in [MOUSE_BUTTON_LEFT, MOUSE_BUTTON_RIGHT]:
			_press(event)


func _press(event: InputEventMouseButton) -> void:
	var cell := view.cell_at(event.position)
	if _tool == Stroke.Tool.PICKER or event.is_command_or_control_pressed():
		if view.terrain_at(cell) >= 0:
			_terrains.selected = view.terrain_at(cell)
		return
	_stroke = Stroke.new()
	_stroke.tool = _tool
	_stroke.terrain = _terrains.selected
	_stroke.width = view.cursor_width
	_stroke.marker_name = _marker_name.text
	_stroke.erases = event.button_index == MOUSE_BUTTON_RIGHT
	_stroke_button = event.button_index
	_stroke.start(document, cell)


func _continue_stroke(event: InputEvent) -> void:
	if event is InputEventMouseMotion:
		_stroke.extend(view.cell_at(event.position))
	elif event is InputEventMouseButton and event.button_index == _stroke_button:
		_stop_stroke()
	elif event is InputEventKey:
		# An undo or a save in the middle of a stroke would act on a map that is half painted.
		view.accept_event()
		if event.is_action_pressed("ui_cancel"):
			_cancel_stroke()


func _stop_stroke() -> void:
	var stroke := _stroke
	_stroke = null
	if stroke != null:
		stroke.stop()
		Controls.complain(stroke.problem)


func _cancel_stroke() -> void:
	if _stroke != null:
		_stroke.cancel()
	_stroke = null


func _show_status() -> void:
	if document == null:
		return
	var map_size := document.map.get_region().size
	var parts := ["%d × %d cells" % [map_size.x, map_size.y], "%.1f px a cell" % view.zoom]
	if view.terrain_at(view.hovered_cell) >= 0:
		parts.push_front(str(view.hovered_cell))
	_status.text = "     ".join(parts)
