@tool
extends "preview_dialog.gd"
## Imports a map from another tool, and lets the designer pick its walls from a list or by eye.

const ChoiceTree := preload("choice_tree.gd")

const FILTERS: PackedStringArray = [
	"*.tmx, *.tmj, *.json; Tiled",
	"*.ldtk; LDtk",
	"*.map, *.scen; Moving AI",
	"*.png; Image",
	"*.csv, *.tsv, *.txt; Spreadsheet or text",
]
const KINDS: Dictionary[String, String] = {
	"solid_layer": "Layer",
	"solid": "Value",
	"solid_class": "Class",
	"solid_terrain": "Terrain",
	"solid_property": "Property",
	"solid_tile": "Tile",
}

var _source := ""
# What the file offers for each option.
var _options := {}
# The worker's picture of a Tiled or LDtk level, or nothing.
var _level := {}
var _tree := ChoiceTree.new()
var _notes := Controls.paragraph()
var _radius := Controls.number(0, 4096, 0, 0.1)
var _radius_row := Controls.form({"Agent Radius": _radius})
var _menu := PopupMenu.new()


func _init() -> void:
	super()
	ok_button_text = "Import"
	_notes.max_lines_visible = 6
	_radius.suffix = "px"
	_radius.tooltip_text = "How far an agent's centre must stay from every wall."
	_menu.auto_translate_mode = Node.AUTO_TRANSLATE_MODE_DISABLED
	Controls.fill(_settings, [_notes, Controls.expanded(_tree), _radius_row])
	add_child(_menu)
	_tree.chosen_changed.connect(_on_chosen)
	_radius.value_changed.connect(_on_radius_changed)
	_view.thing_clicked.connect(_offer_labels)
	_menu.index_pressed.connect(
		func(index: int) -> void: _tree.toggle.callv(_menu.get_item_metadata(index))
	)


func begin(source: String) -> void:
	_source = ProjectSettings.globalize_path(source)
	_suggested_name = source.get_file().get_slice(".", 0).validate_filename()
	title = "Import " + source.get_file()
	_options = {}
	_tree.chosen = {}
	Controls.say(_notes, "")
	_pop_up()
	_look_at_level()


# The picture does not depend on the choice of walls, so it is drawn once.
func _look_at_level() -> void:
	_level = {}
	_stand_in = []
	_tree.icons.clear()
	_tree.offer(_options)
	_view.show_art(null, null)
	_radius_row.hide()
	get_ok_button().disabled = true
	var output := ProjectFiles.scratch_path(self, "level.wmap")
	var job := _bar.run(
		"draw_level", {"source": _source, "choices": _tree.chosen, "output": output}
	)
	await job.finished
	if job.result:
		_show_level(job.result, output)
	if not job.is_cancelled():
		_refresh()


func _show_level(level: Dictionary, path: String) -> void:
	_level = level
	_stand_in = FileAccess.get_file_as_bytes(path)
	var sheet := ImageTexture.create_from_image(Image.load_from_file(path + ".icons.png"))
	for index: int in level.labels.size():
		var icon := AtlasTexture.new()
		var start: float = index * level.icon_side
		icon.atlas = sheet
		icon.region = Rect2(
			Vector2(
				fmod(start, sheet.get_width()), floorf(start / sheet.get_width()) * level.icon_side
			),
			Vector2.ONE * level.icon_side
		)
		_tree.icons[level.labels[index]] = icon
	if level.has("corner"):
		var corner := Vector2(level.corner[0], level.corner[1])
		_view.show_art(
			Image.load_from_file(path + ".art.png"),
			Image.load_from_file(path + ".things.png"),
			Transform2D(0, Vector2.ONE * level.pixel_size, 0, corner)
		)
	_options[ChoiceTree.SHAPES] = level.has_shapes
	_radius.set_value_no_signal(level.agent_radius)
	_radius_row.show()


func _get_request() -> Array:
	var params := {"source": _source, "choices": _tree.chosen.duplicate(true)}
	# The source is remembered from the project's root, so any place in the project will do.
	params["destination"] = ProjectFiles.scratch_path(self, "imported.wmap")
	return ["import_map", params]


func _show_reply(job: Job) -> void:
	_options.merge(job.result.get("options", job.error.get("options", {})), true)
	_tree.chosen = job.result.get("choices", _tree.chosen)
	_tree.offer(_options)
	if job.error.get("kind") == "choice":
		var question: String = job.error.message
		var advice := ". Tick them below, or click one in the map." if _level else ". Choose below."
		Controls.say(_notes, question[0].to_upper() + question.substr(1) + advice, "warning_color")
	else:
		Controls.say(_notes, "\n".join(job.result.get("notes", [])))


func _on_chosen(option: String) -> void:
	if option == "level":
		# Another level has other layers and values.
		_tree.chosen = {"level": _tree.chosen.level}
		_options = {"level": _options.level}
		_view.hide()
		_look_at_level()
	else:
		_refresh()


func _on_radius_changed(radius: float) -> void:
	_tree.chosen["agent_radius"] = [radius]
	_refresh()


# A menu of all that the thing can be picked by, from its tile to its layer.
func _offer_labels(thing: int) -> void:
	var labels: Array = _level.things[thing].map(
		func(index: int) -> Array: return _level.labels[index]
	)
	_menu.clear()
	_menu.add_separator("Wall")
	for label: Array in labels:
		_add_label(label, label[0])
	_menu.add_separator("Open")
	for label: Array in labels:
		if label[0] in ChoiceTree.MAY_BE_OPEN:
			_add_label(label, ChoiceTree.open_option(label[0]))
	_menu.popup(
		Rect2i(_view.get_screen_position() + _view.get_local_mouse_position(), Vector2i.ZERO)
	)


func _add_label(label: Array, option: String) -> void:
	_menu.add_icon_check_item(_tree.icons[label], "%s %s" % [KINDS[label[0]], label[1]])
	_menu.set_item_icon_max_width(-1, roundi(Controls.scaled(ChoiceTree.ICON_SIZE)))
	_menu.set_item_checked(-1, _tree.is_chosen(option, label[1]))
	_menu.set_item_metadata(-1, [option, label[1]])
