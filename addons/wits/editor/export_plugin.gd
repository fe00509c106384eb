@tool
extends EditorExportPlugin
## Keeps editor code and the models of unused games out of an export, puts ONNX Runtime into one
## that holds a model, and reports models that are missing, unusable or stale, and scenarios that
## cannot be played.

const ModelHealth := preload("models/model_health.gd")
const ModelUse := preload("models/model_use.gd")

const ADDON := "res://addons/wits"
const EDITOR_ONLY: Array[String] = ["editor/", "icons/", "wbattle.schema.json"]
const RUNTIME_LIBRARIES: Dictionary[String, String] = {
	"linux": "libonnxruntime.so", "windows": "onnxruntime.dll", "macos": "libonnxruntime.dylib"
}
const RUNTIME_NOTICES := ADDON + "/bin/onnxruntime-notices.txt"

var _models := PackedStringArray()
var _maps := PackedStringArray()
# For each model that the game's files name, and each map that its scenarios do, one that does.
var _users: Dictionary[String, String] = {}
var _mention := RegEx.create_from_string(r"(?i)[\"'](res://[^\"'%{]+\.(?:onnx|wbattle))[\"']")


# Plugins run in the order of their names, and none after GDScript's own sees any script.
func _get_name() -> String:
	return "Addon Wits"


func _export_begin(
	_features: PackedStringArray, _is_debug: bool, _path: String, _flags: int
) -> void:
	_models = []
	_maps = []
	_users = {}


func _export_file(path: String, _type: String, features: PackedStringArray) -> void:
	if EDITOR_ONLY.any(func(part: String) -> bool: return path.begins_with(ADDON.path_join(part))):
		skip()
	elif path.get_extension().to_lower() == "onnx":
		_export_model(path, features)
	elif path.get_extension().to_lower() == "wbattle":
		_check_scenario(path)
	elif path.get_extension().to_lower() in ["wmap", "map"]:
		_maps.append(path)
	else:
		var named := _find_files_named_in(path)
		for model: String in named.filter(_has_extension.bind("onnx")):
			_users[model] = path
			_check_pairing(path, model, named.filter(_has_extension.bind("wbattle")))


func _export_end() -> void:
	for used: String in _users:
		if used not in _models and used not in _maps:
			var fate := "left out of this export" if FileAccess.file_exists(used) else "missing"
			_warn("%s uses %s, which is %s." % [_users[used], used, fate])


func _check_scenario(path: String) -> void:
	var scenario := WitsScenario.read_file(path)
	if scenario.get_error():
		_warn("%s is invalid, so the game cannot load it: %s." % [path, scenario.get_error()])
		return
	if scenario.get_map_path():
		_users[scenario.get_map_path()] = path
	for flaw: Dictionary in scenario.get_flaws():
		_warn("%s does not fit its map: %s." % [path, flaw.reason])


# A file that names a ranker and scenarios presumably has it play one of them.
func _check_pairing(user: String, model_path: String, scenarios: Array) -> void:
	if scenarios.is_empty() or not FileAccess.file_exists(model_path):
		return
	var model := WitsModel.load_file(model_path)
	var mismatch_of := func(path: String) -> String:
		var scenario := WitsScenario.read_file(path)
		return "" if scenario.get_error() else ModelHealth.find_mismatch(model, scenario)
	var mismatches := scenarios.map(mismatch_of)
	if model.get_metadata("wits.kind") == "ranker" and "" not in mismatches:
		var words := [user, model_path, scenarios[0], mismatches[0]]
		_warn("%s uses %s, which cannot play %s: %s." % words)


func _export_model(path: String, features: PackedStringArray) -> void:
	var model := WitsModel.load_file(path)
	if ModelUse.is_unused(path, model):
		skip()
		var note := "%s is left out, since nothing in the project names it or its game." % path
		get_export_platform().add_message(EditorExportPlatform.EXPORT_MESSAGE_INFO, "Wits", note)
		return
	if _models.is_empty():
		_add_runtime(features)
	_models.append(path)
	var fault := ModelHealth.find_fault(model)
	var staleness := ModelHealth.find_staleness(model)
	if fault:
		_warn("%s cannot be used, so NPCs will fall back: %s." % [path, fault])
	elif staleness:
		_warn("%s is stale: %s. Train it again in the Wits screen." % [path, staleness])


func _find_files_named_in(path: String) -> Array:
	var named := []
	if path.get_extension() in ["gd", "cs"]:
		for line: String in FileAccess.get_file_as_string(path).split("\n"):
			for mention: RegExMatch in _mention.search_all(line.get_slice("#", 0)):
				named.append(mention.get_string(1).simplify_path())
	elif path.get_extension() in ["tscn", "scn", "tres", "res"]:
		# A dependency is a path, or else a UID, a type and the path as last saved.
		for dependency: String in ResourceLoader.get_dependencies(path):
			var parts := dependency.split("::")
			var id := ResourceUID.text_to_id(parts[0])
			named.append(ResourceUID.get_id_path(id) if ResourceUID.has_id(id) else parts[-1])
	return named


static func _has_extension(path: String, extension: String) -> bool:
	return path.get_extension().to_lower() == extension


func _add_runtime(features: PackedStringArray) -> void:
	var library := _find_runtime(features)
	if not FileAccess.file_exists(library):
		_warn("There is no ONNX Runtime for this platform, so NPCs will not use their models.")
		return
	add_shared_object(library, [], "")
	if "macos" in features:
		# Only code may lie beside the libraries of a bundle that is to be signed.
		add_file(RUNTIME_NOTICES, FileAccess.get_file_as_bytes(RUNTIME_NOTICES), false)
	else:
		add_shared_object(RUNTIME_NOTICES, [], "")
	if "windows" in features:
		_warn("Players need the Visual C++ runtime, or NPCs will not use their models.")


# ONNX Runtime lies beside the library that the extension uses on the target platform.
func _find_runtime(features: PackedStringArray) -> String:
	var extension := ConfigFile.new()
	extension.load(ADDON + "/wits.gdextension")
	for key: String in extension.get_section_keys("libraries"):
		var tags := key.split(".")
		if Array(tags).all(func(tag: String) -> bool: return tag in features):
			var library: String = extension.get_value("libraries", key)
			return ADDON.path_join(library.get_base_dir()).path_join(RUNTIME_LIBRARIES[tags[0]])
	return ""


func _warn(message: String) -> void:
	get_export_platform().add_message(EditorExportPlatform.EXPORT_MESSAGE_WARNING, "Wits", message)
