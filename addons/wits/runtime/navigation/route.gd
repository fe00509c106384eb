@tool
extends RefCounted
## An agent's path, in its world's coordinates: the cells of a plan, and the points to walk by.

const SAVED: Array[String] = ["cells", "passed", "points", "marks", "index", "end", "is_clipped"]

## The centre of each cell.
var cells := PackedVector2Array()
## The index of the cell that the agent has last passed.
var passed := 0
## The path as a game sees it, from where the parent stood.
var points := PackedVector2Array()
## For each point, the index of the last cell that the agent has passed when it gets there.
var marks := PackedInt32Array()
## The point to head for, or the number of points once the last has been reached.
var index := 0
## Where the plan ends, in its last cell.
var end := Vector2.ZERO
## Whether the points stop short of that.
var is_clipped := false


static func distance_to_run(point: Vector2, from: Vector2, to: Vector2) -> float:
	return point.distance_to(Geometry2D.get_closest_point_to_segment(point, from, to))


func is_done() -> bool:
	return index == points.size()


## The point to head for, or the last one.
func ahead() -> Vector2:
	return points[mini(index, points.size() - 1)]


## The point before that.
func behind() -> Vector2:
	return points[clampi(index - 1, 0, maxi(points.size() - 2, 0))]


func add(point: Vector2, mark: int) -> void:
	points.append(point)
	marks.append(mark)


func drop(point: int) -> void:
	points.remove_at(point)
	marks.remove_at(point)


## Ends the path at a place on the way to one of its points.
func clip(point: int, place: Vector2) -> void:
	var share := points[point - 1].distance_to(place) / points[point - 1].distance_to(points[point])
	var mark := int(lerpf(marks[point - 1], marks[point], share)) if share <= 1 else marks[point]
	points.resize(point)
	marks.resize(point)
	add(place, mark)
	is_clipped = true


func save() -> Dictionary:
	var state := {}
	for key: String in SAVED:
		state[key] = get(key)
	return state.duplicate(true)


## Returns whether that was a route's state.
func restore(state: Dictionary) -> bool:
	for key: String in SAVED:
		if typeof(state.get(key)) != typeof(get(key)):
			return false
	var own := state.duplicate(true)
	for key: String in SAVED:
		set(key, own[key])
	var is_a_cell := func(number: int) -> bool: return number >= 0 and number < cells.size()
	return (
		not points.is_empty()
		and marks.size() == points.size()
		and index >= 0
		and index <= points.size()
		and (Array(marks) + [passed]).all(is_a_cell)
	)
