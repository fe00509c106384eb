@tool
@icon("../../icons/grid.svg")
class_name WitsTileMapSource
extends Node
## Gives its parent, a [WitsWorld2D], a grid made from the scene's own [TileMapLayer] nodes.
##
## The editor keeps the grid in step as tiles are painted. A game that changes tiles calls
## [method sync] or [method sync_cells] afterwards, since Godot sends no signal of that.

## The grid has been made again, or brought in step.
signal synced

const TileMapReader := preload("tile_map_reader.gd")

## From the bottom up, such as ground and then roads. The topmost tile with a weight decides it.
@export var layers: Array[TileMapLayer] = []:
	set(value):
		layers = value
		_queue_rebuild()
## What a cell is when no layer has a tile on it.
@export_enum("Open", "Wall") var empty_cells := 0:
	set(value):
		empty_cells = value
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
## Layers on which every tile is a wall. They need not be among [member layers].
@export var solid_layers: Array[TileMapLayer] = []:
	set(value):
		solid_layers = value
		_queue_rebuild()
## Tiles with a collision shape are walls.
@export var use_collision := true:
	set(value):
		use_collision = value
		_queue_rebuild()
## The custom data layer that is true for walls.
@export var solid_data := "solid":
	set(value):
		solid_data = value
		_queue_rebuild()

## The grid, or [code]null[/code] while the layers cannot be read.
var grid: WitsGrid

var _needs_rebuild := true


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


## Brings the grid in step with every tile that has been set or erased.
func sync() -> void:
	if _needs_rebuild or grid == null or _find_problem():
		_rebuild()
	elif grid.sync_tiles():
		synced.emit()


## The same for the given [Vector2i] cells alone, which takes no longer on a large map.
func sync_cells(cells: Array) -> void:
	if _needs_rebuild or grid == null:
		_rebuild()
	else:
		grid.sync_tile_cells(cells)
		synced.emit()


func _get_options() -> Dictionary:
	return {
		"solid_layers": solid_layers.filter(is_instance_valid),
		"use_collision": use_collision,
		"solid_data": solid_data,
		"weight_data": weight_data,
		"terrain_data": terrain_data,
		"empty_is_solid": empty_cells == 1,
		"relative_to": get_parent(),
	}


func _find_problem() -> String:
	if get_parent() is not WitsWorld2D:
		return "a WitsTileMapSource must be the child of a WitsWorld2D."
	return TileMapReader.new(layers.filter(is_instance_valid), _get_options()).get_problem()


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
	grid = (
		null
		if problem
		else WitsGrid.from_tile_map_layers(layers.filter(is_instance_valid), _get_options())
	)
	if grid != null:
		grid.diagonal_mode = diagonal_mode
	elif problem and not Engine.is_editor_hint():
		push_error("Wits: %s: %s" % [get_path(), problem])
	# A layer does send a signal when its TileSet is edited.
	for layer: Variant in (layers + solid_layers).filter(is_instance_valid):
		if Engine.is_editor_hint() and not layer.changed.is_connected(_queue_rebuild):
			layer.changed.connect(_queue_rebuild)
	update_configuration_warnings()
	if grid != last:
		get_parent().set("grid", grid)
		synced.emit()
