@tool
extends RefCounted
## Fills a grid from [TileMapLayer] nodes and keeps it in step with them. See
## [method WitsGrid.from_tile_map_layers] for the options.

const OPTIONS := {
	"solid_layers": [],
	"use_collision": true,
	"solid_data": "solid",
	"weight_data": "weight",
	"terrain_data": "terrain",
	"empty_is_solid": false,
	"relative_to": null,
}
const ISOMETRIC_SHAPES: Dictionary[int, AStarGrid2D.CellShape] = {
	TileSet.TILE_LAYOUT_DIAMOND_RIGHT: AStarGrid2D.CELL_SHAPE_ISOMETRIC_RIGHT,
	TileSet.TILE_LAYOUT_DIAMOND_DOWN: AStarGrid2D.CELL_SHAPE_ISOMETRIC_DOWN,
}
# For each of a TileSet's layouts, that of its hexagons in rows and in columns. Those that are NONE
# have neighbours two cells apart.
const HEX_LAYOUTS: Array[Array] = [
	[WitsGridSettings.HexLayout.ODD_ROWS, WitsGridSettings.HexLayout.ODD_COLUMNS],
	[WitsGridSettings.HexLayout.EVEN_ROWS, WitsGridSettings.HexLayout.EVEN_COLUMNS],
	[WitsGridSettings.HexLayout.AXIAL_ROWS, WitsGridSettings.HexLayout.NONE],
	[WitsGridSettings.HexLayout.NONE, WitsGridSettings.HexLayout.AXIAL_COLUMNS],
	[
		WitsGridSettings.HexLayout.DIAMOND_RIGHT_ROWS,
		WitsGridSettings.HexLayout.DIAMOND_RIGHT_COLUMNS
	],
	[WitsGridSettings.HexLayout.DIAMOND_DOWN_ROWS, WitsGridSettings.HexLayout.DIAMOND_DOWN_COLUMNS],
]
# TileMapLayer.tile_map_data has a version in two bytes, and then this many for each used cell.
const CELL_BYTES := 12
const CHUNK_BYTES := 64 * CELL_BYTES

var _layers := []
var _options: Dictionary
# Each layer's tile_map_data as of the last read.
var _seen: Array[PackedByteArray] = []


func _init(layers: Array, options: Dictionary) -> void:
	_options = options
	_layers.assign(layers)
	_layers.append_array(
		options.solid_layers.filter(func(x: Variant) -> bool: return x not in layers)
	)


## Why the layers cannot be read, or an empty string.
func get_problem() -> String:
	var anchor: Variant = _options.relative_to
	if typeof(anchor) != TYPE_NIL and not (is_instance_valid(anchor) and anchor is Node2D):
		return "the option 'relative_to' must be a Node2D."
	return _find_problem(_layers)


## Reads every cell. Returns whether it could; if not, it has logged why.
func read_all(grid: WitsGridSettings) -> bool:
	if not _check():
		return false
	_lay_out(grid)
	grid.region = _get_used_rect()
	grid.update()
	if grid.is_dirty():
		return false
	grid.fill_solid_region(grid.region, _options.empty_is_solid)
	grid.fill_weight_scale_region(grid.region, 1)
	grid.fill_terrain_region(grid.region, "")
	for layer: TileMapLayer in _layers if _options.empty_is_solid else []:
		for cell: Vector2i in layer.get_used_cells():
			grid.set_point_solid(cell, false)
	_seen.clear()
	for layer: TileMapLayer in _layers:
		_seen.append(layer.tile_map_data)
		var rules := _rules_of(layer)
		for cell: Vector2i in layer.get_used_cells():
			var effect := _effect_of(layer, rules, cell)
			if effect.solid:
				grid.set_point_solid(cell)
			if effect.weight:
				grid.set_point_weight_scale(cell, effect.weight)
			if effect.terrain:
				grid.set_point_terrain(cell, effect.terrain)
	return true


## Reads the cells whose tiles may have changed. Returns whether the grid may have.
func read_changes(grid: WitsGridSettings) -> bool:
	if not _check():
		return false
	if _get_used_rect() != grid.region:
		return read_all(grid)
	var placement := [grid.offset, grid.cell_size]
	var cells: Array[Vector2i] = []
	_lay_out(grid)
	for index: int in _layers.size():
		var now: PackedByteArray = _layers[index].tile_map_data
		if now and now.decode_u16(0) != 0:
			return read_all(grid)
		if now != _seen[index]:
			cells.append_array(_find_differences(_seen[index].slice(2), now.slice(2)))
			_seen[index] = now
	read_cells(grid, cells)
	return not cells.is_empty() or placement != [grid.offset, grid.cell_size]


func read_cells(grid: WitsGridSettings, cells: Array) -> void:
	if not _check():
		return
	var rules := _layers.map(_rules_of)
	for cell: Vector2i in cells:
		var solid := false
		var weight := 1.0
		var terrain := ""
		var is_empty := true
		for index: int in _layers.size():
			if _layers[index].get_cell_source_id(cell) >= 0:
				var effect := _effect_of(_layers[index], rules[index], cell)
				is_empty = false
				solid = solid or effect.solid
				weight = effect.weight if effect.weight else weight
				terrain = effect.terrain if effect.terrain else terrain
		if grid.is_in_boundsv(cell):
			grid.set_point_solid(cell, _options.empty_is_solid if is_empty else solid)
			grid.set_point_weight_scale(cell, weight)
			grid.set_point_terrain(cell, terrain)
		elif not is_empty:
			read_all(grid)
			return


func _check() -> bool:
	var problem := get_problem()
	if problem:
		push_error("Wits: " + problem)
	return problem.is_empty()


