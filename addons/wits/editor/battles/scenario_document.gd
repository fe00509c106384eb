@tool
extends "../screen/document.gd"
## An open scenario. It may be invalid, or not even JSON, so that a designer can mend it here.
##
## A path names a value by the keys and indices that lead to it, as in ["skills", 1, "mp_cost"].

const References := preload("references.gd")
const ScenarioText := preload("scenario_text.gd")

const TABLES: PackedStringArray = ["statuses", "skills", "units", "teams"]
# Objects that mean the same when they are left out as when they are empty.
const OPTIONAL_OBJECTS: PackedStringArray = ["rules", "multiply", "add", "element_rates"]

var text := ""
var data := {}
## The data as the library has read it.
var scenario: WitsScenario
## What is wrong, starting with the field's path or with the line; or nothing.
var problem := ""
## Whether the data has the outline that forms need. If not, only its text can be edited.
var has_outline := false


## The scenario as it is now, saved or not, in a file that the worker can read.
func write_snapshot(owner: Object) -> String:
	flush()
	return ProjectFiles.write_scratch(owner, "scenario.wbattle", _format())


## Null if there is no such value.
func get_value(at: Array) -> Variant:
	var value: Variant = data
	for step: Variant in at:
		if value is Array and step is int and step < value.size():
			value = value[step]
		else:
			value = value.get(step) if value is Dictionary else null
	return value


func get_list(at: Array) -> Array:
	return get_value(at) if get_value(at) is Array else []


func get_object(at: Array) -> Dictionary:
	return get_value(at) if get_value(at) is Dictionary else {}


func get_ids(list: String) -> Array:
	var id_of := func(entry: Variant) -> String:
		return ScenarioText.show(entry.get("id") if entry is Dictionary else entry)
	return get_list([list]).map(id_of)


## The path that [member problem] is about, as [method name_path] writes it.
func get_problem_path() -> String:
	var missing := RegEx.create_from_string("^(.+): the field '(\\w+)' is missing").search(problem)
	return "%s.%s" % Array(missing.strings.slice(1)) if missing else problem.get_slice(": ", 0)


## Sets a value as one undo step. Null removes it.
func set_value(at: Array, value: Variant) -> void:
	_put(at, value)
	_commit("%s %s" % ["Remove" if value == null else "Set", name_path(at)])


## Puts a value into a list, before the index that ends the path.
func insert(at: Array, value: Variant) -> void:
	var list := get_list(at.slice(0, -1))
	list.insert(mini(at[-1], list.size()), value)
	_put(at.slice(0, -1), list)
	_commit("Add " + name_path(at))


func move(at: Array, to_index: int) -> void:
	var list := get_list(at.slice(0, -1))
	list.insert(to_index, list.pop_at(at[-1]))
	_commit("Move " + name_path(at))


## Changes an id and every reference to it. Returns why it cannot, if it cannot.
func rename(list: String, index: int, new: String) -> String:
	var ids := get_ids(list)
	if new == ids[index]:
		return ""
	if new.is_empty() or new in ids:
		return "The id '%s' is taken." % new if new else "An id cannot be empty."
	if ids.count(ids[index]) == 1:
		References.rewrite(data, list, ids[index], new)
	_put([list, index] if list == "elements" else [list, index, "id"], new)
	_commit("Rename %s to %s" % [ids[index], new])
	return ""


## Removes an entry and every reference to it.
func remove(list: String, index: int) -> void:
	var ids := get_ids(list)
	if ids.count(ids[index]) == 1:
		References.rewrite(data, list, ids[index], "")
	_put([list, index], null)
	_commit("Remove " + ids[index])


## The stem itself if no entry has that id, or else the stem with a number.
func get_free_id(list: String, stem: String) -> String:
	var ids := get_ids(list)
	var free := stem
	var number := 1
	while free in ids:
		number += 1
		free = "%s_%d" % [stem, number]
	return free


## A path as the library's messages write it.
static func name_path(at: Array) -> String:
	var step_text := func(step: Variant) -> String: return ("[%d]" if step is int else ".%s") % step
	return "".join(at.map(step_text)).trim_prefix(".")


func _parse(bytes: PackedByteArray) -> String:
	var json := JSON.new()
	text = Files.decode(bytes)
	var is_json := json.parse(text) == OK
	data = json.data if is_json and json.data is Dictionary else {}
	scenario = WitsScenario.new()
	scenario.data = data.duplicate(true)
	problem = scenario.get_error()
	if text.strip_edges().is_empty():
		problem = "the file is empty"
	elif not is_json:
		problem = "line %d: %s" % [json.get_error_line() + 1, json.get_error_message()]
	has_outline = not data.is_empty() and Array(TABLES).all(_is_table)
	return ""


func _format() -> PackedByteArray:
	return text.to_utf8_buffer()


func _is_table(list: String) -> bool:
	var entries: Variant = data.get(list, [])
	return entries is Array and entries.all(is_instance_of.bind(TYPE_DICTIONARY))


func _put(at: Array, value: Variant) -> void:
	var above := at.slice(0, -1)
	var parent: Variant = get_value(above)
	if typeof(parent) != (TYPE_ARRAY if at[-1] is int else TYPE_DICTIONARY):
		if value != null:
			_put(above, [value] if at[-1] is int else {at[-1]: value})
	elif value != null:
		parent[at[-1]] = value
	elif parent is Array:
		parent.remove_at(at[-1])
	elif (
		parent.erase(at[-1]) and parent.is_empty() and above and str(above[-1]) in OPTIONAL_OBJECTS
	):
		_put(above, null)


func _commit(action: String) -> void:
	text = ScenarioText.format(data)
	commit_edit(action)
