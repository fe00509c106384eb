extends "benchmark.gd"
## Measures the memory that each kind of grid holds once it has been built and has found the paths.

# Small grids fit into memory that the process already has, which would count as none.
const COPIES: Dictionary[String, int] = {"wits": 4, "godot": 1}

var _grids := []


func measure() -> Dictionary:
	var result := {}
	for kind: String in COPIES:
		_add_grids(kind, COPIES[kind] - 1)
		var before := memory("VmRSS")
		_add_grids(kind, COPIES[kind])
		result[kind] = (memory("VmRSS") - before) / float(COPIES[kind] * level.region.get_area())
	return result


func _add_grids(kind: String, count: int) -> void:
	for _copy: int in count:
		_grids.append(build(WitsGrid.new() if kind == "wits" else AStarGrid2D.new()))
		for i: int in starts.size():
			_grids[-1].get_point_path(starts[i], goals[i])
