@tool
extends RefCounted
## The debugger's Performance monitors, each of which sums a property over the running worlds.

const PROPERTIES: Dictionary[StringName, StringName] = {
	&"Wits/Work Used": &"work_used",
	&"Wits/Agents Walking": &"walking_count",
	&"Wits/Agents Waiting": &"waiting_count",
	&"Wits/Step Time (ms)": &"step_milliseconds",
}

static var _worlds: Array[Node] = []


static func add(world: Node) -> void:
	for monitor: StringName in PROPERTIES if _worlds.is_empty() else {}:
		Performance.add_custom_monitor(monitor, _sum, [PROPERTIES[monitor]])
	_worlds.append(world)


static func remove(world: Node) -> void:
	_worlds.erase(world)
	for monitor: StringName in PROPERTIES if _worlds.is_empty() else {}:
		Performance.remove_custom_monitor(monitor)


static func _sum(property: StringName) -> float:
	return _worlds.reduce(
		func(sum: float, world: Node) -> float: return sum + world.get(property), 0.0
	)
