@tool
extends Node2D
## The land of the parent world's grid: a pixel for each cell, which the shader softens.

const CHANNELS := {"water": Color.RED, "road": Color.GREEN, "mud": Color.BLUE}

var _texture: ImageTexture

@onready var _grid: WitsGrid = get_parent().grid


func _ready() -> void:
	var terrain := _grid.get_terrain()
	var image := Image.create_empty(_grid.size.x, _grid.size.y, false, Image.FORMAT_RGB8)
	for y: int in _grid.size.y:
		for x: int in _grid.size.x:
			var kind: Dictionary = terrain.kinds[terrain.cells[y * _grid.size.x + x]]
			image.set_pixel(x, y, CHANNELS.get(kind.name, Color.BLACK))
	_texture = ImageTexture.create_from_image(image)


func _draw() -> void:
	var corner := _grid.get_point_position(_grid.region.position) - _grid.cell_size / 2
	draw_texture_rect(_texture, Rect2(corner, Vector2(_grid.size) * _grid.cell_size), false)
