extends Control
## The board. It shows a game, animates moves, and lets the player put a stone and pick a twist.

signal stone_placed
signal action_chosen(action: int)

const CELL := 78.0
const QUADRANT := 3 * CELL + 12
# From the board's centre to a quadrant's, along each axis.
const SPREAD := QUADRANT / 2 + 4
const STONE := 29.0
const ARROW := 20.0
const TWIST_SECONDS := 0.55
const NO_CELL := Vector2i(-1, -1)
const STONE_COLORS: Array[Color] = [Color("f3efe4"), Color("232838")]
const WOOD := Color("b5563f")
const GOLD := Color("ffc857")

## Whether the player may move.
var is_open := false:
	set(value):
		is_open = value
		queue_redraw()
## A move to point out, or -1.
var hinted := -1:
	set(value):
		hinted = value
		queue_redraw()

var _game := WitsPentago.new()
# The stone of a move whose twist is still to come.
var _placed := NO_CELL
var _last_action := -1
var _mouse := Vector2.ZERO
# Twists count as in actions: 2 * quadrant, plus 1 if anticlockwise.
var _twist := 0
var _twist_share := 0.0
var _tween: Tween
var _plate := StyleBoxFlat.new()


func _ready() -> void:
	_plate.bg_color = WOOD
	_plate.border_color = WOOD.lightened(0.16)
	_plate.shadow_color = Color(0, 0, 0, 0.3)
	_plate.shadow_offset = Vector2(0, 3)
	_plate.shadow_size = 6
	_plate.set_border_width_all(2)
	_plate.set_corner_radius_all(30)


func _gui_input(event: InputEvent) -> void:
	if event is not InputEventMouse:
		return
	_mouse = event.position
	queue_redraw()
	if not is_open or not event.is_pressed() or event.button_index != MOUSE_BUTTON_LEFT:
		return
	var cell := _find_empty_cell()
	var twist := _find_arrow()
	if _game.wins_at_once(cell):
		action_chosen.emit(WitsPentago.make_action(cell, 0, true))
	elif cell != NO_CELL:
		_placed = cell
		stone_placed.emit()
	elif twist >= 0:
		action_chosen.emit(WitsPentago.make_action(_placed, twist >> 1, twist & 1 == 0))


func _draw() -> void:
	for quadrant: int in 4:
		if quadrant != _twist >> 1:
			_draw_quadrant(quadrant, 0)
	_draw_quadrant(_twist >> 1, _twist_share)
	draw_set_transform(Vector2.ZERO)
	if _twist_share == 0:
		_draw_marks()
	for twist: int in 8 if is_open else 0:
		_draw_arrow(twist)


## Shows a game as it is after [param last_action], and drops any move that is under way.
func show_game(game: WitsPentago, last_action := -1) -> void:
	if _tween:
		_tween.kill()
	_game = game.clone()
	_last_action = last_action
	_placed = NO_CELL
	_twist_share = 0
	hinted = -1


## Shows the stone and the twist of an action. [param then] is not called if the board is shown
## anew.
func animate(action: int, then: Callable) -> void:
	var move := WitsPentago.describe_action(action)
	var pause := 0.0 if _placed == move.cell else 0.35
	_placed = move.cell
	_twist = 2 * move.quadrant + int(not move.is_clockwise)
	_last_action = -1
	hinted = -1
	_tween = create_tween().set_trans(Tween.TRANS_SINE)
	_tween.tween_interval(pause)
	if not _game.wins_at_once(_placed):
		_tween.tween_method(_set_twist_share, 0.0, 1.0, TWIST_SECONDS)
	_tween.tween_callback(then)


func has_placed_stone() -> bool:
	return is_open and _placed != NO_CELL


func get_cell_centre(cell: Vector2i) -> Vector2:
	var quadrant := int(cell.x >= 3) + 2 * int(cell.y >= 3)
	return _centre_of(quadrant) + Vector2(cell % 3 - Vector2i.ONE) * CELL


## Two arrows lie at each outer corner, each on the side that it points along.
func get_arrow_centre(twist: int) -> Vector2:
	var outward := _outward_of(twist >> 1)
	var is_beside := (outward.x * outward.y > 0) == (twist & 1 == 1)
	var reach := Vector2(QUADRANT / 2 + ARROW + 10, QUADRANT / 2 - 36)
	return _centre_of(twist >> 1) + outward * (reach if is_beside else Vector2(reach.y, reach.x))


func _set_twist_share(share: float) -> void:
	_twist_share = share
	queue_redraw()


func _outward_of(quadrant: int) -> Vector2:
	return Vector2(quadrant & 1, quadrant >> 1) * 2 - Vector2.ONE


