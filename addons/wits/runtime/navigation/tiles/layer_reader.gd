@tool
extends RefCounted
## Lays one [TileMapLayer]'s tiles on a raster, and knows which have changed since it last looked.

const NodeShapes := preload("node_shapes.gd")
const Stamp := preload("stamp.gd")
const TileLattice := preload("tile_lattice.gd")
const TileShapes := preload("tile_shapes.gd")

# The coords that TileMapLayer.tile_map_data can hold.
const _PACKED_COORDS := Rect2i(-32768, -32768, 65536, 65536)

var layer: TileMapLayer
## From the layer's positions to the grid's.
var placement: Transform2D
var used_coords: Rect2i

var _options: Dictionary
var _shapes: TileShapes
var _seen := PackedByteArray()
var _is_stale := true
var _is_removed := false
# Around its centre, the box that holds the shapes of every tile that has been read.
var _reach := Rect2()


func _init(new_layer: TileMapLayer, options: Dictionary) -> void:
	layer = new_layer
	_options = options
	# It tells of its properties and of its tile set, but not of its cells.
	layer.changed.connect(_outdate)


## Takes on the layer's place and settings. Returns whether all its tiles may mean something else.
func follow(to_grid: Transform2D, is_removed: bool) -> bool:
	_is_stale = _is_stale or is_removed != _is_removed
	_is_removed = is_removed
	# Without its parent a layer would seem to have moved, and the grid would follow it.
	var stays := is_removed and _shapes != null
	var now := placement if stays else to_grid * NodeShapes.global_transform_of(layer)
	# A layer that is not ready may be adding children, and can then add no scenes.
	var has_scenes := layer.is_inside_tree() and layer.is_node_ready() and _has_scene_tiles()
	if has_scenes:
		layer.update_internals()
	if not _is_stale and now == placement and has_scenes == _shapes.has_scenes_in_place:
		return false
	placement = now
	_is_stale = false
	_shapes = TileShapes.new(layer, _options)
	_shapes.has_scenes_in_place = has_scenes
	return true


## Takes on the layer's tiles. Returns coords among which are all that have been set or erased since
## the last call, or [code]null[/code] if there is no telling.
func find_changed_coords(raster: WitsRasterCore) -> Variant:
	var before := _seen
	used_coords = layer.get_used_rect()
	_seen = layer.tile_map_data
	return raster.find_changed_tiles(before, _seen) if _is_packed() else null


## Where, in the grid's positions, the tile that is now at some coords or the one before it reaches.
func box_of_tile(coords: Vector2i) -> Rect2:
	_read(coords)
	return placement * Rect2(_reach.position + layer.map_to_local(coords), _reach.size)


## The outermost of the grid's positions that belong to the rectangle of used tiles.
func get_extent(cell_area: float) -> PackedVector2Array:
	var outline := TileLattice.outline_of(layer.tile_set)
	var tile_area := Stamp.box_around(outline).get_area() * absf(placement.determinant())
	# A tile that is larger than a cell holds the centres of several.
	var spread := maxf(1 - sqrt(cell_area / tile_area), 0)
	var extent := PackedVector2Array()
	for centre: Vector2 in TileLattice.corner_centres(layer, used_coords):
		extent.append_array(placement * Transform2D(0, Vector2.ONE * spread, 0, centre) * outline)
	return extent


## Lays down every tile, as of the last [method find_changed_coords].
func lay_all(raster: WitsRasterCore) -> void:
	var axes := TileLattice.axes_of(layer)
	var is_packed := _is_packed()
	_lay(
		raster,
		raster.group_tiles(_seen, axes[0], axes[1]) if is_packed else _group(layer.get_used_cells())
	)


## Lays down the tiles that reach into a box of the grid's positions.
func lay_within(raster: WitsRasterCore, box: Rect2) -> void:
	var local := placement.affine_inverse() * box
	local = Rect2(local.position - _reach.end, local.size + _reach.size)
	var near := TileLattice.cells_around(Stamp.corners_of(local), layer.local_to_map).grow(1)
	near = near.intersection(used_coords)
	var listed: Array[Vector2i] = []
	for y: int in range(near.position.y, near.end.y):
		for x: int in range(near.position.x, near.end.x):
			if layer.get_cell_source_id(Vector2i(x, y)) >= 0:
				listed.append(Vector2i(x, y))
	_lay(raster, _group(listed))


func _outdate() -> void:
	_is_stale = true


func _has_scene_tiles() -> bool:
	var tiles := layer.tile_set
	for index: int in tiles.get_source_count():
		if tiles.get_source(tiles.get_source_id(index)) is TileSetScenesCollectionSource:
			return true
	return false


# Whether the layer's bytes say all that there is to know of its tiles.
func _is_packed() -> bool:
	var is_known_format := _seen.is_empty() or _seen.decode_u16(0) == 0
	var fits := _PACKED_COORDS.encloses(used_coords)
	return is_known_format and fits and not TileShapes.is_scripted(layer)


# As WitsRasterCore.group_tiles: the positions of each kind of tile, under the coords of one.
func _group(listed: Array[Vector2i]) -> Dictionary:
	var examples: Dictionary[Vector4i, Vector2i] = {}
	var groups := {}
	var is_scripted := TileShapes.is_scripted(layer)
	for coords: Vector2i in listed:
		var atlas := layer.get_cell_atlas_coords(coords)
		var alternative := layer.get_cell_alternative_tile(coords)
		var kind := Vector4i(layer.get_cell_source_id(coords), atlas.x, atlas.y, alternative)
		var is_unique := is_scripted and _shapes.is_changed_by_script(coords)
		var example: Vector2i = coords if is_unique else examples.get_or_add(kind, coords)
		groups.get_or_add(example, PackedVector2Array()).append(layer.map_to_local(coords))
	return groups


# A layer's own bridges open only what is below it, so they come first.
func _lay(raster: WitsRasterCore, groups: Dictionary) -> void:
	var later: Array[Callable] = []
	for example: Vector2i in groups:
		var stamps := _read(example)
		for stamp: Stamp in stamps:
			if stamp.role == Stamp.Role.BRIDGE:
				stamp.lay(raster, placement, groups[example])
			else:
				later.append(func() -> void: stamp.lay(raster, placement, groups[example]))
	for lay: Callable in later:
		lay.call()


func _read(coords: Vector2i) -> Array[Stamp]:
	var stamps: Array[Stamp] = []
	if layer.enabled and not _is_removed:
		stamps = _shapes.read(coords)
	for stamp: Stamp in stamps:
		_reach = _reach.merge(stamp.get_box())
	return stamps
