@tool
extends "../../documents/map_document.gd"
## The grid of a world in a scene, as a map to playtest on. It has no file and cannot be painted.


func _init(world: WitsWorld2D) -> void:
	path = path_of(world)
	is_read_only = true


static func path_of(world: WitsWorld2D) -> String:
	var root := world.owner if world.owner != null else world
	var scene := root.scene_file_path if root.scene_file_path else str(root.get_instance_id())
	return "%s::%s" % [scene, world.name if world == root else str(root.get_path_to(world))]


## Takes on the grid as it is now. Returns why it cannot, if it cannot.
func mirror(grid: WitsGrid) -> String:
	var file := grid._wits_format_map()
	var problem: String = file.error if file.has("error") else map.parse(file.bytes)
	if map.format() != _current:
		_current = map.format()
		_stored = _current
		changed.emit()
		edited.emit()
	return problem


func save() -> Error:
	return OK
