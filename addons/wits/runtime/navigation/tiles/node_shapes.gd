@tool
extends RefCounted
## The shapes of [StaticBody2D] and [NavigationRegion2D] nodes, as stamps.

const Stamp := preload("stamp.gd")

# How far the half-plane of a WorldBoundaryShape2D is taken to reach, in pixels.
const _HORIZON := 262144.0


## The node and its descendants that are of a class.
static func find_all(root: Node, type: String) -> Array[Node]:
	var found := root.find_children("*", type, true, false)
	if root.is_class(type):
		found.append(root)
	return found


## Unlike [member Node2D.global_transform], this is also right outside the tree.
static func global_transform_of(node: Node2D) -> Transform2D:
	if node.is_inside_tree():
		return node.global_transform
	var parent := node.get_parent() as Node2D
	var is_free := parent == null or node.top_level
	return node.transform if is_free else global_transform_of(parent) * node.transform


## The walls of a body that collide with a mask, in the space that [param to_space] takes global
## positions to.
static func of_body(body: StaticBody2D, mask: int, to_space: Transform2D) -> Array[Stamp]:
	var stamps: Array[Stamp] = []
	if not body.collision_layer & mask:
		return stamps
	var placement := to_space * global_transform_of(body)
	for owner_id: int in body.get_shape_owners():
		if body.is_shape_owner_disabled(owner_id):
			continue
		# Outside the tree, a body does not hear that the node of a shape has moved.
		var holder := body.shape_owner_get_owner(owner_id) as Node2D
		var is_child := holder != null and holder.get_parent() == body
		var local := holder.transform if is_child else body.shape_owner_get_transform(owner_id)
		for index: int in body.shape_owner_get_shape_count(owner_id):
			for stamp: Stamp in _of_shape(body.shape_owner_get_shape(owner_id, index)):
				stamp.move(placement * local)
				stamps.append(stamp)
	return stamps


## The floor of a region that is on some navigation layers, likewise.
static func of_region(
	region: NavigationRegion2D, layers: int, to_space: Transform2D
) -> Array[Stamp]:
	if not region.enabled or not region.navigation_layers & layers:
		return []
	return of_navigation(region.navigation_polygon, to_space * global_transform_of(region))


static func of_navigation(mesh: NavigationPolygon, placement: Transform2D) -> Array[Stamp]:
	var stamps: Array[Stamp] = []
	var vertices := placement * mesh.vertices if mesh != null else PackedVector2Array()
	for index: int in mesh.get_polygon_count() if mesh != null else 0:
		var corners := PackedVector2Array()
		for vertex: int in mesh.get_polygon(index):
			corners.append(vertices[vertex])
		stamps.append(Stamp.new(Stamp.Role.FLOOR, corners))
	return stamps


## Whether a node has left the tree while some of the level's layers stay. One that was never in it
## still counts, since a game may keep a layer for its data alone.
static func is_removed(node: Node, layers: Array) -> bool:
	if node.is_inside_tree() or not node.is_node_ready():
		return false
	return layers.any(func(layer: Node) -> bool: return layer.is_inside_tree())


## Whether a body has been taken out of the level that a layer is in: it is disabled, or it is about
## to be freed, as the scene of an erased tile is. A level that is disabled as a whole keeps its
## walls.
static func is_withdrawn(body: StaticBody2D, layer: Node) -> bool:
	var node: Node = body
	var inherits := body.disable_mode == CollisionObject2D.DISABLE_MODE_REMOVE
	while node != null and node != layer and not node.is_ancestor_of(layer):
		if node.is_queued_for_deletion():
			return true
		if inherits and node.process_mode == Node.PROCESS_MODE_DISABLED:
			return true
		inherits = inherits and node.process_mode == Node.PROCESS_MODE_INHERIT
		node = node.get_parent()
	return false


static func _of_shape(shape: Shape2D) -> Array[Stamp]:
	var stamps: Array[Stamp] = []
	match shape.get_class():
		"RectangleShape2D":
			stamps.append(Stamp.new(Stamp.Role.WALL, Stamp.corners_of(shape.get_rect())))
		"ConvexPolygonShape2D":
			stamps.append(Stamp.new(Stamp.Role.WALL, shape.points))
		"CircleShape2D":
			stamps.append(_line([Vector2.ZERO], shape.radius))
		"CapsuleShape2D":
			var end := Vector2(0, shape.height / 2 - shape.radius)
			stamps.append(_line([-end, end], shape.radius))
		"SegmentShape2D":
			stamps.append(_line([shape.a, shape.b]))
		"ConcavePolygonShape2D":
			var ends: PackedVector2Array = shape.segments
			for index: int in range(0, ends.size(), 2):
				stamps.append(_line(ends.slice(index, index + 2)))
		"WorldBoundaryShape2D":
			var behind := Stamp.corners_of(Rect2(-_HORIZON, -_HORIZON, _HORIZON, 2 * _HORIZON))
			var normal: Vector2 = shape.normal.normalized()
			var plane := Transform2D(normal, normal.orthogonal(), normal * shape.distance)
			stamps.append(Stamp.new(Stamp.Role.WALL, plane * behind))
	return stamps


static func _line(points: PackedVector2Array, radius := 0.0) -> Stamp:
	var stamp := Stamp.new(Stamp.Role.WALL, points)
	stamp.is_filled = false
	stamp.radius = radius
	return stamp
