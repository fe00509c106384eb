@tool
extends RefCounted
## The options of [method WitsGrid.from_tile_map_layers], and what can be wrong with them.

const DEFAULTS := {
	"agent_radius": null,
	"use_collision": true,
	"collision_mask": null,
	"bodies": [],
	"solid_layers": [],
	"solid_data": "solid",
	"bridge_data": "bridge",
	"weight_data": "weight",
	"terrain_data": "terrain",
	"empty_is_solid": false,
	"use_navigation": false,
	"navigation_regions": [],
	"navigation_layers": 1,
	"relative_to": null,
}


## Why the layers cannot be read with these complete options, or an empty string.
static func find_problem(layers: Array, options: Dictionary) -> String:
	var anchor: Variant = options.relative_to
	var radius: Variant = options.agent_radius
	var is_number: bool = radius is float or radius is int
	var problem := _find_problem_of_layers(layers + options.solid_layers)
	if typeof(anchor) != TYPE_NIL and not (is_instance_valid(anchor) and anchor is Node2D):
		problem = "the option 'relative_to' must be a Node2D."
	if radius != null and not (is_number and radius >= 0 and is_finite(radius)):
		problem = "the option 'agent_radius' must be a number of pixels, 0 or more."
	if options.collision_mask != null and options.collision_mask is not int:
		problem = "the option 'collision_mask' must be of type int."
	for list: String in ["bodies", "navigation_regions"]:
		# A node that has been freed since is simply gone from the level.
		if options[list].any(_is_other_than_node):
			problem = "the option '%s' must hold only nodes." % list
	return problem


## Collision layer 1, as a new body has. If no tile has a shape on that, also the tile sets' others.
static func default_collision_mask(layers: Array) -> int:
	var others := 0
	var on_layer_one: Array[Array] = []
	for layer: TileMapLayer in layers:
		for index: int in layer.tile_set.get_physics_layers_count() if layer.tile_set else 0:
			var bits := layer.tile_set.get_physics_layer_collision_layer(index)
			if bits & 1:
				on_layer_one.append([layer.tile_set, index])
			else:
				others |= bits
	var has_shapes := func(pair: Array) -> bool: return _has_shapes(pair[0], pair[1])
	return 1 if not others or on_layer_one.any(has_shapes) else 1 | others


static func _has_shapes(tiles: TileSet, physics_layer: int) -> bool:
	for index: int in tiles.get_source_count():
		var atlas := tiles.get_source(tiles.get_source_id(index)) as TileSetAtlasSource
		for tile: int in atlas.get_tiles_count() if atlas != null else 0:
			var coords := atlas.get_tile_id(tile)
			for alternative: int in atlas.get_alternative_tiles_count(coords):
				var data := atlas.get_tile_data(
					coords, atlas.get_alternative_tile_id(coords, alternative)
				)
				if data.get_collision_polygons_count(physics_layer):
					return true
	return false


static func _is_other_than_node(value: Variant) -> bool:
	return typeof(value) != TYPE_OBJECT or (is_instance_valid(value) and value is not Node)


static func _find_problem_of_layers(layers: Array) -> String:
	if layers.is_empty():
		return "a grid needs at least one TileMapLayer."
	for layer: Variant in layers:
		if not is_instance_valid(layer):
			return "a layer is missing, or has been freed."
		if layer is not TileMapLayer or layer.tile_set == null:
			return "%s is not a TileMapLayer with a TileSet." % [layer]
	return ""
