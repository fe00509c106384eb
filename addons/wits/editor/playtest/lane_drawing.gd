@tool
extends RefCounted
## Draws one racer's agents over a view: their ends, their trails and their shortest paths.

const Controls := preload("../screen/controls.gd")
const MapView := preload("../maps/map_view.gd")

const SHADOW := Color(0, 0, 0, 0.6)
const REASONS: Dictionary[int, String] = {
	WitsPath.PARTIAL: "stopped",
	WitsPath.UNREACHABLE: "no way to the goal",
	WitsPath.START_BLOCKED: "starts in a wall",
	WitsPath.GOAL_BLOCKED: "its goal is in a wall",
	WitsPath.OUT_OF_BOUNDS: "off the map",
	WitsPath.NO_MEMORY: "out of memory",
}

var _view: MapView
var _canvas: Control
var _color: Color
var _to_pixels: Transform2D
var _unit := Controls.scaled(1)
var _radius: float


func _init(view: MapView, color: Color) -> void:
	_view = view
	_canvas = view.overlay
	_color = color
	_to_pixels = view.get_cell_transform()
	_radius = maxf(view.zoom * 0.4, 4 * _unit)


func draw_shortest(cells: PackedVector2Array) -> void:
	_draw_line(cells, Color.WHITE, _unit)


func draw_trail(cells: PackedVector2Array) -> void:
	var width := clampf(_view.zoom * 0.3, 3 * _unit, 5 * _unit)
	_draw_line(cells, Color(SHADOW, 0.35), width + 2 * _unit)
	_draw_line(cells, _color, width)


func draw_ends(trip: Vector4i, is_selected: bool) -> void:
	var start := _to_pixels * Vector2(trip.x, trip.y)
	var goal := _to_pixels * Vector2(trip.z, trip.w)
	var color := Color.WHITE if is_selected else Color.LIGHT_GRAY
	_canvas.draw_circle(start, _radius + _unit, SHADOW, false, 4 * _unit, true)
	_canvas.draw_circle(start, _radius + _unit, color, false, 1.5 * _unit, true)
	var height := maxf(_radius * 2.2, 14 * _unit)
	var flag := PackedVector2Array(
		[Vector2(0, 0), Vector2(0, -1), Vector2(0.7, -0.75), Vector2(0, -0.45)]
	)
	flag = Transform2D(0, Vector2(height, height), 0, goal) * flag
	_canvas.draw_polyline(flag, SHADOW, 4 * _unit, true)
	_canvas.draw_colored_polygon(flag.slice(1), _color if is_selected else color)
	_canvas.draw_polyline(flag, color, _unit, true)


func draw_agent(walk: Dictionary) -> void:
	var centre := _to_pixels * Vector2(walk.cell)
	var reason: String = REASONS.get(walk.status, "")
	_canvas.draw_circle(centre, _radius + _unit, Color.BLACK, true, -1, true)
	_canvas.draw_circle(centre, _radius, Color.RED if reason else _color, true, -1, true)
	if reason:
		_view.write(centre + Vector2(_radius + 4 * _unit, 0), reason)


func draw_title(title: String) -> void:
	var font := _view.get_theme_font("bold", "EditorFonts")
	var font_size := _view.get_theme_font_size("main_size", "EditorFonts")
	var extent := font.get_string_size(title, HORIZONTAL_ALIGNMENT_LEFT, -1, font_size)
	var margin := Vector2(6, 2) * _unit
	_canvas.draw_rect(Rect2(Vector2.ZERO, extent + 2 * margin), Color(0, 0, 0, 0.75))
	var baseline := margin + Vector2(0, font.get_ascent(font_size))
	_canvas.draw_string(font, baseline, title, HORIZONTAL_ALIGNMENT_LEFT, -1, font_size, _color)


func _draw_line(cells: PackedVector2Array, color: Color, width: float) -> void:
	# Unlike a polyline, separate segments have no spikes where a walk turns straight back.
	var segments := PackedVector2Array()
	for index: int in range(1, cells.size()):
		segments.append_array([cells[index - 1], cells[index]])
	if segments:
		_canvas.draw_multiline(_to_pixels * segments, color, width)
