@tool
extends "document.gd"
## A map that is open in the editor.

const BLANK_MAP := """wmap 1
size 1 1
cell_size 16 16
offset 8 8
terrain . open 1 ground
terrain # solid 1 wall
terrain , open 3 mud
rows
.
"""

var is_read_only := false
var map := WitsMapCore.new()

# The inspector edits the cell size and such on this, the loaded resource.
var _grid: WitsGrid
var _taken_layout := PackedByteArray()


## The file of an empty map.
static func blank(region: Rect2i) -> PackedByteArray:
	var empty := WitsMapCore.new()
	empty.parse(BLANK_MAP.to_utf8_buffer())
	empty.resize(region)
	return empty.format()


func open(file_path: String) -> String:
	var problem := super(file_path)
	if not problem:
		_hold_grid()
	return problem


## Takes on what the inspector has changed. The inspector's own step undoes that.
func follow_inspector() -> void:
	if _grid == null:
		return
	var layout := WitsMapCore.new()
	layout.take_layout(_grid)
	if layout.format() == _taken_layout:
		return
	_taken_layout = layout.format()
	map.take_layout(_grid)
	if _format() != _current:
		_current = _format()
		changed.emit()
		edited.emit()


func would_overwrite() -> bool:
	return _is_wmap() and super()


## A Moving AI map is left as it is, and a .wmap is written beside it.
func save() -> Error:
	follow_inspector()
	return _save_as(path if _is_wmap() else ProjectFiles.free_path(path.get_basename() + ".wmap"))


func _is_wmap() -> bool:
	return path.get_extension().to_lower() == "wmap"


func _announce() -> void:
	super()
	_hold_grid()


func _hold_grid() -> void:
	_grid = load(path) if ResourceLoader.exists(path) else null
	follow_inspector()


func _parse(bytes: PackedByteArray) -> String:
	return map.parse(bytes)


func _format() -> PackedByteArray:
	return map.format()
