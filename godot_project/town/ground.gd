extends Sprite2D
## The land under the town: one pixel for each cell, which the shader turns into soft shapes.

const CHANNELS := {"water": Color.RED, "road": Color.GREEN, "mud": Color.BLUE}


func show_grid(grid: WitsGrid) -> void:
	var terrain := grid.get_terrain()
	var image := Image.create_empty(grid.size.x, grid.size.y, false, Image.FORMAT_RGB8)
	for y: int in grid.size.y:
		for x: int in grid.size.x:
			var kind: Dictionary = terrain.kinds[terrain.cells[y * grid.size.x + x]]
			image.set_pixel(x, y, CHANNELS.get(kind.name, Color.BLACK))
	texture = ImageTexture.create_from_image(image)
	scale = grid.cell_size
	position = grid.get_point_position(grid.region.position) - grid.cell_size / 2
