@tool
extends RefCounted
## A shape, and what it does to the cells under it: [code]WitsShape[/code] in wits/raster.h.

enum Role { WALL, GROUND, FLOOR, BRIDGE }

var role: Role
var points: PackedVector2Array
## The points are a polygon's corners, and not a line.
var is_filled := true
## How far a wall reaches beyond its points.
var radius := 0.0
## A negative weight and an empty terrain leave what is under the ground.
var weight := -1.0
var terrain := ""


func _init(new_role: Role, new_points: PackedVector2Array) -> void:
	role = new_role
	points = new_points


## Transforms the shape in place.
func move(by: Transform2D) -> void:
	points = by * points
	radius *= _scale_of(by)


## Lays the shape down at each of the places, which the placement takes to the grid's positions.
func lay(raster: WitsRasterCore, placement: Transform2D, places: PackedVector2Array) -> void:
	if role == Role.GROUND:
		raster.paint(points, placement, places, weight, terrain)
	else:
		raster.stamp(points, placement, places, role, is_filled, radius * _scale_of(placement))


func get_box() -> Rect2:
	return box_around(points).grow(radius)


static func box_around(positions: PackedVector2Array) -> Rect2:
	var box := Rect2(positions[0] if positions else Vector2.ZERO, Vector2.ZERO)
	for position: Vector2 in positions:
		box = box.expand(position)
	return box


static func corners_of(box: Rect2) -> PackedVector2Array:
	var start := box.position
	return [start, Vector2(box.end.x, start.y), box.end, Vector2(start.x, box.end.y)]


static func _scale_of(transform: Transform2D) -> float:
	return maxf(transform.x.length(), transform.y.length())
