@tool
extends EditorPlugin
## Registers Wits with the editor.

const ExportPlugin := preload("export_plugin.gd")
const FileLoader := preload("../runtime/formats/file_loader.gd")

var _export_plugin := ExportPlugin.new()


func _enter_tree() -> void:
	# Godot finds the loader by its class name, but not before it has scanned the project once, and
	# an export from a fresh checkout would leave out every map, scenario and model. The editor
	# removes script loaders itself, whenever it looks for them again.
	ResourceLoader.add_resource_format_loader(FileLoader.new())
	add_export_plugin(_export_plugin)


func _exit_tree() -> void:
	remove_export_plugin(_export_plugin)
