@tool
extends Node
## Imports each of the project's maps again when its source has changed.

const Controls := preload("../widgets/controls.gd")
const Document := preload("../documents/document.gd")
const Files := preload("../../runtime/formats/files.gd")
const MapSource := preload("../documents/map_source.gd")
const ProjectFiles := preload("../documents/project_files.gd")
const Tabs := preload("tabs.gd")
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
	EditorInterface.get_resource_filesystem().filesystem_changed.connect(_check_all)


func _notification(what: int) -> void:
	if what == NOTIFICATION_APPLICATION_FOCUS_IN:
		_check_all()


## Imports a map again. If that would lose changes that were made here, the designer is asked first.
func follow(path: String, may_drop_changes := false) -> void:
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
	if job.is_cancelled():
		return
	if job.error:
		Controls.complain("%s cannot follow its source. %s" % [path, job.error.message])
	elif _read(path) != before:
		follow(path, may_drop_changes)
	elif job.result.drops_changes and not may_drop_changes:
		var text := "Importing %s from its source again would drop changes that were made here."
		_tabs.question.ask(text % path.get_file(), {"Import Again": follow.bind(path, true)})
	else:
		# What is dropped can then be had back with an undo.
		if job.result.drops_changes:
			_open.call(path)
		_write(path, FileAccess.get_file_as_bytes(job.request.params.output))
		for note: String in job.result.notes:
			EditorInterface.get_editor_toaster().push_toast("%s: %s" % [path.get_file(), note])


func _check_all() -> void:
	for path: String in ProjectFiles.find(["wmap"]):
		var document := _find_document(path)
		var lines: String = document.map.get_source() if document else MapSource.read_lines(path)
		var changes := MapSource.find_changes(lines, path)
		if changes and changes != _noticed.get(path, {}):
			_noticed[path] = changes
			follow(path)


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
