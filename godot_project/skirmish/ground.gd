extends Node2D
## Draws a scenario's map and its objective.

const COLORS: Dictionary[String, Color] = {
	"ground": Color("7fae62"),
	"forest": Color("5f9450"),
	"trees": Color("4d7f45"),
	"road": Color("cdb787"),
	"mud": Color("85704d"),
	"water": Color("4a8fd0"),
	"wall": Color("727a8c"),
	"embers": Color("5a3a33"),
}
const TREE := preload("../art/tree.svg")

var scenario: WitsScenario:
	set(value):
		scenario = value
		queue_redraw()


func _draw() -> void:
	if scenario == null:
		return
	var grid := scenario.get_grid()
	for point: Dictionary in grid.get_point_data_in_region(grid.region):
		var square := Rect2(point.position - grid.cell_size / 2, grid.cell_size)
		_draw_cell(square, grid.get_point_terrain(point.id), (point.id.x + point.id.y) % 2 == 0)
	for part: Array in scenario.data.teams[0].objective.area:
		var cells := Rect2(part[0], part[1], part[2], part[3])
		var area := Rect2(cells.position * grid.cell_size, cells.size * grid.cell_size)
		draw_rect(area, Color("ffc857", 0.25))
		draw_rect(area, Color("ffc857"), false, 3)


func _draw_cell(square: Rect2, terrain: String, is_even: bool) -> void:
	var color: Color = COLORS.get(terrain, COLORS.ground)
	draw_rect(square, color.darkened(0.05) if is_even else color)
	match terrain:
		"trees":
			draw_texture_rect(TREE, square.grow(3), false)
		"forest":
			for place: Vector2 in [Vector2(0.05, 0.05), Vector2(0.5, 0.15), Vector2(0.2, 0.5)]:
				var corner := square.position + place * square.size
				draw_texture_rect(TREE, Rect2(corner, square.size / 2), false)
		"wall":
			draw_rect(square.grow_individual(-2, -2, -2, -9), color.lightened(0.25))
		"embers":
			for place: Vector2 in [Vector2(0.3, 0.3), Vector2(0.7, 0.45), Vector2(0.4, 0.72)]:
				draw_circle(
					square.position + place * square.size, 4.5, Color("ff8a3c"), true, -1, true
				)
