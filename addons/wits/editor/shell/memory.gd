@tool
extends RefCounted
## What the Wits screen keeps from one run of the editor to the next: its tabs, and unsaved work.
##
## Godot asks a plugin about its files at quitting only if it has no question of its own. So work
## that the designer has not chosen to drop is put by, and comes back as unsaved changes.

const Document := preload("../documents/document.gd")
const Files := preload("../../runtime/formats/files.gd")
const Page := preload("../documents/page.gd")
const Screen := preload("screen.gd")

const UNSAVED_FILE := "res://.godot/wits/unsaved.bin"
const VERSION := 1
const NOTICE := "Wits: %s has its unsaved changes back. Undo drops them."

var _screen: Screen
# The content of each file that the last question named, by its path.
var _asked_about := {}


func _init(screen: Screen) -> void:
	_screen = screen
	# After a cancelled question, any edit may give Godot one of its own to ask instead.
	EditorInterface.get_editor_undo_redo().history_changed.connect(_forget_question)


## What to ask before quitting, if anything.
func make_question() -> String:
	_asked_about = _get_unsaved()
	var lines := PackedStringArray(_asked_about.keys())
	if lines:
		lines.insert(0, "Save changes to these files?")
	for page: Page in _screen.tabs.pages:
		if page.get_loss():
			lines.append(page.get_loss())
	return "\n".join(lines)


## Saves every file. What cannot be saved is put by later.
func save_all() -> void:
	_forget_question()
	_screen.save_all()


func put_by_unsaved() -> void:
	var unsaved := _get_unsaved()
	if unsaved and unsaved != _asked_about:
		DirAccess.make_dir_recursive_absolute(UNSAVED_FILE.get_base_dir())
		var origins := {}
		for document: Document in _screen.tabs.get_unsaved():
			origins[document.path] = document.get_origin()
		var kept := {"version": VERSION, "files": unsaved, "origins": origins}
		Files.write(UNSAVED_FILE, var_to_bytes(kept))


func store_tabs(layout: ConfigFile) -> void:
	var keys := _screen.tabs.pages.map(func(page: Page) -> String: return page.get_key())
	layout.set_value("Wits", "open_files", keys.filter(Screen.can_open))


func restore(layout: ConfigFile) -> void:
	# An import or an export from a terminal must leave unsaved work where it is.
	if DisplayServer.get_name() == "headless":
		return
	for path: String in layout.get_value("Wits", "open_files", []):
		if FileAccess.file_exists(path):
			_screen.open(path)
	if not FileAccess.file_exists(UNSAVED_FILE):
		return
	var kept: Variant = bytes_to_var(FileAccess.get_file_as_bytes(UNSAVED_FILE))
	if kept is Dictionary and kept.get("version") == VERSION:
		for path: String in kept.files:
			var page := _screen.open_with(path, kept.files[path], "Restore Unsaved Changes")
			if page != null:
				# The file may have been changed while the editor was closed.
				var origins: Dictionary = kept.get("origins", {})
				page.document.set_origin(origins.get(path, page.document.get_origin()))
				EditorInterface.get_editor_toaster().push_toast(NOTICE % path.get_file())
		DirAccess.remove_absolute(UNSAVED_FILE)


func _forget_question() -> void:
	_asked_about = {}


func _get_unsaved() -> Dictionary:
	var unsaved := {}
	for document: Document in _screen.tabs.get_unsaved():
		unsaved[document.path] = document.get_bytes()
	return unsaved
