@tool
extends RefCounted
## Fills a grid from [TileMapLayer] nodes and keeps it in step with them. See
## [method WitsGrid.from_tile_map_layers] for the options.

const OPTIONS := {
	"solid_layers": [],
	"use_collision": true,
	"solid_data": "solid",
	"weight_data": "weight",
	"empty_is_solid": false,
	"relative_to": null,
}
const ISOMETRIC_SHAPES: Dictionary[int, AStarGrid2D.CellShape] = {
	TileSet.TILE_LAYOUT_DIAMOND_RIGHT: AStarGrid2D.CELL_SHAPE_ISOMETRIC_RIGHT,
	TileSet.TILE_LAYOUT_DIAMOND_DOWN: AStarGrid2D.CELL_SHAPE_ISOMETRIC_DOWN,
}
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
	for layer: TileMapLayer in _layers if _options.empty_is_solid else []:
		for cell: Vector2i in layer.get_used_cells():
			grid.set_point_solid(cell, false)
	_seen.clear()
	for layer: TileMapLayer in _layers:
		_seen.append(layer.tile_map_data)
		var rules := _rules_of(layer)
		for cell: Vector2i in layer.get_used_cells():
			var effect := _effect_of(layer, rules, cell)
			if effect.x:
				grid.set_point_solid(cell)
			if effect.y:
				grid.set_point_weight_scale(cell, effect.y)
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
		var is_empty := true
		for index: int in _layers.size():
			if _layers[index].get_cell_source_id(cell) >= 0:
				var effect := _effect_of(_layers[index], rules[index], cell)
				is_empty = false
				solid = solid or effect.x
				weight = effect.y if effect.y else weight
		if grid.is_in_boundsv(cell):
			grid.set_point_solid(cell, _options.empty_is_solid if is_empty else solid)
			grid.set_point_weight_scale(cell, weight)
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
		var diamond := tiles.tile_layout in ISOMETRIC_SHAPES
		if tiles.tile_shape != TileSet.TILE_SHAPE_SQUARE:
			if tiles.tile_shape != TileSet.TILE_SHAPE_ISOMETRIC or not diamond:
				return "%s needs square tiles, or isometric ones in a diamond layout." % layer.name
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
	var is_square := first.tile_set.tile_shape == TileSet.TILE_SHAPE_SQUARE
	grid.cell_size = Vector2(first.tile_set.tile_size) * placement.get_scale()
	grid.cell_shape = (
		AStarGrid2D.CELL_SHAPE_SQUARE if is_square else ISOMETRIC_SHAPES[first.tile_set.tile_layout]
	)
	grid.offset = (
		placement * first.map_to_local(Vector2i.ZERO) - grid.cell_size * (0.0 if is_square else 0.5)
	)


func _rules_of(layer: TileMapLayer) -> Dictionary:
	var tiles := layer.tile_set
	return {
		"all_solid": layer in _options.solid_layers,
		"solid_data": tiles.get_custom_data_layer_by_name(_options.solid_data),
		"weight_data": tiles.get_custom_data_layer_by_name(_options.weight_data),
		"physics_layers": tiles.get_physics_layers_count() if _options.use_collision else 0,
		"effects": {},
	}


# x is 1 for a wall, and y is the tile's weight, or 0 if it has none.
static func _effect_of(layer: TileMapLayer, rules: Dictionary, cell: Vector2i) -> Vector2:
	var tile := layer.get_cell_tile_data(cell)
	if tile not in rules.effects:
		var solid: bool = rules.all_solid
		var weight: Variant = null
		if tile != null:
			solid = (
				solid
				or (rules.solid_data >= 0 and tile.get_custom_data_by_layer_id(rules.solid_data))
			)
			for physics_layer: int in rules.physics_layers:
				solid = solid or tile.get_collision_polygons_count(physics_layer) > 0
			if rules.weight_data >= 0:
				weight = tile.get_custom_data_by_layer_id(rules.weight_data)
		rules.effects[tile] = Vector2(int(solid), type_convert(weight, TYPE_FLOAT))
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
