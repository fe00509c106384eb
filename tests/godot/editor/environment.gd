@tool
extends "map_driver.gd"
## Makes a Python environment from the wheel that the zip holds, and generates a map with it.


func play() -> void:
	await press("Wits")
	await press("Set up Python")
	await until(func(): return "Asking" not in words())
	seen["before"] = words()
	await press("Create Environment")
	await until(is_enabled.bind("Create Environment"), 280)
	await until(func(): return "Asking" not in words())
	seen["after"] = words()
	await choose(button("New", screen), "Generated Map...")
	await until(is_enabled.bind("Create"))
	await press("Create")
	await name_file("generated.wmap")
