@tool
extends Node
## Keeps each scenario of the project, open or not, with its map when either is moved in the dock.

const Controls := preload("../widgets/controls.gd")
const Files := preload("../../runtime/formats/files.gd")
const MapName := preload("../documents/scenarios/map_name.gd")
const ProjectFiles := preload("../documents/project_files.gd")
const ScenarioDocument := preload("../documents/scenarios/scenario_document.gd")
const ScenarioJson := preload("../../runtime/battles/scenario_json.gd")
const Tabs := preload("tabs.gd")

var _tabs: Tabs
var _moves: Dictionary[String, String] = {}


func _init(tabs: Tabs) -> void:
	_tabs = tabs
	EditorInterface.get_file_system_dock().files_moved.connect(_on_moved)


# A folder's files are announced one by one, and a scenario may move along with its map.
func _on_moved(from: String, to: String) -> void:
	if to.get_extension().to_lower() in ["wbattle"] + Array(ProjectFiles.MAP_EXTENSIONS):
		_moves[from] = to
		_mend_all.call_deferred()


func _mend_all() -> void:
	if _moves.is_empty():
		return
	var paths := {}
	for path: String in Array(ProjectFiles.find(["wbattle"])) + _moves.keys():
		paths[_moves.get(path, path)] = true
	for path: String in paths:
		if path.get_extension().to_lower() == "wbattle":
			_mend(path)
	_moves = {}


func _mend(path: String) -> void:
	var page := _tabs.find(path)
	var document: ScenarioDocument = page.document if page != null else null
	var file := Files.read(path, ScenarioDocument.MAX_FILE_MEGABYTES)
	var text: String = ScenarioJson.decode(file.get("bytes", PackedByteArray())).get("text", "")
	var renames := _find_rename(path, text)
	var was_in_step := document != null and not document.is_file_newer()
	if renames:
		var result := Files.write(path, MapName.rename_in(text, renames).to_utf8_buffer())
		if result != OK:
			Controls.complain("%s has lost its map: %s." % [path, error_string(result)])
			return
	if document != null:
		document.flush()
		document.rename_map(renames.merged(_find_rename(path, document.text)), was_in_step)
	if renames or path in _moves.values():
		ProjectFiles.announce(path)


# The map's new name by its old one, if they differ.
func _find_rename(path: String, text: String) -> Dictionary:
	var old := MapName.find_in(text)
	var old_path: String = _moves.find_key(path) if path in _moves.values() else path
	var map_path := old_path.get_base_dir().path_join(old).simplify_path()
	if old.is_empty() or (old_path == path and map_path not in _moves):
		return {}
	var new := MapName.between(path, _moves.get(map_path, map_path))
	return {} if new == old else {old: new}
