@tool
extends Node2D
## Draws what stands on the parent world's grid: houses, walls and trees.

const TREE := preload("../art/tree.svg")
const ROOFS: PackedColorArray = ["b5594a", "a8663f", "8c5a52", "62708a"]
const SHADOW := Color(0.05, 0.12, 0.08, 0.3)
const STONE := Color("8d93a1")

# For each terrain's name, its cells as the keys of a Dictionary.
var _cells: Dictionary[String, Dictionary] = {"house": {}, "wall": {}, "trees": {}}

@onready var _grid: WitsGrid = get_parent().grid


func _ready() -> void:
	var terrain := _grid.get_terrain()
	for y: int in _grid.size.y:
		for x: int in _grid.size.x:
			var kind: Dictionary = terrain.kinds[terrain.cells[y * _grid.size.x + x]]
			_cells.get_or_add(kind.name, {})[_grid.region.position + Vector2i(x, y)] = true


func _draw() -> void:
	for cell: Vector2i in _cells["wall"]:
		draw_rect(_area(cell, Vector2i.ONE).grow_individual(-2, -2, 2, 3), SHADOW)
	for cell: Vector2i in _cells["wall"]:
		var block := _area(cell, Vector2i.ONE)
		draw_rect(block, STONE.darkened(0.3))
		draw_rect(block.grow_individual(0, 0, -1, -2), STONE.lightened(hash(cell) % 4 * 0.04))
	var houses := _cells["house"].duplicate()
	for cell: Vector2i in _cells["house"]:
		if houses.has(cell):
			_draw_house(_area(cell, _take_block(houses, cell)), ROOFS[hash(cell) % ROOFS.size()])
	for cell: Vector2i in _cells["trees"]:
		var tint := Color.WHITE.darkened(hash(cell) % 3 * 0.07)
		draw_texture_rect(
			TREE, _area(cell, Vector2i.ONE).grow(2 + hash(cell) % 5 * 0.5), false, tint
		)


func set_wall(cell: Vector2i, stands: bool) -> void:
	if stands:
		_cells["wall"][cell] = true
	else:
		_cells["wall"].erase(cell)
	queue_redraw()


func _area(corner: Vector2i, cells: Vector2i) -> Rect2:
	var top_left := _grid.get_point_position(corner) - _grid.cell_size / 2
	return Rect2(top_left, Vector2(cells) * _grid.cell_size)


# Removes the rectangle of cells that starts at this corner, and returns its size.
func _take_block(cells: Dictionary, corner: Vector2i) -> Vector2i:
	var block := Vector2i.ONE
	while cells.has(corner + Vector2i(block.x, 0)):
		block.x += 1
	while cells.has(corner + Vector2i(0, block.y)):
		block.y += 1
	for y: int in block.y:
		for x: int in block.x:
			cells.erase(corner + Vector2i(x, y))
	return block


# A hipped roof from above, lit from the top left.
func _draw_house(area: Rect2, color: Color) -> void:
	draw_rect(Rect2(area.position + Vector2(3, 4), area.size), SHADOW)
	var inset := Vector2.ONE * (minf(area.size.x, area.size.y) / 2 - 0.5)
	var ridge := Rect2(area.position + inset, area.size - 2 * inset)
	var eaves := _corners(area)
	var tops := _corners(ridge)
	for side: int in 4:
		var next := (side + 1) % 4
		var shade: Color = [
			color.lightened(0.18), color.darkened(0.12), color.darkened(0.25), color
		][side]
		draw_colored_polygon([eaves[side], eaves[next], tops[next], tops[side]], shade)
	draw_rect(ridge, color.lightened(0.25))
	draw_rect(area, color.darkened(0.5), false, 1)


func _corners(area: Rect2) -> PackedVector2Array:
	var start := area.position
	return [start, Vector2(area.end.x, start.y), area.end, Vector2(start.x, area.end.y)]
