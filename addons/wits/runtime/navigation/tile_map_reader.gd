@tool
extends RefCounted
## Fills a grid from [TileMapLayer] nodes, for [method WitsGrid.from_tile_map_layers].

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


## Returns whether it could; if not, it has logged why.
static func read(given: Array, options: Dictionary, grid: WitsGridSettings) -> bool:
	var layers := given.duplicate()
	layers.append_array(
		options.solid_layers.filter(func(x: Variant) -> bool: return x not in given)
	)
	var problem := _find_problem(layers)
	if options.relative_to != null and options.relative_to is not Node2D:
		problem = "the option 'relative_to' must be a Node2D."
	if problem:
		push_error("Wits: " + problem)
		return false
	_lay_out(layers, options.relative_to, grid)
	if grid.is_dirty():
		return false
	if options.empty_is_solid:
		grid.fill_solid_region(grid.region)
		for layer: TileMapLayer in layers:
			for cell: Vector2i in layer.get_used_cells():
				grid.set_point_solid(cell, false)
	for layer: TileMapLayer in layers:
		_read_layer(layer, options, grid)
	return true


static func _find_problem(layers: Array) -> String:
	if layers.is_empty():
		return "a grid needs at least one TileMapLayer."
	for layer: Variant in layers:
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


static func _lay_out(layers: Array, relative_to: Node2D, grid: WitsGridSettings) -> void:
	var used := Rect2i()
	for layer: TileMapLayer in layers:
		var rect := layer.get_used_rect()
		if rect.has_area():
			used = used.merge(rect) if used.has_area() else rect
	var first: TileMapLayer = layers[0]
	var placement := first.global_transform if first.is_inside_tree() else first.transform
	if relative_to != null:
		placement = relative_to.global_transform.affine_inverse() * placement
	grid.diagonal_mode = AStarGrid2D.DIAGONAL_MODE_ONLY_IF_NO_OBSTACLES
	grid.cell_size = Vector2(first.tile_set.tile_size) * placement.get_scale()
	grid.offset = placement * first.map_to_local(Vector2i.ZERO)
	if first.tile_set.tile_shape == TileSet.TILE_SHAPE_ISOMETRIC:
		grid.cell_shape = ISOMETRIC_SHAPES[first.tile_set.tile_layout]
		grid.offset -= grid.cell_size / 2
	grid.region = used
	grid.update()


static func _read_layer(layer: TileMapLayer, options: Dictionary, grid: WitsGridSettings) -> void:
	var tiles := layer.tile_set
	var all_solid: bool = layer in options.solid_layers
	var solid_data := tiles.get_custom_data_layer_by_name(options.solid_data)
	var weight_data := tiles.get_custom_data_layer_by_name(options.weight_data)
	var physics_layers := tiles.get_physics_layers_count() if options.use_collision else 0
	for cell: Vector2i in layer.get_used_cells():
		var solid := all_solid
		var tile := layer.get_cell_tile_data(cell)
		if tile != null:
			solid = solid or (solid_data >= 0 and tile.get_custom_data_by_layer_id(solid_data))
			for physics_layer: int in physics_layers:
				solid = solid or tile.get_collision_polygons_count(physics_layer) > 0
			if weight_data >= 0 and tile.get_custom_data_by_layer_id(weight_data):
				grid.set_point_weight_scale(cell, tile.get_custom_data_by_layer_id(weight_data))
		if solid:
			grid.set_point_solid(cell)
