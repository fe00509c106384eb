@tool
extends EditorPlugin
## Registers Wits with the editor.

const ExportPlugin := preload("export_plugin.gd")
const FileLoader := preload("../runtime/formats/file_loader.gd")
const ProjectFiles := preload("screen/project_files.gd")
const Screen := preload("screen/screen.gd")
const WorldToolbar := preload("scenes/world_toolbar.gd")

var _export_plugin := ExportPlugin.new()
var _screen: Screen
var _toolbar: WorldToolbar


func _enter_tree() -> void:
	# Godot finds the loader by its class name, but not before it has scanned the project once, and
	# an export from a fresh checkout would leave out every map, scenario and model. The editor
	# removes script loaders itself, whenever it looks for them again.
	ResourceLoader.add_resource_format_loader(FileLoader.new())
	add_export_plugin(_export_plugin)
	_screen = Screen.new()
	_screen.hide()
	EditorInterface.get_editor_main_screen().add_child(_screen)
	_toolbar = WorldToolbar.new()
	_toolbar.playtest_requested.connect(_screen.playtest_world)
	_toolbar.grid_changed.connect(_screen.follow_world)
	add_control_to_container(CONTAINER_CANVAS_EDITOR_MENU, _toolbar)


func _exit_tree() -> void:
	remove_export_plugin(_export_plugin)
	remove_control_from_container(CONTAINER_CANVAS_EDITOR_MENU, _toolbar)
	_toolbar.queue_free()
	_screen.queue_free()
	ProjectFiles.clear_scratch()


func _disable_plugin() -> void:
	_screen.save_all()


func _has_main_screen() -> bool:
	return true


func _get_plugin_name() -> String:
	return "Wits"


func _get_plugin_icon() -> Texture2D:
	return EditorInterface.get_editor_theme().get_icon("TileSet", "EditorIcons")


func _make_visible(visible: bool) -> void:
	_screen.visible = visible


func _handles(object: Object) -> bool:
	return object is Resource and Screen.can_open(object.resource_path)


func _edit(object: Object) -> void:
	if object != null:
		_screen.open(object.resource_path)


func _get_unsaved_status(for_scene: String) -> String:
	var lines := PackedStringArray()
	for document: Object in _screen.tabs.get_unsaved():
		lines.append(document.path)
	if lines:
		lines.insert(0, "Save changes to these files?")
	for page: Object in _screen.tabs.pages:
		if page.get_loss():
			lines.append(page.get_loss())
	return "" if for_scene else "\n".join(lines)


func _get_window_layout(layout: ConfigFile) -> void:
	var keys := _screen.tabs.pages.map(func(page: Object) -> String: return page.get_key())
	layout.set_value("Wits", "open_files", keys.filter(Screen.can_open))


func _set_window_layout(layout: ConfigFile) -> void:
	for path: String in layout.get_value("Wits", "open_files", []):
		if FileAccess.file_exists(path):
			_screen.open(path)


func _save_external_data() -> void:
	_screen.save_all()
