@tool
extends "../widgets/file_chooser.gd"
## Asks for a Python script: one that exists, or a new one that starts as a template.

signal chosen(path: String)

const Controls := preload("../widgets/controls.gd")
const Files := preload("../../runtime/formats/files.gd")
const ProjectFiles := preload("../documents/project_files.gd")

const FILTER := "*.py; Python script"

var _template_name: String


## The template is the name of a file in the templates folder.
func _init(template_name: String) -> void:
	super()
	_template_name = template_name


## What a menu offers: each text, and what it does.
func get_entries() -> Dictionary[String, Callable]:
	return {
		"New Script...": _ask_for_new, "Open Script...": ask_to_open.bind([FILTER], chosen.emit)
	}


func _ask_for_new() -> void:
	ask_to_save(ProjectFiles.free_path("res://" + _template_name).get_file(), FILTER, _create)


func _create(path: String) -> void:
	var folder: String = get_script().resource_path.get_base_dir().path_join("templates")
	var result := Files.write(path, FileAccess.get_file_as_bytes(folder.path_join(_template_name)))
	if result == OK:
		chosen.emit(path)
	else:
		Controls.complain("%s cannot be written: %s." % [path, error_string(result)])
