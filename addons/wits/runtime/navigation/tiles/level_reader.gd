@tool
extends RefCounted
## Fills a grid from [TileMapLayer] nodes and bodies, and keeps it in step with them.
##
## The raster remembers what it wrote, and writes only what has changed since. So any cells can be
## worked out again at any time, and what the game has done to the grid stays.

const LayerReader := preload("layer_reader.gd")
const LevelOptions := preload("level_options.gd")
const NodeShapes := preload("node_shapes.gd")
const PlacedNodes := preload("placed_nodes.gd")
const Stamp := preload("stamp.gd")
const TileLattice := preload("tile_lattice.gd")

# A window's tiles are listed by script, which takes this many times as long as the native code that
# lists a whole layer's.
const _SCRIPT_SLOWNESS := 30
const _CELLS_AROUND_A_TILE := 64
# A shape bears on the steps of the cells around those that it touches, and a rectangle of hexagons
# has ragged sides.
const _MARGIN := 2

## Whether the last read stopped at something, which it has logged.
var has_failed := false

var _layers := []
var _first_listed := 0
var _given: Dictionary
# Those, with the values that depend on the layers. The layers' readers share it.
var _options := {}
var _readers: Array[LayerReader] = []
# The reader of the layer whose tiles are the grid's cells.
var _first: LayerReader
var _raster := WitsRasterCore.new()
var _nodes := PlacedNodes.new()
var _to_grid := Transform2D()
var _extent := PackedVector2Array()
var _region := Rect2i()
var _needs_all := true
# The cells that have been read since the layers' readers last looked at all their tiles.
var _read_ahead := Rect2i()


## The options are complete.
func configure(layers: Array, options: Dictionary) -> void:
	# A solid layer that is not listed lies at the bottom, so that a bridge can cross it.
	_layers.assign(options.solid_layers.filter(func(x: Variant) -> bool: return x not in layers))
	_first_listed = _layers.size() if layers else 0
	_layers.append_array(layers)
	_given = options
	_readers.clear()


## The grid has been wiped, so the next read writes everything.
func forget() -> void:
	_raster = WitsRasterCore.new()
	_region = Rect2i()
	_extent.clear()
	_needs_all = true


## Reads whatever has changed in the level. Returns whether the grid has.
func read_changes(grid: WitsGridSettings) -> bool:
	var before := [grid.region, grid._wits_get_layout()]
	if not _follow_layers(grid):
		return false
	var boxes := _nodes.update(_find_nodes(), _read_node)
	for reader: LayerReader in _readers:
		var changed: Variant = reader.find_changed_coords(_raster)
		_needs_all = _needs_all or changed == null or _is_too_many(boxes.size() + changed.size())
		for coords: Vector2 in [] if _needs_all else changed:
			boxes.append(reader.box_of_tile(coords))
	if not _fit_region(grid):
		return false
	var windows := _windows_around(grid, [] as Array[Rect2] if _needs_all else boxes)
	windows.append(_read_ahead)
	_read_ahead = Rect2i()
	var cells: int = windows.reduce(func(sum: int, x: Rect2i) -> int: return sum + x.get_area(), 0)
	var reads_all := _needs_all or cells * _SCRIPT_SLOWNESS > _region.get_area()
	var has_changed := _read_all(grid) if reads_all else _read_windows(grid, windows)
	return has_changed or before != [grid.region, grid._wits_get_layout()]


## Reads the tiles at some coords of each layer, and the bodies there.
func read_tiles(grid: WitsGridSettings, listed: Array) -> void:
	if listed.is_empty() or not _follow_layers(grid):
		return
	var boxes: Array[Rect2] = []
	var is_local := not _needs_all and grid.region == _region and not _is_too_many(listed.size())
	for coords: Vector2i in listed if is_local else []:
		for reader: LayerReader in _readers:
			is_local = is_local and _has_room_for(grid, reader, coords)
			boxes.append(reader.box_of_tile(coords))
	if not is_local:
		read_changes(grid)
		return
	var near: Rect2 = boxes.reduce(func(a: Rect2, b: Rect2) -> Rect2: return a.merge(b))
	var windows := _windows_around(grid, boxes + _nodes.update(_find_nodes(), _read_node, near))
	_read_ahead = windows.reduce(_merge, _read_ahead)
	_read_windows(grid, windows)


