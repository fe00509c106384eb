@tool
extends "preview_dialog.gd"
## Imports a map from another tool, and asks what is solid where the file leaves that open.

const FILTERS: PackedStringArray = [
	"*.tmx, *.tmj, *.json; Tiled",
	"*.ldtk; LDtk",
	"*.map, *.scen; Moving AI",
	"*.png; Image",
	"*.csv, *.tsv, *.txt; Spreadsheet or text",
]
const TITLES: Dictionary[String, String] = {
	"level": "Level",
	"solid_layer": "Layers that are walls",
	"solid_property": "Tile properties that mark walls",
	"solid": "Values that are walls",
}
const SHOWN_OPTIONS := 256

var _source := ""
# For each key of TITLES, what the file offers and what the designer has ticked.
var _options := {}
var _chosen := {}
var _tree := Tree.new()
var _notes := Controls.paragraph()


func _init() -> void:
	super()
	ok_button_text = "Import"
	_tree.hide_root = true
	_tree.hide_folding = true
	_tree.theme_type_variation = &"TreeSecondary"
	_tree.auto_translate_mode = Node.AUTO_TRANSLATE_MODE_DISABLED
	_tree.item_edited.connect(_on_ticked)
	_notes.max_lines_visible = 6
	Controls.fill(_settings, [_notes, Controls.expanded(_tree)])


func begin(source: String) -> void:
	_source = source
	_suggested_name = source.get_file().get_slice(".", 0).validate_filename()
	_options = {}
	_chosen = {}
	title = "Import " + source.get_file()
	Controls.say(_notes, "")
	_list_options()
	_pop_up()


func _get_request() -> Array:
	var params := {
		"source": ProjectSettings.globalize_path(_source), "choices": _chosen.duplicate(true)
	}
	# The source is remembered from the project's root, so any place in the project will do.
	params["destination"] = ProjectFiles.scratch_path(self, "imported.wmap")
	return ["import_map", params]


func _show_reply(job: Job) -> void:
	_options.merge(job.result.get("options", job.error.get("options", {})), true)
	_list_options()
	if job.error.get("kind") == "choice":
		var question: String = job.error.message
		Controls.say(
			_notes, question[0].to_upper() + question.substr(1) + ". Choose below.", "warning_color"
		)
	else:
		Controls.say(_notes, "\n".join(job.result.get("notes", [])))


func _list_options() -> void:
	_tree.clear()
	_tree.create_item()
	for key: String in TITLES:
		var offered: Array = _options.get(key, [])
		if offered.size() < (2 if key == "level" else 1):
			continue
		var group := _tree.create_item()
		group.set_text(0, TITLES[key])
		group.set_selectable(0, false)
		group.set_custom_font(0, get_theme_font("bold", "EditorFonts"))
		group.set_metadata(0, key)
		for option: String in offered.slice(0, SHOWN_OPTIONS):
			_add_option(group, option, option in _chosen.get(key, []))


func _add_option(group: TreeItem, option: String, is_chosen: bool) -> void:
	var item := group.create_child()
	item.set_cell_mode(0, TreeItem.CELL_MODE_CHECK)
	item.set_editable(0, true)
	item.set_text(0, option)
	item.set_checked(0, is_chosen)
	if option.length() == 7 and option.begins_with("#") and option.is_valid_html_color():
		item.set_icon(0, Controls.swatch(Color(option)))


func _on_ticked() -> void:
	var item := _tree.get_edited()
	var key: String = item.get_parent().get_metadata(0)
	var ticked := item.get_parent().get_children().filter(
		func(x: TreeItem) -> bool: return x.is_checked(0)
	)
	if key == "level":
		# Another level has other layers and values.
		ticked = [item] if item.is_checked(0) else []
		_chosen = {}
		_options = {"level": _options.level}
	elif key == "solid_layer":
		_chosen.erase("solid")
	_chosen[key] = ticked.map(func(each: TreeItem) -> String: return each.get_text(0))
	_refresh()
