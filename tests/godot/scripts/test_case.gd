extends Node2D
## The base of the tests. Any error or warning that a test does not expect fails it.

var failures := []
var checks := 0
var logged := []


func check(holds, what = ""):
	checks += 1
	if not holds and failures.size() < 10:
		var callers := get_stack().filter(func(frame): return "test_case" not in frame.source)
		failures.append("line %s: %s" % [callers[0].line if callers else "?", what])


func check_equal(actual, expected):
	var equal = (
		is_same(actual, expected) or (typeof(actual) == typeof(expected) and actual == expected)
	)
	if (actual is float or actual is int) and (expected is float or expected is int):
		equal = is_equal_approx(actual, expected) if actual is float else actual == expected
	check(equal, "%s is not %s" % [actual, expected])


## Expects that exactly one message has been logged since the last call, and that it has the words.
func check_logged(words):
	check(logged.size() == 1 and words in logged[0], "expected '%s' once in %s" % [words, logged])
	logged.clear()


func read_json(path):
	return JSON.parse_string(FileAccess.get_file_as_string(path))


func drawn_grid(picture, mode = AStarGrid2D.DIAGONAL_MODE_NEVER) -> WitsGrid:
	var rows = picture.split(" ")
	var grid := open_grid(Rect2i(0, 0, rows[0].length(), rows.size()), mode)
	for y in rows.size():
		for x in rows[y].length():
			grid.set_point_solid(Vector2i(x, y), rows[y][x] == "#")
	return grid


func open_grid(region, mode = AStarGrid2D.DIAGONAL_MODE_ONLY_IF_NO_OBSTACLES) -> WitsGrid:
	var grid := WitsGrid.new()
	grid.region = region
	grid.diagonal_mode = mode
	grid.update()
	return grid


func make_world(grid, selector = null) -> WitsWorld2D:
	var world := WitsWorld2D.new()
	world.auto_step = false
	world.grid = grid
	world.selector = selector
	add_child(world)
	return world


func make_crowd(world, positions, algorithm = "default") -> WitsCrowd:
	var crowd := WitsCrowd.new(world)
	crowd.algorithm = algorithm
	crowd.add_agents(positions)
	return crowd


func step_until_still(world, each_frame = func(): pass):
	for frame in 20000:
		world.step()
		each_frame.call()
		if world.walking_count == 0:
			return
	check(false, "the agents never stopped")


## An agent whose parent is a child of the world.
func make_agent(world, at) -> WitsAgent2D:
	var body := Node2D.new()
	var agent := WitsAgent2D.new()
	agent.algorithm = "default"
	body.position = at
	body.add_child(agent)
	world.add_child(body)
	return agent


## Plays frames of a game whose bodies walk 12 units a second.
func move_parents(world, agents, frames):
	for frame in frames:
		world.step()
		for agent in agents:
			var body: Node2D = agent.get_parent()
			body.position = body.position.move_toward(agent.get_next_path_position(), 0.2)
