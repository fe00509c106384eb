extends SceneTree
## Runs each test_ method of the scripts named after `--`, and prints the failures as JSON.

const TestCase := preload("test_case.gd")


class Listener:
	extends Logger

	var messages := []
	var _lock := Mutex.new()

	func _log_error(_function, file, line, code, rationale, _notify, _type, _backtraces):
		_lock.lock()
		messages.append("%s %s (%s:%d)" % [code, rationale, file, line])
		_lock.unlock()


func _initialize():
	# Before any frame: a map that is switched in the middle of a build never changes again.
	NavigationServer2D.map_set_use_async_iterations(root.world_2d.navigation_map, false)
	await process_frame
	var listener := Listener.new()
	OS.add_logger(listener)
	var results := {}
	for file in OS.get_cmdline_user_args():
		results[file] = await _run_tests(load("res://scripts/" + file), listener)
	OS.remove_logger(listener)
	print(JSON.stringify(results))
	quit()


func _run_tests(script: GDScript, listener: Listener) -> Dictionary:
	var results := {}
	for method in script.get_script_method_list():
		if method.name.begins_with("test_"):
			var test: TestCase = script.new()
			test.logged = listener.messages
			root.add_child(test)
			await test.call(method.name)
			var failures := test.failures if test.checks else ["the test checked nothing"]
			test.free()
			results[method.name] = failures + listener.messages
			listener.messages.clear()
	return results
