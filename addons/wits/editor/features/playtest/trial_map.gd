@tool
extends "../../documents/map_document.gd"
## The copy of a map on which a playtest runs. What is painted on it is tried out, and never saved.
##
## It starts again from the map whenever that is edited.

const MapDocument := preload("../../documents/map_document.gd")

var _original: MapDocument


func _init(original: MapDocument) -> void:
	_original = original
	is_read_only = original.is_read_only
	_follow()
	original.edited.connect(_follow)


## Whether something has been painted here that the map lacks.
func has_changes() -> bool:
	return _current != _original.get_bytes()


## Makes what has been painted here an edit of the map.
func keep_changes() -> void:
	_original.replace(_current, "Keep Playtest Changes")


func drop_changes() -> void:
	replace(_original.get_bytes(), "Drop Playtest Changes")


func _follow() -> void:
	if has_changes():
		_current = _original.get_bytes()
		revert()
		changed.emit()
	edited.emit()
