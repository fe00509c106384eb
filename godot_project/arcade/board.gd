extends Control
## Draws an arcade level, and its pieces as they now stand.

const PICTURES: Dictionary[String, Texture2D] = {
	"player": preload("../art/units/rogue.svg"),
	"monster": preload("../art/units/ogre.svg"),
	"exit": preload("../art/flag.svg"),
}
const GOLD := Color("ffc857")
const LARGEST_CELL := 64.0

var level: WitsGrid
var game: WitsArcade


func _draw() -> void:
	if game == null:
		return
	for point: Dictionary in level.get_point_data_in_region(level.region):
		var square := _square_of(point.id)
		var shade := 0.05 * ((point.id.x + point.id.y) % 2)
		draw_rect(square, Color("727a8c") if point.solid else Color("7fae62").darkened(shade))
		if point.solid:
			draw_rect(square.grow_individual(-2, -2, -2, -9), Color("727a8c").lightened(0.25))
	var pieces := game.get_pieces()
	for piece: String in pieces:
		for cell: Vector2i in pieces[piece]:
			_draw_piece(piece, _square_of(cell))


func _draw_piece(piece: String, square: Rect2) -> void:
	var side := square.size.x
	match piece:
		"target":
			draw_rect(square.grow(-side / 16), GOLD, false, 3)
		"crate":
			draw_rect(square.grow(-side / 7), Color("b9854d"))
			draw_rect(square.grow(-side / 7), Color("6b4726"), false, 3)
			draw_rect(square.grow(-side / 3.5), Color("6b4726"), false, 2)
		"gem":
			var corners := [Vector2.UP, Vector2.RIGHT * 0.8, Vector2.DOWN, Vector2.LEFT * 0.8]
			var to_square := Transform2D(0, square.size / 3.5, 0, square.get_center())
			draw_colored_polygon(to_square * PackedVector2Array(corners), Color("bfe6ff"))
		"power":
			draw_circle(square.get_center(), side / 4, GOLD, true, -1, true)
		_:
			var is_fleeing := piece == "monster" and game.get_power() > 0
			var tint := Color(0.6, 0.7, 2.0) if is_fleeing else Color.WHITE
			draw_texture_rect(PICTURES[piece], square, false, tint)


func _square_of(cell: Vector2i) -> Rect2:
	var room := size / Vector2(level.region.size)
	var side := floorf(minf(minf(room.x, room.y), LARGEST_CELL))
	var corner := ((size - side * Vector2(level.region.size)) / 2).round()
	return Rect2(corner + side * Vector2(cell - level.region.position), Vector2(side, side))
