@tool
extends EditorPlugin
## Plays each script that a line of standard input names, and prints what it saw. When the input
## ends, the last of them quits the editor. The other end is tests/support/editor.py.

const Driver := preload("driver.gd")

var _driver := Driver.new()


func _enter_tree() -> void:
	add_child(_driver)
	_run.call_deferred()


func _run() -> void:
	await _driver.frames(30)
	await _driver.wait_for_the_dock()
	var request := OS.read_string_from_stdin()
	while request:
		await _play.callv(JSON.parse_string(request))
		print("Seen: ", JSON.stringify(_driver.seen))
		request = OS.read_string_from_stdin()
		if request:
			EditorInterface.get_resource_filesystem().scan()
			await _driver.wait_for_the_dock()
	_driver.quit()


func _play(script: String, width: int, height: int) -> void:
	_driver.queue_free()
	_driver = load("res://addons/driver/" + script).new()
	add_child(_driver)
	get_window().size = Vector2i(width, height)
	await _driver.until(func(): return get_window().get_visible_rect().size.x == width)
	await _driver.play()
