@tool
extends "driver.gd"
## Adds the steps that work on the map in front.


func view() -> Control:
	return screen.tabs.front.views.views[0]


func open_file(path: String) -> void:
	EditorInterface.edit_resource(load(path))
	await frames(5)


## Takes a tool by its key, and drags it from one cell to another.
func use(tool: Key, from: Vector2i, to: Vector2i, which := MOUSE_BUTTON_LEFT) -> void:
	view().grab_focus()
	await key(tool)
	var ends := [from, to].map(view().centre_of)
	await drag_on(view(), ends[0], ends[1], which)


## The rows of the map, and then its markers.
func picture() -> String:
	var text: String = screen.tabs.front.document.map.format().get_string_from_utf8()
	var markers := Array(text.split("\n")).filter(func(x): return x.begins_with("marker"))
	return " ".join(Array(text.get_slice("\nrows\n", 1).split("\n", false)) + markers)


func unsaved() -> Array:
	return screen.tabs.get_unsaved().map(func(document): return document.path)


func playtest() -> Control:
	return screen.tabs.front.playtest


## Plays the race at the highest speed until it is over, and returns its table.
func race_to_the_end() -> Array:
	await choose(shown("OptionButton", playtest())[0], "1000 moves/s")
	await press("Play or pause")
	await until(playtest().race.is_over)
	return results()


func results() -> Array:
	return rows_of(playtest().find_child("Results", true, false))


func add_racer(entry: String) -> void:
	await choose(button("Add", playtest().sidebar), entry)


func show_heat(entry: String) -> void:
	await choose(shown("OptionButton", playtest().sidebar)[0], entry)
	await pause(0.3)


## Clicks the check box of the item with this text, in any Tree that can be seen.
func tick(text: String) -> void:
	for tree: Tree in shown("Tree"):
		var item := tree.get_root()
		while item != null and not (item.get_text(0) == text and item.is_editable(0)):
			item = item.get_next_in_tree()
		if item != null:
			await click_at(tree, tree.get_item_area_rect(item, 0).get_center())
			return
	give_up("there is no check box '%s'" % text)


## Drags from a point of a control, and drops at a point of the window.
func carry(source: Control, from: Vector2, to: Vector2) -> void:
	var start := source.global_position + from
	Input.warp_mouse(to)  # A drop asks the system where the pointer is.
	await frames(4)
	await mouse(start, MOUSE_BUTTON_LEFT, true)
	for at: Vector2 in [start + Vector2(15, 0), to]:
		var move := InputEventMouseMotion.new()
		move.button_mask = MOUSE_BUTTON_MASK_LEFT
		move.position = at
		move.global_position = at
		move.relative = at - start
		Input.parse_input_event(move)
		await frames(2)
	await mouse(to, MOUSE_BUTTON_LEFT, false)


## Selects a file or a folder in the FileSystem dock, and returns the dock's tree.
func find_in_dock(path: String) -> Tree:
	EditorInterface.select_file(path)
	await frames(5)
	return shown("Tree", EditorInterface.get_file_system_dock())[0]


func click_in_dock(path: String, twice := false) -> void:
	var tree := await find_in_dock(path)
	var area := tree.get_item_area_rect(tree.get_selected(), 0)
	await click_at(tree, area.get_center())
	if twice:
		await mouse(tree.global_position + area.get_center(), MOUSE_BUTTON_LEFT, true, true)
		await mouse(tree.global_position + area.get_center(), MOUSE_BUTTON_LEFT, false)
	await frames(5)


func rename_in_dock(path: String, new_name: String) -> void:
	await click_in_dock(path)
	await key(KEY_F2)
	await frames(3)
	await key(KEY_A | KEY_MASK_CTRL)
	await type(new_name + "\n")
	await wait_for_the_dock()


func pause(seconds: float) -> void:
	await get_tree().create_timer(seconds).timeout


func write(path: String, text: String) -> void:
	FileAccess.open(path, FileAccess.WRITE).store_string(text)


func is_enabled(text: String) -> bool:
	return button(text) != null and not button(text).disabled
