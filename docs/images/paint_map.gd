@tool
extends EditorPlugin
## Uses the map painter with a mouse and a keyboard, saves the manual's screenshot, and prints what
## it saw after each step. tests/godot/test_editor.py installs it as a plugin and checks that.

var _seen := {}
var _screen: Control
var _view: Control


func _enter_tree() -> void:
	_play.call_deferred()


func _play() -> void:
	await _frames(30)
	while EditorInterface.get_resource_filesystem().is_scanning():
		await _frames(1)
	_screen = EditorInterface.get_editor_main_screen().get_node("WitsMaps")
	_view = _screen.painter.view
	await _paint_a_new_map()
	await _guard_unsaved_work()
	await _pose()
	print(JSON.stringify(_seen))
	EditorInterface.get_base_control().get_parent().notification(NOTIFICATION_WM_CLOSE_REQUEST)


func _paint_a_new_map() -> void:
	await _press("Wits")
	await _press("New Map...")
	await _type("7\t4\n")
	await _frames(5)
	await _press("Save")
	await _frames(5)
	await _drag(Vector2i(0, 0), Vector2i(3, 0))
	_note("brush")
	await _use(KEY_R, Vector2i(6, 3), Vector2i(5, 2))
	await _use(KEY_L, Vector2i(0, 2), Vector2i(3, 2))
	await _use(KEY_M, Vector2i(1, 1), Vector2i(2, 1))
	_note("shapes")
	await _key(KEY_Z | KEY_MASK_CTRL)
	await _key(KEY_Z | KEY_MASK_CTRL)
	_note("undone twice")
	await _key(KEY_Z | KEY_MASK_CTRL | KEY_MASK_SHIFT)
	await _key(KEY_Z | KEY_MASK_CTRL | KEY_MASK_SHIFT)
	await _use(KEY_E, Vector2i(1, 0), Vector2i(1, 0))
	await _use(KEY_P, Vector2i(6, 0), Vector2i(6, 0))
	await _use(KEY_B, Vector2i(5, 2), Vector2i(5, 2))
	_note("erased and filled")
	await _key(KEY_S | KEY_MASK_CTRL)
	_seen["file"] = FileAccess.get_file_as_string("res://new_map.wmap")
	_seen["unsaved after saving"] = _screen.get_unsaved_paths()


func _guard_unsaved_work() -> void:
	var grid: WitsGrid = load("res://new_map.wmap")
	await _use(KEY_R, Vector2i(0, 0), Vector2i(6, 3), MOUSE_BUTTON_RIGHT)
	_seen["unsaved after erasing"] = _screen.get_unsaved_paths()
	await _close_tab()
	await _press("Cancel")
	_note("kept open")
	await _close_tab()
	await _press("Don't Save")
	EditorInterface.edit_resource(grid)
	await _frames(5)
	await _key(KEY_Z | KEY_MASK_CTRL)  # The closed map's last step must not reach this one.
	_note("reopened")
	grid.cell_size = Vector2(5, 6)  # As the inspector does.
	await _press("Resize...")
	await _type("3\t2\n")
	await _key(KEY_S | KEY_MASK_CTRL)
	_seen["the loaded grid"] = str(grid.size, grid.cell_size)
	DirAccess.copy_absolute("res://small.wmap", "res://new_map.wmap")
	_screen.notification(NOTIFICATION_APPLICATION_FOCUS_IN)
	_note("changed on disk")
	_seen["the loaded grid afterwards"] = str(grid.size)
	await _click(_screen.find_children("*", "CheckBox", true, false)[0])
	_seen["terrain made solid"] = _screen.painter.document.map.get_terrain().kinds[0].solid
	await _key(KEY_S | KEY_MASK_CTRL)


