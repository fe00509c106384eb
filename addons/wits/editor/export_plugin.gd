@tool
extends EditorExportPlugin
## Keeps editor code out of an exported game, and puts ONNX Runtime into one that holds a model.

const ADDON := "res://addons/wits"
const EDITOR_ONLY: Array[String] = ["editor/", "icons/", "wbattle.schema.json"]
const RUNTIME_LIBRARIES: Dictionary[String, String] = {
	"linux": "libonnxruntime.so", "windows": "onnxruntime.dll", "macos": "libonnxruntime.dylib"
}
const RUNTIME_NOTICES := ADDON + "/bin/onnxruntime-notices.txt"

var _has_runtime := false


# Plugins run in the order of their names, and none after GDScript's own sees any script.
func _get_name() -> String:
	return "Addon Wits"


func _export_begin(
	_features: PackedStringArray, _is_debug: bool, _path: String, _flags: int
) -> void:
	_has_runtime = false


func _export_file(path: String, _type: String, features: PackedStringArray) -> void:
	if EDITOR_ONLY.any(func(part: String) -> bool: return path.begins_with(ADDON.path_join(part))):
		skip()
	elif path.get_extension().to_lower() == "onnx" and not _has_runtime:
		_has_runtime = true
		_add_runtime(features)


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
