extends Control
## Who is ahead: white fills the bar from the bottom, as far as its side is favoured.

const Board := preload("board.gd")

## From -1, a win for black, to 1, a win for white.
var value := 0.0

var _shown := 0.0
var _box := StyleBoxFlat.new()


func _process(delta: float) -> void:
	_shown = lerpf(value, _shown, exp(-6 * delta))
	queue_redraw()


func _draw() -> void:
	var whole := Rect2(Vector2.ZERO, size)
	_box.set_corner_radius_all(8)
	_box.bg_color = Color("44517a")
	draw_style_box(_box, whole.grow(2))
	_box.set_corner_radius_all(6)
	_box.bg_color = Board.STONE_COLORS[1]
	draw_style_box(_box, whole)
	_box.bg_color = Board.STONE_COLORS[0]
	if _shown > -0.995:
		draw_style_box(_box, whole.grow_side(SIDE_TOP, -size.y * (1 - _shown) / 2))
	draw_line(Vector2(-6, size.y / 2), Vector2(size.x + 6, size.y / 2), Board.GOLD, 2)
	var label := "%+.2f" % value if absf(value) >= 0.005 else "0.00"
	var at := Vector2(-20, size.y + 26)
	draw_string(get_theme_default_font(), at, label, HORIZONTAL_ALIGNMENT_CENTER, size.x + 40, 15)
