extends "test_case.gd"
## The base of the tests of tile maps: a tile set with one tile of each kind.

const FLOOR := Vector2i(0, 0)
const WALL := Vector2i(1, 0)
const MARKED := Vector2i(2, 0)
const MUD := Vector2i(3, 0)
const SENSOR := Vector2i(0, 1)
const FENCE := Vector2i(1, 1)
const POINTLESS := Vector2i(2, 1)
const BRIDGE := Vector2i(3, 1)
const HOUSE := Vector2i(0, 2)
const KINDS := [FLOOR, WALL, MARKED, MUD, SENSOR, FENCE, POINTLESS, BRIDGE, HOUSE]


func box(left, top, right, bottom) -> PackedVector2Array:
	return [Vector2(left, top), Vector2(right, top), Vector2(right, bottom), Vector2(left, bottom)]


func add_polygon(data: TileData, physics_layer, points):
	data.add_collision_polygon(physics_layer)
	var last := data.get_collision_polygons_count(physics_layer) - 1
	data.set_collision_polygon_points(physics_layer, last, points)


func make_body(shape) -> StaticBody2D:
	var body := StaticBody2D.new()
	var holder := CollisionShape2D.new()
	holder.shape = shape
	body.add_child(holder)
	holder.owner = body
	return body


## Source 0 has the kinds above, and source 1 a scene with a body that fills its cell.
func make_tiles() -> TileSet:
	var tiles := TileSet.new()
	for layer in 2:
		tiles.add_physics_layer()
		tiles.set_physics_layer_collision_layer(layer, 1 << layer)
	for data in [["solid", TYPE_BOOL], ["weight", TYPE_FLOAT], ["bridge", TYPE_BOOL]]:
		tiles.add_custom_data_layer()
		tiles.set_custom_data_layer_name(tiles.get_custom_data_layers_count() - 1, data[0])
		tiles.set_custom_data_layer_type(tiles.get_custom_data_layers_count() - 1, data[1])
	var source := TileSetAtlasSource.new()
	source.texture = ImageTexture.create_from_image(
		Image.create_empty(64, 48, false, Image.FORMAT_L8)
	)
	tiles.add_source(source)
	for kind in KINDS:
		source.create_tile(kind, Vector2i(3 if kind == HOUSE else 1, 1))
	add_polygon(source.get_tile_data(WALL, 0), 0, box(-8, -8, 8, 8))
	add_polygon(source.get_tile_data(SENSOR, 0), 1, box(-8, -8, 8, 8))
	add_polygon(source.get_tile_data(FENCE, 0), 0, box(-8, -8, 8, -6))
	add_polygon(source.get_tile_data(HOUSE, 0), 0, box(-24, -8, 24, 8))
	source.get_tile_data(POINTLESS, 0).add_collision_polygon(0)
	source.get_tile_data(MARKED, 0).set_custom_data("solid", true)
	source.get_tile_data(MUD, 0).set_custom_data("weight", 4.0)
	source.get_tile_data(BRIDGE, 0).set_custom_data("bridge", true)
	var square := RectangleShape2D.new()
	square.size = Vector2(16, 16)
	var body := make_body(square)
	var scene := PackedScene.new()
	scene.pack(body)
	body.free()
	var scenes := TileSetScenesCollectionSource.new()
	tiles.add_source(scenes)
	scenes.create_scene_tile(scene, 1)
	return tiles


func add_layer(tiles, layer = TileMapLayer.new()) -> TileMapLayer:
	layer.tile_set = tiles
	add_child(layer)
	return layer


func add_ground(area: Rect2i) -> TileMapLayer:
	var layer := add_layer(make_tiles())
	for y in range(area.position.y, area.end.y):
		for x in range(area.position.x, area.end.x):
			layer.set_cell(Vector2i(x, y), 0, FLOOR)
	return layer


## The first five cells of row 0.
func row_of(grid) -> String:
	return "".join(
		range(5).map(func(x): return "#" if grid.is_point_solid(Vector2i(x, 0)) else ".")
	)
