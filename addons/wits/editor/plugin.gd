@tool
extends EditorPlugin
## Registers Wits with the editor.

const ExportPlugin := preload("export_plugin.gd")
const FileLoader := preload("../runtime/formats/file_loader.gd")

var _export_plugin := ExportPlugin.new()
# Godot finds the loader by its class name, but not before it has scanned the project once, and an
# export straight from a fresh checkout would leave out every map, scenario and model.
var _loader := FileLoader.new()


func _enter_tree() -> void:
	ResourceLoader.add_resource_format_loader(_loader)
	add_export_plugin(_export_plugin)


func _exit_tree() -> void:
	remove_export_plugin(_export_plugin)
	ResourceLoader.remove_resource_format_loader(_loader)
