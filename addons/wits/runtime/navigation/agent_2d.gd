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

## The agent has arrived, or cannot; [method get_status] tells which. Emitted once for each order,
## and again if an agent that gave up goes on because a way has opened.
signal navigation_finished
## The agent has arrived. Emitted just before [signal navigation_finished].
signal target_reached

const Routes := preload("routes.gd")

const _STATE_VERSION := 1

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

@export_group("Movement")
## Which agents think first when the budget is short, and have the right of way.
@export var priority := WitsWorld2D.Priority.NORMAL:
	set(value):
		priority = value
		_apply_traits()
## How the grid is walked, or null for as it is.
@export var profile: WitsMovementProfile:
	set(value):
		profile = value
		_apply_traits()
## The side of a square unit. Its position is that of its top left cell.
@export_range(1, 16, 1, "or_greater") var unit_size := 1:
	set(value):
		unit_size = value
		_apply_traits()
## Agents with this never share a cell: they queue, give way, and spread around a shared target.
@export var occupies_cell := false:
	set(value):
		occupies_cell = value
		_apply_traits()
## Sent into a wall, such as a building or a tree, an agent arrives beside it.
@export var stops_beside_solid := false:
	set(value):
		stops_beside_solid = value
		_apply_traits()
## Unless it is 0, later orders are walked in fog: an agent knows only the cells that it has seen
## within this radius. The selector takes that into account.
@export_range(0, 32, 1, "suffix:cells") var sight := 0:
	set(value):
		sight = value
		_apply_traits()

## Where to go, in global coordinates. Setting the same target again keeps the plan.
var target_position := Vector2.ZERO:
	set = set_target_position,
	get = get_target_position

var _status := WitsPath.FOUND
var _has_target := false
var _joined: WitsWorld2D
var _id := 0
var _has_warned := false
var _is_restoring := false
# Where the parent was last seen, in the world's coordinates.
var _seen_at := Vector2.ZERO


func _exit_tree() -> void:
	_leave()


func _get_configuration_warnings() -> PackedStringArray:
	if get_parent() is not Node2D:
		return ["WitsAgent2D steers its parent, which must be a Node2D."]
	return []


## Where the parent should head now; with nowhere to go, its own position. Call it every physics
## frame, even without a target if the agent is to step out of a wall that is built on it.
func get_next_path_position() -> Vector2:
	var parent := get_parent() as Node2D
	var here := parent.global_position if parent != null else Vector2.ZERO
	if not _join():
		return here
	if _status != WitsPath.IN_PROGRESS and not _is_stepping_aside(_joined.to_local(here)):
		return here
	var next := _follow(_joined.to_local(here))
	return _joined.to_global(next) if next.is_finite() else here


## The points that are planned so far, in global coordinates, from the cell last passed.
func get_current_navigation_path() -> PackedVector2Array:
	if not is_instance_valid(_joined):
		return []
	return _joined.global_transform * _joined._core.get_outline(_id)


## Whether the agent has nowhere to go, because it has arrived or cannot.
func is_navigation_finished() -> bool:
	return _status != WitsPath.IN_PROGRESS


## Whether the agent has arrived at [member target_position].
func is_target_reached() -> bool:
	return _has_target and _status == WitsPath.FOUND


## Whether any path leads from the parent to [member target_position].
func is_target_reachable() -> bool:
	var unit := {"size": unit_size, "profile": profile}
	return _join() and _joined.grid.is_reachable(_cell_at(_parent_position()), _target_cell(), unit)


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


## The agent's order and plan, and what it has learned and seen, for a saved game. It suits
## [method FileAccess.store_var]. The parent's position is not in it.
func save_state() -> Dictionary:
	var state := {"version": _STATE_VERSION, "status": _status, "has_target": _has_target}
	state["target_position"] = target_position
	state["walk"] = _joined._core.save(_id) if _join() else PackedByteArray()
	return state


