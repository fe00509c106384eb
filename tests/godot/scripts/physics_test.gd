extends "level_case.gd"
## Grids of random levels against what Godot's own physics finds in them.

## Nearer than this to touching, either answer is right.
const DOUBT := 0.05

var random := RandomNumberGenerator.new()
var counts := {}


func spread(amount) -> Vector2:
	return Vector2(random.randf_range(-amount, amount), random.randf_range(-amount, amount))


## It is seldom convex, and may be a sliver.
func random_polygon(size) -> PackedVector2Array:
	var corners := random.randi_range(3, 7)
	var squash := Vector2(1, [1, 0.15][random.randi() % 2])
	var placement := Transform2D(random.randf() * TAU, squash, 0, spread(8))
	var points := PackedVector2Array()
	for corner in corners:
		var angle: float = (corner + random.randf() * 0.4) * TAU / corners
		points.append(Vector2.from_angle(angle) * random.randf_range(0.3, 1) * size)
	return placement * points


func random_tiles() -> TileSet:
	var tiles := make_tiles()
	tiles.tile_shape = random.randi() % 4
	tiles.tile_layout = random.randi() % 6
	tiles.tile_offset_axis = random.randi() % 2
	tiles.tile_size = [Vector2i(16, 16), Vector2i(32, 16), Vector2i(24, 28)][random.randi() % 3]
	for kind in [WALL, MUD, SENSOR, HOUSE]:
		var data: TileData = tiles.get_source(0).get_tile_data(kind, 0)
		data.set_collision_polygons_count(0, 0)
		add_polygon(data, random.randi() % 2, random_polygon(30 if kind == HOUSE else 7))
	return tiles


func random_placement(way) -> Transform2D:
	var mirror := Vector2([1, -1][random.randi() % 2], 1) * random.randf_range(0.6, 1.7)
	var turned := Transform2D(random.randf() * TAU, mirror, 0, spread(20))
	return [Transform2D(), Transform2D(0, spread(20)), turned][way % 3]


func random_body() -> StaticBody2D:
	var types := [CircleShape2D, CapsuleShape2D, RectangleShape2D, SegmentShape2D]
	var body := make_body(types[random.randi() % 4].new())
	body.get_child(0).transform = Transform2D(random.randf() * TAU, spread(9))
	body.get_child(0).disabled = random.randi() % 5 == 0
	var polygon := CollisionPolygon2D.new()
	polygon.polygon = random_polygon(40)
	polygon.build_mode = random.randi() % 2
	polygon.position = spread(60)
	body.add_child(polygon)
	body.collision_layer = random.randi_range(1, 3)
	body.transform = random_placement(2).translated(spread(80))
	return body


## Whether a circle that is swept between two positions touches anything.
func touches(from, to, radius, mask) -> bool:
	var query := PhysicsShapeQueryParameters2D.new()
	query.shape = CircleShape2D.new() if from == to else CapsuleShape2D.new()
	query.shape.radius = radius
	if from != to:
		query.shape.height = from.distance_to(to) + 2 * radius
	query.transform = Transform2D((to - from).angle() + PI / 2, (from + to) / 2)
	query.collision_mask = mask
	return not get_world_2d().direct_space_state.intersect_shape(query, 1).is_empty()


func check_against_physics(what, is_hit, from, to, options):
	var radius: float = options.agent_radius + (DOUBT if is_hit else -DOUBT)
	counts[[what, is_hit]] = counts.get([what, is_hit], 0) + 1
	check(
		touches(from, to, radius, options.collision_mask) == is_hit,
		"%s from %s to %s: %s" % [what, from, to, is_hit]
	)


func check_cell(grid: WitsGrid, cell, options):
	var here := grid.get_point_position(cell)
	check_against_physics("cell", grid.is_point_solid(cell), here, here, options)
	for side in 9 if not grid.is_point_solid(cell) else 0:
		var next: Vector2i = cell + Vector2i(side % 3 - 1, side / 3 - 1)
		if next == cell or not grid.is_in_boundsv(next):
			continue
		var is_barred := grid.is_step_barred(cell, next)
		if is_barred or grid.find_path(cell, next).cells.size() == 2:
			check_against_physics("step", is_barred, here, grid.get_point_position(next), options)
		elif not grid.is_point_solid(next) and (next - cell).length() == 1:
			check(grid.hex_layout != WitsGrid.HexLayout.NONE, "an open step is forbidden")


func test_walls_are_what_physics_says():
	random.seed = 3
	for way in 36:
		var level := Node2D.new()
		add_child(level)
		var layers := []
		for index in 2:
			var layer := TileMapLayer.new()
			layer.tile_set = random_tiles()
			layer.transform = random_placement(way / 3 if index else way)
			# Godot merges a quadrant's polygons, and leaves a hole where mirrored ones overlap.
			layer.physics_quadrant_size = 1
			level.add_child(layer)
			layers.append(layer)
			for cell in 100:
				var tile := Vector2i(cell % 10 - 5, cell / 10 - 5)
				var kind = [WALL, SENSOR, FENCE, HOUSE, POINTLESS][random.randi() % 5]
				var flags := random.randi() % 8 * TileSetAtlasSource.TRANSFORM_FLIP_H
				layer.set_cell(tile, 0, kind if random.randi() % 9 == 0 else FLOOR, flags)
			layer.set_cell(Vector2i(spread(4)), 1, Vector2i.ZERO, 1)
		var props := Node2D.new()
		level.add_child(props)
		for _body in 2:
			props.add_child(random_body())
		var options := {"agent_radius": random.randf_range(1, 9), "bodies": [props]}
		options.collision_mask = random.randi_range(1, 3)
		var grid := WitsGrid.from_tile_map_layers(layers, options)
		await get_tree().physics_frame
		await get_tree().physics_frame
		for tile in layers[0].get_used_cells():
			var position: Vector2 = layers[0].to_global(layers[0].map_to_local(tile))
			check_cell(grid, grid.get_point_id(position), options)
		level.free()
	check(counts.size() == 4 and counts.values().min() > 100, str(counts))


func test_a_world_boundary_is_a_wall_on_its_far_side():
	var ground := add_ground(Rect2i(0, 0, 5, 1))
	var plane := WorldBoundaryShape2D.new()
	plane.normal = Vector2.LEFT
	plane.distance = -50
	ground.add_child(make_body(plane))
	var grid := WitsGrid.from_tile_map_layers([ground])
	await get_tree().physics_frame
	check_equal(row_of(grid), "...##")
	check(touches(Vector2(56, 8), Vector2(56, 8), 4, 1))