# Takes on the layers' places and settings. False if they cannot be read, which is logged.
func _follow_layers(grid: WitsGridSettings) -> bool:
	var problem := LevelOptions.find_problem(_layers, _given)
	has_failed = not problem.is_empty()
	if has_failed:
		push_error("Wits: " + problem)
		return false
	_options.merge(_given, true)
	_options.has_navigation = _options.use_navigation or not _options.navigation_regions.is_empty()
	if _options.collision_mask == null:
		_options.collision_mask = LevelOptions.default_collision_mask(_layers)
	if _readers.is_empty():
		_readers.assign(
			_layers.map(func(x: TileMapLayer) -> Object: return LayerReader.new(x, _options))
		)
	var anchor: Node2D = _options.relative_to
	_to_grid = NodeShapes.global_transform_of(anchor).affine_inverse() if anchor else Transform2D()
	for reader: LayerReader in _readers:
		var is_removed := NodeShapes.is_removed(reader.layer, _layers)
		_needs_all = reader.follow(_to_grid, is_removed) or _needs_all
		if not reader.placement.is_finite() or reader.placement.determinant() == 0:
			push_error("Wits: %s has a scale of 0, or lies at no finite place." % reader.layer.name)
			has_failed = true
			return false
	_first = _find_first()
	TileLattice.lay_out(grid, _first.layer, _first.placement)
	if _options.agent_radius == null:
		_options.agent_radius = _raster.get_default_radius(grid)
	return true


func _find_first() -> LayerReader:
	var to_last := _readers[-1].placement.affine_inverse()
	var index := _first_listed
	while TileLattice.is_dual(_readers[index].layer, to_last * _readers[index].placement):
		index += 1
	return _readers[index]


# The grid covers the used tiles, and whatever the game has edited. False if that is past the limit.
func _fit_region(grid: WitsGridSettings) -> bool:
	var tile := Stamp.box_around(TileLattice.outline_of(_first.layer.tile_set))
	var extent := PackedVector2Array()
	for reader: LayerReader in _readers:
		extent.append_array(
			reader.get_extent(tile.get_area() * absf(_first.placement.determinant()))
		)
	if extent == _extent and grid.region == _region:
		return true
	var used := TileLattice.cells_around(extent, grid.get_point_id)
	var region := _merge(used, _raster.find_edits(grid))
	if region != grid.region:
		grid.resize(region)
	has_failed = region != grid.region
	_needs_all = _needs_all or region != _region or _has_floor_of_extent()
	if not has_failed:
		_extent = extent
		_region = region
	return not has_failed


# Each body and region, with the layer that it lies on or null.
func _find_nodes() -> Dictionary[Node, Node]:
	var nodes: Dictionary[Node, Node] = {}
	for root: Variant in _options.bodies.filter(is_instance_valid):
		for body: Node in NodeShapes.find_all(root, "StaticBody2D"):
			nodes[body] = null
	for root: Variant in _options.navigation_regions.filter(is_instance_valid):
		for region: Node in NodeShapes.find_all(root, "NavigationRegion2D"):
			nodes[region] = null
	for layer: TileMapLayer in _layers if _options.use_collision else []:
		for body: Node in NodeShapes.find_all(layer, "StaticBody2D"):
			nodes[body] = layer
	return nodes


func _read_node(node: Node) -> Array[Stamp]:
	if NodeShapes.is_removed(node, _layers):
		return []
	if node is NavigationRegion2D:
		return NodeShapes.of_region(node, _options.navigation_layers, _to_grid)
	var mask: int = 0 if NodeShapes.is_withdrawn(node, _first.layer) else _options.collision_mask
	return NodeShapes.of_body(node, mask, _to_grid)


