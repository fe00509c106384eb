@tool
@icon("../../icons/grid.svg")
class_name WitsGrid
extends WitsGridSettings
## A grid of walls and weights that finds shortest paths, and stands in for [AStarGrid2D].
##
## It has [AStarGrid2D]'s methods under the same names, so changing the class name ports a script.
## [code]get_point_id(position)[/code] adds the reverse of [code]get_point_position[/code].
## [codeblock]
## var grid: WitsGrid = load("res://town.wmap")
## var path := grid.find_path(Vector2i(1, 1), Vector2i(40, 12))
## if path.status == WitsPath.FOUND:
##     print(path.cost, path.cells)
## [/codeblock]
## A step costs its length times the weight of the cell entered. A subclass that defines
## [code]_compute_cost(from_id, to_id)[/code] replaces the length, at some cost in speed.

# Private members start with _wits, so that they clash with none in a subclass that is ported.
const Files := preload("../formats/files.gd")
const TileMapReader := preload("tile_map_reader.gd")

const _MAX_FILE_MEGABYTES := 128
const _STORAGE_VERSION := 1
const _UNIT_OPTIONS := {"size": 1, "blocked": []}
const _PATH_OPTIONS := {"partial": false, "algorithm": "jps", "work_per_move": 32, "seed": 0}

# The cells, for a grid that is duplicated, or saved in a scene or a .tres file.
@export_storage var _wits_cells: Dictionary:
	set = _wits_restore_cells,
	get = _wits_store_cells

var _wits_tiles: TileMapReader


## Reads a [code].wmap[/code] or a Moving AI [code].map[/code]. If it cannot, it logs the line and
## the cause and returns [code]null[/code]. Unlike [method @GDScript.load], it gives a new grid
## each time.
static func load_file(path: String) -> WitsGrid:
	var grid := WitsGrid.new()
	var file := Files.read(path, _MAX_FILE_MEGABYTES)
	var error: String = file.error if file.has("error") else grid._wits_parse_map(file.bytes)
	if error:
		push_error("Wits: %s: %s" % [path, error])
		return null
	grid._wits_read_settings()
	return grid


## Makes a grid over the used cells of stacked [TileMapLayer] nodes, with its points at the tiles'
## centres. If it cannot, it logs why and returns [code]null[/code]. The options are:[br]
## - [code]solid_layers[/code]: layers on which every tile is a wall.[br]
## - [code]use_collision[/code]: tiles with a collision shape are walls. On by default.[br]
## - [code]solid_data[/code]: the custom data of a wall, [code]"solid"[/code] by default.[br]
## - [code]weight_data[/code]: the custom data that holds a weight, [code]"weight"[/code] by
## default. The last layer with a weight above 0 decides.[br]
## - [code]empty_is_solid[/code]: cells without any tile are walls. Off by default.[br]
## - [code]relative_to[/code]: the [Node2D] in whose coordinates the points lie, in place of global
## ones. Pass the [WitsWorld2D] that will hold the grid.
static func from_tile_map_layers(layers: Array, options := {}) -> WitsGrid:
	var grid := WitsGrid.new()
	var settings := _wits_complete(options, TileMapReader.OPTIONS)
	if settings.is_empty():
		return null
	grid.diagonal_mode = AStarGrid2D.DIAGONAL_MODE_ONLY_IF_NO_OBSTACLES
	grid._wits_tiles = TileMapReader.new(layers, settings)
	return grid if grid._wits_tiles.read_all(grid) else null


## Brings a grid from [method from_tile_map_layers] in step with the tiles that have been set or
## erased since, of which Godot sends no signal. Returns whether there were any.
func sync_tiles() -> bool:
	return _wits_has_tiles() and _wits_tiles.read_changes(self)


## The same for the given [Vector2i] cells alone, which takes no longer on a large map.
func sync_tile_cells(cells: Array) -> void:
	if _wits_has_tiles():
		_wits_tiles.read_cells(self, cells)


## Writes the grid as a [code].wmap[/code]. A failure leaves the old file whole.
func save_file(path: String) -> Error:
	var map := _wits_format_map()
	if map.has("error"):
		push_error("Wits: %s: %s" % [path, map.error])
		return ERR_INVALID_DATA
	return Files.write(path, map.text.to_utf8_buffer())


