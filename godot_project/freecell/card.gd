extends Node2D
## One playing card, which glides to its [member target].

const SIZE := Vector2(100, 138)
const RANKS: PackedStringArray = ["A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K"]
const SUITS: Array[Texture2D] = [
	preload("../art/suits/clubs.svg"),
	preload("../art/suits/diamonds.svg"),
	preload("../art/suits/hearts.svg"),
	preload("../art/suits/spades.svg"),
]
# The jack, the queen and the king: of a black suit, and of a red one.
const FIGURES: Array[Texture2D] = [
	preload("../art/units/rogue.svg"),
	preload("../art/units/witch.svg"),
	preload("../art/units/knight.svg"),
	preload("../art/units/ranger.svg"),
	preload("../art/units/pyromancer.svg"),
	preload("../art/units/paladin.svg"),
]
const JACK := 11
const BLACK := Color("1d2130")
const RED := Color("d12f45")
const GOLD := Color("ffc857")
# How much of the way to its target a card covers in a second, as an exponent.
const GLIDE := 20.0

var number := 0
var target := Vector2.ZERO
## Its place in its pile, from the bottom.
var height := 0
var is_held := false
var is_marked := false:
	set(value):
		is_marked = value
		_face.border_color = GOLD if is_marked else Color("b9bfcc")
		_face.bg_color = Color("fff3d1") if is_marked else Color("fbfaf6")
		_face.set_border_width_all(4 if is_marked else 1)
		queue_redraw()

var _face := StyleBoxFlat.new()


func _init(its_number: int) -> void:
	number = its_number
	is_marked = false
	texture_filter = TEXTURE_FILTER_LINEAR_WITH_MIPMAPS
	_face.set_corner_radius_all(9)
	_face.shadow_color = Color(0, 0, 0, 0.14)
	_face.shadow_size = 3


func _process(delta: float) -> void:
	if not is_held:
		position = target.lerp(position, exp(-GLIDE * delta))
	var is_in_the_air := is_held or position.distance_to(target) > 12
	z_index = height + 100 * int(is_in_the_air)


func _draw() -> void:
	var rank := WitsFreeCell.get_rank(number)
	var suit := WitsFreeCell.get_suit(number)
	var is_red := suit in [WitsFreeCell.Suit.DIAMONDS, WitsFreeCell.Suit.HEARTS]
	var ink := RED if is_red else BLACK
	draw_style_box(_face, Rect2(Vector2.ZERO, SIZE))
	var font := ThemeDB.fallback_font
	draw_string(font, Vector2(9, 26), RANKS[rank - 1], HORIZONTAL_ALIGNMENT_LEFT, -1, 25, ink)
	draw_texture_rect(SUITS[suit], Rect2(69, 6, 22, 22), false, ink)
	if rank < JACK:
		draw_texture_rect(SUITS[suit], Rect2(21, 53, 58, 58), false, ink)
	else:
		draw_circle(Vector2(50, 85), 41, Color(ink, 0.14), true, -1, true)
		draw_texture_rect(FIGURES[rank - JACK + 3 * int(is_red)], Rect2(4, 37, 92, 92), false)


## As in "the queen of hearts".
static func name_of(card: int) -> String:
	var rank := WitsFreeCell.get_rank(card)
	var word: String = {1: "ace", 11: "jack", 12: "queen", 13: "king"}.get(rank, str(rank))
	var suit: String = WitsFreeCell.Suit.find_key(WitsFreeCell.get_suit(card))
	return "the %s of %s" % [word, suit.to_lower()]
