extends StaticBody2D
## Builds a level's looks and its physics from a Tiled map, as a game's own importer would. It knows
## nothing of Wits, whose map is imported from the same file.

const ELLIPSE_CORNERS := 32
const STONE := Color("55596a")
const EDGE := Color("33364a")

@export var map: JSON
@export var atlas: Texture2D

# The points of each object of the layer of collisions, and whether they make a polygon.
var _walls: Array[Array] = []


func _ready() -> void:
	for object: Dictionary in map.data.layers[1].objects:
		var place := Transform2D(deg_to_rad(object.rotation), Vector2(object.x, object.y))
		var points := place * _outline_of(object)
		_walls.append([points, not object.has("polyline")])
		if object.has("polyline"):
			_add_line(points)
		else:
			var polygon := CollisionPolygon2D.new()
			polygon.polygon = points
			add_child(polygon)


func _draw() -> void:
	var size := Vector2(map.data.tilewidth, map.data.tileheight)
	var tiles: Array = map.data.layers[0].data
	for index: int in tiles.size():
		var from := _cell_of(tiles[index] - 1, map.data.tilesets[0].columns) * size
		var to := _cell_of(index, map.data.width) * size
		draw_texture_rect_region(atlas, Rect2(to, size), Rect2(from, size))
	for wall: Array in _walls:
		if wall[1]:
			draw_colored_polygon(wall[0], STONE)
		draw_polyline(wall[0] + wall[0].slice(0, int(wall[1])), EDGE, 1.5, true)


static func _cell_of(index: float, columns: float) -> Vector2:
	return Vector2(fmod(index, columns), floorf(index / columns))


static func _outline_of(object: Dictionary) -> PackedVector2Array:
	var size := Vector2(object.width, object.height)
	if object.has("ellipse"):
		var on_ellipse := func(corner: int) -> Vector2:
			return (Vector2.from_angle(TAU * corner / ELLIPSE_CORNERS) + Vector2.ONE) * size / 2
		return range(ELLIPSE_CORNERS).map(on_ellipse)
	var listed: Array = object.get("polygon", object.get("polyline", []))
	if listed:
		return listed.map(func(point: Dictionary) -> Vector2: return Vector2(point.x, point.y))
	return [Vector2.ZERO, Vector2(size.x, 0), size, Vector2(0, size.y)]


func _add_line(points: PackedVector2Array) -> void:
	for index: int in points.size() - 1:
		var holder := CollisionShape2D.new()
		holder.shape = SegmentShape2D.new()
		holder.shape.a = points[index]
		holder.shape.b = points[index + 1]
		add_child(holder)