# Whether reading the whole grid is quicker than reading around so many tiles.
func _is_too_many(tiles: int) -> bool:
	return (tiles - 1) * _CELLS_AROUND_A_TILE * _SCRIPT_SLOWNESS > _region.get_area()


# Whether a tile can be read without the grid growing.
func _has_room_for(grid: WitsGridSettings, reader: LayerReader, coords: Vector2i) -> bool:
	if reader.layer.get_cell_source_id(coords) < 0 or reader.used_coords.has_point(coords):
		return true
	reader.used_coords = _merge(reader.used_coords, Rect2i(coords, Vector2i.ONE))
	var cell: Vector2i = grid.get_point_id(reader.placement * reader.layer.map_to_local(coords))
	return _region.has_point(cell) and not _has_floor_of_extent()


# The cells that shapes in some boxes bear on. A window that overlaps the last one joins it.
func _windows_around(grid: WitsGridSettings, boxes: Array[Rect2]) -> Array[Rect2i]:
	var windows: Array[Rect2i] = []
	var whole := _box_of(grid, _region)
	for box: Rect2 in boxes:
		var corners := Stamp.corners_of(box.grow(_options.agent_radius).intersection(whole))
		var window := TileLattice.cells_around(corners, grid.get_point_id).grow(_MARGIN)
		if windows and windows[-1].intersects(window):
			windows[-1] = windows[-1].merge(window)
		else:
			windows.append(window)
	return windows


# The grid's positions in which a shape bears on some cells.
func _box_of(grid: WitsGridSettings, cells: Rect2i) -> Rect2:
	var corners := _raster.get_corners(grid, cells.grow(_MARGIN))
	return Stamp.box_around(corners).grow(_options.agent_radius)


func _read_all(grid: WitsGridSettings) -> bool:
	var box := _box_of(grid, _region)
	_begin(grid, _region)
	for reader: LayerReader in _readers:
		reader.lay_all(_raster)
		_nodes.lay(_raster, box, reader.layer)
	_needs_all = false
	return _finish(grid, box)


func _read_windows(grid: WitsGridSettings, windows: Array[Rect2i]) -> bool:
	var has_changed := false
	for window: Rect2i in windows:
		var cells := window.intersection(_region)
		if cells.has_area():
			var box := _box_of(grid, cells)
			_begin(grid, cells)
			for reader: LayerReader in _readers:
				reader.lay_within(_raster, box)
				_nodes.lay(_raster, box, reader.layer)
			has_changed = _finish(grid, box) or has_changed
	return has_changed


func _begin(grid: WitsGridSettings, cells: Rect2i) -> void:
	var is_bounded := _has_floor_of_extent()
	var needs_floor: bool = is_bounded or _options.empty_is_solid or _options.has_navigation
	_raster.begin(grid, cells, _options.agent_radius, needs_floor)
	if is_bounded and _extent:
		var speck := Transform2D(_first.placement.x / 8, _first.placement.y / 8, Vector2.ZERO)
		var corners := PackedVector2Array()
		for position: Vector2 in _extent:
			speck.origin = position
			corners.append_array(speck * TileLattice.outline_of(_first.layer.tile_set))
		var bounds := Stamp.new(Stamp.Role.FLOOR, Geometry2D.convex_hull(corners))
		bounds.lay(_raster, Transform2D(), [Vector2.ZERO])


func _finish(grid: WitsGridSettings, box: Rect2) -> bool:
	_nodes.lay(_raster, box, null)
	var changes := _raster.write(grid)
	has_failed = has_failed or changes < 0
	_needs_all = _needs_all or has_failed
	return changes > 0


# Renumbered tiles fill only a part of the grid's region, and the rest is no part of the level.
func _has_floor_of_extent() -> bool:
	var has_other_floor: bool = _options.empty_is_solid or _options.has_navigation
	return not has_other_floor and TileLattice.is_renumbered(_first.layer.tile_set)


static func _merge(a: Rect2i, b: Rect2i) -> Rect2i:
	return a.merge(b) if a.has_area() and b.has_area() else a if a.has_area() else b
