@tool
extends "../../widgets/table.gd"
## A family tree beside its leaves' results. Each branch has a colour, and names its best algorithm.

signal leaf_clicked(leaf: int)

const Controls := preload("../../widgets/controls.gd")

const TREE := 0
const NAME := 1
const BEST := 2
const LONGEST_TITLE := 12

# The lines of the tree. In each, x goes from 0, the root, to 1, and y counts rows.
var _lines: Array[Rect2] = []
var _colors := PackedColorArray()


func _init() -> void:
	super(["Tree", "Name", "Best on the Branch"])
	_text_columns = [TREE, NAME, BEST]
	allow_reselect = true
	scroll_horizontal_enabled = true
	auto_translate_mode = AUTO_TRANSLATE_MODE_DISABLED
	item_activated.connect(_open_selected)
	item_mouse_selected.connect(_open_selected.unbind(2))
	show_tree({"columns": [], "branches": [], "joins": []})


## Takes the result of the worker's grow_tree.
func show_tree(result: Dictionary) -> void:
	_show_titles(result.columns)
	var rows := []
	var positions: Dictionary[int, Vector2] = {}
	var tints: Dictionary[int, Color] = {}
	for index: int in result.branches.size():
		var branch: Dictionary = result.branches[index]
		for leaf: int in branch.leaves:
			positions[leaf] = Vector2(1, rows.size())
			tints[leaf] = _color_of(index)
			var best := _shorten(branch.best) if leaf == branch.leaves[0] else ""
			rows.append(["", result.names[leaf], best] + result.texts[leaf])
	set_rows(rows)
	for leaf: int in positions:
		_dress(get_row(int(positions[leaf].y)), leaf, tints[leaf], result)
	_lay_out(result.joins, positions, tints)


func _show_titles(algorithms: Array) -> void:
	set_titles(["Tree", "Name", "Best on the Branch"] + algorithms.map(_shorten))
	for column: int in _text_columns:
		set_column_expand_ratio(column, 3)
		set_column_custom_minimum_width(column, roundi(Controls.scaled(130 if column else 170)))
	for index: int in algorithms.size():
		set_column_title_tooltip_text(BEST + 1 + index, algorithms[index])


func _dress(item: TreeItem, leaf: int, tint: Color, result: Dictionary) -> void:
	item.set_metadata(NAME, leaf)
	item.set_cell_mode(TREE, TreeItem.CELL_MODE_CUSTOM)
	item.set_custom_draw_callback(TREE, _draw_lines)
	item.set_tooltip_text(NAME, "Click to open %s." % result.names[leaf])
	item.set_custom_color(BEST, tint)
	for index: int in result.columns.size():
		var strength: float = 0.35 * result.merits[leaf][index] ** 2
		item.set_custom_bg_color(BEST + 1 + index, Color(Controls.color("accent_color"), strength))


# Each join makes the next node, and has its two children and its height.
func _lay_out(joins: Array, positions: Dictionary[int, Vector2], tints: Dictionary) -> void:
	var faint := Color(Controls.color("font_color"), 0.5)
	_lines = []
	_colors = []
	for join: Array in joins:
		var ends: Array[Vector2] = [positions[int(join[0])], positions[int(join[1])]]
		var colors: Array[Color] = [tints[int(join[0])], tints[int(join[1])]]
		var x: float = 0.9 - 0.9 * join[2] / maxf(joins[-1][2], 1e-9)
		tints[positions.size()] = colors[0] if colors[0] == colors[1] else faint
		_lines.append(Rect2(x, ends[0].y, 0, ends[1].y - ends[0].y).abs())
		_colors.append_array([tints[positions.size()]] + colors)
		for end: Vector2 in ends:
			_lines.append(Rect2(x, end.y, end.x - x, 0))
		positions[positions.size()] = Vector2(x, (ends[0].y + ends[1].y) / 2)
	queue_redraw()


# A cell draws the parts of the lines that cross its row.
func _draw_lines(item: TreeItem, _content: Rect2) -> void:
	var cell := get_item_area_rect(item, TREE)
	cell = cell.grow_individual(-Controls.scaled(10), 0, 0, get_theme_constant("v_separation"))
	var top := item.get_index() - 0.5
	for index: int in _lines.size():
		var line := Rect2(_lines[index].position - Vector2(0, top), _lines[index].size)
		if line.position.y < 1 and line.end.y >= 0:
			var ends := [line.position, line.end].map(
				func(x: Vector2) -> Vector2:
					return (cell.position + x.clampf(0, 1) * cell.size).round()
			)
			draw_line(ends[0], ends[1], _colors[index], Controls.scaled(2))


func _open_selected() -> void:
	leaf_clicked.emit(get_selected().get_metadata(NAME))


static func _color_of(branch: int) -> Color:
	var is_dark := Controls.color("base_color").get_luminance() < 0.5
	return Color.from_ok_hsl(fmod(0.7 + 0.382 * branch, 1), 0.7, 0.75 if is_dark else 0.45)


static func _shorten(algorithm: String) -> String:
	return algorithm if algorithm.length() <= LONGEST_TITLE else algorithm.get_slice(":", 0)
