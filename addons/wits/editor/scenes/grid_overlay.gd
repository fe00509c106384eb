@tool
extends RefCounted
## Draws a world's grid over its scene in the 2D viewport, without adding a node to the scene.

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
	_walls = _texture_of(grid.size, Image.FORMAT_R8, cells.solid)
	_paint.set_shader_parameter("weights", _texture_of(grid.size, Image.FORMAT_RF, weights))
	var axes := _axes_of(grid)
	var placement := Transform2D(axes[0], axes[1], grid.get_point_position(grid.region.position))
	RenderingServer.canvas_item_set_parent(_item, world.get_canvas_item())
	RenderingServer.canvas_item_set_transform(_item, placement)
	_walls.draw_rect(_item, Rect2(Vector2(-0.5, -0.5), grid.size), false)


# How far a step in x, and one in y, moves a point.
static func _axes_of(grid: WitsGrid) -> Array[Vector2]:
	var probe := WitsGrid.new()
	probe.cell_size = grid.cell_size
	probe.cell_shape = grid.cell_shape
	probe.resize(Rect2i(0, 0, 2, 2))
	var origin := probe.get_point_position(Vector2i.ZERO)
	return [
		probe.get_point_position(Vector2i.RIGHT) - origin,
		probe.get_point_position(Vector2i.DOWN) - origin
	]


static func _texture_of(
	size: Vector2i, format: Image.Format, bytes: PackedByteArray
) -> ImageTexture:
	if bytes.is_empty():
		return null
	return ImageTexture.create_from_image(
		Image.create_from_data(size.x, size.y, false, format, bytes)
	)
