extends "benchmark.gd"
## Measures the memory that each kind of grid holds once it has been built and has found the paths.


func measure() -> Dictionary:
	var result := {}
	var grids := []
	for kind: String in ["wits", "godot"]:
		var before := memory("VmRSS")
		grids.append(build(WitsGrid.new() if kind == "wits" else AStarGrid2D.new()))
		for i: int in starts.size():
			grids[-1].get_point_path(starts[i], goals[i])
		result[kind] = (memory("VmRSS") - before) / float(level.region.get_area())
	return result
