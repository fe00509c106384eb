@tool
@icon("../../icons/agent.svg")
class_name WitsAgent2D
extends Node
## Steers its parent [Node2D] across a [WitsWorld2D], with [NavigationAgent2D]'s names.
##
## Set [member target_position], then move the parent yourself:
## [codeblock]
## func _physics_process(delta: float) -> void:
##     global_position = global_position.move_toward(agent.get_next_path_position(), speed * delta)
## [/codeblock]

## The agent has arrived, or cannot; [method get_status] tells which. Emitted once for each order.
signal navigation_finished
## The agent has arrived. Emitted just before [signal navigation_finished].
signal target_reached

## If it is not set, the agent joins the world among its ancestors, or else the first in the tree.
@export var world: WitsWorld2D:
	set(value):
		_leave()
		world = value
		update_configuration_warnings()
## Such as [code]"jps"[/code] or [code]"tba:w=2"[/code]. If it is empty, the world's selector picks.
@export var algorithm := ""
## How near the parent must pass to a point of the path. At most half a cell is used.
@export_range(0.1, 100, 0.1, "or_greater", "suffix:px") var path_desired_distance := 4.0
## How near the parent must pass to the target. At most half a cell is used.
@export_range(0.1, 100, 0.1, "or_greater", "suffix:px") var target_desired_distance := 4.0
## How far the parent may be pushed from its path before the agent plans again. At most one cell
## is used, since the way back from further off might cross a wall.
@export_range(1, 1000, 1, "or_greater", "suffix:px") var path_max_distance := 100.0

## Where to go, in global coordinates. Setting the same target again keeps the plan.
var target_position := Vector2.ZERO:
	set = set_target_position,
	get = get_target_position

var _status := WitsPath.FOUND
var _has_target := false
var _joined: WitsWorld2D
var _id := 0
var _has_warned := false
# Where the parent was last seen, in the world's coordinates.
var _seen_at := Vector2.ZERO


func _exit_tree() -> void:
	_leave()


func _get_configuration_warnings() -> PackedStringArray:
	if get_parent() is not Node2D:
		return ["WitsAgent2D steers its parent, which must be a Node2D."]
	return []


## Where the parent should head now. Call it every physics frame. When there is nowhere to go, it
## is the parent's own position.
func get_next_path_position() -> Vector2:
	var parent := get_parent() as Node2D
	var here := parent.global_position if parent != null else Vector2.ZERO
	if _status != WitsPath.IN_PROGRESS or not _join():
		return here
	var next := _follow(_joined.to_local(here))
	return _joined.to_global(next) if next.is_finite() else here


## The points that are planned so far, in global coordinates: the cell last passed and a few more.
func get_current_navigation_path() -> PackedVector2Array:
	if not is_instance_valid(_joined):
		return []
	return _joined.global_transform * _joined._core.get_route(_id)


## Whether the agent has nowhere to go, because it has arrived or cannot.
func is_navigation_finished() -> bool:
	return _status != WitsPath.IN_PROGRESS


## Whether the agent has arrived at [member target_position].
func is_target_reached() -> bool:
	return _has_target and _status == WitsPath.FOUND


## Whether any path leads from the parent to [member target_position].
func is_target_reachable() -> bool:
	return _join() and _joined.grid.is_reachable(_cell_at(_parent_position()), _target_cell())


## The straight distance from the parent to [member target_position].
func distance_to_target() -> float:
	return _parent_position().distance_to(target_position)


## [constant WitsPath.IN_PROGRESS] on the way, [constant WitsPath.FOUND] at the target, and
## otherwise why the agent stopped.
func get_status() -> WitsPath.Status:
	return _status


## The algorithm that the agent uses, or an empty string before one is chosen.
func get_algorithm() -> String:
	var index: int = _joined._core.get_member(_id).algorithm if is_instance_valid(_joined) else -1
	return _joined.get_algorithm_names()[index] if index >= 0 else ""


## Where the walk will end, which is [member target_position].
func get_final_position() -> Vector2:
	return target_position


## Plans again from where the parent is, as after a change of weights.
func repath() -> void:
	if _status == WitsPath.IN_PROGRESS and _join():
		_order(true)


func get_target_position() -> Vector2:
	return target_position


func set_target_position(value: Vector2) -> void:
	if _has_target and value == target_position and not _has_reason_to_go_again():
		return
	var was_walking := _status == WitsPath.IN_PROGRESS
	target_position = value
	_has_target = true
	_status = WitsPath.IN_PROGRESS
	if is_instance_valid(_joined):
		_order(not was_walking)
	elif is_inside_tree() and _find_world() != null:
		_join()


func _has_reason_to_go_again() -> bool:
	if _status == WitsPath.IN_PROGRESS or not _join():
		return false
	if _status != WitsPath.FOUND:
		return is_target_reachable()
	return _joined.to_local(_parent_position()).distance_to(_seen_at) > 2 * _half_cell()


