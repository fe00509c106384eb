@tool
@abstract
extends RefCounted
## A file that is open in the Wits screen, with its undo steps.
##
## A subclass holds the content. A change is made on that, and then kept by [method commit_edit]. An
## undo step holds the whole file before and after, compressed, so one mechanism serves every edit.

## The content has changed, perhaps in the middle of an edit.
signal changed
## An edit was made, undone or redone.
signal edited
## An edit was undone or redone.
signal restored
## The file has been written, or no longer counts as holding the content.
signal saved
## The designer should be asked. Each answer is its button's text and what it does.
signal question_raised(text: String, answers: Dictionary)

const Files := preload("../../runtime/formats/files.gd")
const ProjectFiles := preload("project_files.gd")

const MAX_FILE_MEGABYTES := 128

var path := ""
## While a designer types into a field, this makes that an edit, so that saving includes it.
var finish_typing: Callable

var _current := PackedByteArray()
var _stored := PackedByteArray()
# That of the file as it was last taken on or written here.
var _file_digest := ""
# That of a later file which could not be read, and so must not be mistaken for the content.
var _damaged_digest := ""

## Takes on a file's content. If it cannot, it changes nothing and returns why.
@abstract func _parse(bytes: PackedByteArray) -> String

## The content, as a file.
@abstract func _format() -> PackedByteArray


## Reads the file, and returns why it cannot, if it cannot.
func open(file_path: String) -> String:
	path = file_path
	var problem := _read()
	_current = _format()
	return problem


## Starts with this content, unsaved. Returns why it cannot, if it cannot.
func create(file_path: String, bytes: PackedByteArray) -> String:
	path = file_path
	var problem := _parse(bytes)
	_current = _format()
	_file_digest = ProjectFiles.digest(path)
	return problem


## The content as of the last commit.
func get_bytes() -> PackedByteArray:
	return _current


func is_unsaved() -> bool:
	return finish_typing.is_valid() or _current != _stored


## Makes an edit of whatever is being typed.
func flush() -> void:
	if finish_typing.is_valid():
		finish_typing.call()


## Whether the file has been deleted since it was read or saved here.
func is_file_gone() -> bool:
	return _file_digest != "" and not FileAccess.file_exists(path)


## Whether another program has written the file since it was read or saved here.
func is_file_newer() -> bool:
	return FileAccess.file_exists(path) and ProjectFiles.digest(path) != _file_digest


## Whether the file is as it was when [method reload] last failed.
func is_file_damaged() -> bool:
	return _damaged_digest != "" and ProjectFiles.digest(path) == _damaged_digest


## Whether saving would write over something that has not been seen here.
func would_overwrite() -> bool:
	return is_file_newer()


## Tells the file that the content came from apart from later ones.
func get_origin() -> String:
	return _file_digest


## Has the content count as an edit of that file, which may have been written over since.
func set_origin(digest: String) -> void:
	_file_digest = digest


## Takes on what the file now holds, as an edit that can be undone.
func reload() -> String:
	var problem := _read()
	if not problem:
		commit_edit("Reload " + path.get_file())
		_announce()
	return problem


## Takes on other content, as an edit that can be undone. Returns why it cannot, if it cannot.
func replace(bytes: PackedByteArray, action: String) -> String:
	var problem := _parse(bytes)
	commit_edit(action)
	return problem


## Stops treating the file's present content as news.
func ignore_file() -> void:
	_file_digest = ProjectFiles.digest(path)
	_stored = []
	saved.emit()


## Writes the file, whatever it holds. Tabs.save asks first.
func save() -> Error:
	return _save_as(path)


## Drops the unsaved changes that the loaded resource has too, as from the inspector.
func discard() -> void:
	if _file_digest and ProjectFiles.digest(path) == _file_digest:
		ProjectFiles.announce(path)


## Drops whatever has been done to the content since the last commit.
func revert() -> void:
	_parse(_current)


## Makes one undo step of what has been done to the content, if anything has.
func commit_edit(action: String) -> void:
	var after := _format()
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


func _save_as(target: String) -> Error:
	flush()
	_current = _format()
	var result := Files.write(target, _current)
	if result == OK:
		path = target
		_stored = _current
		_file_digest = ProjectFiles.digest(path)
		_announce()
		saved.emit()
	return result


func _announce() -> void:
	ProjectFiles.announce(path)


func _restore(compressed: PackedByteArray, size: int) -> void:
	_current = compressed.decompress(size, FileAccess.COMPRESSION_ZSTD) if size else compressed
	revert()
	changed.emit()
	edited.emit()
	if not EditorInterface.get_editor_undo_redo().is_committing_action():
		restored.emit()


func _read() -> String:
	var file := Files.read(path, MAX_FILE_MEGABYTES)
	var problem: String = file.error if file.has("error") else _parse(file.bytes)
	if problem:
		_damaged_digest = ProjectFiles.digest(path)
		return "%s: %s" % [path, problem]
	_file_digest = ProjectFiles.digest(path)
	_stored = _format()
	return ""
