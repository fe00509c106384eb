@tool
extends RefCounted
## The geometry of following a route, which is the points of neighbouring cells.


## The index where the route's first straight run ends.
static func first_turn(route: PackedVector2Array) -> int:
	var turn := mini(route.size() - 1, 1)
	var heading := route[0].direction_to(route[turn]) if route else Vector2.ZERO
	while (
		turn + 1 < route.size() and route[turn].direction_to(route[turn + 1]).dot(heading) >= 0.99
	):
		turn += 1
	return turn


static func distance_to_run(point: Vector2, from: Vector2, to: Vector2) -> float:
	return point.distance_to(Geometry2D.get_closest_point_to_segment(point, from, to))


static func half_cell(grid: WitsGrid) -> float:
	var cell := grid.cell_size.abs()
	return minf(cell.x, cell.y) / 2


## How far from the middle of a straight run of cells a point can be, and stay inside them.
static func half_lane(grid: WitsGrid) -> float:
	if grid.hex_layout != WitsGrid.HexLayout.NONE:
		return half_cell(grid) * 0.4
	if grid.cell_shape != WitsGrid.CELL_SHAPE_SQUARE:
		return absf(grid.cell_size.x * grid.cell_size.y) / grid.cell_size.length() / 2
	return half_cell(grid)
