@tool
extends Control
## Shows a map, and pans and zooms it. It knows nothing of painting.

## The zoom or the cell under the pointer has changed.
signal view_changed

const MapDocument := preload("map_document.gd")
const TerrainColors := preload("terrain_colors.gd")

const ZOOM_STEP := 1.25
const ZOOM_RANGE := Vector2(0.05, 128)

var document: MapDocument:
	set = set_document
## The size of unit whose unusable cells are shown, or 0 to show none.
var checked_size := 0:
	set(value):
		checked_size = value
		_refresh_checks()
## The side of the outline under the pointer, in cells.
var cursor_width := 1
## Pixels for each cell.
var zoom := 16.0
var hovered_cell := Vector2i.MIN

# Where cell (0, 0) lies, from the middle of the view, so that resizing the view keeps its centre.
var _pan := Vector2.ZERO
var _region := Rect2i()
var _terrain := {}
var _markers := []
var _picture := TextureRect.new()
var _paint := ShaderMaterial.new()
var _overlay := Control.new()


func _init() -> void:
	clip_contents = true
	focus_mode = FOCUS_CLICK
	size_flags_horizontal = SIZE_EXPAND_FILL
	size_flags_vertical = SIZE_EXPAND_FILL
	_paint.shader = preload("map_view.gdshader")
	_picture.material = _paint
	_picture.texture_filter = TEXTURE_FILTER_NEAREST
	_picture.expand_mode = TextureRect.EXPAND_IGNORE_SIZE
	for layer: Control in [_picture, _overlay]:
		layer.mouse_filter = MOUSE_FILTER_IGNORE
		add_child(layer)
	_overlay.draw.connect(_draw_overlay)
	resized.connect(_place_picture)
	mouse_exited.connect(_hover.bind(Vector2i.MIN))


func _draw() -> void:
	draw_rect(Rect2(Vector2.ZERO, size), get_theme_color("dark_color_2", "Editor"))


func _gui_input(event: InputEvent) -> void:
	if event is InputEventMouseMotion:
		var holds_space: bool = event.button_mask and Input.is_key_pressed(KEY_SPACE)
		if event.button_mask & MOUSE_BUTTON_MASK_MIDDLE or holds_space:
			_pan += event.relative
			_place_picture()
		_hover(cell_at(event.position))
	elif event is InputEventMouseButton and event.pressed:
		if event.button_index in [MOUSE_BUTTON_WHEEL_UP, MOUSE_BUTTON_WHEEL_DOWN]:
			var is_in: bool = event.button_index == MOUSE_BUTTON_WHEEL_UP
			_zoom_at(event.position, ZOOM_STEP if is_in else 1 / ZOOM_STEP)
	elif event is InputEventMagnifyGesture:
		_zoom_at(event.position, event.factor)
	elif event is InputEventPanGesture:
		_pan -= event.delta * 16
		_place_picture()


func set_document(value: MapDocument) -> void:
	if document != null:
		document.changed.disconnect(_refresh_cells)
		document.edited.disconnect(_refresh_checks)
	document = value
	if document != null:
		document.changed.connect(_refresh_cells)
		document.edited.connect(_refresh_checks)
		_refresh_cells()
		_refresh_checks()
		fit()


## Shows the whole map.
func fit() -> void:
	var fitting := (
		(size - Vector2.ONE * 40 * EditorInterface.get_editor_scale()) / Vector2(_region.size)
	)
	zoom = clampf(minf(fitting.x, fitting.y), ZOOM_RANGE.x, ZOOM_RANGE.y / 2)
	zoom = floorf(zoom) if zoom > 4 else zoom
	_pan = -Rect2(_region).get_center() * zoom
	_place_picture()


func cell_at(point: Vector2) -> Vector2i:
	return Vector2i(((point - _origin()) / zoom).floor())


func rect_of(cells: Rect2i) -> Rect2:
	return Rect2(_origin() + Vector2(cells.position) * zoom, Vector2(cells.size) * zoom)


## The index of a cell's terrain, or -1 outside the map.
func terrain_at(cell: Vector2i) -> int:
	var from_corner := cell - _region.position
	if not _region.has_point(cell):
		return -1
	return _terrain.cells[from_corner.y * _region.size.x + from_corner.x]


func _origin() -> Vector2:
	return (size / 2 + _pan).round()


func _zoom_at(point: Vector2, factor: float) -> void:
	var under := (point - size / 2 - _pan) / zoom
	zoom = clampf(zoom * factor, ZOOM_RANGE.x, ZOOM_RANGE.y)
	_pan = point - size / 2 - under * zoom
	_place_picture()


func _hover(cell: Vector2i) -> void:
	if cell != hovered_cell:
		hovered_cell = cell
		_overlay.queue_redraw()
		view_changed.emit()


func _place_picture() -> void:
	_picture.position = rect_of(_region).position
	_picture.size = rect_of(_region).size
	_paint.set_shader_parameter("zoom", zoom)
	_overlay.queue_redraw()
	view_changed.emit()


func _texture_of(bytes: PackedByteArray) -> ImageTexture:
	var image := Image.create_from_data(
		_region.size.x, _region.size.y, false, Image.FORMAT_R8, bytes
	)
	return ImageTexture.create_from_image(image)


func _refresh_cells() -> void:
	_region = document.map.get_region()
	_terrain = document.map.get_terrain()
	_markers = document.map.get_markers()
	var palette := Image.create_empty(_terrain.kinds.size(), 1, false, Image.FORMAT_RGB8)
	for index: int in _terrain.kinds.size():
		palette.set_pixel(index, 0, TerrainColors.of(_terrain.kinds[index]))
	_paint.set_shader_parameter("palette", ImageTexture.create_from_image(palette))
	_picture.texture = _texture_of(_terrain.cells)
	_place_picture()


# This looks at the whole map, so it waits for the end of a stroke.
func _refresh_checks() -> void:
	var shows := document != null and checked_size > 0
	var marks := _texture_of(document.map.find_unusable(checked_size)) if shows else null
	_paint.set_shader_parameter("unusable", marks)


func _draw_overlay() -> void:
	var unit := EditorInterface.get_editor_scale()
	var accent := get_theme_color("accent_color", "Editor")
	var font := get_theme_font("main", "EditorFonts")
	var font_size := get_theme_font_size("main_size", "EditorFonts")
	for marker: Dictionary in _markers:
		var centre := rect_of(Rect2i(marker.cell, Vector2i.ONE)).get_center()
		var radius := maxf(zoom * 0.35, 4 * unit)
		var corner := centre + Vector2(radius + 4 * unit, font_size * 0.35)
		_overlay.draw_circle(centre, radius + unit, Color.BLACK, true, -1, true)
		_overlay.draw_circle(centre, radius, accent, true, -1, true)
		var left := HORIZONTAL_ALIGNMENT_LEFT
		_overlay.draw_string_outline(font, corner, marker.name, left, -1, font_size, 5, Color.BLACK)
		_overlay.draw_string(font, corner, marker.name, left, -1, font_size)
	if _region.has_point(hovered_cell):
		var outline := rect_of(preload("stroke.gd").footprint(hovered_cell, cursor_width))
		_overlay.draw_rect(outline, Color.WHITE, false, 2 * unit)
