@tool
extends RefCounted
## Where the cells of a map lie when neighbours are 1 apart, be they squares or hexagons.
##
## It also tells that, and the barred edges, to a shader that includes lattice.gdshaderinc.

const HEXAGON_LENGTH := 2 / sqrt(3)
# The shader numbers a cell's neighbours row by row, without the cell itself.
const _EDGE_BITS: Array[int] = [1, 2, 4, 8, 0, 16, 32, 64, 128]

var is_square: bool
## The size of one cell.
var cell_size := Vector2.ONE

# Takes a cell to its centre, but for the stagger of an odd column and of an odd row.
var _axes: Transform2D
var _stagger: Transform2D
var _probe := WitsGrid.new()


func _init(layout := WitsGrid.HexLayout.NONE) -> void:
	is_square = layout == WitsGrid.HexLayout.NONE
	if not is_square:
		cell_size[int(layout < WitsGrid.HexLayout.ODD_COLUMNS)] = HEXAGON_LENGTH
	_probe.hex_layout = layout
	_probe.cell_size = cell_size
	_probe.resize(Rect2i(0, 0, 3, 3))
	_axes = _axes_of(_probe)
	var across := _probe.get_point_position(Vector2i.RIGHT) - _axes.x
	_stagger = Transform2D(across, _probe.get_point_position(Vector2i.DOWN) - _axes.y, Vector2.ZERO)


func centre_of(cell: Vector2i) -> Vector2:
	return _axes * Vector2(cell) + _stagger * Vector2(cell.x & 1, cell.y & 1)


func cell_at(point: Vector2) -> Vector2i:
	return _probe.get_point_id(point)


## The box around some cells.
func box_of(cells: Rect2i) -> Rect2:
	var box := Rect2(centre_of(cells.position), Vector2.ZERO)
	var last := cells.end - Vector2i.ONE
	for x: int in [cells.position.x, mini(cells.position.x + 1, last.x), last.x]:
		for y: int in [cells.position.y, mini(cells.position.y + 1, last.y), last.y]:
			box = box.expand(centre_of(Vector2i(x, y)))
	return Rect2(box.position - cell_size / 2, box.size + cell_size)


## The corners of a hexagon, around its centre.
func get_corners() -> PackedVector2Array:
	var first := Vector2(0, HEXAGON_LENGTH / 2)
	first = first if cell_size.y > 1 else first.orthogonal()
	return range(7).map(func(index: int) -> Vector2: return first.rotated(index * TAU / 6))


## From here to the positions of a grid with the same hexagons.
func get_transform_to(grid: WitsGrid) -> Transform2D:
	var probe := WitsGrid.new()
	for property: String in ["hex_layout", "cell_size", "cell_shape", "offset", "transform"]:
		probe.set(property, grid.get(property))
	probe.resize(_probe.region)
	return _axes_of(probe) * _axes.affine_inverse()


## Prepares a material to draw [method box_of] the region. Each barred step is four numbers.
func describe(paint: ShaderMaterial, region: Rect2i, barred: PackedInt32Array) -> void:
	var box := box_of(region)
	var edges := PackedByteArray()
	edges.resize(region.get_area() if barred else 0)
	for at: int in range(0, barred.size(), 4):
		var from := Vector2i(barred[at], barred[at + 1])
		var side := Vector2i(barred[at + 2], barred[at + 3]) - from + Vector2i.ONE
		from -= region.position
		edges[from.y * region.size.x + from.x] |= _EDGE_BITS[3 * side.y + side.x]
	var parameters := {
		"is_square": is_square,
		"region": Vector4i(region.position.x, region.position.y, region.size.x, region.size.y),
		"box": Vector4(box.position.x, box.position.y, box.size.x, box.size.y),
		"axes": _flatten(_axes),
		"stagger": _flatten(_stagger),
		"edges": texture_of(region.size, edges),
	}
	for parameter: String in parameters:
		paint.set_shader_parameter(parameter, parameters[parameter])


## One texel for each cell, or null without any bytes.
static func texture_of(
	size: Vector2i, bytes: PackedByteArray, format := Image.FORMAT_R8
) -> ImageTexture:
	if bytes.is_empty():
		return null
	return ImageTexture.create_from_image(
		Image.create_from_data(size.x, size.y, false, format, bytes)
	)


static func _axes_of(probe: WitsGrid) -> Transform2D:
	var origin := probe.get_point_position(Vector2i.ZERO)
	var across := probe.get_point_position(Vector2i(2, 0)) - origin
	return Transform2D(across / 2, (probe.get_point_position(Vector2i(0, 2)) - origin) / 2, origin)


static func _flatten(basis: Transform2D) -> Vector4:
	return Vector4(basis.x.x, basis.x.y, basis.y.x, basis.y.y)
