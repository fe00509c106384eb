@tool
extends "../../widgets/table.gd"
## The skills, statuses or units side by side, with their ids and numbers editable in place.

const Controls := preload("../../widgets/controls.gd")
const ScenarioDocument := preload("../../documents/scenarios/scenario_document.gd")
const ScenarioText := preload("../../documents/scenarios/scenario_text.gd")
const Summaries := preload("../../documents/scenarios/summaries.gd")

const MAX_NUMBER_LENGTH := 17
## For each list, the titles of its columns of numbers, and their paths within an entry.
const NUMBERS: Dictionary[String, Dictionary] = {
	"skills": {"MP": ["mp_cost"], "CD": ["cooldown"], "Hit": ["hit_chance"]},
	"statuses": {"Turns": ["duration"]},
	"terrain": {"Cover": ["cover"], "Damage": ["damage"]},
	"movements": {},
	"units":
	{
		"HP": ["stats", "max_hp"],
		"MP": ["stats", "max_mp"],
		"Atk": ["stats", "attack"],
		"Def": ["stats", "defense"],
		"Mag": ["stats", "magic"],
		"Res": ["stats", "resistance"],
		"Spd": ["stats", "speed"],
	},
}

## Only the entries whose id or name holds this are shown.
var filter := "":
	set(value):
		filter = value
		refresh()

var _document: ScenarioDocument
var _list: String
var _paths: Array


func _init(document: ScenarioDocument, list: String) -> void:
	_document = document
	_list = list
	_paths = [["id"]] + NUMBERS[list].values()
	_text_columns = [0, _paths.size()]
	super(["ID"] + NUMBERS[list].keys() + ([] if list == "units" else ["Effects"]))
	auto_translate_mode = AUTO_TRANSLATE_MODE_DISABLED
	set_column_custom_minimum_width(0, int(Controls.scaled(90)))
	for column: int in range(1, _paths.size()):
		set_column_expand(column, list == "units")
		set_column_title_tooltip_text(column, _paths[column][-1].capitalize())
	if columns > _paths.size():
		set_column_expand_ratio(columns - 1, 6)
	item_edited.connect(_on_edited, CONNECT_DEFERRED)


func refresh() -> void:
	var entries := _document.get_list([_list]) if _document.has_outline else []
	set_rows(range(entries.size()).map(_texts_of))
	for index: int in entries.size():
		var item := get_row(index)
		var label := "%s %s" % [item.get_text(0), Summaries.name_of(entries[index])]
		var is_at_fault := _document.problem.begins_with("%s[%d]" % [_list, index])
		item.visible = filter.is_empty() or label.containsn(filter)
		item.set_icon(0, Controls.icon("StatusError") if is_at_fault else null)
		item.set_tooltip_text(0, _document.problem if is_at_fault else "")
		for column: int in _paths.size():
			item.set_editable(column, true)


func _texts_of(index: int) -> Array:
	var value_text := func(at: Array) -> String:
		var text := ScenarioText.show(_document.get_value([_list, index] + at))
		return text if at == ["id"] else text.left(MAX_NUMBER_LENGTH)
	return _paths.map(value_text) + [Summaries.of(_list, _document.get_object([_list, index]))]


func _on_edited() -> void:
	var index := get_edited().get_index()
	var text := get_edited().get_text(get_edited_column()).strip_edges()
	if get_edited_column() == 0:
		Controls.complain(_document.rename(_list, index, text))
	else:
		var at: Array = [_list, index] + _paths[get_edited_column()]
		_document.set_value(at, ScenarioText.read_amount(text))
	refresh()