func _pose() -> void:
	EditorInterface.edit_resource(load("res://town.wmap"))
	await _frames(5)
	await _use(KEY_P, Vector2i(23, 16), Vector2i(23, 16))
	await _use(KEY_L, Vector2i(31, 31), Vector2i(33, 31))
	await _key(KEY_S | KEY_MASK_CTRL)
	await _press("Check")
	await _click(_screen.find_children("*", "SpinBox", true, false).filter(_is_unit_size)[0])
	await _type("2\n")
	await _frames(5)
	RenderingServer.force_draw()
	get_viewport().get_texture().get_image().save_png("user://editor.png")
	_seen["screenshot"] = ProjectSettings.globalize_path("user://editor.png")


func _is_unit_size(box: SpinBox) -> bool:
	return box.prefix == "Unit size"


# The rows of the map in front, and then its markers.
func _note(step: String) -> void:
	var text: String = _screen.painter.document.map.format().get_string_from_utf8()
	var markers := Array(text.split("\n")).filter(func(x: String) -> bool: return "marker" in x)
	_seen[step] = " ".join(Array(text.get_slice("rows\n", 1).split("\n", false)) + markers)


func _use(tool: Key, from: Vector2i, to: Vector2i, button := MOUSE_BUTTON_LEFT) -> void:
	_view.grab_focus()
	await _key(tool)
	await _drag(from, to, button)


func _drag(from: Vector2i, to: Vector2i, button := MOUSE_BUTTON_LEFT) -> void:
	var ends := [from, to].map(_middle_of)
	await _mouse(ends[0], ends[1], button)


func _middle_of(cell: Vector2i) -> Vector2:
	return _view.global_position + _view.rect_of(Rect2i(cell, Vector2i.ONE)).get_center()


func _close_tab() -> void:
	var tabs: TabBar = _screen.find_children("*", "TabBar", true, false)[0]
	var tab := tabs.get_tab_rect(tabs.current_tab)
	var margin := tabs.get_theme_stylebox("tab_selected").get_margin(SIDE_RIGHT)
	var inset := margin + tabs.get_theme_icon("close").get_width() / 2.0
	var cross := tabs.global_position + Vector2(tab.end.x - inset, tab.get_center().y)
	Input.warp_mouse(cross)  # A TabBar asks the system where the pointer is.
	await _frames(5)
	await _mouse(cross, cross)


# Clicks the visible button with this text that is latest in the tree, as a dialog's is.
func _press(text: String) -> void:
	var found: Button
	for button: Button in get_tree().root.find_children("*", "Button", true, false):
		if button.text == text and button.is_visible_in_tree() and button.get_window().visible:
			found = button
	await _click(found)


func _click(control: Control) -> void:
	var at := control.get_global_rect().get_center()
	if control.get_window() != get_window():
		at += Vector2(control.get_window().position)
	await _mouse(at, at)


func _mouse(from: Vector2, to: Vector2, button := MOUSE_BUTTON_LEFT) -> void:
	for pressed: bool in [true, false]:
		var move := InputEventMouseMotion.new()
		var click := InputEventMouseButton.new()
		move.button_mask = 0 if pressed else 1 << (button - 1)
		click.button_mask = 1 << (button - 1) if pressed else 0
		click.button_index = button
		click.pressed = pressed
		for event: InputEventMouse in [move, click]:
			event.position = from if pressed else to
			event.global_position = event.position
			Input.parse_input_event(event)
		await _frames(2)


func _type(text: String) -> void:
	for letter: String in text:
		var special: Key = {"\t": KEY_TAB, "\n": KEY_ENTER}.get(letter, KEY_NONE)
		await _key(
			special if special else letter.unicode_at(0), 0 if special else letter.unicode_at(0)
		)


func _key(code: int, unicode := 0) -> void:
	for pressed: bool in [true, false]:
		var event := InputEventKey.new()
		event.keycode = (code & KEY_CODE_MASK) as Key
		event.ctrl_pressed = code & KEY_MASK_CTRL
		event.shift_pressed = code & KEY_MASK_SHIFT
		event.unicode = unicode
		event.pressed = pressed
		Input.parse_input_event(event)
	await _frames(2)


func _frames(count: int) -> void:
	for _frame: int in count:
		await get_tree().process_frame
