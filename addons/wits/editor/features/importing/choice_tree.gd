@tool
extends Tree
## The layers, tiles and other things of a file that is being imported, each with a tick for a wall
## and, where that applies, one for ground that is open over what is below it.

## The designer has ticked or unticked something.
signal chosen_changed(option: String)

const Controls := preload("../../widgets/controls.gd")

## By the option of [code]wits convert[/code] that each group stands for.
const TITLES: Dictionary[String, String] = {
	"level": "Level",
	"solid_layer": "Layers",
	"solid": "Values",
	"solid_class": "Classes",
	"solid_terrain": "Terrains",
	"solid_property": "Properties",
	"solid_tile": "Tiles",
}
const SHAPES := "solid_shapes"
const MAY_BE_OPEN: Array[String] = ["solid_layer", "solid_class", "solid_property", "solid_tile"]
const ICON_SIZE := 24
# A longer group starts folded, unless it is the last.
const UNFOLDED_OPTIONS := 12

## The names that are ticked, by option, as the worker takes them.
var chosen := {}
## A picture for any [option, name].
var icons: Dictionary[Array, Texture2D] = {}

var _options := {}
var _items: Dictionary[Array, TreeItem] = {}


func _init() -> void:
	hide_root = true
	columns = 2
	theme_type_variation = &"TreeSecondary"
	auto_translate_mode = Node.AUTO_TRANSLATE_MODE_DISABLED
	scroll_horizontal_enabled = false
	set_column_title(0, "Wall")
	set_column_title_alignment(0, HORIZONTAL_ALIGNMENT_LEFT)
	set_column_title(1, "Open")
	set_column_title_tooltip_text(1, "No wall, and open over the layers below, as a bridge is.")
	set_column_expand(1, false)
	item_edited.connect(_on_ticked)


## Lists the names for each option. The same list again keeps its folds and its scroll.
func offer(options: Dictionary) -> void:
	if options != _options or get_root() == null:
		_options = options.duplicate(true)
		_list_options()
	for key: Array in _items:
		_items[key].set_checked(0, is_chosen(key[0], key[1]))
		_items[key].set_checked(1, is_chosen(open_option(key[0]), key[1]))


func is_chosen(option: String, value: Variant) -> bool:
	return value in chosen.get(option, [])


## Ticks a name or unticks it, and brings it into view.
func toggle(option: String, value: Variant) -> void:
	var values: Array = chosen.get_or_add(option, [])
	if value in values:
		values.erase(value)
	elif option == "level":
		values.assign([value])
	else:
		values.append(value)
	var item: TreeItem = _items.get([option.replace("open", "solid"), value])
	if item != null:
		item.uncollapse_tree()
		scroll_to_item(item)
	offer(_options)
	chosen_changed.emit(option)


static func open_option(solid_option: String) -> String:
	return solid_option.replace("solid", "open")


func _list_options() -> void:
	clear()
	_items.clear()
	create_item()
	column_titles_visible = MAY_BE_OPEN.any(func(x: String) -> bool: return x in _options)
	if _options.get(SHAPES):
		_add_option(get_root(), SHAPES, true).set_text(0, "Collision shapes of tiles")
	for option: String in TITLES:
		var offered: Array = _options.get(option, [])
		if offered.size() < (2 if option == "level" else 1):
			continue
		var group := create_item()
		group.set_text(0, TITLES[option] if column_titles_visible else _plain_title(option))
		group.set_custom_font(0, get_theme_font("bold", "EditorFonts"))
		group.collapsed = (
			offered.size() > UNFOLDED_OPTIONS and option not in ["solid", "solid_tile"]
		)
		for column: int in columns:
			group.set_selectable(column, false)
		for value: String in offered:
			_add_option(group, option, value)


static func _plain_title(option: String) -> String:
	return "Values that are walls" if option == "solid" else TITLES[option]


func _add_option(group: TreeItem, option: String, value: Variant) -> TreeItem:
	var item := group.create_child()
	var text := str(value)
	_items[[option, value]] = item
	for column: int in 2 if option in MAY_BE_OPEN else 1:
		item.set_cell_mode(column, TreeItem.CELL_MODE_CHECK)
		item.set_editable(column, true)
		item.set_metadata(column, [open_option(option) if column else option, value])
	item.set_text(0, text)
	item.set_icon(0, icons.get([option, value]))
	item.set_icon_max_width(0, roundi(Controls.scaled(ICON_SIZE)))
	if text.length() == 7 and text.begins_with("#") and text.is_valid_html_color():
		item.set_icon(0, Controls.swatch(Color(text)))
	return item


func _on_ticked() -> void:
	toggle.callv(get_edited().get_metadata(get_edited_column()))
