@tool
extends "map_driver.gd"
## Does, around open files, what could lose a designer's work or change it unseen.


func play() -> void:
	await _double_click_files()
	await _type_and_go_on()
	await _use_the_inspector()
	await _undo_from_elsewhere()
	await _close_without_saving()
	await _save_over_a_merge()
	await _paint_in_a_playtest()
	await _rename_and_delete()
	await _disable_the_plugin_in_a_job()
	await _leave_a_scene_and_a_map_unsaved()


# Godot asks about the scene alone. An await here would outlive the editor, and leak.
func quit() -> void:
	ask_to_quit()
	get_tree().process_frame.connect(_decline_to_save)


func _decline_to_save() -> void:
	if button("Don't Save") != null:
		get_tree().process_frame.disconnect(_decline_to_save)
		button("Don't Save").pressed.emit()


func _keys() -> Array:
	return screen.tabs.pages.map(func(page): return page.get_key())


func _saved(path: String) -> String:
	return FileAccess.get_file_as_string(path)


func _double_click_files() -> void:
	for file in ["path_selector.onnx", "arena.wbattle", "maps/yard.wmap"]:
		await click_in_dock("res://" + file, true)
	seen["opened"] = [screen.visible, _keys()]


func _type_and_go_on() -> void:
	await fill(field("Name"), "hedge", "")
	var list: ItemList = shown("ItemList", screen)[0]
	await click_at(list, list.get_item_rect(0).get_center())
	await fill(field("Weight"), "2.5", "")
	await key(KEY_S | KEY_MASK_CTRL)
	seen["typed"] = _saved("res://maps/yard.wmap")
	await click_at(list, list.get_item_rect(1).get_center())


func _forbid_diagonals() -> void:
	var properties := shown("EditorProperty", EditorInterface.get_inspector())
	var diagonals = properties.filter(func(x): return x.get_edited_property() == "diagonal_mode")[0]
	await choose(shown("OptionButton", diagonals)[0], "Never")


func _use_the_inspector() -> void:
	await use(KEY_D, Vector2i(0, 0), Vector2i(0, 0))
	await key(KEY_S | KEY_MASK_CTRL)
	await _forbid_diagonals()
	seen["unsaved after the inspector"] = unsaved()
	await choose_tab("Playtest")
	await use(KEY_A, Vector2i(1, 0), Vector2i(3, 2))
	seen["shortest without diagonals"] = results()[1][2]
	await choose_tab("Terrain")
	await use(KEY_D, Vector2i(1, 0), Vector2i(1, 0))
	await key(KEY_S | KEY_MASK_CTRL)
	await key(KEY_Z | KEY_MASK_CTRL)
	await key(KEY_S | KEY_MASK_CTRL)
	seen["stroke undone"] = [picture(), "never" in _saved("res://maps/yard.wmap")]
	await key(KEY_Z | KEY_MASK_CTRL)
	await key(KEY_S | KEY_MASK_CTRL)
	seen["inspector undone"] = [picture(), "never" in _saved("res://maps/yard.wmap")]


func _undo_from_elsewhere() -> void:
	await choose_tab("arena.wbattle")
	await press("2D")
	await key(KEY_Z | KEY_MASK_CTRL)
	seen["undone from 2D"] = [screen.visible, screen.tabs.front.get_key(), picture()]


func _close_without_saving() -> void:
	await _forbid_diagonals()
	await close_tab()
	await press("Don't Save")
	await open_file("res://maps/yard.wmap")
	seen["unsaved after discarding"] = unsaved()
	await key(KEY_Z | KEY_MASK_CTRL)  # Or else Godot asks about the inspector's step at quitting.


