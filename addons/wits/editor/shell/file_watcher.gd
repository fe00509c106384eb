@tool
extends Node
## Keeps the open pages in step with their files, as those are written, moved and deleted.

const Controls := preload("../widgets/controls.gd")
const Page := preload("../documents/page.gd")
const Tabs := preload("tabs.gd")

var _tabs: Tabs


func _init(tabs: Tabs) -> void:
	_tabs = tabs
	var dock := EditorInterface.get_file_system_dock()
	dock.files_moved.connect(_on_moved)
	dock.folder_moved.connect(_on_moved)
	dock.file_removed.connect(_on_removed)
	dock.folder_removed.connect(_on_removed)
	EditorInterface.get_resource_filesystem().filesystem_changed.connect(_check_all)


func _notification(what: int) -> void:
	if what == NOTIFICATION_APPLICATION_FOCUS_IN:
		_check_all()


func _check_all() -> void:
	for page: Page in _tabs.pages:
		if page.document != null:
			_check(page)


func _check(page: Page) -> void:
	var document := page.document
	var reload := func() -> void: Controls.complain(document.reload())
	if document.is_file_gone():
		document.ignore_file()
		var text := "%s is no longer on disk. Cancel keeps it open here, unsaved."
		_tabs.question.ask(text % document.path.get_file(), {"Close It": _tabs.close.bind(page)})
	elif document.is_file_damaged():
		return  # That has been said once, and saving asks.
	elif document.is_file_newer() and document.is_unsaved():
		var text := "%s has changed on disk, and has unsaved changes here."
		var answers := {"Reload": reload, "Keep Mine": document.ignore_file}
		_tabs.question.ask(text % document.path.get_file(), answers)
	elif document.is_file_newer():
		reload.call()


func _on_moved(from: String, to: String) -> void:
	for page: Page in _pages_under(from):
		var rest := page.get_key().trim_prefix(from.trim_suffix("/"))
		page.follow_file(to.trim_suffix("/") + rest)
	_tabs.show_titles()


func _on_removed(path: String) -> void:
	for page: Page in _pages_under(path):
		if page.document in _tabs.get_unsaved():
			_check(page)
		else:
			_tabs.close(page)


# The path is that of a file or a folder.
func _pages_under(path: String) -> Array[Page]:
	var folder := path.trim_suffix("/") + "/"
	return _tabs.pages.filter(
		func(page: Page) -> bool: return (page.get_key() + "/").begins_with(folder)
	)
