@tool
@icon("../../icons/scenario.svg")
class_name WitsScenario
extends Resource
## The rules and rosters of a battle: the content of a [code].wbattle[/code] file.

const Files := preload("../formats/files.gd")

const _MAX_FILE_MEGABYTES := 16
const _MAX_MAP_MEGABYTES := 16

## Where the path of the [code]map[/code] in [member data] starts. Set it first.
@export_storage var folder := "res://"
## The file's JSON. To change a scenario, assign a new Dictionary; battles that have begun keep the
## rules that they began with.
@export_storage var data := {}:
	set = set_data

var _grid: WitsGrid
var _has_own_grid := false
var _is_on_map := false
var _core := WitsScenarioCore.new()
var _error := "the scenario is empty"
# The ids of "skills", "statuses" and "units", in the order by which the native core numbers them.
var _ids: Dictionary[String, PackedStringArray] = {}


## Reads a scenario. If it cannot, it logs the place and the cause and returns [code]null[/code].
static func load_file(path: String) -> WitsScenario:
	var scenario := read_file(path)
	if scenario._error:
		push_error("Wits: %s: %s" % [path, scenario._error])
		return null
	return scenario


## Reads a scenario even if it is invalid, in which case [method get_error] says why.
static func read_file(path: String) -> WitsScenario:
	var scenario := WitsScenario.new()
	var file := Files.read(path, _MAX_FILE_MEGABYTES)
	var json := JSON.new()
	scenario.folder = path.get_base_dir()
	if file.has("error"):
		scenario._error = file.error
	elif json.parse(Files.decode(file.bytes)) != OK:
		scenario._error = "line %d: %s" % [json.get_error_line() + 1, json.get_error_message()]
	elif json.data is not Dictionary:
		scenario._error = "expected an object"
	else:
		scenario.data = json.data
	return scenario


## What is wrong with [member data], with the field's name, or an empty string if it is valid.
func get_error() -> String:
	return _error


## The path of the map that it names, or an empty string.
func get_map_path() -> String:
	var named: Variant = data.get("map")
	return folder.path_join(named).simplify_path() if named is String else ""


## Its map, for a game to draw; or [code]null[/code]. Editing it changes no battle.
func get_grid() -> WitsGrid:
	if _grid == null and _is_on_map:
		_grid = WitsGrid.load_file(get_map_path())
	return _grid


## Has later battles fought on this grid as it is now, such as a generated one, in place of the map
## that the scenario names. With [code]null[/code], they go back to that.
func set_grid(grid: WitsGrid) -> void:
	_grid = grid
	_has_own_grid = grid != null
	set_data(data)


## Where it does not fit its map: each flaw's [code]cell[/code] and [code]reason[/code], and
## [code]is_fatal[/code] if no battle can begin, as with a unit inside a wall.
func get_flaws() -> Array[Dictionary]:
	return Array(_core.get_flaws(), TYPE_DICTIONARY, "", null)


## The entry of a skill in [member data], or an empty Dictionary.
func get_skill(id: String) -> Dictionary:
	return _find("skills", id)


## The entry of a status in [member data], or an empty Dictionary.
func get_status(id: String) -> Dictionary:
	return _find("statuses", id)


## The entry of a unit in [member data], or an empty Dictionary.
func get_unit(id: String) -> Dictionary:
	return _find("units", id)


func set_data(value: Dictionary) -> void:
	data = value
	_core = WitsScenarioCore.new()
	_hand_over("", value)
	_error = _core.build()
	_ids = {}
	for list: String in [] if _error else ["skills", "statuses", "units"]:
		var entries: Array = value.get(list, [])
		_ids[list] = PackedStringArray(entries.map(func(x: Dictionary) -> String: return x.id))
	_grid = _grid if _has_own_grid else null
	_is_on_map = false
	if not _error and value.has("map"):
		_error = _take_map()
	emit_changed()


func _take_map() -> String:
	var file := (
		_grid._wits_format_map()
		if _has_own_grid
		else Files.read(get_map_path(), _MAX_MAP_MEGABYTES)
	)
	if file.has("error"):
		return "map: %s: %s" % [get_map_path(), file.error]
	var problem := _core.set_map(file.bytes)
	_is_on_map = not problem.begins_with("map")
	return problem


func _find(list: String, id: String) -> Dictionary:
	var index := _ids[list].find(id) if _ids else -1
	return data[list][index] if index >= 0 else {}


func _hand_over(key: String, value: Variant) -> void:
	if typeof(value) < TYPE_DICTIONARY:
		_core.add(key, value)
	elif _core.begin(key, value is Dictionary):
		for member: Variant in value:
			if value is Dictionary:
				_hand_over(str(member), value[member])
			else:
				_hand_over("", member)
		_core.end()
