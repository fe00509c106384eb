extends Control
## The cards on their table. It shows a game, and reports the cards that are clicked or dragged.

## The top [param count] cards of a place were dropped on another, or just clicked if that is -1.
signal cards_played(from: int, count: int, to: int)

const Card := preload("card.gd")

const FELT := Color("1f6b4f")
const MARGIN := Vector2(30, 18)
const PITCH := 120.0
const COLUMNS_TOP := 178.0
const FAN := 33.0
# A press that moves less than this is a click.
const CLICK_SLOP := 6.0

var _cards: Array[Card] = []
var _piles: Array[PackedByteArray] = []
var _held: Array[Card] = []
var _held_from := -1
var _pressed_at := Vector2.ZERO
var _is_dragging := false
# The places of a hint.
var _marked_from := -1
var _marked_to := -1
var _arrow := Node2D.new()
var _slot := StyleBoxFlat.new()


func _ready() -> void:
	for number: int in 52:
		_cards.append(Card.new(number))
		add_child(_cards[-1])
	_arrow.z_index = 200
	_arrow.draw.connect(_draw_arrow)
	add_child(_arrow)
	_slot.bg_color = FELT.darkened(0.18)
	_slot.set_corner_radius_all(9)
	gather()
	for card: Card in _cards:
		card.position = card.target


func _draw() -> void:
	draw_rect(Rect2(Vector2.ZERO, size), FELT)
	for place: int in WitsFreeCell.PLACES:
		var rect := Rect2(_corner_of(place), Card.SIZE)
		_slot.border_color = Card.GOLD if place == _marked_to else FELT.lightened(0.14)
		_slot.set_border_width_all(4 if place == _marked_to else 2)
		draw_style_box(_slot, rect)
		if place >= WitsFreeCell.FIRST_HOME:
			var emblem := Rect2(rect.get_center() - Vector2(24, 24), Vector2(48, 48))
			var suit := Card.SUITS[place - WitsFreeCell.FIRST_HOME]
			draw_texture_rect(suit, emblem, false, FELT.lightened(0.14))


func _gui_input(event: InputEvent) -> void:
	if event is InputEventMouseButton and event.button_index == MOUSE_BUTTON_LEFT:
		# The first click of a double click has played the card already.
		if event.pressed and not event.double_click:
			_pick_up(event.position)
		elif _held:
			var move := [_held_from, _held.size(), _find_landing() if _is_dragging else -1]
			_let_go()
			cards_played.emit.callv(move)
	elif event is InputEventMouseMotion:
		_is_dragging = _is_dragging or event.position.distance_to(_pressed_at) > CLICK_SLOP
		for card: Card in _held if _is_dragging else []:
			card.is_held = true
			card.position = card.target + event.position - _pressed_at


## Sends each card to where it lies in a game.
func show_game(game: WitsFreeCell) -> void:
	_let_go()
	mark(-1, -1)
	_piles.assign(range(WitsFreeCell.PLACES).map(game.get_pile))
	var room := size.y - COLUMNS_TOP - Card.SIZE.y - 8
	for place: int in _piles.size():
		var pile := _piles[place]
		var fan := minf(FAN, room / maxi(pile.size() - 1, 1)) * int(place < WitsFreeCell.FIRST_CELL)
		for height: int in pile.size():
			_cards[pile[height]].target = _corner_of(place) + Vector2(0, fan * height)
			_cards[pile[height]].height = height


## Takes all the cards off the top of the table.
func gather() -> void:
	_let_go()
	mark(-1, -1)
	_piles = []
	for card: Card in _cards:
		card.target = Vector2((size.x - Card.SIZE.x) / 2, -2 * Card.SIZE.y)


## Lights up the free card of one place, and the place that it should go to. -1 is no place.
func mark(from: int, to: int) -> void:
	var marked := []
	for place: int in [from, to]:
		if place >= 0 and _piles[place]:
			marked.append(_piles[place][-1])
	for card: Card in _cards:
		card.is_marked = card.number in marked
	_marked_from = from
	_marked_to = to
	_arrow.queue_redraw()
	queue_redraw()


func is_holding_cards() -> bool:
	return not _held.is_empty()


## Where a place's free card lies, or would lie.
func get_top_rect(place: int) -> Rect2:
	var pile := _piles[place]
	return Rect2(_cards[pile[-1]].target if pile else _corner_of(place), Card.SIZE)


func _draw_arrow() -> void:
	if _marked_from < 0:
		return
	var tail := get_top_rect(_marked_from).get_center()
	var tip := get_top_rect(_marked_to).get_center()
	var along := tail.direction_to(tip)
	var across := along.orthogonal()
	tail += along * 30
	tip -= along * 30
	var neck := tip - along * 26
	var outline := [tail + across * 3, neck + across * 6, neck + across * 16, tip]
	outline += [neck - across * 16, neck - across * 6, tail - across * 3]
	_arrow.draw_colored_polygon(outline, Card.GOLD)
	_arrow.draw_polyline(outline + [outline[0]], Card.BLACK, 1.5, true)


func _corner_of(place: int) -> Vector2:
	if place < WitsFreeCell.FIRST_CELL:
		return Vector2(MARGIN.x + PITCH * place, COLUMNS_TOP)
	# The cells draw together on the left and the homes on the right, to tell them apart.
	var index := place - WitsFreeCell.FIRST_CELL
	return MARGIN + Vector2((PITCH - 10) * index + 70 * int(place >= WitsFreeCell.FIRST_HOME), 0)


func _pick_up(at: Vector2) -> void:
	_let_go()
	_pressed_at = at
	for place: int in mini(_piles.size(), WitsFreeCell.FIRST_HOME):
		var cards := Array(_piles[place]).map(func(number: int) -> Card: return _cards[number])
		var hit := cards.rfind_custom(
			func(card: Card) -> bool: return Rect2(card.target, Card.SIZE).has_point(at)
		)
		if hit >= 0:
			_held.assign(cards.slice(hit))
			_held_from = place


func _let_go() -> void:
	for card: Card in _held:
		card.is_held = false
	_held = []
	_is_dragging = false


# The place that the first held card covers most. A column reaches to the foot of the table.
func _find_landing() -> int:
	var held := Rect2(_held[0].position, Card.SIZE)
	var best := _held_from
	var most := 0.0
	for place: int in WitsFreeCell.PLACES:
		var area := Rect2(_corner_of(place), Card.SIZE)
		if place < WitsFreeCell.FIRST_CELL:
			area.end.y = size.y
		if area.intersection(held).get_area() > most:
			most = area.intersection(held).get_area()
			best = place
	return best