func _centre_of(quadrant: int) -> Vector2:
	return size / 2 + _outward_of(quadrant) * SPREAD


func _find_empty_cell() -> Vector2i:
	for y: int in WitsPentago.SIDE:
		for x: int in WitsPentago.SIDE:
			var cell := Vector2i(x, y)
			if get_cell_centre(cell).distance_to(_mouse) < CELL / 2:
				return cell if _game.get_stone(cell) == WitsGame.NOBODY else NO_CELL
	return NO_CELL


func _find_arrow() -> int:
	return range(8 if has_placed_stone() else 0).find_custom(
		func(twist: int) -> bool: return get_arrow_centre(twist).distance_to(_mouse) < ARROW + 6
	)


# While it turns, a quadrant slides out and shrinks, to clear its neighbours.
func _draw_quadrant(quadrant: int, share: float) -> void:
	var lift := sin(share * PI)
	var angle := share * PI / 2 * (-1 if _twist & 1 else 1)
	var centre := _centre_of(quadrant) + _outward_of(quadrant) * 22 * lift
	draw_set_transform(centre, angle, Vector2.ONE * (1 - 0.1 * lift))
	draw_style_box(_plate, Rect2(-Vector2.ONE * QUADRANT / 2, Vector2.ONE * QUADRANT))
	var pointed := _find_empty_cell() if is_open else NO_CELL
	for y: int in 3:
		for x: int in 3:
			var cell := Vector2i(x + 3 * (quadrant & 1), y + 3 * (quadrant >> 1))
			var at := Vector2(x - 1, y - 1) * CELL
			var up := Vector2.UP.rotated(-angle)
			var player := _game.get_player() if cell == _placed else _game.get_stone(cell)
			_draw_disc(at - up * 1.5, STONE - 6, WOOD.lightened(0.14))
			_draw_disc(at, STONE - 6, WOOD.darkened(0.3))
			if player != WitsGame.NOBODY:
				_draw_stone(at, up, STONE_COLORS[player])
			elif cell == pointed:
				_draw_disc(at, STONE, Color(STONE_COLORS[_game.get_player()], 0.5))


func _draw_stone(at: Vector2, up: Vector2, color: Color) -> void:
	var light := up.rotated(-0.6)
	_draw_disc(at - up * 3, STONE + 0.5, Color(0, 0, 0, 0.28))
	_draw_disc(at, STONE, color.darkened(0.2))
	_draw_disc(at + light * 2.5, STONE - 3, color)
	for ring: int in 5:
		_draw_disc(at + light * (6 + 1.8 * ring), 18 - 3.2 * ring, Color(1, 1, 1, 0.045))


func _draw_disc(at: Vector2, radius: float, color: Color) -> void:
	draw_circle(at, radius, color, true, -1, true)


func _draw_marks() -> void:
	var ringed := _game.get_fives()
	if hinted >= 0:
		ringed.append(WitsPentago.describe_action(hinted).cell)
	for cell: Vector2i in ringed:
		draw_circle(get_cell_centre(cell), STONE + 3, GOLD, false, 4, true)
	if _last_action >= 0 and not _game.is_over():
		var move := WitsPentago.describe_action(_last_action)
		var at := get_cell_centre(move.cell)
		var pivot := _centre_of(move.quadrant)
		if (at - pivot).length() < 1.5 * CELL:
			at = pivot + (at - pivot).rotated(PI / 2 if move.is_clockwise else -PI / 2)
		_draw_disc(at, 5, GOLD.darkened(0.15))


func _draw_arrow(twist: int) -> void:
	var at := get_arrow_centre(twist)
	var is_lit := twist == _find_arrow() or (hinted >= 0 and twist == hinted & 7)
	var ink := Color("1d2130") if is_lit else Color(0.93, 0.95, 1, 1 if has_placed_stone() else 0.2)
	_draw_disc(at, ARROW, GOLD if is_lit else Color("44517a" if has_placed_stone() else "1f2637"))
	# An arc over the top, whose head is on the side that it turns toward.
	var turn := -1.0 if twist & 1 else 1.0
	var tip := -PI / 2 + 0.9 * turn
	draw_arc(at, 9.5, tip - 4.3 * turn, tip, 24, ink, 2.5, true)
	var out := Vector2.from_angle(tip)
	var base := at + out * 9.5
	var head := [base + out * 5, base + out.rotated(turn * PI / 2) * 7, base - out * 5]
	draw_colored_polygon(head, ink)
	draw_polyline(head + [head[0]], ink, 0.6, true)
