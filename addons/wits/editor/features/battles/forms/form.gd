@tool
extends ScrollContainer
## The fields of one entry, which follow the document and show its problem at the right one.

const Controls := preload("../../../widgets/controls.gd")
const Field := preload("field.gd")
const Row := preload("row.gd")
const Rows := preload("rows.gd")
const ScenarioDocument := preload("../../../documents/scenarios/scenario_document.gd")
const TextField := preload("text_field.gd")

const FIELDS: Dictionary[Row.Kind, GDScript] = {
	Row.Kind.HEADING: Field,
	Row.Kind.TEXT: TextField,
	Row.Kind.ID: TextField,
	Row.Kind.AMOUNT: TextField,
	Row.Kind.CELLS: TextField,
	Row.Kind.FLAG: preload("flag_field.gd"),
	Row.Kind.CHOICE: preload("choice_field.gd"),
	Row.Kind.IDS: preload("ids_field.gd"),
	Row.Kind.UNITS: preload("units_field.gd"),
}

## The entry that is shown, or a team's objective. An empty path stands for the scenario itself.
var path := []:
	set(value):
		_document.flush()
		path = value
		refresh()

var _document: ScenarioDocument
var _fields := VBoxContainer.new()
var _shape := []
var _at_fault: Field


func _init(document: ScenarioDocument, its_path: Array) -> void:
	_document = document
	horizontal_scroll_mode = SCROLL_MODE_DISABLED
	follow_focus = true
	custom_minimum_size.x = Controls.scaled(280)
	Controls.expanded(self)
	add_child(Controls.expanded(_fields))
	path = its_path
	document.changed.connect(refresh)


func refresh() -> void:
	var rows: Array[Row] = []
	if _document.has_outline and _document.get_value(path.slice(0, 2)) != null:
		rows = Rows.new(_document).describe(path)
	var shape := rows.map(func(row: Row) -> Array: return row.get_shape())
	if shape != _shape:
		_shape = shape
		_rebuild(rows)
	var at_fault := _find_fault(rows)
	_at_fault = _fields.get_child(at_fault) if at_fault >= 0 else null
	for field: Field in _fields.get_children():
		field.row = rows[field.get_index()]
		field.refresh()
		field.show_problem(_document.problem.split(": ", true, 1)[-1] if field == _at_fault else "")


func reveal_problem() -> void:
	# The fields may be new, and have no place yet.
	await get_tree().process_frame
	if _at_fault != null:
		ensure_control_visible(_at_fault)


# The old fields may be in the middle of handling an event, so they leave the tree only later.
func _rebuild(rows: Array[Row]) -> void:
	_fields.queue_free()
	_fields.hide()
	_fields = VBoxContainer.new()
	for row: Row in rows:
		_fields.add_child(FIELDS[row.kind].new(_document, row))
	add_child(Controls.expanded(_fields))


## The index of the row whose path is the longest start of the problem's, or -1.
func _find_fault(rows: Array[Row]) -> int:
	var wanted := _document.get_problem_path().replace("[", ".[") + "."
	var found := -1
	for index: int in rows.size():
		var start := ScenarioDocument.name_path(rows[index].path).replace("[", ".[") + "."
		var is_closer := found < 0 or rows[index].path.size() > rows[found].path.size()
		if wanted.begins_with(start) and is_closer:
			found = index
	return found
