@tool
extends RefCounted
## Sets of cells, to and from the cells and rectangles that a scenario lists. It may be invalid.

const MAX_CELLS := 4096


## The cell of [x, y], or [constant Vector2i.MIN].
static func read_cell(value: Variant) -> Vector2i:
	return Vector2i(value[0], value[1]) if _is_numbers(value, 2) else Vector2i.MIN


static func read(parts: Array) -> Dictionary:
	var cells := {}
	for part: Variant in parts:
		if _is_numbers(part, 2):
			cells[read_cell(part)] = true
		elif _is_numbers(part, 4) and absf(part[2] * part[3]) + cells.size() <= MAX_CELLS:
			cells.merge(of_rect(Rect2i(part[0], part[1], part[2], part[3])))
	return cells


## Covers the cells with few rectangles, from the top left.
static func write(cells: Dictionary) -> Array:
	var left := cells.duplicate()
	var order := cells.keys()
	order.sort_custom(func(a: Vector2i, b: Vector2i) -> bool: return [a.y, a.x] < [b.y, b.x])
	var parts := []
	for cell: Vector2i in order:
		if cell not in left:
			continue
		var size := Vector2i.ONE
		while cell + Vector2i(size.x, 0) in left:
			size.x += 1
		while left.has_all(of_rect(Rect2i(cell.x, cell.y + size.y, size.x, 1)).keys()):
			size.y += 1
		for covered: Vector2i in of_rect(Rect2i(cell, size)):
			left.erase(covered)
		parts.append([cell.x, cell.y] + ([] if size == Vector2i.ONE else [size.x, size.y]))
	return parts


static func of_rect(rect: Rect2i) -> Dictionary:
	var cells := {}
	for y: int in range(rect.position.y, rect.end.y if rect.has_area() else rect.position.y):
		for x: int in range(rect.position.x, rect.end.x):
			cells[Vector2i(x, y)] = true
	return cells


static func _is_numbers(value: Variant, count: int) -> bool:
	return value is Array and value.size() == count and value.all(is_instance_of.bind(TYPE_FLOAT))
