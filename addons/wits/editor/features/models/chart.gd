@tool
extends Control
## Curves that grow while a model trains.

const Controls := preload("../../widgets/controls.gd")

const COLORS: PackedStringArray = ["accent_color", "warning_color", "success_color"]
const LEVELS := 4

var title := ""
## Shows the values as percentages.
var shows_shares := false

var _curves: Dictionary[String, PackedVector2Array] = {}


func _init() -> void:
	custom_minimum_size.y = Controls.scaled(140)


func _draw() -> void:
	var margin := Controls.scaled(12)
	var line := get_theme_font("main", "EditorFonts").get_height(_font_size())
	var faint := Color(Controls.color("font_color"), 0.6)
	draw_style_box(get_theme_stylebox("panel", "TreeSecondary"), Rect2(Vector2.ZERO, size))
	var left := (
		margin + _write(Vector2(margin, margin + line / 2), title, Controls.color("font_color"))
	)
	var plot := Rect2(Vector2.ZERO, size).grow_individual(
		-5 * margin, -2 * line - margin, -2 * margin, -line - margin
	)
	if _curves.is_empty():
		_write(Vector2(margin, margin + 2 * line), "The curves appear here during training.", faint)
		return
	var bounds := _find_bounds()
	for level: int in LEVELS + 1:
		var y := plot.end.y - plot.size.y * level / LEVELS
		var value := bounds.position.y + bounds.size.y * level / LEVELS
		draw_line(Vector2(plot.position.x, y), Vector2(plot.end.x, y), Color(faint, 0.12))
		_write(
			Vector2(margin, y), "%.0f%%" % (100 * value) if shows_shares else "%.3f" % value, faint
		)
	var stretch := plot.size / bounds.size * Vector2(1, -1)
	var to_pixels := Transform2D(
		0, stretch, 0, Vector2(plot.position.x, plot.end.y) - bounds.position * stretch
	)
	for index: int in _curves.size():
		var color := Controls.color(COLORS[index % COLORS.size()])
		var points: PackedVector2Array = to_pixels * _curves.values()[index]
		left += (
			2 * margin
			+ _write(Vector2(left + 2 * margin, margin + line / 2), _curves.keys()[index], color)
		)
		draw_circle(points[-1], Controls.scaled(3), color, true, -1, true)
		if points.size() > 1:
			draw_polyline(points, color, Controls.scaled(1.5), true)
	for x: float in [0.0, bounds.end.x]:
		_write(
			Vector2((to_pixels * Vector2(x, 0)).x - 2 * margin * signf(x), plot.end.y + line * 0.8),
			"%d" % x,
			faint
		)


func clear() -> void:
	_curves = {}
	queue_redraw()


func add_point(curve: String, x: float, y: float) -> void:
	_curves[curve] = _curves.get(curve, PackedVector2Array()) + PackedVector2Array([Vector2(x, y)])
	queue_redraw()


func get_point_count() -> int:
	return _curves.values().reduce(
		func(sum: int, curve: PackedVector2Array) -> int: return sum + curve.size(), 0
	)


func _find_bounds() -> Rect2:
	var bounds := Rect2(0, 0 if shows_shares else 1, 1, 1 if shows_shares else 0.02)
	for curve: PackedVector2Array in _curves.values():
		for point: Vector2 in curve:
			bounds = bounds.expand(point)
	return bounds


func _font_size() -> int:
	return get_theme_font_size("main_size", "EditorFonts")


# Writes from a point halfway up the text, and returns its width.
func _write(start: Vector2, text: String, color: Color) -> float:
	var font := get_theme_font("main", "EditorFonts")
	draw_string(
		font,
		start + Vector2(0, _font_size() * 0.35),
		text,
		HORIZONTAL_ALIGNMENT_LEFT,
		-1,
		_font_size(),
		color
	)
	return font.get_string_size(text, HORIZONTAL_ALIGNMENT_LEFT, -1, _font_size()).x
