extends Node2D
## Draws the walls and the thin walls that its parent, a world, has made of a level.

const WALL := Color(1.0, 0.2, 0.25)
const STEPS: Array[Vector2i] = [Vector2i(1, 0), Vector2i(1, 1), Vector2i(0, 1), Vector2i(-1, 1)]


func _draw() -> void:
	var grid: WitsGrid = get_parent().grid
	for point: Dictionary in grid.get_point_data_in_region(grid.region):
		if point.solid:
			var cell := Rect2(point.position - grid.cell_size / 2, grid.cell_size).grow(-1)
			draw_rect(cell, Color(WALL, 0.15))
			draw_rect(cell, Color(WALL, 0.8), false, 1)
		for step: Vector2i in STEPS:
			if grid.is_step_barred(point.id, point.id + step):
				var middle: Vector2 = point.position + Vector2(step) * grid.cell_size / 2
				var along := Vector2(step).orthogonal() * grid.cell_size / 2 / step.length() ** 4
				draw_line(middle - along, middle + along, WALL, 3)