static func _find_problem(layers: Array) -> String:
	if layers.is_empty():
		return "a grid needs at least one TileMapLayer."
	for layer: Variant in layers:
		if not is_instance_valid(layer):
			return "a layer is missing, or has been freed."
		if layer is not TileMapLayer or layer.tile_set == null:
			return "%s is not a TileMapLayer with a TileSet." % [layer]
		var tiles: TileSet = layer.tile_set
		if (
			tiles.tile_shape == TileSet.TILE_SHAPE_ISOMETRIC
			and tiles.tile_layout not in ISOMETRIC_SHAPES
		):
			return "%s needs a diamond layout for its isometric tiles." % layer.name
		if _has_six_sides(tiles) and _hex_layout_of(tiles) == WitsGridSettings.HexLayout.NONE:
			return "%s has a stairs layout across its offset axis; use any other." % layer.name
		if tiles.tile_size != layers[0].tile_set.tile_size:
			return "%s and %s have tiles of different sizes." % [layers[0].name, layer.name]
	return ""


func _get_used_rect() -> Rect2i:
	var used := Rect2i()
	for layer: TileMapLayer in _layers:
		var rect := layer.get_used_rect()
		if rect.has_area():
			used = used.merge(rect) if used.has_area() else rect
	return used


func _lay_out(grid: WitsGridSettings) -> void:
	var first: TileMapLayer = _layers[0]
	var placement := first.global_transform if first.is_inside_tree() else first.transform
	if _options.relative_to != null:
		placement = _options.relative_to.global_transform.affine_inverse() * placement
	var tiles := first.tile_set
	var is_isometric := tiles.tile_shape == TileSet.TILE_SHAPE_ISOMETRIC
	var cell_size := Vector2(tiles.tile_size) * placement.get_scale()
	if tiles.tile_shape == TileSet.TILE_SHAPE_HALF_OFFSET_SQUARE:
		cell_size[1 - tiles.tile_offset_axis] /= 0.75  # Unlike hexagons, they do not overlap.
	grid.cell_size = cell_size
	grid.hex_layout = (
		_hex_layout_of(tiles) if _has_six_sides(tiles) else WitsGridSettings.HexLayout.NONE
	)
	grid.cell_shape = (
		ISOMETRIC_SHAPES[tiles.tile_layout] if is_isometric else AStarGrid2D.CELL_SHAPE_SQUARE
	)
	grid.offset = (
		placement * first.map_to_local(Vector2i.ZERO) - cell_size * (0.5 if is_isometric else 0.0)
	)


static func _has_six_sides(tiles: TileSet) -> bool:
	return tiles.tile_shape in [TileSet.TILE_SHAPE_HEXAGON, TileSet.TILE_SHAPE_HALF_OFFSET_SQUARE]


static func _hex_layout_of(tiles: TileSet) -> WitsGridSettings.HexLayout:
	return HEX_LAYOUTS[tiles.tile_layout][tiles.tile_offset_axis]


func _rules_of(layer: TileMapLayer) -> Dictionary:
	var tiles := layer.tile_set
	return {
		"all_solid": layer in _options.solid_layers,
		"solid_data": tiles.get_custom_data_layer_by_name(_options.solid_data),
		"weight_data": tiles.get_custom_data_layer_by_name(_options.weight_data),
		"terrain_data": tiles.get_custom_data_layer_by_name(_options.terrain_data),
		"physics_layers": tiles.get_physics_layers_count() if _options.use_collision else 0,
		"effects": {},
	}


# Whether a tile is solid, its weight or 0, and its terrain or nothing.
static func _effect_of(layer: TileMapLayer, rules: Dictionary, cell: Vector2i) -> Dictionary:
	var tile := layer.get_cell_tile_data(cell)
	if tile not in rules.effects:
		var solid: bool = rules.all_solid
		var weight: Variant = null
		var terrain := ""
		if tile != null:
			solid = (
				solid
				or (rules.solid_data >= 0 and tile.get_custom_data_by_layer_id(rules.solid_data))
			)
			for physics_layer: int in rules.physics_layers:
				solid = solid or tile.get_collision_polygons_count(physics_layer) > 0
			if rules.weight_data >= 0:
				weight = tile.get_custom_data_by_layer_id(rules.weight_data)
			if rules.terrain_data >= 0:
				terrain = str(tile.get_custom_data_by_layer_id(rules.terrain_data))
		rules.effects[tile] = {
			"solid": solid, "weight": type_convert(weight, TYPE_FLOAT), "terrain": terrain
		}
	return rules.effects[tile]


# A layer keeps its cells in the order in which they were first used, so most chunks of two versions
# match when both are counted from the front, or else from the back.
static func _find_differences(before: PackedByteArray, after: PackedByteArray) -> Array[Vector2i]:
	var shared_end := 0
	while shared_end + CHUNK_BYTES <= mini(before.size(), after.size()):
		var back := shared_end + CHUNK_BYTES
		if _chunk(before, before.size() - back) != _chunk(after, after.size() - back):
			break
		shared_end = back
	before.resize(before.size() - shared_end)
	after.resize(after.size() - shared_end)
	var cells: Dictionary[Vector2i, bool] = {}
	for start: int in range(0, maxi(before.size(), after.size()), CHUNK_BYTES):
		var chunks := [_chunk(before, start), _chunk(after, start)]
		for chunk: PackedByteArray in chunks if chunks[0] != chunks[1] else []:
			for at: int in range(0, chunk.size(), CELL_BYTES):
				cells[Vector2i(chunk.decode_s16(at), chunk.decode_s16(at + 2))] = true
	return cells.keys()


static func _chunk(bytes: PackedByteArray, start: int) -> PackedByteArray:
	return bytes.slice(start, start + CHUNK_BYTES)
