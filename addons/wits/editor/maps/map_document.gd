@tool
extends "../screen/document.gd"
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


## The file of an empty map.
static func blank(region: Rect2i) -> PackedByteArray:
	var empty := WitsMapCore.new()
	empty.parse(BLANK_MAP.to_utf8_buffer())
	empty.resize(region)
	return empty.format()


## A Moving AI map is left as it is, and a .wmap is written beside it.
func save() -> Error:
	if _is_layout_edited():
		map.take_layout(load(path))
	var is_wmap := path.get_extension().to_lower() == "wmap"
	return _save_as(path if is_wmap else ProjectFiles.free_path(path.get_basename() + ".wmap"))


# The inspector edits the cell size and such on the loaded resource, not on this copy.
func _is_layout_edited() -> bool:
	var stored := WitsMapCore.new()
	if not ResourceLoader.has_cached(path) or stored.parse(_stored):
		return false
	stored.take_layout(load(path))
	return stored.format() != _stored


func _parse(bytes: PackedByteArray) -> String:
	return map.parse(bytes)


func _format() -> PackedByteArray:
	return map.format()
