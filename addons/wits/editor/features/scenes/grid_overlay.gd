@tool
extends RefCounted
## Draws a world's grid over its scene in the 2D viewport, without adding a node to the scene.

const Lattice := preload("../../widgets/maps/lattice.gd")

var _item := RenderingServer.canvas_item_create()
var _paint := ShaderMaterial.new()
var _walls: ImageTexture


func _init() -> void:
	_paint.shader = preload("grid_overlay.gdshader")
	RenderingServer.canvas_item_set_material(_item, _paint.get_rid())
	RenderingServer.canvas_item_set_z_as_relative_to_parent(_item, false)
	RenderingServer.canvas_item_set_z_index(_item, RenderingServer.CANVAS_ITEM_Z_MAX)
	var nearest := RenderingServer.CANVAS_ITEM_TEXTURE_FILTER_NEAREST
	RenderingServer.canvas_item_set_default_texture_filter(_item, nearest)


func _notification(what: int) -> void:
	if what == NOTIFICATION_PREDELETE:
		RenderingServer.free_rid(_item)


## With no world, or one without a grid, nothing is drawn.
func show_world(world: WitsWorld2D) -> void:
	RenderingServer.canvas_item_clear(_item)
	var grid := world.grid if world != null else null
	if grid == null or grid.is_dirty() or not grid.region.has_area():
		return
	var cells := grid._wits_read_cells()
	var weights: PackedByteArray = cells.weights.to_byte_array()
	var lattice := Lattice.new(grid.hex_layout)
	lattice.describe(_paint, grid.region, grid._wits_read_features().barred)
	_paint.set_shader_parameter("weights", Lattice.texture_of(grid.size, weights, Image.FORMAT_RF))
	_walls = Lattice.texture_of(grid.size, cells.solid)
	RenderingServer.canvas_item_set_parent(_item, world.get_canvas_item())
	RenderingServer.canvas_item_set_transform(_item, lattice.get_transform_to(grid))
	_walls.draw_rect(_item, lattice.box_of(grid.region), false)
