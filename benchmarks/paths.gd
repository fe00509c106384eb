extends "benchmark.gd"
## Times get_point_path of AStarGrid2D and of WitsGrid. Each answers each query once, with nothing
## warmed up, so whatever Wits prepares on its first query counts against it.


func measure() -> Dictionary:
	var godot: AStarGrid2D = build(AStarGrid2D.new())
	var wits: WitsGrid = build(WitsGrid.new())
	var godot_paths: Array[PackedVector2Array] = []
	var wits_paths: Array[PackedVector2Array] = []

	var began := Time.get_ticks_usec()
	for i: int in starts.size():
		godot_paths.append(godot.get_point_path(starts[i], goals[i]))
	var switched := Time.get_ticks_usec()
	for i: int in starts.size():
		wits_paths.append(wits.get_point_path(starts[i], goals[i]))
	var ended := Time.get_ticks_usec()

	var result := {
		"godot_usec": switched - began, "wits_usec": ended - switched, "disagreements": 0
	}
	for i: int in starts.size():
		var cost := cost_of(godot_paths[i])
		# Godot adds costs in single precision, so its path may be a hair longer than the shortest.
		result.disagreements += int(absf(cost_of(wits_paths[i]) - cost) > 1e-4 * cost)
	return result
