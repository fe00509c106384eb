@tool
extends "map_driver.gd"
## Grows the trees of a project's files, and opens a map from one.


func play() -> void:
	EditorInterface.set_main_screen_editor("Wits")
	await frames(3)
	await press("Taxonomy")
	var page: Control = screen.tabs.front
	for kind: String in ["Battles", "Arcade Levels", "Maps"]:
		await choose(shown("OptionButton", page)[0], kind)
		await press("Grow Tree")
		await until(func(): return not page.bar.worker.is_busy())
		seen[kind] = {"words": words(), "rows": rows_of(page.table)}
	screenshot("taxonomy")
	await click_at(page.table, page.table.get_item_area_rect(page.table.get_row(2), 1).get_center())
	seen["opened"] = screen.tabs.front.get_key()