func _save_over_a_merge() -> void:
	var yard := "res://maps/yard.wmap"
	var before := _saved(yard)
	var merged := before + "<<<<<<< HEAD\n=======\n>>>>>>> theirs\n"
	write(yard, merged)
	screen.propagate_notification(NOTIFICATION_APPLICATION_FOCUS_IN)
	await use(KEY_D, Vector2i(2, 0), Vector2i(2, 0))
	var editor := EditorInterface.get_base_control().get_parent()
	var savers := {
		"growing a tree": _grow_a_tree,
		"Ctrl+S": key.bind(KEY_S | KEY_MASK_CTRL),
		"running a scene": editor.propagate_call.bind("_save_external_data"),
		"the inspector": func(): ResourceSaver.save(load(yard)),
		"training": _train,
	}
	for how in savers:
		await savers[how].call()
		await frames(3)
		seen["merge after " + how] = [button("Overwrite") != null, _saved(yard) == merged]
		screenshot("overwrite")
		await press("Cancel", screen.tabs.question)
		if how in ["growing a tree", "training"]:
			seen[how + " began on the merge"] = screen.tabs.front.bar.worker._program != ""
			await close_tab()
			await choose_tab("yard.wmap")
			view().grab_focus()
	await key(KEY_Z | KEY_MASK_CTRL)
	await key(KEY_S | KEY_MASK_CTRL)
	await press("Overwrite")
	seen["overwritten when asked"] = _saved(yard) == before


func _grow_a_tree() -> void:
	await press("Taxonomy")
	await press("Grow Tree")


# The toast about the merge may lie over this page's buttons.
func _train() -> void:
	await press("Train...")
	button("Train", screen.tabs.front).pressed.emit()
	await frames(3)


func _paint_in_a_playtest() -> void:
	var before := _saved("res://maps/yard.wmap")
	await choose_tab("Playtest")
	await use(KEY_D, Vector2i(2, 1), Vector2i(2, 1))
	seen["playtest's wall"] = [view().terrain_at(Vector2i(2, 1)), unsaved()]
	screenshot("trial")
	await key(KEY_S | KEY_MASK_CTRL)
	await _train()
	seen["playtest left the file"] = _saved("res://maps/yard.wmap") == before
	screen.tabs.front.bar.worker.cancel()
	await frames(3)
	await close_tab()
	await choose_tab("yard.wmap")
	await press("Keep")
	seen["playtest's wall kept"] = picture()
	await key(KEY_Z | KEY_MASK_CTRL)
	await choose_tab("Terrain")


func _delete(path: String) -> void:
	await click_in_dock(path)
	await key(KEY_DELETE)
	await press("Remove")
	await wait_for_the_dock()


func _rename_and_delete() -> void:
	await rename_in_dock("res://maps/yard.wmap", "court.wmap")
	await rename_in_dock("res://maps/", "levels")
	await rename_in_dock("res://path_selector.onnx", "picker.onnx")
	await _delete("res://arena.wbattle")
	seen["renamed and deleted"] = _keys()
	await use(KEY_D, Vector2i(3, 2), Vector2i(3, 2))
	await _delete("res://levels/court.wmap")
	await press("Cancel")
	seen["deleted while unsaved"] = unsaved()
	await press("Save this file")
	seen["saved again"] = _saved("res://levels/court.wmap")


func _disable_the_plugin_in_a_job() -> void:
	await use(KEY_D, Vector2i(2, 2), Vector2i(2, 2))
	await open_file("res://foreign.onnx")
	await press("Train...")
	await press("Train", screen.tabs.front)
	var worker: Node = screen.tabs.front.bar.worker
	await until(func(): return worker._has_greeted)
	var pid: int = worker._child.get_pid()
	await choose_tab("court.wmap")
	await use(KEY_D, Vector2i(1, 2), Vector2i(1, 2))
	EditorInterface.set_plugin_enabled("wits", false)
	await frames(5)
	seen["process lives"] = OS.execute("kill", ["-0", str(pid)], []) == 0
	EditorInterface.set_plugin_enabled("wits", true)
	await frames(5)
	await open_file("res://levels/court.wmap")
	seen["after disabling"] = picture()


func _leave_a_scene_and_a_map_unsaved() -> void:
	await use(KEY_D, Vector2i(1, 1), Vector2i(2, 1))
	# The inspector then reads its file in every frame, even the last, when the plugin has gone.
	var settings := EditorInterface.get_editor_settings()
	settings.set_setting("docks/property_editor/auto_refresh_interval", 0.0001)
	await open_file("res://picker.onnx")  # It must outlive the opening of a scene.
	EditorInterface.open_scene_from_path("res://level.tscn")
	await frames(10)
	EditorInterface.mark_scene_as_unsaved()
