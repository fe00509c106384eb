@tool
extends "map_driver.gd"
## Enables an addon that has just been unzipped, and paints and playtests with no Python.


func play() -> void:
	EditorInterface.set_plugin_enabled("wits", true)
	await wait_for_the_dock()
	await press("Wits")
	await choose(button("New", screen), "Map...")
	await type("7\t4\n")
	await name_file("yard.wmap")
	await use(KEY_D, Vector2i(3, 0), Vector2i(3, 2))
	await key(KEY_S | KEY_MASK_CTRL)
	seen["painted"] = picture()
	await choose_tab("Playtest")
	await use(KEY_A, Vector2i(0, 0), Vector2i(6, 0))
	await add_racer("addons/wits/models/path_selector.onnx")
	seen["race"] = await race_to_the_end()
	await press("Set up Python")
	await until(func(): return "Asking" not in words())
	await press("Create Environment")
	seen["set-up page"] = words()
	# Godot saves that a plugin is enabled only after a while, and not if it quits before then.
	await until(
		func(): return "wits/plugin" in FileAccess.get_file_as_string("res://project.godot")
	)
