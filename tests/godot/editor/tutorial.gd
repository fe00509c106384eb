@tool
extends "map_driver.gd"
## Follows docs/tutorial.md, and takes its screenshots.


func play() -> void:
	await press("Wits")
	await _make_a_map()
	await _race()
	await _train()
	await _try_a_battle()
	await _export()


func _make_a_map() -> void:
	await choose(button("New", screen), "Generated Map...")
	await until(is_enabled.bind("Create"))
	await choose(field("Kind"), "Towns")
	await click(field("Mud and Roads"))
	await until(is_enabled.bind("Create"))
	screenshot("tutorial-generate")
	await press("Create")
	await name_file("town.wmap")
	await use(KEY_L, Vector2i(30, 8), Vector2i(30, 30))
	var grid := WitsGrid.load_file("res://town.wmap")
	await use(KEY_M, _open_near(grid, Vector2i(4, 20)), _open_near(grid, Vector2i(4, 20)))
	await fill(shown("LineEdit", screen).filter(func(x): return x.text == "spawn")[0], "goal")
	await use(KEY_M, _open_near(grid, Vector2i(56, 18)), _open_near(grid, Vector2i(56, 18)))
	await press("Check")
	await key(KEY_S | KEY_MASK_CTRL)
	screenshot("tutorial-paint")
	await press("Check")


func _open_near(grid: WitsGrid, cell: Vector2i) -> Vector2i:
	return _open_near(grid, cell + Vector2i.DOWN) if grid.is_point_solid(cell) else cell


func _race() -> void:
	await choose_tab("Playtest")
	await add_racer("lrta")
	await show_heat("Learned Heuristic")
	seen["race"] = await race_to_the_end()
	await pause(0.3)
	screenshot("tutorial-race")


func _train() -> void:
	await press("Train...")
	if not OS.has_environment("WITS_SCREENSHOTS"):
		await fill(field("Generated Maps"), "3")
		await fill(field("Steps"), "50")
	await press("Train", screen.tabs.front)
	await until(is_enabled.bind("Train"), 250)
	seen["comparison"] = rows_of(shown("Tree", screen).back())
	screenshot("tutorial-train")
	await press("Save Model")
	await until(func(): return not EditorInterface.get_resource_filesystem().is_scanning())
	await choose_tab("town.wmap")
	await press("Remove this racer")
	await show_heat("Searched Cells")
	await add_racer("models/path_selector.onnx")
	await pause(0.3)
	screenshot("tutorial-selector")


func _try_a_battle() -> void:
	await choose(button("New", screen), "Battle...")
	await name_file("first.wbattle")
	await choose_tab("Watch")
	for _turn in 7:
		await press("Step", screen.tabs.front)
	screenshot("tutorial-battle")
	await press("Train...")
	seen["offered for a battle"] = screen.tabs.front.form.get_params().files[0].get_file()


func _export() -> void:
	await choose_tab("town.wmap")
	await choose_tab("Terrain")
	await use(KEY_D, Vector2i(30, 31), Vector2i(30, 32))
	await key(KEY_S | KEY_MASK_CTRL)
	var menus: MenuBar = shown("MenuBar")[0]
	await click_at(menus, menus.size * Vector2(0.3, 0.5))
	await take_entry(menus.get_menu_popup(1), "Export...")
	await until(is_enabled.bind("Export Project..."))
	await press("Export Project...")
	await frames(5)
	await click(button("Export With Debug"))
	await name_file(ProjectSettings.globalize_path("res://../build/game.x86_64").simplify_path())
	await until(func(): return "stale" in words(get_tree().root))
	var result: Window = get_viewport().get_embedded_subwindows().back()
	screenshot("tutorial-export", Rect2i(result.position, Vector2i(result.size.x, 80)))
	await press("OK")
	await press("Close")
