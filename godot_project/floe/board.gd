extends Control
## The floe, its units, and the move that is about to be played.

const CELL := Vector2(122, 104)
const ORIGIN := Vector2(73, 96)
const THICKNESS := 16.0
const TEAM_COLORS: Array[Color] = [Color("3f8ee0"), Color("ee6a5a")]
const PLAN := Color("f5a623")

var _battle: FloeBattle
var _move: FloeBattle.Move
var _figures: Dictionary[FloeBattle.Unit, FloeFigure] = {}


func _draw() -> void:
	var corners := [Vector2.ZERO, Vector2(size.x, 0), size, Vector2(0, size.y)]
	draw_polygon(corners, [Color("1b3358"), Color("1b3358"), Color("24608a"), Color("24608a")])
	_draw_waves()
	if _battle == null:
		return
	for y: int in FloeBattle.SIZE.y:
		for x: int in FloeBattle.SIZE.x:
			_draw_ice(Vector2i(x, y))
	if _move:
		_draw_plan()


func line_up(battle: FloeBattle) -> void:
	_battle = battle
	for figure: FloeFigure in _figures.values():
		figure.queue_free()
	_figures.clear()
	for unit: FloeBattle.Unit in battle.units:
		_figures[unit] = FloeFigure.new(unit, TEAM_COLORS[unit.team])
		_figures[unit].position = _feet_at(unit.cell)
		add_child(_figures[unit])


func show_plan(move: FloeBattle.Move) -> void:
	_move = move
	queue_redraw()


func show_losses(losses: Dictionary[FloeBattle.Unit, int]) -> void:
	for unit: FloeBattle.Unit in _figures:
		_figures[unit].update(_feet_at(unit.cell), losses.get(unit, 0))


func name_cell(cell: Vector2i) -> String:
	return "%s%d" % [char(ord("a") + cell.x), cell.y + 1]


func _feet_at(cell: Vector2i) -> Vector2:
	return ORIGIN + CELL * (Vector2(cell) + Vector2(0.5, 0.66))


func _draw_waves() -> void:
	var random := RandomNumberGenerator.new()
	random.seed = 1
	for wave: int in 120:
		var place := Vector2(wave % 12, floorf(wave / 12.0))
		var center := (
			(place + Vector2(random.randf(), random.randf()) * 0.7) * size / Vector2(12, 10)
		)
		for side: int in [-1, 1]:
			var at := center + Vector2(7 * side, 0)
			draw_arc(at, 8, 0.5, PI - 0.5, 6, Color(1, 1, 1, 0.1), 1.5, true)


func _draw_ice(cell: Vector2i) -> void:
	if _battle.is_water(cell):
		return
	var top := Rect2(ORIGIN + CELL * Vector2(cell), CELL).grow(-1.5)
	var slab := StyleBoxFlat.new()
	slab.set_corner_radius_all(9)
	slab.bg_color = Color("e4f1fa") if (cell.x + cell.y) % 2 else Color("d2e6f5")
	if _move and cell == _move.cell:
		slab.bg_color = Color("ffe6a6")
	slab.border_color = Color("7fb0d6")
	slab.border_width_bottom = int(THICKNESS)
	draw_style_box(slab, top.grow_side(SIDE_BOTTOM, THICKNESS))
	var corner := top.position + Vector2(8, 18)
	draw_string(get_theme_default_font(), corner, name_cell(cell), 0, -1, 12, Color("86a5c0"))


func _draw_plan() -> void:
	var stop := _feet_at(_move.cell)
	if _move.cell != _battle.actor.cell:
		draw_dashed_line(_feet_at(_battle.actor.cell), stop, PLAN, 4, 9, true, true)
		draw_set_transform(stop - Vector2(0, 3), 0, Vector2(1, 0.32))
		draw_circle(Vector2.ZERO, 38, PLAN, false, 5, true)
		draw_set_transform(Vector2.ZERO)
	if _move.target == null or _move.target == _battle.actor:
		return
	var color := Color("3fb65a") if _move.target.team == _battle.actor.team else Color("d9433b")
	var along := stop.direction_to(_feet_at(_move.target.cell))
	var tip := _feet_at(_move.target.cell) - along * 46
	draw_line(stop, tip - along * 14, color, 5, true)
	var head := [tip, tip - along.rotated(0.45) * 22, tip - along.rotated(-0.45) * 22]
	draw_colored_polygon(head, color)
