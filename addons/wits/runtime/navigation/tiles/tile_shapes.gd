@tool
extends RefCounted
## What each tile of a [TileMapLayer] means for a grid, as stamps around the tile's centre.

const NodeShapes := preload("node_shapes.gd")
const Stamp := preload("stamp.gd")
const TileLattice := preload("tile_lattice.gd")

## Whether the layer has instances of its scene tiles, which are then read as they stand.
var has_scenes_in_place := false

var _layer: TileMapLayer
var _options: Dictionary
# The script of a layer changes a copy of a tile's data, and only a tile set can make one.
var _scratch: TileSetAtlasSource
var _scratch_set: TileSet


func _init(layer: TileMapLayer, options: Dictionary) -> void:
	_layer = layer
	_options = options


## Whether the layer's script may change its tiles' data, cell by cell.
static func is_scripted(layer: TileMapLayer) -> bool:
	var script: Script = layer.get_script()
	var runs := script != null and (script.is_tool() or not Engine.is_editor_hint())
	return (
		runs
		and layer.has_method("_use_tile_data_runtime_update")
		and layer.has_method("_tile_data_runtime_update")
	)


func is_changed_by_script(coords: Vector2i) -> bool:
	return is_scripted(_layer) and _layer.call("_use_tile_data_runtime_update", coords)


func read(coords: Vector2i) -> Array[Stamp]:
	var tiles := _layer.tile_set
	var source_id := _layer.get_cell_source_id(coords)
	if source_id < 0:
		return []
	var source := tiles.get_source(source_id) if tiles.has_source(source_id) else null
	var alternative := _layer.get_cell_alternative_tile(coords)
	var stamps: Array[Stamp] = []
	var cover := TileLattice.outline_of(tiles)
	var data := _get_data(coords, source as TileSetAtlasSource)
	if data != null:
		var flips := TileLattice.flips(
			_layer.is_cell_flipped_h(coords),
			_layer.is_cell_flipped_v(coords),
			_layer.is_cell_transposed(coords)
		)
		stamps = _read_physics(data, flips)
		var picture := _find_large_picture(coords, source as TileSetAtlasSource, data)
		cover = flips * picture if picture and not stamps else cover
		stamps.append_array(_read_custom_data(data, cover))
		stamps.append_array(_read_navigation(data, flips))
	elif source is TileSetScenesCollectionSource and source.has_scene_tile_id(alternative):
		stamps = _read_scene(source.get_scene_tile_scene(alternative))
	if _layer in _options.solid_layers:
		stamps.append(Stamp.new(Stamp.Role.WALL, cover))
	if _options.empty_is_solid and not _options.has_navigation:
		stamps.append(Stamp.new(Stamp.Role.FLOOR, cover))
	return stamps


func _get_data(coords: Vector2i, source: TileSetAtlasSource) -> TileData:
	var is_there := source != null and source.has_tile(_layer.get_cell_atlas_coords(coords))
	var data := _layer.get_cell_tile_data(coords) if is_there else null
	if data == null or not is_changed_by_script(coords):
		return data
	if _scratch == null:
		_scratch_set = TileSet.new()
		_copy_properties(_layer.tile_set, _scratch_set, "_layer_")
		_copy_properties(_layer.tile_set, _scratch_set, "terrain_set_")
		_scratch = TileSetAtlasSource.new()
		_scratch.texture = PlaceholderTexture2D.new()
		_scratch.texture_region_size = Vector2i.ONE
		_scratch.use_texture_padding = false
		_scratch_set.add_source(_scratch)
	else:
		_scratch.remove_tile(Vector2i.ZERO)
	_scratch.create_tile(Vector2i.ZERO)
	var copy := _scratch.get_tile_data(Vector2i.ZERO, 0)
	_copy_properties(data, copy, "_layer_")
	_copy_properties(data, copy, "custom_data_")
	_copy_properties(data, copy, "texture_origin")
	_copy_properties(data, copy, "terrain")
	_layer.call("_tile_data_runtime_update", coords, copy)
	return copy


static func _copy_properties(from: Object, to: Object, part_of_name: String) -> void:
	for property: Dictionary in from.get_property_list():
		var is_value: bool = not property.usage & (PROPERTY_USAGE_GROUP | PROPERTY_USAGE_CATEGORY)
		if is_value and part_of_name in property.name and from.get(property.name) != null:
			to.set(property.name, from.get(property.name))


# The corners of a square tile that spans several cells of its atlas; none for any other.
func _find_large_picture(
	coords: Vector2i, source: TileSetAtlasSource, data: TileData
) -> PackedVector2Array:
	var atlas_coords := _layer.get_cell_atlas_coords(coords)
	var is_square := _layer.tile_set.tile_shape == TileSet.TILE_SHAPE_SQUARE
	if not is_square or source.get_tile_size_in_atlas(atlas_coords) == Vector2i.ONE:
		return []
	var size := Vector2(source.get_tile_texture_region(atlas_coords).size)
	return Stamp.corners_of(Rect2(-size / 2 - Vector2(data.texture_origin), size))


func _read_physics(data: TileData, flips: Transform2D) -> Array[Stamp]:
	var stamps: Array[Stamp] = []
	var tiles := _layer.tile_set
	var collides: bool = _options.use_collision and _layer.collision_enabled
	for physics_layer: int in tiles.get_physics_layers_count() if collides else 0:
		if tiles.get_physics_layer_collision_layer(physics_layer) & _options.collision_mask:
			for index: int in data.get_collision_polygons_count(physics_layer):
				var points := data.get_collision_polygon_points(physics_layer, index)
				if points:
					stamps.append(Stamp.new(Stamp.Role.WALL, flips * points))
	return stamps


func _read_navigation(data: TileData, flips: Transform2D) -> Array[Stamp]:
	var stamps: Array[Stamp] = []
	var tiles := _layer.tile_set
	var is_floor: bool = _options.use_navigation and _layer.navigation_enabled
	for index: int in tiles.get_navigation_layers_count() if is_floor else 0:
		if tiles.get_navigation_layer_layers(index) & _options.navigation_layers:
			stamps.append_array(NodeShapes.of_navigation(data.get_navigation_polygon(index), flips))
	return stamps


func _read_custom_data(data: TileData, cover: PackedVector2Array) -> Array[Stamp]:
	var stamps: Array[Stamp] = []
	if _get_custom(data, _options.solid_data):
		stamps.append(Stamp.new(Stamp.Role.WALL, cover))
	if _get_custom(data, _options.bridge_data):
		stamps.append(Stamp.new(Stamp.Role.BRIDGE, cover))
	var weight: float = type_convert(_get_custom(data, _options.weight_data), TYPE_FLOAT)
	var terrain: Variant = _get_custom(data, _options.terrain_data)
	var ground := Stamp.new(Stamp.Role.GROUND, cover)
	ground.weight = weight if weight > 0 else -1.0
	ground.terrain = str(terrain).strip_edges() if terrain != null else ""
	if weight > 0 or ground.terrain:
		stamps.append(ground)
	return stamps


static func _get_custom(data: TileData, name: String) -> Variant:
	return data.get_custom_data(name) if data.has_custom_data(name) else null


func _read_scene(scene: PackedScene) -> Array[Stamp]:
	var stamps: Array[Stamp] = []
	if scene != null and _options.use_collision and not has_scenes_in_place:
		var root := scene.instantiate()
		for body: StaticBody2D in NodeShapes.find_all(root, "StaticBody2D"):
			stamps.append_array(NodeShapes.of_body(body, _options.collision_mask, Transform2D()))
		root.free()
	return stamps
