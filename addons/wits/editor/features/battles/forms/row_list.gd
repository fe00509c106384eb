@tool
extends RefCounted
## Gathers a form's rows, so that every value in the file has one.

const Row := preload("row.gd")
const ScenarioDocument := preload("../../../documents/scenarios/scenario_document.gd")

var _document: ScenarioDocument
var _rows: Array[Row] = []


func _init(document: ScenarioDocument) -> void:
	_document = document


## An object of numbers, with a row for each key that it has and a menu of the others.
func _table(at: Array, hint: String, keys: Array, start: float) -> void:
	var heading := _add(Row.Kind.HEADING, at, hint)
	var present := _document.get_object(at)
	for key: String in keys:
		if key not in present:
			heading.additions[Row.title_of(key)] = [at + [key], start]
	for key: String in present:
		_add(Row.Kind.AMOUNT, at + [key], hint, start).is_removable = true


## Rows for the keys that no form has, such as a misspelt one, so that they can be removed.
func _unknown(at: Array, known := []) -> void:
	var shown := _rows.map(func(row: Row) -> Array: return row.path)
	for key: String in _document.get_object(at):
		if key not in known and at + [key] not in shown:
			var row := _add(Row.Kind.AMOUNT, at + [key])
			row.label = key
			row.is_removable = true


## A row that has no use here is still shown if the file has its value.
func _add_if(
	is_useful: bool, kind: Row.Kind, at: Array, hint: String, default: Variant = null
) -> Row:
	var is_shown := is_useful or _document.get_value(at) != null
	return _add(kind, at, hint, default) if is_shown else Row.new(kind, at)


func _add(kind: Row.Kind, at: Array, hint := "", default: Variant = null) -> Row:
	_rows.append(Row.new(kind, at, hint, default))
	return _rows[-1]
