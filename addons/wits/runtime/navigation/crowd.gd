@tool
class_name WitsCrowd
extends RefCounted
## Thousands of agents with no nodes: packed arrays in and out, ready for a [MultiMesh].
##
## Agents are numbered from 0 in the order in which they were added. Positions are in the world's
## own coordinates. The agents leave the world when the crowd is freed.
## [codeblock]
## var crowd := WitsCrowd.new(world)
## crowd.add_agents(spawn_positions)
## crowd.set_target(world.get_local_mouse_position())
## # Each frame:
## multimesh.buffer = crowd.get_multimesh_buffer()
## [/codeblock]

## These agents have just arrived or given up; [method get_statuses] tells which. The highest index
## comes first, so a loop over them may call [method remove_agent].
signal agents_finished(indices: PackedInt32Array)
## These agents had given up, and are on their way again because a door or a wall has opened.
signal agents_resumed(indices: PackedInt32Array)

## How fast every agent walks, in cells a second.
var speed := 8.0:
	set(value):
		if is_finite(value) and value >= 0:
			speed = value
			_apply_traits()
		else:
			push_error("Wits: a speed must be 0 or more, not %s." % value)
## The algorithm for later orders, such as [code]"jps"[/code]. If it is empty, the world's selector
## picks one for each agent.
var algorithm := ""
## Which agents think first when the budget is short, and have the right of way.
var priority := WitsWorld2D.Priority.NORMAL:
	set(value):
		priority = value
		_apply_traits()
## How the grid is walked, or null for as it is.
var profile: WitsMovementProfile:
	set(value):
		profile = value
		_apply_traits()
## The side of a square unit. Its position is that of its top left cell.
var unit_size := 1:
	set(value):
		unit_size = value
		_apply_traits()
## Agents with this never share a cell: they queue, give way, and spread around a shared target.
var occupies_cell := false:
	set(value):
		occupies_cell = value
		_apply_traits()
## Sent into a wall, such as a building or a tree, an agent arrives at the nearest side of it that
## it can reach.
var stops_beside_solid := false:
	set(value):
		stops_beside_solid = value
		_apply_traits()
## Unless it is 0, later orders are walked in fog: an agent knows only the cells that it has seen
## within this radius. The selector takes that into account.
var sight := 0:
	set(value):
		sight = value
		_apply_traits()

var _world: WitsWorld2D
var _core: WitsCrowdCore
var _ids := PackedInt64Array()
var _indices: Dictionary[int, int] = {}


func _init(world: WitsWorld2D) -> void:
	_world = world
	_core = world._core
	world.agents_finished.connect(_announce.bind(&"agents_finished"))
	world.agents_resumed.connect(_announce.bind(&"agents_resumed"))
	world.grid_changed.connect(_apply_traits)


func _notification(what: int) -> void:
	if what == NOTIFICATION_PREDELETE and _core != null:
		_core.remove(_ids)


## Adds an agent on the cell of each position, and returns the index of the first.
func add_agents(positions: PackedVector2Array) -> int:
	var first := _ids.size()
	if not is_instance_valid(_world) or _world.grid == null:
		push_error("Wits: agents need a world that has a grid.")
		return first
	for id: int in _world._add(positions, self, speed):
		_indices[id] = _ids.size()
		_ids.append(id)
	return first


## Removes an agent. The last one takes its index, as is usual in a [MultiMesh].
func remove_agent(index: int) -> void:
	if not _check_index(index):
		return
	var id := _ids[index]
	_core.remove([id])
	_ids[index] = _ids[-1]
	_indices[_ids[index]] = index
	_indices.erase(id)
	_ids.resize(_ids.size() - 1)


## The number of agents.
func size() -> int:
	return _ids.size()


## Sends every agent to one position.
func set_target(target: Vector2) -> void:
	_send(_ids, [target])


## Sends each agent to its own position. One that is already on its way there keeps its plan, and
## one that has arrived stays as it is.
func set_targets(targets: PackedVector2Array) -> void:
	_send(_ids, targets)


## Sends one agent to a position.
func set_agent_target(index: int, target: Vector2) -> void:
	if _check_index(index):
		_send([_ids[index]], [target])


## Where each agent is.
func get_positions() -> PackedVector2Array:
	return _core.get_positions(_ids)


## The [enum WitsPath.Status] of each agent: [constant WitsPath.IN_PROGRESS] on its way,
## [constant WitsPath.FOUND] at its target, and otherwise why it stopped.
func get_statuses() -> PackedByteArray:
	return _core.get_statuses(_ids)


## What each agent's order has cost so far: its steps, and 1 for each that it spent waiting.
func get_costs() -> PackedFloat32Array:
	return _core.get_costs(_ids)


## Each agent's index into [method WitsWorld2D.get_algorithm_names], or -1 before one is chosen.
func get_algorithms() -> PackedInt32Array:
	return _core.get_algorithms(_ids)


## The value for [member MultiMesh.buffer], with 2D transforms. Given a palette, it also holds
## colours, for [member MultiMesh.use_colors]: each agent's is that of its algorithm, or white.
func get_multimesh_buffer(palette := PackedColorArray()) -> PackedFloat32Array:
	return _core.get_multimesh_buffer(_ids, palette)


## All that the agents need to walk on after loading as they would have now, for a saved game. It
## suits [method FileAccess.store_var]. The properties of the crowd and its world are not in it.
func save_state() -> Array[PackedByteArray]:
	var state: Array[PackedByteArray] = []
	state.assign(_core.save(_ids))
	return state


## Replaces the crowd's agents with saved ones, once the grid and the properties are as they were.
## If it cannot, it logs why and changes nothing.
func restore_state(state: Array) -> bool:
	if not is_instance_valid(_world) or not state.all(is_instance_of.bind(TYPE_PACKED_BYTE_ARRAY)):
		push_error("Wits: a crowd that has a world is restored from what save_state gave.")
		return false
	var anywhere := PackedVector2Array()
	anywhere.resize(maxi(state.size() - _ids.size(), 0))
	var added := _world._add(anywhere, self, speed)
	if added.size() != anywhere.size():
		return false
	# The agents that it has are used again, so they keep their turns among those of other crowds.
	var ids := _world._restore((_ids + added).slice(0, state.size()), state)
	var is_whole := ids.size() == state.size()
	_core.remove(_ids.slice(state.size()) if is_whole else added)
	if is_whole:
		_ids = ids
		_indices.clear()
		for index: int in ids.size():
			_indices[ids[index]] = index
	return is_whole


func _send(ids: PackedInt64Array, targets: PackedVector2Array) -> void:
	if is_instance_valid(_world):
		_world._send(ids, targets, algorithm)
	else:
		push_error("Wits: this crowd's world has been freed.")


func _check_index(index: int) -> bool:
	if index < 0 or index >= _ids.size():
		push_error("Wits: there is no agent %d in a crowd of %d." % [index, _ids.size()])
		return false
	return true


func _apply_traits() -> void:
	if is_instance_valid(_world):
		_world._set_traits(_ids, self, speed)


func _announce(ids: PackedInt64Array, event: StringName) -> void:
	var indices := PackedInt32Array()
	for id: int in ids:
		if _indices.has(id):
			indices.append(_indices[id])
	if indices:
		indices.sort()
		indices.reverse()
		emit_signal(event, indices)
