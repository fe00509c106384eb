@tool
extends "../../widgets/maps/map_view.gd"
## Shows a map's walls over the picture of the level that it is imported from.

## The designer has clicked one of the things of the worker's [code]draw_level[/code].
signal thing_clicked(index: int)

const WALL_TINT := Color(1.0, 0.15, 0.2, 0.5)

var _art: Texture2D
# For each pixel of the art, 0 or 1 more than the index of its topmost thing.
var _things: Image
var _art_to_world := Transform2D()
var _world_to_lattice := Transform2D()


func _init() -> void:
	super()
	texture_filter = TEXTURE_FILTER_NEAREST_WITH_MIPMAPS
	view_changed.connect(queue_redraw)


func _draw() -> void:
	super()
	if _art != null:
		draw_set_transform_matrix(_art_to_pixels())
		draw_texture(_art, Vector2.ZERO)


func _gui_input(event: InputEvent) -> void:
	super(event)
	var click := event as InputEventMouseButton
	var is_picking := click != null and click.pressed and click.button_index == MOUSE_BUTTON_LEFT
	if _art != null and is_picking and not Input.is_key_pressed(KEY_SPACE):
		var pixel := Vector2i((_art_to_pixels().affine_inverse() * click.position).floor())
		var is_inside := Rect2i(Vector2i.ZERO, _things.get_size()).has_point(pixel)
		var number := _things.get_pixelv(pixel).to_rgba32() >> 8 if is_inside else 0
		if number:
			thing_clicked.emit(number - 1)


## With no art, maps are shown in the colours of their terrain.
func show_art(art: Image, things: Image, to_world := Transform2D()) -> void:
	if art != null:
		art.generate_mipmaps()
	_art = ImageTexture.create_from_image(art) if art != null else null
	_things = things
	_art_to_world = to_world
	_paint.set_shader_parameter("barred_color", Color(WALL_TINT, 1) if art != null else null)


func show_map(map: WitsMapCore) -> void:
	super(map)
	var grid := WitsGrid.new()
	if _art != null and not grid._wits_parse_map(map.format()):
		grid._wits_read_settings()
		_world_to_lattice = _lattice.get_transform_to(grid).affine_inverse()


func _color_of(terrain: Dictionary) -> Color:
	if _art == null:
		return super(terrain)
	return WALL_TINT if terrain.solid else Color(WALL_TINT, 0)


func _art_to_pixels() -> Transform2D:
	return _to_pixels() * _world_to_lattice * _art_to_world
