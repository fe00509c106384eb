@tool
extends "map_driver.gd"
## Races agents on a map with a pocket, and has a script walk it too.

const START := Vector2i(1, 4)
const GOAL := Vector2i(14, 4)


func play() -> void:
	await open_file("res://pocket.wmap")
	await choose_tab("Playtest")
	await use(KEY_A, START, GOAL)
	await _step_and_scrub()
	await _paint_in_their_way()
	await _race()
	await _run_a_script()
	await _interrupt_drags()
	await _resize_in_mid_race()


func _cell(racer := 0) -> String:
	var race = playtest().race
	return str(race.core.get_walk(race.walker_of(racer, 0), 0).cell)


func _step(count: int, with := KEY_PERIOD) -> void:
	view().grab_focus()
	for _tick in count:
		await key(with)
		# A step back plays the race again, which on a busy machine takes several frames.
		await until(func(): return playtest().race.tick == playtest().race.target)


func _step_and_scrub() -> void:
	await _step(3)
	var third := _cell()
	await _step(2)
	await _step(2, KEY_COMMA)
	seen["stepping back returns"] = [third != str(START), _cell() == third]
	seen["first race"] = (await race_to_the_end())[0]
	await click_at(shown("HSlider", playtest())[0], Vector2(1, 5))
	seen["scrubbed to the start"] = [playtest().race.tick, _cell()]


# The agent takes the upper way, which is closed when it is nearly there.
func _paint_in_their_way() -> void:
	await _step(4)
	var before := _cell()
	await use(KEY_L, Vector2i(9, 0), Vector2i(9, 1))
	seen["painting leaves them be"] = _cell() == before
	seen["round the new wall"] = (await race_to_the_end())[0]
	await _step(1, KEY_COMMA)
	await _step(1)
	seen["replayed"] = results()[0]
	await click_at(shown("HSlider", playtest())[0], Vector2(1, 5))
	seen["the wall before it was painted"] = view().terrain_at(Vector2i(9, 0))
	await use(KEY_L, Vector2i(9, 7), Vector2i(9, 8))
	seen["walled off"] = (await race_to_the_end())[0][1]
	await key(KEY_Z | KEY_MASK_CTRL)
	await key(KEY_Z | KEY_MASK_CTRL)
	seen["after undoing"] = (await race_to_the_end())[0]


func _race() -> void:
	await add_racer("lrta")
	await until(playtest().race.is_over)
	seen["lrta"] = results()[1]
	await show_heat("Revisits")
	seen["Revisits"] = playtest()._heat.captions.duplicate()
	await fill(field("Weight"), "4")
	await until(playtest().race.is_over)
	seen["weighted lrta"] = results()[1]
	for heat in ["Learned Heuristic", "Where Agents Get Stuck"]:
		await show_heat(heat)
		await until(func(): return "surveying..." not in playtest()._heat.captions)
		seen[heat] = playtest()._heat.captions.duplicate()
	await add_racer("path_selector.onnx")
	seen["selector"] = words(playtest())
	screenshot("selector")
	await use(KEY_A, GOAL, Vector2i(3, 4))
	seen["goal dragged"] = results().map(func(row): return row[2])
	await use(KEY_A, Vector2i(3, 4), GOAL)
	await choose_tab("Benchmark")
	await press("Run Benchmark")
	await until(func(): return "units a move" in words(playtest()))
	seen["benchmark"] = rows_of(shown("Tree", playtest())[0])
	screenshot("benchmark")


func _run_a_script() -> void:
	await add_racer("New Script...")
	await name_file("mine.py")
	var template := FileAccess.get_file_as_string("res://mine.py")
	write("res://mine.py", template + '\nopen(__file__ + ".ran", "w").close()\nprint("héllo")\n')
	await pause(1)
	seen["ran before being started"] = FileAccess.file_exists("res://mine.py.ran")
	await press("Run Script")
	await until(func(): return results()[3][1] == "1 of 1")
	seen["printed"] = "héllo" in words(playtest())
	write("res://mine.py", "def choose_move(agent):\n    return agent.nowhere\n")
	await until(func(): return "AttributeError" in words(playtest()))
	seen["traceback"] = words(playtest())
	screenshot("script")
	write("res://mine.py", "def choose_move(agent):\n    print('stuck')\n    while True: pass\n")
	await until(func(): return "stuck" in words(playtest()))
	write("res://mine.py", "while True: print('é' * 999, end='')\n")
	await until(func(): return "ééé" in words(playtest()))
	write("res://mine.py", "for n in range(10**9): print('line', n)\n")
	await until(func(): return words(playtest()).count("line") > 450)
	await frames(10)
	seen["lines kept"] = words(playtest()).count("line")
	write("res://mine.py", template)
	await until(func(): return results()[3][1] == "1 of 1")
	var walked: Array = results()[3]
	await _step(3, KEY_COMMA)
	await _step(3)
	seen["script replayed"] = results()[3] == walked
	await press("Stop Script")
	seen["stopped"] = results()[3][1]


func _at(cell: Vector2i) -> Vector2:
	return view().global_position + view().centre_of(cell)


func _interrupt_drags() -> void:
	await mouse(_at(GOAL), MOUSE_BUTTON_LEFT, true)
	await mouse(_at(GOAL), MOUSE_BUTTON_WHEEL_DOWN, true)
	await mouse(_at(GOAL), MOUSE_BUTTON_WHEEL_DOWN, false)
	await key(KEY_D)
	await mouse(_at(GOAL), MOUSE_BUTTON_LEFT, false)
	await key(KEY_A)
	await click_at(view(), Vector2(3, 3), MOUSE_BUTTON_MIDDLE)
	seen["goal after changing tools"] = str(playtest().race.trips[0])
	await use(KEY_A, GOAL, Vector2i(9, 4))
	seen["goal in a wall"] = results().map(func(row): return row.slice(1, 4))
	await use(KEY_A, Vector2i(9, 4), GOAL)


# The map becomes large enough for its shortest paths to be found on another thread.
func _resize_in_mid_race() -> void:
	await _step(1, KEY_J)
	await _step(3)
	await press("Resize...")
	await type("8\t9\n")
	seen["goal off the map"] = playtest().race.core.get_walk(0, 0).status == WitsPath.OUT_OF_BOUNDS
	await key(KEY_Z | KEY_MASK_CTRL)
	await press("Resize...")
	await type("300\t300\n")
	await use(KEY_A, Vector2i(100, 100), Vector2i(200, 100))
	await until(func(): return results()[-1][2] != "...")
	seen["on a large map"] = [playtest().race.trips.map(str), results()[-1][2]]
	await key(KEY_Z | KEY_MASK_CTRL)
