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
	var ends := [from, to].map(func(x): return view().rect_of(Rect2i(x, Vector2i.ONE)).get_center())
	await drag_on(view(), ends[0], ends[1], which)


## The rows of the map, and then its markers.
func picture() -> String:
	var text: String = screen.tabs.front.document.map.format().get_string_from_utf8()
	var markers := Array(text.split("\n")).filter(func(x): return x.begins_with("marker"))
	return " ".join(Array(text.get_slice("rows\n", 1).split("\n", false)) + markers)


func unsaved() -> Array:
	return screen.tabs.get_unsaved().map(func(document): return document.path)
