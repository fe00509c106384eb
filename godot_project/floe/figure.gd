class_name FloeFigure
extends Node2D
## One unit on the floe, with its HP and the numbers that float over it. Its origin is its feet.

const HEIGHT := 88.0
const INK := Color("1d2130")
const BAR := Rect2(-36, 13, 72, 15)

var _unit: FloeBattle.Unit
var _color: Color
var _picture: Texture2D


func _init(unit: FloeBattle.Unit, color: Color) -> void:
	_unit = unit
	_color = color
	_picture = load("res://art/units/%s.svg" % unit.id)
	z_index = unit.cell.y


func _draw() -> void:
	draw_set_transform(Vector2(0, -3), 0, Vector2(1, 0.32))
	draw_circle(Vector2.ZERO, 38, Color(_color, 0.35), true, -1, true)
	draw_circle(Vector2.ZERO, 38, _color, false, 5, true)
	draw_set_transform(Vector2.ZERO, 0, Vector2(-1 if _unit.team else 1, 1))
	draw_texture_rect(_picture, Rect2(-0.47 * HEIGHT, -0.96 * HEIGHT, HEIGHT, HEIGHT), false)
	draw_set_transform(Vector2.ZERO)
	draw_rect(BAR.grow(1.5), INK)
	draw_rect(Rect2(BAR.position, BAR.size * Vector2(float(_unit.hp) / _unit.max_hp, 1)), _color)
	var baseline := BAR.position + Vector2(0, 12)
	var font := ThemeDB.fallback_font
	draw_string(font, baseline, str(_unit.hp), HORIZONTAL_ALIGNMENT_CENTER, BAR.size.x, 12)


## Moves to where the unit now stands, and shows the HP that it has lost.
func update(feet: Vector2, loss: int) -> void:
	z_index = _unit.cell.y
	queue_redraw()
	var tween := create_tween().set_trans(Tween.TRANS_SINE)
	tween.tween_property(self, "position", feet, 0.25)
	if _unit.hp == 0:
		tween.tween_property(self, "modulate:a", 0.0, 0.6)
	if loss != 0:
		_float("%+d" % -loss, Color("ff9d8d") if loss > 0 else Color("8dff9c"))


func _float(words: String, color: Color) -> void:
	var label := Label.new()
	label.text = words
	label.position = Vector2(18, -HEIGHT)
	label.add_theme_color_override("font_color", color)
	label.add_theme_color_override("font_outline_color", INK)
	label.add_theme_constant_override("outline_size", 7)
	label.add_theme_font_size_override("font_size", 24)
	add_child(label)
	var tween := create_tween()
	tween.tween_property(label, "position:y", label.position.y - 24, 0.9)
	tween.tween_callback(label.queue_free)
