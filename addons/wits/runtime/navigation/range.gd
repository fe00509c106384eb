@tool
class_name WitsRange
extends RefCounted
## Where a unit can go, and by which way: the answer of [method WitsGrid.find_range].

## The cost of reaching each cell in range, by its [Vector2i].
var costs: Dictionary

var _previous: Dictionary


func _init(its_costs := {}, previous := {}) -> void:
	costs = its_costs
	_previous = previous


## A cheapest path to a cell. It is [constant WitsPath.UNREACHABLE] for one out of range.
func get_path_to(cell: Vector2i) -> WitsPath:
	if not _previous.has(cell):
		return WitsPath.new()
	var cells: Array[Vector2i] = [cell]
	while _previous[cells[-1]] != cells[-1]:
		cells.append(_previous[cells[-1]])
	cells.reverse()
	return WitsPath.new(WitsPath.FOUND, costs[cell], cells)
