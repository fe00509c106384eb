@tool
class_name WitsFreeCell
extends WitsGame
## FreeCell, with Microsoft's deals. [WitsFreeCellSolver] solves and grades it.
##
## An action moves one card between two places: 0 to 7 are the columns, 8 to 11 the cells, and 12
## to 15 the home of each suit. A card is [code]4 * (rank - 1) + suit[/code].

## In the order of the foundations.
enum Suit { CLUBS, DIAMONDS, HEARTS, SPADES }

## The place of the first of the four cells.
const FIRST_CELL := 8
## The place of the first home. Add a [enum Suit] for that suit's.
const FIRST_HOME := 12
## The number of places.
const PLACES := 16


## Microsoft's deal of this number, from 1 to 2,147,483,647. With another number it logs the cause,
## and the game is over.
func _init(deal := 1) -> void:
	_succeeded(_core.deal_freecell(deal))


## From 1, the ace, to 13, the king.
static func get_rank(card: int) -> int:
	return (card >> 2) + 1


## A card's suit.
static func get_suit(card: int) -> Suit:
	return (card & 3) as Suit


## Sets up a board from fc-solve's text. Returns an empty string, or what makes the board
## impossible.
func load_text(text: String) -> String:
	return _core.parse_freecell(text)


## The board as [method load_text] reads it.
func get_text() -> String:
	return _core.print_freecell()


## The cards at a place, the buried one first.
func get_pile(place: int) -> PackedByteArray:
	return _core.get_freecell_pile(place)


## The action that moves a card between two places, or -1 if that is not legal now.
func find_move(from: int, to: int) -> int:
	var action := _core.get_freecell_move(from, to)
	return action if action in get_actions() else -1


## The places that an action moves a card from, as [code]x[/code], and to, as [code]y[/code].
func get_places(action: int) -> Vector2i:
	return _core.get_freecell_places(action)


## A move home that cannot spoil a win, or -1. A game may make these for the player.
func get_safe_move() -> int:
	return _core.get_freecell_safe_move()


## The actions that carry a run of [param count] cards to another column by way of the empty cells
## and columns, or none if it does not fit there or there is too little room.
func plan_run(from: int, to: int, count: int) -> PackedInt32Array:
	if count < 1 or count > get_pile(from).size() or (count > 1 and to >= FIRST_CELL):
		return []
	var is_spare := func(place: int) -> bool: return place != to and get_pile(place).is_empty()
	var cells := range(FIRST_CELL, FIRST_HOME).filter(is_spare)
	var columns := range(FIRST_CELL).filter(is_spare)
	var trial: WitsFreeCell = clone()
	var actions := PackedInt32Array()
	for step: Vector2i in _plan_steps(from, to, count, cells, columns):
		actions.append(trial.find_move(step.x, step.y))
		if actions[-1] < 0:
			return []
		trial.apply(actions[-1])
	return actions


# Parks what the cells cannot hold on an empty column. With too little room there are no steps.
static func _plan_steps(from: int, to: int, count: int, cells: Array, columns: Array) -> Array:
	if count > (cells.size() + 1) << columns.size():
		return []
	if count <= cells.size() + 1:
		var steps := [Vector2i(from, to)]
		for cell: int in cells.slice(0, count - 1):
			steps = [Vector2i(from, cell)] + steps + [Vector2i(cell, to)]
		return steps
	var others := columns.slice(1)
	var parked := count >> 1
	return (
		_plan_steps(from, columns[0], parked, cells, others)
		+ _plan_steps(from, to, count - parked, cells, others)
		+ _plan_steps(columns[0], to, parked, cells, others)
	)
