@tool
extends RefCounted
## Describes a path in the forms of [NavigationAgent2D]. A world stands for a region, with no RID.

const TYPES := NavigationPathQueryParameters2D.PATH_METADATA_INCLUDE_TYPES
const RIDS := NavigationPathQueryParameters2D.PATH_METADATA_INCLUDE_RIDS
const OWNERS := NavigationPathQueryParameters2D.PATH_METADATA_INCLUDE_OWNERS
const REGION := NavigationPathQueryResult2D.PATH_SEGMENT_TYPE_REGION


static func of_point(position: Vector2, flags: int, world: Node) -> Dictionary:
	var details := {&"position": position}
	if flags & TYPES:
		details[&"type"] = REGION
	if flags & RIDS:
		details[&"rid"] = RID()
	if flags & OWNERS:
		details[&"owner"] = world
	return details


static func of_path(
	path: PackedVector2Array, flags: int, world: Node
) -> NavigationPathQueryResult2D:
	var result := NavigationPathQueryResult2D.new()
	result.path = path
	result.path_length = length_of(path)
	if flags & TYPES:
		result.path_types = _repeat(REGION, path.size())
	if flags & RIDS:
		result.path_rids = Array(_repeat(RID(), path.size()), TYPE_RID, "", null)
	if flags & OWNERS and world != null:
		result.path_owner_ids = _repeat(world.get_instance_id(), path.size())
	return result


static func length_of(path: PackedVector2Array) -> float:
	var length := 0.0
	for point: int in range(1, path.size()):
		length += path[point - 1].distance_to(path[point])
	return length


static func _repeat(value: Variant, count: int) -> Array:
	var values := []
	values.resize(count)
	values.fill(value)
	return values
