extends "benchmark.gd"
## Times small calls of AStarGrid2D and of WitsGrid, in nanoseconds with the loop around them. The
## trips are short. Each loop is written twice, so that both classes are called by static type.

const ROUNDS := 15

var _godot: AStarGrid2D
var _wits: WitsGrid
var _doors: Array[Vector2i] = []


func measure() -> Dictionary:
	_godot = build(AStarGrid2D.new())
	_wits = build(WitsGrid.new())
	_doors.assign(input.doors.map(func(pair: Array) -> Vector2i: return Vector2i(pair[0], pair[1])))
	var rows := {
		"A path of 8 steps": [_godot_paths, _wits_paths],
		"A path of 8 steps, after an edit": [_godot_edits_and_paths, _wits_edits_and_paths],
		"is_point_solid": [_godot_reads, _wits_reads],
		"set_point_solid": [_godot_walls, _wits_walls],
		"get_point_weight_scale": [_godot_weight_reads, _wits_weight_reads],
		"set_point_weight_scale": [_godot_weights, _wits_weights],
	}
	for row: String in rows:
		var best := [INF, INF]
		for turn: int in 2 * ROUNDS:
			var microseconds := microseconds_of(rows[row][turn % 2].bind(turn % 4 < 2))
			best[turn % 2] = minf(best[turn % 2], 1000.0 * microseconds / starts.size())
		rows[row] = best
	var builds := [AStarGrid2D.new(), WitsGrid.new()].map(_build_and_search)
	rows["Building 512 x 512 and one long path, for each cell"] = builds
	return rows


# All that either class prepares is in this.
func _build_and_search(grid: Object) -> float:
	var job := func() -> void: build(grid).get_point_path(starts[0], starts[-1])
	return 1000.0 * microseconds_of(job) / level.region.get_area()


func _godot_paths(_on: bool) -> void:
	for i: int in starts.size():
		_godot.get_point_path(starts[i], goals[i])


func _wits_paths(_on: bool) -> void:
	for i: int in starts.size():
		_wits.get_point_path(starts[i], goals[i])


# Each door is shut for one query, and open again for the next.
func _godot_edits_and_paths(_on: bool) -> void:
	for i: int in starts.size():
		_godot.set_point_solid(_doors[i & ~1], i & 1 == 0)
		_godot.get_point_path(starts[i], goals[i])


func _wits_edits_and_paths(_on: bool) -> void:
	for i: int in starts.size():
		_wits.set_point_solid(_doors[i & ~1], i & 1 == 0)
		_wits.get_point_path(starts[i], goals[i])


func _godot_reads(_on: bool) -> void:
	for cell: Vector2i in _doors:
		_godot.is_point_solid(cell)


func _wits_reads(_on: bool) -> void:
	for cell: Vector2i in _doors:
		_wits.is_point_solid(cell)


func _godot_walls(on: bool) -> void:
	for cell: Vector2i in _doors:
		_godot.set_point_solid(cell, on)


func _wits_walls(on: bool) -> void:
	for cell: Vector2i in _doors:
		_wits.set_point_solid(cell, on)


func _godot_weight_reads(_on: bool) -> void:
	for cell: Vector2i in _doors:
		_godot.get_point_weight_scale(cell)


func _wits_weight_reads(_on: bool) -> void:
	for cell: Vector2i in _doors:
		_wits.get_point_weight_scale(cell)


func _godot_weights(on: bool) -> void:
	for cell: Vector2i in _doors:
		_godot.set_point_weight_scale(cell, 2.0 if on else 3.0)


func _wits_weights(on: bool) -> void:
	for cell: Vector2i in _doors:
		_wits.set_point_weight_scale(cell, 2.0 if on else 3.0)