## Takes that state on, once the parent is back in its place. If it cannot, it logs why and changes
## nothing.
func restore_state(state: Dictionary) -> bool:
	var is_ours: bool = (
		state.get("version") == _STATE_VERSION and state.get("walk") is PackedByteArray
	)
	if not is_ours or not state.has_all(["status", "has_target", "target_position"]):
		push_error("Wits: this is not an agent's state, or it was saved by a newer Wits.")
		return false
	if state.walk and not (_join() and _joined._core.restore(_id, state.walk)):
		return false
	_is_restoring = true
	target_position = state.target_position
	_is_restoring = false
	_status = state.status
	_has_target = state.has_target
	if is_instance_valid(_joined):
		_seen_at = _joined.to_local(_parent_position())
	return true


func get_target_position() -> Vector2:
	return target_position


func set_target_position(value: Vector2) -> void:
	if _is_restoring:
		target_position = value
		return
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
	var shift := _joined.to_local(_parent_position()).distance_to(_seen_at)
	var has_moved := shift > 2 * Routes.half_cell(_joined.grid)
	if _status == WitsPath.FOUND:
		return has_moved
	# The world tells when a way opens, which may take a search to find out.
	return (has_moved or _status == WitsPath.OUT_OF_BOUNDS) and is_target_reachable()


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
	var ids := found._add([found.to_local(_parent_position())], self, 0)
	if ids.is_empty():
		return false
	_joined = found
	_id = ids[0]
	_joined._nodes[_id] = self
	_joined.grid_changed.connect(_apply_traits)
	if _status == WitsPath.IN_PROGRESS:
		_order(true)
	return true


func _leave() -> void:
	if is_instance_valid(_joined):
		_joined.grid_changed.disconnect(_apply_traits)
		_joined._nodes.erase(_id)
		_joined._core.remove([_id])
	_joined = null


func _apply_traits() -> void:
	if is_instance_valid(_joined):
		_joined._set_traits([_id], self, 0)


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
	var turn := Routes.first_turn(route)
	var half_cell := Routes.half_cell(_joined.grid)
	var half_lane := Routes.half_lane(_joined.grid)
	for index: int in range(turn, 0, -1):
		var radius := minf(path_desired_distance, half_lane) if index == turn else half_cell
		if Routes.distance_to_run(route[index], came_from, here) <= radius:
			_joined._core.advance(_id, index)
			route = route.slice(index)
			turn = Routes.first_turn(route)
			break

	if _has_strayed(here, route.slice(0, turn + 1)):
		if _status == WitsPath.IN_PROGRESS:
			_order(true)
		return Vector2.INF
	if turn > 0:
		return route[turn]
	if _status != WitsPath.IN_PROGRESS or _joined.grid.get_point_id(route[0]) != _target_cell():
		# A wall on the target may have moved it, after the world had seen it arrive.
		if _status == WitsPath.IN_PROGRESS and _joined._core.get_member(_id).status != _status:
			_order(true)
		# Others keep clear of the cell that it holds, not of where it may have stopped short.
		return route[0] if occupies_cell else Vector2.INF
	var target := _joined.to_local(target_position)
	if Routes.distance_to_run(target, came_from, here) > minf(target_desired_distance, half_lane):
		return target
	_finish(WitsPath.FOUND)
	return Vector2.INF


# An idle agent keeps the world told where the game has put its parent.
func _is_stepping_aside(here: Vector2) -> bool:
	var route := _joined._core.get_route(_id)
	var grid := _joined.grid
	if route.size() == 1 and grid.get_point_id(here) != grid.get_point_id(route[0]):
		_joined._core.place(_id, here)
	return route.size() > 1


# A parent that has been pushed into a wall or off the grid is led back to its path instead.
func _has_strayed(here: Vector2, run: PackedVector2Array) -> bool:
	var grid := _joined.grid
	var leeway := minf(path_max_distance, 2 * Routes.half_cell(grid))
	if Routes.distance_to_run(here, run[0], run[-1]) <= leeway:
		return false
	var cell := grid.get_point_id(here)
	if cell in Array(run).map(grid.get_point_id):
		return false
	return grid.is_reachable(cell, cell, {"size": unit_size, "profile": profile})


# The world calls this when the agent's plan has run out.
func _on_stopped() -> void:
	var member := _joined._core.get_member(_id)
	var has_last_stretch: bool = member.status == WitsPath.FOUND and member.cell == _target_cell()
	if _status == WitsPath.IN_PROGRESS and member.status != _status and not has_last_stretch:
		_finish(member.status)


func _on_resumed() -> void:
	_status = WitsPath.IN_PROGRESS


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
