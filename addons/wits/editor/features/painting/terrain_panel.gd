@tool
extends VBoxContainer
## The map's terrains: one to paint with, and a form to change it.

const Controls := preload("../../widgets/controls.gd")
const MapDocument := preload("../../documents/map_document.gd")
const TerrainColors := preload("../../widgets/maps/terrain_colors.gd")

## The index of the terrain to paint with.
var selected := 1:
	set = select

var _document: MapDocument
var _kinds := []
var _list := ItemList.new()
var _name := LineEdit.new()
var _solid := CheckBox.new()
var _weight := Controls.number(0, 1000, 1, 0.01)


func _init(document: MapDocument) -> void:
	name = "Terrain"
	_document = document
	var add := Controls.button("Add Terrain", "Add")
	_list.size_flags_vertical = SIZE_EXPAND_FILL
	_list.theme_type_variation = &"ItemListSecondary"
	_list.focus_mode = FOCUS_ACCESSIBILITY
	_solid.text = "On"
	_weight.allow_greater = true
	_weight.tooltip_text = "A step costs its length times the weight of the cell entered."
	Controls.fill(
		self, [add, _list, Controls.form({"Name": _name, "Solid": _solid, "Weight": _weight})]
	)

	add.pressed.connect(_add)
	_list.item_selected.connect(_on_clicked)
	for field: LineEdit in [_name, _weight.get_line_edit()]:
		field.text_changed.connect(_begin_typing.unbind(1))
		field.editing_toggled.connect(document.flush.unbind(1))
	_solid.toggled.connect(func(on: bool) -> void: _change("solid", on))
	_weight.value_changed.connect(func(value: float) -> void: _change("weight", value))
	document.edited.connect(_refresh)
	_refresh()


func select(index: int) -> void:
	selected = clampi(index, 0, _kinds.size() - 1)
	_list.select(selected)
	_name.text = _kinds[selected].name
	_solid.set_pressed_no_signal(_kinds[selected].solid)
	_weight.set_value_no_signal(_kinds[selected].weight)


func _refresh() -> void:
	_kinds = _document.map.get_terrain().kinds
	_list.clear()
	for kind: Dictionary in _kinds:
		var weight := (
			"" if kind.weight == 1 else " (×%s)" % String.num(kind.weight, 2).trim_suffix(".0")
		)
		_list.add_item(
			kind.name + (" (solid)" if kind.solid else weight),
			Controls.swatch(TerrainColors.of(kind))
		)
	select(selected)


func _on_clicked(index: int) -> void:
	_document.flush()
	select(index)


func _begin_typing() -> void:
	_document.finish_typing = _finish_typing


func _finish_typing() -> void:
	var typed_name := _name.text
	_document.finish_typing = Callable()
	_weight.apply()
	_change("name", typed_name)


func _add() -> void:
	_document.flush()
	var index := _kinds.size()
	Controls.complain(_document.map.set_terrain(index, "terrain %d" % index, false, 1))
	_document.commit_edit("Add Terrain")
	select(index)


func _change(property: String, value: Variant) -> void:
	var kind: Dictionary = _kinds[selected].merged({property: value}, true)
	Controls.complain(_document.map.set_terrain(selected, kind.name, kind.solid, kind.weight))
	_document.commit_edit("Change Terrain")
	select(selected)
