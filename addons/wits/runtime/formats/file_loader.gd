@tool
class_name WitsFileLoader
extends ResourceFormatLoader
## Loads maps, scenarios and models as resources, in the editor and from an exported pack.

## The class that each file's extension loads as.
const CLASSES: Dictionary[String, String] = {
	"wmap": "WitsGrid", "map": "WitsGrid", "wbattle": "WitsScenario", "onnx": "WitsModel"
}


# This is the only script that the editor runs before the plugin has been enabled.
static func _static_init() -> void:
	if Engine.is_editor_hint():
		_join_exports()
	if Engine.is_editor_hint() and DisplayServer.get_name() == "headless":
		_wait_for_help.call_deferred()


# Usually this runs before there is an editor. In a fresh checkout it runs in the editor's first
# scan, and an export from a terminal begins before any deferred call.
static func _join_exports() -> void:
	var start := func() -> void:
		load("res://addons/wits/editor/features/export/export_hook.gd").start(CLASSES.keys())
	var tree := Engine.get_main_loop() as SceneTree
	if tree != null and tree.root.is_inside_tree():
		start.call()
	else:
		start.call_deferred()


# On discovering an extension, the editor reloads its help in a thread, and it aborts on exit if
# that outlasts a headless import. Its inspector waits for the help before it shows anything.
static func _wait_for_help() -> void:
	var inspector: Object = Engine.get_singleton("EditorInterface").get_inspector()
	if inspector.get_edited_object() == null:
		var anything := Resource.new()
		inspector.edit(anything)
		inspector.edit(null)


func _get_recognized_extensions() -> PackedStringArray:
	return PackedStringArray(CLASSES.keys())


func _recognize_path(path: String, _type: StringName) -> bool:
	return _get_resource_script_class(path) != ""


func _handles_type(type: StringName) -> bool:
	return type in [&"Resource", &"WitsGridCore"] or String(type) in CLASSES.values()


func _get_resource_type(path: String) -> String:
	match _get_resource_script_class(path):
		"":
			return ""
		"WitsGrid":
			return "WitsGridCore"
	return "Resource"


func _get_resource_script_class(path: String) -> String:
	var extension := path.get_extension().to_lower()
	if extension == "map" and not _is_grid_map(path):
		return ""
	return CLASSES.get(extension, "")


# An export of chosen resources then takes a scenario's map along.
func _get_dependencies(path: String, _add_types: bool) -> PackedStringArray:
	if _get_resource_script_class(path) != "WitsScenario":
		return []
	var map_path := WitsScenario.read_file(path).get_map_path()
	return [map_path] if map_path else []


func _load(path: String, _original: String, _use_threads: bool, _cache_mode: int) -> Variant:
	var resource: Resource
	match _get_resource_script_class(path):
		"WitsGrid":
			resource = WitsGrid.load_file(path)
		"WitsScenario":
			# The editor opens only what loads, and an invalid scenario is mended there.
			var is_editor := Engine.is_editor_hint()
			resource = WitsScenario.read_file(path) if is_editor else WitsScenario.load_file(path)
		"WitsModel":
			resource = WitsModel.load_file(path)
	if resource == null:
		return ERR_PARSE_ERROR
	return resource


# Other addons use the suffix .map too, for Quake's levels.
func _is_grid_map(path: String) -> bool:
	var file := FileAccess.open(path, FileAccess.READ)
	if file == null:
		return false
	var start := file.get_buffer(mini(file.get_length(), 64)).get_string_from_ascii().to_lower()
	return "octile" in start or "wmap" in start
