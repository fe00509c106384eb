@tool
class_name WitsPentago
extends WitsGame
## Pentago: put a stone, twist a quadrant, and get five in a row.
##
## [codeblock]
## var game := WitsPentago.new()
## game.apply(WitsPentago.make_action(Vector2i(1, 1), 3, true))
## game.apply(await thinker.choose(game))
## [/codeblock]
## Quadrants count from 0 to 3, row by row from the top left. A stone that makes five wins at once,
## and its twist is not made. After a twist, whoever has five wins; if both have, it is a tie.

## The cells along the board.
const SIDE := 6

const _TWISTS := 8


## An empty board.
func _init() -> void:
	load_text(".".repeat(SIDE * SIDE))


## The action that puts a stone on a cell and twists a quadrant, or -1 if there is no such.
static func make_action(cell: Vector2i, quadrant: int, is_clockwise: bool) -> int:
	if not _is_on_board(cell) or quadrant < 0 or quadrant > 3:
		return -1
	return (cell.y * SIDE + cell.x) * _TWISTS + quadrant * 2 + int(not is_clockwise)


## An action's [code]cell[/code], [code]quadrant[/code] and [code]is_clockwise[/code].
static func describe_action(action: int) -> Dictionary:
	return {
		"cell": _cell_at(action >> 3), "quadrant": action >> 1 & 3, "is_clockwise": action & 1 == 0
	}


## Sets up a board from 36 cells, row by row: X for the first player, O, or a dot. Blanks and
## slashes may part them. Returns an empty string, or why no game can have this board.
func load_text(text: String) -> String:
	return _core.parse_pentago(text)


## The board as [method load_text] reads it.
func get_text() -> String:
	return _core.print_pentago()


## The player whose stone is on a cell, or [constant WitsGame.NOBODY].
func get_stone(cell: Vector2i) -> int:
	for player: int in 2 if _is_on_board(cell) else 0:
		if _core.get_pentago_stones(player) & _bit_of(cell):
			return player
	return NOBODY


## The cells of either player that stand in a row of five.
func get_fives() -> Array[Vector2i]:
	var bits := 0
	for player: int in 2:
		bits |= _core.get_pentago_fives(_core.get_pentago_stones(player))
	var cells: Array[Vector2i] = []
	for index: int in SIDE * SIDE:
		if bits >> index & 1:
			cells.append(_cell_at(index))
	return cells


## Whether a stone on this empty cell would make five for the player to move, and need no twist.
func wins_at_once(cell: Vector2i) -> bool:
	if is_over() or not _is_on_board(cell) or get_stone(cell) != NOBODY:
		return false
	return _core.get_pentago_fives(_core.get_pentago_stones(get_player()) | _bit_of(cell)) != 0


static func _is_on_board(cell: Vector2i) -> bool:
	return Rect2i(0, 0, SIDE, SIDE).has_point(cell)


static func _bit_of(cell: Vector2i) -> int:
	return 1 << (cell.y * SIDE + cell.x)


static func _cell_at(index: int) -> Vector2i:
	@warning_ignore("integer_division")
	return Vector2i(index % SIDE, index / SIDE)
