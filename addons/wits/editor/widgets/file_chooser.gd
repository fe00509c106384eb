@tool
extends EditorFileDialog
## The editor's file dialog, with what to do with the file given at each use.

var _answer: Callable


func _init() -> void:
	file_selected.connect(func(path: String) -> void: _answer.call(path))


## Asks where in the project to write a file. [param filter] is like "*.wmap; Wits map".
func ask_to_save(suggestion: String, filter: String, answer: Callable) -> void:
	_ask(FILE_MODE_SAVE_FILE, ACCESS_RESOURCES, [filter], answer)
	current_file = suggestion


## Asks for a file to read, which may lie outside the project. One inside it gets a res:// path.
func ask_to_open(its_filters: PackedStringArray, answer: Callable) -> void:
	var localized := func(path: String) -> void: answer.call(ProjectSettings.localize_path(path))
	_ask(FILE_MODE_OPEN_FILE, ACCESS_FILESYSTEM, its_filters, localized)


func _ask(mode: FileMode, reach: Access, its_filters: PackedStringArray, answer: Callable) -> void:
	file_mode = mode
	access = reach
	filters = its_filters
	_answer = answer
	# The dialog that led here may not have closed yet.
	popup_file_dialog.call_deferred()
