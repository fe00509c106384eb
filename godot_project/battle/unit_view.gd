class_name UnitView
extends Button
## One unit on the field: its figure, its bars, its statuses, and the numbers that float over it.

const FEET := Vector2(60, 104)
const GOOD := Color("8dff9c")
const BAD := Color("ff9d8d")
const ACTIVE := Color("ffc857")

## Whether a click on the unit would choose it.
var is_target := false:
	set(value):
		is_target = value
		disabled = not value
		mouse_default_cursor_shape = CURSOR_POINTING_HAND if value else CURSOR_ARROW
		queue_redraw()

var _is_actor := false
var _floating := 0

@onready var _sprite: Sprite2D = %Sprite


func _draw() -> void:
	draw_set_transform(FEET - Vector2(0, 2), 0, Vector2(1, 0.3))
	draw_circle(Vector2.ZERO, 34, Color(0, 0, 0, 0.28), true, -1, true)
	if is_target or _is_actor:
		var width := 10 if is_target and is_hovered() else 5
		draw_circle(Vector2.ZERO, 44, Color.WHITE if is_target else ACTIVE, false, width, true)


func show_unit(battle: WitsBattle, index: int) -> void:
	var unit := battle.get_unit(index)
	_is_actor = index == battle.get_actor()
	_sprite.texture = load("res://art/units/%s.svg" % unit.id)
	_sprite.flip_h = unit.team == 1
	%Name.text = "%s  %d" % [BattleLog.name_of(battle, index), unit.hp]
	var statuses := PackedStringArray()
	for status: String in unit.statuses:
		var color := BAD if battle.scenario.get_status(status).get("harmful") else GOOD
		statuses.append(
			"[color=%s]%s[/color]" % [color.to_html(), BattleLog.status_name(battle, status)]
		)
	%Statuses.text = " ".join(statuses)
	var tween := create_tween().set_parallel()
	tween.tween_property(%Health, "value", unit.hp / unit.stats.max_hp, 0.3)
	tween.tween_property(%Mana, "value", unit.mp / maxf(unit.stats.max_mp, 1), 0.3)
	tween.tween_property(
		self, "modulate", Color.WHITE if unit.hp else Color(0.6, 0.6, 0.7, 0.4), 0.3
	)


func react(battle: WitsBattle, event: Dictionary) -> void:
	match event.kind:
		"skill":
			_float(BattleLog.skill_name(battle, event.skill), ACTIVE)
			_lunge(-26 if _sprite.flip_h else 26)
		"damage", "critical":
			_float("-%d%s" % [event.amount, "!" if event.kind == "critical" else ""], BAD)
			_lunge(8 if _sprite.flip_h else -8)
		"heal", "revive":
			_float("+%d" % event.amount, GOOD)
		"miss":
			_float("Miss", Color.WHITE)


func _lunge(distance: float) -> void:
	var tween := create_tween().set_trans(Tween.TRANS_SINE)
	tween.tween_property(_sprite, "position:x", FEET.x + distance, 0.12)
	tween.tween_property(_sprite, "position:x", FEET.x, 0.25)


func _float(words: String, color: Color) -> void:
	var label: Label = %Name.duplicate()
	label.unique_name_in_owner = false
	label.text = words
	label.position = Vector2(-40, -6 + 22 * _floating)
	label.size.x = size.x + 80
	label.add_theme_color_override("font_color", color)
	label.add_theme_font_size_override("font_size", 20)
	add_child(label)
	_floating += 1
	var tween := create_tween()
	tween.tween_property(label, "position:y", label.position.y - 28, 0.85)
	tween.parallel().tween_property(label, "modulate:a", 0.0, 0.3).set_delay(0.55)
	tween.tween_callback(_drop.bind(label))


func _drop(label: Label) -> void:
	_floating -= 1
	label.queue_free()
