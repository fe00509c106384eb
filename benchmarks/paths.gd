extends SceneTree
## Times get_point_path of AStarGrid2D and of WitsGrid on one map, for `wits bench paths`.
##
## Both grids are built by the same calls and answer each query once, with nothing warmed up, so
## whatever Wits prepares on its first query counts against it.


func _initialize() -> void:
	var level := WitsGrid.load_file("res://level.wmap")
	var starts: Array[Vector2i] = []
	var goals: Array[Vector2i] = []
	for row: Array in JSON.parse_string(FileAccess.get_file_as_string("res://queries.json")):
		starts.append(Vector2i(row[0], row[1]))
		goals.append(Vector2i(row[2], row[3]))
	var godot: AStarGrid2D = _build(AStarGrid2D.new(), level)
	var wits: WitsGrid = _build(WitsGrid.new(), level)
	var godot_paths: Array[PackedVector2Array] = []
	var wits_paths: Array[PackedVector2Array] = []

	var began := Time.get_ticks_usec()
	for i: int in starts.size():
		godot_paths.append(godot.get_point_path(starts[i], goals[i]))
	var switched := Time.get_ticks_usec()
	for i: int in starts.size():
		wits_paths.append(wits.get_point_path(starts[i], goals[i]))
	var ended := Time.get_ticks_usec()

	var disagreements := 0
	for i: int in starts.size():
		var cost := _cost(godot_paths[i])
		# Godot adds costs in single precision, so its path may be a hair longer than the shortest.
		disagreements += int(absf(_cost(wits_paths[i]) - cost) > 1e-4 * cost)
	var result := {"godot_usec": switched - began, "wits_usec": ended - switched}
	result["disagreements"] = disagreements
	print(JSON.stringify(result))
	quit()


# Octile, no corner cutting and no jumping, which is AStarGrid2D's faster mode.
func _build(grid: Object, level: WitsGrid) -> Object:
	grid.region = level.region
	grid.diagonal_mode = AStarGrid2D.DIAGONAL_MODE_ONLY_IF_NO_OBSTACLES
	grid.default_compute_heuristic = AStarGrid2D.HEURISTIC_OCTILE
	grid.default_estimate_heuristic = AStarGrid2D.HEURISTIC_OCTILE
	grid.update()
	for y: int in range(level.region.position.y, level.region.end.y):
		for x: int in range(level.region.position.x, level.region.end.x):
			grid.set_point_solid(Vector2i(x, y), level.is_point_solid(Vector2i(x, y)))
	return grid


func _cost(path: PackedVector2Array) -> float:
	var cost := 0.0
	for i: int in range(1, path.size()):
		cost += path[i].distance_to(path[i - 1])
	return cost
