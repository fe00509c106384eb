@tool
extends RefCounted
## How a [TileSet] lays its tiles out, and the grid whose points are their centres.

const Stamp := preload("stamp.gd")

# For each of a TileSet's layouts, that of its hexagons in rows and in columns.
const _HEX_LAYOUTS: Array[Array] = [
	[WitsGridSettings.HexLayout.ODD_ROWS, WitsGridSettings.HexLayout.ODD_COLUMNS],
	[WitsGridSettings.HexLayout.EVEN_ROWS, WitsGridSettings.HexLayout.EVEN_COLUMNS],
	[WitsGridSettings.HexLayout.AXIAL_ROWS, WitsGridSettings.HexLayout.AXIAL_COLUMNS],
	[WitsGridSettings.HexLayout.AXIAL_ROWS, WitsGridSettings.HexLayout.AXIAL_COLUMNS],
	[
		WitsGridSettings.HexLayout.DIAMOND_RIGHT_ROWS,
		WitsGridSettings.HexLayout.DIAMOND_RIGHT_COLUMNS
	],
	[WitsGridSettings.HexLayout.DIAMOND_DOWN_ROWS, WitsGridSettings.HexLayout.DIAMOND_DOWN_COLUMNS],
]
# In quarters of a tile's size, for a horizontal offset axis.
const _DIAMOND: PackedVector2Array = [Vector2(0, -2), Vector2(2, 0), Vector2(0, 2), Vector2(-2, 0)]
const _HEXAGON: PackedVector2Array = [
	Vector2(0, -2), Vector2(2, -1), Vector2(2, 1), Vector2(0, 2), Vector2(-2, 1), Vector2(-2, -1)
]


## Puts a grid's points at a layer's tiles. The placement takes the layer's positions to the grid's.
static func lay_out(grid: WitsGridSettings, layer: TileMapLayer, placement: Transform2D) -> void:
	var tiles := layer.tile_set
	var is_upright := (
		placement.x.y == 0 and placement.y.x == 0 and placement.x.x > 0 and placement.y.y > 0
	)
	var upright := placement if is_upright else Transform2D.IDENTITY
	var cell_size := Vector2(tiles.tile_size) * upright.get_scale()
	var offset := upright * layer.map_to_local(Vector2i.ZERO)
	var cell_shape := AStarGrid2D.CELL_SHAPE_SQUARE
	grid.half_offset_squares = tiles.tile_shape == TileSet.TILE_SHAPE_HALF_OFFSET_SQUARE
	if grid.half_offset_squares:
		cell_size[1 - tiles.tile_offset_axis] /= 0.75  # Unlike hexagons, they do not overlap.
	if tiles.tile_shape == TileSet.TILE_SHAPE_ISOMETRIC:
		offset -= cell_size / 2
		cell_shape = AStarGrid2D.CELL_SHAPE_ISOMETRIC_DOWN
		if tiles.tile_layout == TileSet.TILE_LAYOUT_DIAMOND_RIGHT:
			cell_shape = AStarGrid2D.CELL_SHAPE_ISOMETRIC_RIGHT
	grid.transform = Transform2D.IDENTITY if is_upright else placement
	grid.cell_size = cell_size
	grid.offset = offset
	grid.cell_shape = cell_shape
	grid.hex_layout = (
		_HEX_LAYOUTS[tiles.tile_layout][tiles.tile_offset_axis]
		if _has_six_sides(tiles)
		else WitsGridSettings.HexLayout.NONE
	)


## Whether a layer only draws a dual grid: it means nothing for a grid, and its tiles lie on the
## corners of another layer's. The transform takes its positions to that layer's.
static func is_dual(layer: TileMapLayer, to_other: Transform2D) -> bool:
	var tiles := layer.tile_set
	var shift := (to_other.origin / Vector2(tiles.tile_size)).posmod(1)
	var has_meaning := tiles.get_physics_layers_count() or tiles.get_custom_data_layers_count()
	return not has_meaning and shift.is_equal_approx(Vector2(0.5, 0.5))


## Whether the grid numbers the cells in another way than the tile set does, as it must where
## neighbours lie two rows or columns apart.
static func is_renumbered(tiles: TileSet) -> bool:
	if tiles.tile_shape == TileSet.TILE_SHAPE_ISOMETRIC:
		return tiles.tile_layout < TileSet.TILE_LAYOUT_DIAMOND_RIGHT
	var stairs_across := TileSet.TILE_LAYOUT_STAIRS_DOWN - tiles.tile_offset_axis
	return _has_six_sides(tiles) and tiles.tile_layout == stairs_across


## The corners of a tile, around its centre.
static func outline_of(tiles: TileSet) -> PackedVector2Array:
	var size := Vector2(tiles.tile_size)
	var scaling := Transform2D.IDENTITY.scaled(size / 4)
	match tiles.tile_shape:
		TileSet.TILE_SHAPE_ISOMETRIC:
			return scaling * _DIAMOND
		TileSet.TILE_SHAPE_HEXAGON:
			var is_in_columns := tiles.tile_offset_axis == TileSet.TILE_OFFSET_AXIS_VERTICAL
			return scaling * flips(false, false, is_in_columns) * _HEXAGON
	return Stamp.corners_of(Rect2(-size / 2, size))


## What a tile's flags do to its shapes.
static func flips(horizontally: bool, vertically: bool, transposed: bool) -> Transform2D:
	var turn := Transform2D(Vector2.DOWN, Vector2.RIGHT, Vector2.ZERO)
	var mirror := Vector2(-1 if horizontally else 1, -1 if vertically else 1)
	return (turn if transposed else Transform2D.IDENTITY).scaled(mirror)


## Two transforms whose sum is [method TileMapLayer.map_to_local]: one of a tile's coords, and one
## of their lowest bits.
static func axes_of(layer: TileMapLayer) -> Array[Transform2D]:
	var origin := layer.map_to_local(Vector2i.ZERO)
	var axes := Transform2D(Vector2.ZERO, Vector2.ZERO, origin)
	var stagger := Transform2D()
	for axis: int in 2:
		var step := Vector2i(1 - axis, axis)
		axes[axis] = (layer.map_to_local(2 * step) - origin) / 2
		stagger[axis] = layer.map_to_local(step) - origin - axes[axis]
	return [axes, stagger]


## The centres of the outermost of some tiles. Staggered rows make two at each end of a side.
static func corner_centres(layer: TileMapLayer, coords: Rect2i) -> PackedVector2Array:
	var centres := PackedVector2Array()
	var first := coords.position
	var last := coords.end - Vector2i.ONE
	for x: int in [first.x, first.x + 1, last.x - 1, last.x] if coords.has_area() else []:
		for y: int in [first.y, first.y + 1, last.y - 1, last.y]:
			centres.append(layer.map_to_local(Vector2i(x, y).clamp(first, last)))
	return centres


## The rectangle around the cells that [param cell_at] gives for some positions.
static func cells_around(positions: PackedVector2Array, cell_at: Callable) -> Rect2i:
	var cells := Rect2i()
	for position: Vector2 in positions:
		var cell := Rect2i(cell_at.call(position), Vector2i.ONE)
		cells = cells.merge(cell) if cells.has_area() else cell
	return cells


static func _has_six_sides(tiles: TileSet) -> bool:
	return tiles.tile_shape in [TileSet.TILE_SHAPE_HEXAGON, TileSet.TILE_SHAPE_HALF_OFFSET_SQUARE]