# Joins the world as soon as there is one with a grid, so that the order of set-up does not matter.
func _join() -> bool:
	if is_instance_valid(_joined):
		return _joined.grid != null
	if not is_inside_tree() or get_parent() is not Node2D:
		return false
	var found := _find_world()
	if found == null and _has_target and not _has_warned:
		_has_warned = true
		push_warning("Wits: %s cannot walk, because there is no WitsWorld2D." % get_path())
	if found == null or found.grid == null:
		return false
	var ids := found._core.add([found.to_local(_parent_position())], 0)
	if ids.is_empty():
		return false
	_joined = found
	_id = ids[0]
	_joined._nodes[_id] = self
	if _status == WitsPath.IN_PROGRESS:
		_order(true)
	return true


func _leave() -> void:
	if is_instance_valid(_joined):
		_joined._nodes.erase(_id)
		_joined._core.remove([_id])
	_joined = null


func _find_world() -> WitsWorld2D:
	if is_instance_valid(world):
		return world
	var ancestor := get_parent()
	while ancestor != null and ancestor is not WitsWorld2D:
		ancestor = ancestor.get_parent()
	return ancestor if ancestor else get_tree().get_first_node_in_group(WitsWorld2D.GROUP)


func _order(from_parent: bool) -> void:
	if from_parent:
		_seen_at = _joined.to_local(_parent_position())
		_joined._core.place(_id, _seen_at)
	if not _joined._send([_id], [_joined.to_local(target_position)], algorithm):
		_joined._send([_id], [_joined.to_local(target_position)], "default")


# Passes the points that the parent has swept by since it was last seen, which is what keeps a fast
# one from circling them. Returns the next point, or an infinite one if there is none.
func _follow(here: Vector2) -> Vector2:
	var came_from := _seen_at
	_seen_at = here
	var route := _joined._core.get_route(_id)
	var turn := _first_turn(route)
	for index: int in range(turn, 0, -1):
		var radius := minf(path_desired_distance, _half_cell()) if index == turn else _half_cell()
		if _distance_to_segment(route[index], came_from, here) <= radius:
			_joined._core.advance(_id, index)
			route = route.slice(index)
			turn = _first_turn(route)
			break

	if _has_strayed(here, route.slice(0, turn + 1)):
		_order(true)
		return Vector2.INF
	if turn > 0:
		return route[turn]
	if _joined.grid.get_point_id(route[0]) != _target_cell():
		return Vector2.INF
	var target := _joined.to_local(target_position)
	if _distance_to_segment(target, came_from, here) > minf(target_desired_distance, _half_cell()):
		return target
	_finish(WitsPath.FOUND)
	return Vector2.INF


# A parent that has been pushed into a wall or off the grid is led back to its path instead.
func _has_strayed(here: Vector2, run: PackedVector2Array) -> bool:
	if _distance_to_segment(here, run[0], run[-1]) <= minf(path_max_distance, 2 * _half_cell()):
		return false
	var grid := _joined.grid
	var cell := grid.get_point_id(here)
	if cell in Array(run).map(grid.get_point_id):
		return false
	return grid.is_in_boundsv(cell) and not grid.is_point_solid(cell)


# The world calls this when the agent's plan has run out.
func _on_stopped() -> void:
	var reason: WitsPath.Status = _joined._core.get_member(_id).status
	if _status == WitsPath.IN_PROGRESS and reason not in [WitsPath.FOUND, WitsPath.IN_PROGRESS]:
		_finish(reason)


func _finish(status: WitsPath.Status) -> void:
	_status = status
	if status == WitsPath.FOUND:
		target_reached.emit()
	navigation_finished.emit()


func _parent_position() -> Vector2:
	return (get_parent() as Node2D).global_position if get_parent() is Node2D else Vector2.ZERO


func _cell_at(global: Vector2) -> Vector2i:
	return _joined.grid.get_point_id(_joined.to_local(global))


func _target_cell() -> Vector2i:
	return _cell_at(target_position)


func _half_cell() -> float:
	var cell := _joined.grid.cell_size.abs()
	return minf(cell.x, cell.y) / 2


# The index where the route's first straight run ends.
static func _first_turn(route: PackedVector2Array) -> int:
	var turn := mini(route.size() - 1, 1)
	while turn + 1 < route.size():
		if (
			(route[turn + 1] - route[turn]).normalized().dot((route[1] - route[0]).normalized())
			< 0.99
		):
			break
		turn += 1
	return turn


static func _distance_to_segment(point: Vector2, from: Vector2, to: Vector2) -> float:
	return point.distance_to(Geometry2D.get_closest_point_to_segment(point, from, to))
