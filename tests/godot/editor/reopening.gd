@tool
extends "map_driver.gd"
## Starts the editor again, after guarding.gd has left a map unsaved.


func play() -> void:
	await press("Wits")
	await until(func(): return unsaved())
	seen["tabs"] = screen.tabs.pages.map(func(page): return page.get_key())
	seen["restored"] = picture()
	screen.tabs.save(screen.tabs.front.document)
	await frames(3)
	seen["asked about the pull"] = "has changed on disk" in screen.tabs.question.dialog_text
	while screen.tabs.question.visible:
		await press("Cancel")
		await frames(2)
	await key(KEY_Z | KEY_MASK_CTRL)
	seen["undone"] = [picture(), unsaved()]
	await _try_to_quit_in_a_job()


func _try_to_quit_in_a_job() -> void:
	await press("Train...")
	await press("Train", screen.tabs.front)
	ask_to_quit()
	await until(func(): return button("Don't Save") != null)
	seen["asked about the job"] = "A model is being trained" in words(get_tree().root)
	await press("Cancel")
	await press("Cancel", screen.tabs.front)
	await until(is_enabled.bind("Train"))
