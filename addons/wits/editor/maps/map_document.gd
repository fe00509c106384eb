@tool
extends RefCounted
## A map that is open in the editor, with its undo steps and its file.
##
## A change is made on [member map], and then kept by [method commit_edit]. An undo step holds the
## whole map before and after, compressed, so one mechanism serves every kind of edit.

## The map has changed, perhaps in the middle of a stroke.
signal changed
## An edit was made, undone or redone.
signal edited
signal saved

const Files := preload("../../runtime/formats/files.gd")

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
const MAX_FILE_MEGABYTES := 128

var path := ""
var map := WitsMapCore.new()

var _current := PackedByteArray()
var _stored := PackedByteArray()
var _file_digest := ""


## Reads the file, and returns why it cannot, if it cannot.
func open(file_path: String) -> String:
	path = file_path
	var problem := _read()
	_current = map.format()
	return problem


## Starts an empty map, which is unsaved.
func create(file_path: String, region: Rect2i) -> void:
	path = file_path
	map.parse(BLANK_MAP.to_utf8_buffer())
	map.resize(region)
	_current = map.format()
	_file_digest = _digest_of_file()


func is_unsaved() -> bool:
	return _current != _stored


## Whether another program has written the file since it was read or saved here.
func is_file_newer() -> bool:
	return FileAccess.file_exists(path) and _digest_of_file() != _file_digest


## Takes on what the file now holds, as an edit that can be undone.
func reload() -> String:
	var problem := _read()
	if not problem:
		commit_edit("Reload Map")
		_update_resource()
	return problem


## Stops treating the file's present content as news.
func ignore_file() -> void:
	_file_digest = _digest_of_file()
	_stored = []


## Writes the file. A Moving AI map is left as it is, and a .wmap is written beside it.
func save() -> Error:
	var target := path if path.get_extension().to_lower() == "wmap" else _free_path()
	# The inspector edits the cell size and such on the loaded resource, not on this copy.
	if ResourceLoader.has_cached(path):
		map.take_layout(load(path))
		_current = map.format()
	var result := Files.write(target, _current)
	if result == OK:
		path = target
		_stored = _current
		_file_digest = _digest_of_file()
		_update_resource()
		saved.emit()
	return result


## Drops whatever has been done to [member map] since the last commit.
func revert_map() -> void:
	map.parse(_current)


## Makes one undo step of what has been done to [member map], if anything has.
func commit_edit(action: String) -> void:
	var after := map.format()
	if after == _current:
		return
	var history := EditorInterface.get_editor_undo_redo()
	history.create_action(action, UndoRedo.MERGE_DISABLE, null, false, false)
	history.add_do_method(
		self, "_restore", after.compress(FileAccess.COMPRESSION_ZSTD), after.size()
	)
	history.add_undo_method(
		self, "_restore", _current.compress(FileAccess.COMPRESSION_ZSTD), _current.size()
	)
	history.commit_action()


func _restore(compressed: PackedByteArray, size: int) -> void:
	_current = compressed.decompress(size, FileAccess.COMPRESSION_ZSTD)
	revert_map()
	changed.emit()
	edited.emit()


func _read() -> String:
	var file := Files.read(path, MAX_FILE_MEGABYTES)
	var problem: String = file.error if file.has("error") else map.parse(file.bytes)
	_file_digest = _digest_of_file()
	if problem:
		return "%s: %s" % [path, problem]
	_stored = map.format()
	return ""


# Scenes that use the map see the file's new content.
func _update_resource() -> void:
	EditorInterface.get_resource_filesystem().update_file(path)
	if ResourceLoader.has_cached(path):
		ResourceLoader.load(path, "", ResourceLoader.CACHE_MODE_REPLACE)


func _digest_of_file() -> String:
	return FileAccess.get_md5(path) if FileAccess.file_exists(path) else ""


func _free_path() -> String:
	var free := path.get_basename() + ".wmap"
	var number := 1
	while FileAccess.file_exists(free):
		number += 1
		free = "%s_%d.wmap" % [path.get_basename(), number]
	return free
