@tool
extends RefCounted
## A scenario as it was at one moment, checked by the library. Battles share it, and it never
## changes.

## Why no battle can begin, or an empty string.
var error := ""
var core := WitsScenarioCore.new()
## A copy of what it was built from.
var data := {}
## The ids of "skills", "statuses" and "units", in the order by which the core numbers them.
var ids: Dictionary[String, PackedStringArray] = {}
## Each team's members and their scale, by which a calibration knows its fight again.
var line_up := []
var is_on_map := false


## [param read_map] gives the map's [code]{bytes}[/code] or an [code]{error}[/code].
func _init(its_data: Dictionary, read_map: Callable) -> void:
	data = its_data.duplicate(true)
	_hand_over("", data)
	error = core.build()
	if error:
		return
	for list: String in ["skills", "statuses", "units"]:
		ids[list] = PackedStringArray(data.get(list, []).map(_get_id))
	for team: Dictionary in data.teams:
		line_up.append([team.members, team.get("stat_scale", 1)])
	line_up = JSON.parse_string(JSON.stringify(line_up))  # As a model holds it: 2 and 2.0 are one.
	if data.has("map"):
		var file: Dictionary = read_map.call()
		error = file.error if file.has("error") else core.set_map(file.bytes)
		is_on_map = not error.begins_with("map")


static func _get_id(entry: Dictionary) -> String:
	return entry.id


func _hand_over(key: String, value: Variant) -> void:
	if typeof(value) < TYPE_DICTIONARY:
		core.add(key, value)
	elif core.begin(key, value is Dictionary):
		for member: Variant in value:
			if value is Dictionary:
				_hand_over(str(member), value[member])
			else:
				_hand_over("", member)
		core.end()
