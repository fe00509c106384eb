@tool
extends "map_driver.gd"
## Starts the editor again, after guarding.gd has left a map unsaved.


func play() -> void:
	await press("Wits")
	await until(func(): return unsaved())
	seen["tabs"] = screen.tabs.pages.map(func(page): return page.get_key())
	seen["restored"] = picture()
	await key(KEY_Z | KEY_MASK_CTRL)
	seen["undone"] = [picture(), unsaved()]
