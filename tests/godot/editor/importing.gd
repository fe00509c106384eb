@tool
extends "map_driver.gd"
## Imports and generates maps, and changes their sources afterwards.

const MapSource := preload("../wits/editor/documents/map_source.gd")

const SOURCE := "res://../art/cave.csv"


func play() -> void:
	await press("Wits")
	await _import_a_broken_file()
	await _import_with_a_choice()
	await _follow_the_source()
	await _pick_walls_by_eye()
	await _import_problems()
	await _generate()


func _begin_import(path: String) -> void:
	await choose(button("Import", screen), "Map...")
	await name_file(ProjectSettings.globalize_path(path).simplify_path())


func _finish(verb: String) -> void:
	await until(func(): return button(verb).get_window() != get_window() and is_enabled(verb))
	await press(verb)
	await frames(5)
	await press("Save")
	await frames(5)


func _import_a_broken_file() -> void:
	await _begin_import("res://../art/ragged.txt")
	await until(func(): return "line" in words())
	seen["broken"] = [words(), is_enabled("Import")]
	await press("Cancel")


func _import_with_a_choice() -> void:
	await _begin_import(SOURCE)
	await until(func(): return "unclear" in words())
	seen["may import before choosing"] = is_enabled("Import")
	await tick("rock")
	await _finish("Import")
	seen["imported"] = picture()
	await use(KEY_M, Vector2i(1, 1), Vector2i(1, 1))
	await key(KEY_S | KEY_MASK_CTRL)


func _follow_the_source() -> void:
	await _change_source("rock;rock;rock\nsand;sand;sand\nsand;sand;rock\n")
	await until(func(): return picture() != seen["imported"] + " marker 1 1 spawn")
	seen["followed"] = [picture(), unsaved()]
	await use(KEY_D, Vector2i(0, 2), Vector2i(0, 2))
	await key(KEY_S | KEY_MASK_CTRL)
	await _change_source("sand;rock;rock\nsand;sand;sand\nsand;sand;sand\n")
	await until(func(): return button("Import Again") != null)
	seen["while asked"] = picture()
	await press("Import Again")
	await until(func(): return picture() != seen["while asked"])
	seen["imported again"] = picture()
	await key(KEY_Z | KEY_MASK_CTRL)
	seen["undone"] = picture()
	await key(KEY_Z | KEY_MASK_CTRL | KEY_MASK_SHIFT)
	await close_tab()
	var grid: WitsGrid = load("res://cave.wmap")
	await _change_source("rock;sand;sand;sand\r\nsand;sand;sand;sand\r\n")
	await until(func(): return grid.size != Vector2i(3, 3))
	seen["followed while closed"] = str(grid.size)
	var lines := MapSource.read_lines("res://cave.wmap")
	seen["changes left"] = MapSource.find_changes(lines, "")


func _change_source(text: String) -> void:
	write(ProjectSettings.globalize_path(SOURCE), text)
	screen.propagate_notification(NOTIFICATION_APPLICATION_FOCUS_IN)
	await frames(2)


func _pick_walls_by_eye() -> void:
	await _begin_import("res://../art/ruins.json")
	await until(func(): return "click one in the map" in words())
	var preview: Control = shown("Control").filter(func(x): return x.has_method("show_art"))[0]
	await click_at(preview, preview.centre_of(Vector2i(10, 15)))
	var menu: PopupMenu = preview.get_window().find_children("*", "PopupMenu", false, false)[0]
	seen["offered by eye"] = range(menu.item_count).map(menu.get_item_text).slice(0, 5)
	await take_entry(menu, "Tile tiles:3")
	await until(func(): return "solid" in words())
	await tick("Stones")
	await until(func(): return "thin walls" in words())
	await screenshot("importing", Rect2i(preview.get_window().position, preview.get_window().size))
	await _finish("Import")
	var lines: String = screen.tabs.front.document.map.get_source()
	seen["picked"] = Array(lines.split("\n")).filter(func(x): return x.begins_with("solid"))


func _import_problems() -> void:
	await _begin_import("res://../art/yard.map.scen")
	await _finish("Import")
	await choose_tab("Playtest")
	seen["problems"] = (await race_to_the_end())[0][1]


func _generate() -> void:
	await choose(button("New", screen), "Generated Map...")
	await until(is_enabled.bind("Create"))
	await choose(field("Kind"), "Towns")
	await fill(field("Width"), "80", "\t")
	await click(field("Mud and Roads"))
	await until(is_enabled.bind("Create"))
	await _finish("Create")
	seen["generated"] = screen.tabs.front.get_key()
