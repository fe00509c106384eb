@tool
@icon("../../icons/grid.svg")
class_name WitsTileMapSource
extends Node
## Gives its parent, a [WitsWorld2D], a grid made from the scene's own [TileMapLayer] nodes.
##
## Walls are where physics has them, for an agent of [member agent_radius].
## The editor keeps the grid in step as tiles are painted. A game that changes tiles calls
## [method sync] or [method sync_cells] afterwards, since Godot sends no signal of that.

## The grid has been made or may have changed: after a change of a property, a [method sync] that
## found something, or any [method sync_cells].
signal synced

const LevelOptions := preload("tiles/level_options.gd")

## From the bottom up, such as ground and then roads. The grid's points are the centres of the first
## layer's tiles, and the topmost tile with a weight decides it.
@export var layers: Array[TileMapLayer] = []:
	set(value):
		layers = value
		_queue_rebuild()
## How far an agent's centre must stay from every wall. Below 0, it is a quarter of a cell.
@export_range(-1, 64, 0.1, "or_greater", "suffix:px") var agent_radius := -1.0:
	set(value):
		agent_radius = value
		_queue_rebuild()
## The custom data layer that holds a tile's weight. A tile whose weight is 0 has none.
@export var weight_data := "weight":
	set(value):
		weight_data = value
		_queue_rebuild()
## The custom data layer that names a tile's terrain, for a [WitsMovementProfile].
@export var terrain_data := "terrain":
	set(value):
		terrain_data = value
		_queue_rebuild()
## When a diagonal step is allowed.
@export_custom(PROPERTY_HINT_ENUM, "Always,Never,At Least One Walkable,Only If No Obstacles")
var diagonal_mode := AStarGrid2D.DIAGONAL_MODE_ONLY_IF_NO_OBSTACLES:
	set(value):
		diagonal_mode = value
		_queue_rebuild()

@export_group("Walls")
## The collision shapes of tiles, scene tiles and the layers' other children are walls.
@export var use_collision := true:
	set(value):
		use_collision = value
		_queue_rebuild()
## The collision layers that count; set it as the mask of your NPCs' bodies. Until it is set, it is
## layer 1, and the tile sets' others too if no tile has a shape on layer 1.
@export_flags_2d_physics var collision_mask := 1:
	set(value):
		_collision_mask = value
		_queue_rebuild()
	get:
		var listed := (layers + solid_layers).filter(is_instance_valid)
		return (
			LevelOptions.default_collision_mask(listed) if _collision_mask < 0 else _collision_mask
		)
## Nodes under which every [StaticBody2D] is a wall too, such as the parent of a level's props.
@export var bodies: Array[Node] = []:
	set(value):
		bodies = value
		_queue_rebuild()
## Layers on which every tile is a wall. They need not be among [member layers].
@export var solid_layers: Array[TileMapLayer] = []:
	set(value):
		solid_layers = value
		_queue_rebuild()
## The custom data layer that is true for walls.
@export var solid_data := "solid":
	set(value):
		solid_data = value
		_queue_rebuild()
## The custom data layer that is true for tiles that are open whatever the layers below hold.
@export var bridge_data := "bridge":
	set(value):
		bridge_data = value
		_queue_rebuild()

@export_group("Floor")
## What a cell is when no layer has a tile on it.
@export_enum("Open", "Wall") var empty_cells := 0:
	set(value):
		empty_cells = value
		_queue_rebuild()
## Agents may be only on the tiles' navigation polygons, and on [member navigation_regions].
@export var use_navigation := false:
	set(value):
		use_navigation = value
		_queue_rebuild()
## Nodes under which every [NavigationRegion2D] is floor. With any, the rest of the level is not.
@export var navigation_regions: Array[Node] = []:
	set(value):
		navigation_regions = value
		_queue_rebuild()
## The navigation layers that count as floor.
@export_flags_2d_navigation var navigation_layers := 1:
	set(value):
		navigation_layers = value
		_queue_rebuild()

## The grid, or [code]null[/code] while the layers cannot be read.
var grid: WitsGrid

var _needs_rebuild := true
var _collision_mask := -1
# The layers and the options that the grid was last given.
var _given := []


func _ready() -> void:
	_rebuild()


func _notification(what: int) -> void:
	var world := get_parent() as WitsWorld2D
	if world != null and what in [NOTIFICATION_PARENTED, NOTIFICATION_UNPARENTED]:
		world._tile_source = self if what == NOTIFICATION_PARENTED else null
		world.notify_property_list_changed()
		if what == NOTIFICATION_PARENTED:
			_queue_rebuild()
		elif world.grid == grid:
			world.grid = null


func _get_configuration_warnings() -> PackedStringArray:
	var problem := _find_problem()
	return [problem[0].to_upper() + problem.substr(1)] if problem else []


## Brings the grid in step with every tile, layer and body that has changed. Walls and weights that
## the game has set on the grid stay, until the level changes them at the same cell.
func sync() -> void:
	if _is_outdated() or _find_problem():
		_rebuild()
	elif grid.sync_tiles():
		synced.emit()


## The same for the tiles at the given [Vector2i] coords alone, which takes no longer on a large
## map.
func sync_cells(cells: Array) -> void:
	if _is_outdated():
		_rebuild()
	else:
		grid.sync_tile_cells(cells)
		synced.emit()


# A list may be changed in place, and a node in it may be freed, which no setter would notice.
func _is_outdated() -> bool:
	return (
		_needs_rebuild
		or grid == null
		or _given != [layers.filter(is_instance_valid), _get_options()]
	)


func _get_options() -> Dictionary:
	var options := {
		"agent_radius": agent_radius if agent_radius >= 0 else null,
		"collision_mask": _collision_mask if _collision_mask >= 0 else null,
		"empty_is_solid": empty_cells == 1,
		"relative_to": get_parent(),
	}
	for option: String in LevelOptions.DEFAULTS:
		var value: Variant = options.get(option, get(option))
		options[option] = value.filter(is_instance_valid) if value is Array else value
	return options


func _find_problem() -> String:
	if get_parent() is not WitsWorld2D:
		return "a WitsTileMapSource must be the child of a WitsWorld2D."
	return LevelOptions.find_problem(layers.filter(is_instance_valid), _get_options())


func _queue_rebuild() -> void:
	_needs_rebuild = true
	_rebuild_if_needed.call_deferred()


func _rebuild_if_needed() -> void:
	if _needs_rebuild:
		_rebuild()


func _rebuild() -> void:
	if not is_inside_tree():
		return
	var problem := _find_problem()
	var last := grid
	_needs_rebuild = false
	# The grid stays the same object, with what the game has done to it.
	grid = null if problem else grid if grid != null else WitsGrid.new()
	_given = [layers.filter(is_instance_valid), _get_options()]
	if grid != null and not grid._wits_follow_layers(_given[0], _given[1]):
		grid = null
	if grid != null:
		grid.diagonal_mode = diagonal_mode
	elif problem and not Engine.is_editor_hint():
		push_error("Wits: %s: %s" % [get_path(), problem])
	# A layer does send a signal when its TileSet is edited.
	for layer: Variant in (layers + solid_layers).filter(is_instance_valid):
		if Engine.is_editor_hint() and not layer.changed.is_connected(_queue_rebuild):
			layer.changed.connect(_queue_rebuild)
	update_configuration_warnings()
	if grid != last or get_parent().get("grid") != grid:
		get_parent().set("grid", grid)
	if grid != null or last != null:
		synced.emit()
