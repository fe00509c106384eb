@tool
extends "../../../widgets/table.gd"
## The scenario's units, to be dragged onto the map, and how many of each a team has.

const Controls := preload("../../../widgets/controls.gd")
const LineUp := preload("line_up.gd")
const ScenarioDocument := preload("../../../documents/scenarios/scenario_document.gd")

const DRAG_TYPE := "wits_unit"

var _document: ScenarioDocument
var _line_up: LineUp


func _init(document: ScenarioDocument) -> void:
	super(["Unit", "Placed", "Spawn"])
	_document = document
	_line_up = LineUp.new(document)
	auto_translate_mode = AUTO_TRANSLATE_MODE_DISABLED
	custom_minimum_size.y = Controls.scaled(80)
	set_column_title_tooltip_text(1, "How many of them have a cell of their own.")
	set_column_title_tooltip_text(2, "How many of them start somewhere in the team's spawn.")
	for column: int in [1, 2]:
		set_column_expand(column, false)
	set_drag_forwarding(_begin_drag, Callable(), Callable())


func show_team(team: int) -> void:
	var texts_of := func(unit: String) -> Array:
		var counts := [_line_up.count(team, unit, true), _line_up.count(team, unit, false)]
		var figures := counts.map(func(count: int) -> String: return str(count) if count else "")
		return [_line_up.describe(unit).name] + figures
	set_rows(_document.get_ids("units").map(texts_of))
	for item: TreeItem in get_root().get_children():
		item.set_icon(0, Controls.icon("TripleBar"))
		item.set_tooltip_text(0, "Drag it onto the map.")


func _begin_drag(at: Vector2) -> Variant:
	var item := get_item_at_position(at)
	if item == null:
		return null
	set_drag_preview(Controls.label("     " + item.get_text(0)))
	return {"type": DRAG_TYPE, "unit": _document.get_ids("units")[item.get_index()]}
