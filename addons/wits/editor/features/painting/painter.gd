@tool
extends HFlowContainer
## The toolbar of a map's page, and the strokes that its tools make in the views.

const Controls := preload("../../widgets/controls.gd")
const MapDocument := preload("../../documents/map_document.gd")
const MapView := preload("../../widgets/maps/map_view.gd")
const MapViews := preload("../../widgets/maps/map_views.gd")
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

## The tools' buttons are in it. While another of its buttons is pressed, nothing is painted.
var tool_group := ButtonGroup.new()
## What is painted on: the map itself, or a playtest's copy.
var document: MapDocument:
	set = set_document

var _views: MapViews
var _terrains: TerrainPanel
var _buttons: Array[Button] = []
var _stroke: Stroke
var _stroke_button := MOUSE_BUTTON_NONE
var _width := Controls.number(1, 64, 1)
var _marker_name := LineEdit.new()
var _check := Controls.icon_button("NodeWarning", "")
var _unit_size := Controls.number(1, 64, 1)
var _size_dialog := SizeDialog.new()


func _init(its_document: MapDocument, views: MapViews, terrains: TerrainPanel) -> void:
	_views = views
	document = its_document
	_terrains = terrains
	for tool: Stroke.Tool in TOOLS:
		_buttons.append(Controls.icon_button(TOOLS[tool][0], TOOLS[tool][1], TOOLS[tool][2]))
		add_tool(_buttons[-1])
		_buttons[-1].visible = not document.is_read_only
	_width.prefix = "Width"
	_width.custom_minimum_size.x = Controls.scaled(110)
	_marker_name.text = "spawn"
	_marker_name.placeholder_text = "Marker name"
	_marker_name.custom_minimum_size = _width.custom_minimum_size
	_check.text = "Check"
	_check.tooltip_text = "Red: sealed-off regions. Purple: what a larger unit cannot use."
	_check.toggle_mode = true
	_unit_size.prefix = "Unit size"
	_unit_size.custom_minimum_size.x = Controls.scaled(130)
	var resize := Controls.icon_button("ToolScale", "Change the map's size.")
	resize.text = "Resize..."
	resize.visible = not document.is_read_only
	var fit := Controls.icon_button("CenterView", "Show the whole map.", KEY_F)
	Controls.fill(self, [_width, _marker_name, VSeparator.new(), fit, resize, _check, _unit_size])
	add_child(_size_dialog)

	tool_group.pressed.connect(_show_tool.unbind(1))
	_width.value_changed.connect(_show_tool.unbind(1))
	_check.toggled.connect(_show_checks.unbind(1))
	_unit_size.value_changed.connect(_show_checks.unbind(1))
	resize.pressed.connect(_ask_for_size)
	fit.pressed.connect(views.fit)
	views.view_input.connect(_on_view_input)
	views.view_left.connect(_stop_stroke)
	choose_brush()


func set_document(value: MapDocument) -> void:
	_stop_stroke()
	if document != null:
		document.edited.disconnect(_show_checks)
	document = value
	document.edited.connect(_show_checks)  # It looks at the whole map, so not during a stroke.
	_show_checks()


## Adds a tool's button after the others.
func add_tool(button: Button) -> void:
	button.toggle_mode = true
	button.button_group = tool_group
	add_child(button)
	move_child(button, tool_group.get_buttons().size() - 1)


func choose_brush() -> void:
	_buttons[Stroke.Tool.BRUSH].button_pressed = true


# It is -1 for a tool that does not paint.
func _get_tool() -> int:
	return _buttons.find(tool_group.get_pressed_button())


func _show_tool() -> void:
	_width.editable = _get_tool() in [Stroke.Tool.BRUSH, Stroke.Tool.LINE, Stroke.Tool.ERASER]
	_marker_name.visible = _get_tool() == Stroke.Tool.MARKER
	_width.visible = not _marker_name.visible and not document.is_read_only
	_views.cursor_width = int(_width.value) if _width.editable else 1


func _show_checks() -> void:
	_unit_size.visible = _check.button_pressed
	var marks := PackedByteArray()
	if _check.button_pressed:
		marks = document.map.find_unusable(int(_unit_size.value))
	_views.unusable = marks


func _ask_for_size() -> void:
	_size_dialog.ask("Resize Map", "Resize", document.map.get_region(), _resize)


func _resize(region: Rect2i) -> void:
	Controls.complain(document.map.resize(region))
	document.commit_edit("Resize Map")
	_views.fit()


func _on_view_input(event: InputEvent, view: MapView) -> void:
	if _stroke != null:
		_continue_stroke(event, view)
	elif event is InputEventMouseButton and event.pressed and not Input.is_key_pressed(KEY_SPACE):
		if event.button_index in [MOUSE_BUTTON_LEFT, MOUSE_BUTTON_RIGHT] and _get_tool() >= 0:
			_press(event, view)


func _press(event: InputEventMouseButton, view: MapView) -> void:
	var cell := view.cell_at(event.position)
	if _get_tool() == Stroke.Tool.PICKER or event.is_command_or_control_pressed():
		if view.terrain_at(cell) >= 0:
			_terrains.selected = view.terrain_at(cell)
		return
	_stroke = Stroke.new()
	_stroke.tool = _get_tool() as Stroke.Tool
	_stroke.terrain = _terrains.selected
	_stroke.width = view.cursor_width
	_stroke.marker_name = _marker_name.text
	_stroke.erases = event.button_index == MOUSE_BUTTON_RIGHT
	_stroke_button = event.button_index
	_stroke.start(document, cell)


func _continue_stroke(event: InputEvent, view: MapView) -> void:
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
