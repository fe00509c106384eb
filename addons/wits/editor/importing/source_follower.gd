@tool
extends Node
## Imports each of the project's maps again when its source has changed.

const Controls := preload("../screen/controls.gd")
const Document := preload("../screen/document.gd")
const Files := preload("../../runtime/formats/files.gd")
const MapSource := preload("map_source.gd")
const ProjectFiles := preload("../screen/project_files.gd")
const Tabs := preload("../screen/tabs.gd")
const Worker := preload("../worker/worker.gd")

var _tabs: Tabs
# Takes a map's path, and shows its page.
var _open: Callable
var _worker := Worker.new()
# For each map, the changes that were last acted on, so that a question or a failure comes once.
var _noticed: Dictionary[String, Dictionary] = {}


func _init(tabs: Tabs, open: Callable) -> void:
	_tabs = tabs
	_open = open
	add_child(_worker)


func check_all() -> void:
	for path: String in ProjectFiles.find(["wmap"]):
		var document := _find_document(path)
		var lines: String = document.map.get_source() if document else MapSource.read_lines(path)
		var changes := MapSource.find_changes(lines, path)
		if changes and changes != _noticed.get(path, {}):
			_noticed[path] = changes
			follow(path)


## Imports a map again. If that would lose what has been painted on it, the designer is asked first.
func follow(path: String, may_drop_paint := false) -> void:
	var before := _read(path)
	var job := (
		_worker
		. start(
			"follow_source",
			{
				"current": ProjectFiles.write_scratch(self, path.md5_text() + ".wmap", before),
				"destination": ProjectSettings.globalize_path(path),
				"output": ProjectFiles.scratch_path(self, path.md5_text() + "-new.wmap"),
			}
		)
	)
	await job.finished
	if job.error:
		Controls.complain("%s cannot follow its source. %s" % [path, job.error.message])
	elif _read(path) != before:
		follow(path, may_drop_paint)
	elif job.result.is_painted and not may_drop_paint:
		var text := "%s has been painted since it was imported. Take its source's cells instead?"
		_tabs.question.ask(text % path.get_file(), {"Import Again": follow.bind(path, true)})
	else:
		# Paint that is dropped can then be had back with an undo.
		if job.result.is_painted:
			_open.call(path)
		_write(path, FileAccess.get_file_as_bytes(job.request.params.output))


func _find_document(path: String) -> Document:
	return _tabs.find(path).document if _tabs.find(path) != null else null


func _read(path: String) -> PackedByteArray:
	var document := _find_document(path)
	return document.get_bytes() if document != null else FileAccess.get_file_as_bytes(path)


func _write(path: String, bytes: PackedByteArray) -> void:
	var document := _find_document(path)
	if document != null:
		var was_saved := not document.is_unsaved()
		Controls.complain(document.replace(bytes, "Import Map Again"))
		if was_saved:
			_tabs.save(document)
	elif Files.write(path, bytes) == OK:
		ProjectFiles.announce(path)
	else:
		Controls.complain("%s cannot be written, so it does not follow its source." % path)