## Finds a shortest path, and says why if there is none. The options are:[br]
## - [code]partial[/code]: without a path, lead to the nearest cell that can be reached.[br]
## - [code]size[/code]: the side of a square unit, anchored at its top left cell.[br]
## - [code]blocked[/code]: cells that are solid for this query only.[br]
## - [code]algorithm[/code]: [code]"jps"[/code] (the default) or [code]"astar"[/code]. Any other,
## such as [code]"tba:w=2"[/code], gives the walk of an agent that thinks for
## [code]work_per_move[/code] units a move and breaks ties by [code]seed[/code].[br]
## After a misuse, such as an unknown option, it logs the cause and returns [code]null[/code].
func find_path(from: Vector2i, to: Vector2i, options := {}) -> WitsPath:
	var query := _wits_complete(options, _PATH_OPTIONS.merged(_UNIT_OPTIONS))
	var found := {}
	if query.is_empty():
		return null
	if query.algorithm in ["jps", "astar"]:
		var jump: bool = query.algorithm == "jps"
		found = _wits_find_path(from, to, query.size, query.blocked, jump, query.partial)
	elif query.partial or query.size != 1 or query.blocked:
		push_error("Wits: only astar and jps take the options partial, size and blocked.")
	else:
		found = _wits_walk(from, to, query.algorithm, query.work_per_move, query.seed)
	return WitsPath.new(found.status, found.cost, found.cells, found.work) if found else null


## Returns each cell that costs at most [param max_cost] to reach, with its cost. The options are
## [code]size[/code] and [code]blocked[/code], as for [method find_path].
func get_range(from: Vector2i, max_cost: float, options := {}) -> Dictionary:
	var query := _wits_complete(options, _UNIT_OPTIONS)
	return _wits_flood(from, max_cost, query.size, query.blocked) if query else {}


## Whether any path joins two cells. It does not search.
func is_reachable(from: Vector2i, to: Vector2i) -> bool:
	var connected := _wits_get_connected_region(from)
	return connected != 0 and connected == _wits_get_connected_region(to)


## Changes [member WitsGridSettings.region] at once, keeping the cells that stay inside it.
func resize(new_region: Rect2i) -> void:
	if _wits_resize(new_region, true):
		_wits_read_settings()


## Returns the cells of a loaded map's markers, by name: an Array[Vector2i] for each.
func get_markers() -> Dictionary[String, Array]:
	var markers: Dictionary[String, Array] = {}
	for marker: Dictionary in _wits_get_markers():
		markers.get_or_add(marker.name, Array([], TYPE_VECTOR2I, "", null)).append(marker.cell)
	return markers


## Returns what a game needs to draw the map: [code]kinds[/code], a list of terrains that each have
## a [code]name[/code], [code]solid[/code] and [code]weight[/code], and [code]cells[/code], a
## [PackedByteArray] of indices into that list, row by row.
func get_terrain() -> Dictionary:
	var terrain := _wits_get_terrain()
	if terrain.has("error"):
		push_error("Wits: " + terrain.error)
		return {}
	return terrain


## As in [AStarGrid2D]: the [code]id[/code], [code]position[/code], [code]solid[/code] and
## [code]weight_scale[/code] of each cell in the area.
func get_point_data_in_region(area: Rect2i) -> Array[Dictionary]:
	var points: Array[Dictionary] = []
	area = area.intersection(region)
	for y: int in range(area.position.y, area.end.y):
		for x: int in range(area.position.x, area.end.x):
			var id := Vector2i(x, y)
			var point := {"id": id, "position": get_point_position(id)}
			point["solid"] = is_point_solid(id)
			point["weight_scale"] = get_point_weight_scale(id)
			points.append(point)
	return points


# Fills in the defaults. After an unknown option or a wrong type, it logs that and returns nothing.
static func _wits_complete(options: Dictionary, defaults: Dictionary) -> Dictionary:
	var complete := defaults.duplicate()
	for key: Variant in options:
		if not defaults.has(key):
			push_error("Wits: '%s' is not an option; use %s." % [key, ", ".join(defaults.keys())])
			return {}
		var type := typeof(defaults[key])
		var given := typeof(options[key])
		if type not in [given, TYPE_NIL] and [type, given] != [TYPE_STRING, TYPE_STRING_NAME]:
			push_error("Wits: the option '%s' must be of type %s." % [key, type_string(type)])
			return {}
		complete[key] = options[key]
	return complete


func _wits_has_tiles() -> bool:
	if _wits_tiles == null:
		push_error("Wits: only a grid from from_tile_map_layers has tiles to follow.")
	return _wits_tiles != null


func _wits_store_cells() -> Dictionary:
	var map := _wits_format_map() if _wits_has_map() else {}
	if map.has("text"):
		return {"version": _STORAGE_VERSION, "map": map.text}
	return _wits_read_cells().merged({"version": _STORAGE_VERSION})


func _wits_restore_cells(stored: Dictionary) -> void:
	# The inspector may have changed the region since the cells were stored.
	var wanted := region
	if stored.get("version") != _STORAGE_VERSION:
		push_error("Wits: this grid was saved by a newer Wits; update Wits.")
	elif stored.has("map"):
		var error := _wits_parse_map(String(stored.map).to_utf8_buffer())
		if error:
			push_error("Wits: a saved grid is damaged: " + error)
	elif _wits_resize(stored.region, false):
		_wits_write_cells(stored.solid, stored.weights)
	_wits_read_settings()
	if wanted.has_area() and wanted != region:
		resize(wanted)
