@tool
class_name WitsGridSettings
extends WitsGridCore
## The properties and constants of [WitsGrid], most of them from [AStarGrid2D]. Use [WitsGrid].

## How hexagons are numbered. Those in rows point up, and those in columns point sideways.
enum HexLayout {
	NONE,  ## The cells are squares.
	ODD_ROWS,  ## Odd rows are shifted to the right, as in a [TileSet]'s Stacked layout.
	EVEN_ROWS,  ## Stacked Offset.
	AXIAL_ROWS,  ## Stairs Right: each row is shifted further than the one above.
	DIAMOND_RIGHT_ROWS,
	DIAMOND_DOWN_ROWS,
	ODD_COLUMNS,  ## Odd columns are shifted down.
	EVEN_COLUMNS,
	AXIAL_COLUMNS,  ## Stairs Down.
	DIAMOND_RIGHT_COLUMNS,
	DIAMOND_DOWN_COLUMNS,
}

const HEURISTIC_EUCLIDEAN := AStarGrid2D.HEURISTIC_EUCLIDEAN
const HEURISTIC_MANHATTAN := AStarGrid2D.HEURISTIC_MANHATTAN
const HEURISTIC_OCTILE := AStarGrid2D.HEURISTIC_OCTILE
const HEURISTIC_CHEBYSHEV := AStarGrid2D.HEURISTIC_CHEBYSHEV
const HEURISTIC_MAX := AStarGrid2D.HEURISTIC_MAX
const DIAGONAL_MODE_ALWAYS := AStarGrid2D.DIAGONAL_MODE_ALWAYS
const DIAGONAL_MODE_NEVER := AStarGrid2D.DIAGONAL_MODE_NEVER
const DIAGONAL_MODE_AT_LEAST_ONE_WALKABLE := AStarGrid2D.DIAGONAL_MODE_AT_LEAST_ONE_WALKABLE
const DIAGONAL_MODE_ONLY_IF_NO_OBSTACLES := AStarGrid2D.DIAGONAL_MODE_ONLY_IF_NO_OBSTACLES
const DIAGONAL_MODE_MAX := AStarGrid2D.DIAGONAL_MODE_MAX
const CELL_SHAPE_SQUARE := AStarGrid2D.CELL_SHAPE_SQUARE
const CELL_SHAPE_ISOMETRIC_RIGHT := AStarGrid2D.CELL_SHAPE_ISOMETRIC_RIGHT
const CELL_SHAPE_ISOMETRIC_DOWN := AStarGrid2D.CELL_SHAPE_ISOMETRIC_DOWN
const CELL_SHAPE_MAX := AStarGrid2D.CELL_SHAPE_MAX

## The cells of the grid, at most 8192 a side. After a change, [method update] wipes every wall and
## weight; [method resize] keeps them.
@export var region := Rect2i():
	set = set_region,
	get = get_region
## The position of the point of cell (0, 0). A position belongs to the nearest point, so set this to
## half of [member cell_size] for points at the centres of tiles.
@export var offset := Vector2.ZERO:
	set = set_offset,
	get = get_offset
## The distance between the points of neighbouring cells.
@export var cell_size := Vector2.ONE:
	set = set_cell_size,
	get = get_cell_size
## How the points are laid out.
@export_custom(PROPERTY_HINT_ENUM, "Square,Isometric Right,Isometric Down")
var cell_shape := AStarGrid2D.CELL_SHAPE_SQUARE:
	set = set_cell_shape,
	get = get_cell_shape
## Makes the cells hexagons, each [member cell_size] across, with six steps of length 1. The
## cell shape, the diagonal mode and the heuristic then have no effect.
@export var hex_layout := HexLayout.NONE:
	set(value):
		if _wits_set_layout("hex_layout", value):
			hex_layout = value
## With a [member hex_layout], makes the cells rectangles that lie like bricks, as a [TileSet]'s
## half-offset squares do. They keep their six neighbours.
@export var half_offset_squares := false:
	set(value):
		if _wits_set_layout("half_offset_squares", value):
			half_offset_squares = value
## Turns, mirrors or skews the points, after [member offset] and [member cell_size] have placed
## them. A grid that is made from a turned or mirrored [TileMapLayer] has one.
@export var transform := Transform2D.IDENTITY:
	set(value):
		if _wits_set_layout("transform", value):
			transform = value
## When a diagonal step is allowed. Searches are fastest when steps cut no corners, which is the
## default of a loaded map.
@export_custom(PROPERTY_HINT_ENUM, "Always,Never,At Least One Walkable,Only If No Obstacles")
var diagonal_mode := AStarGrid2D.DIAGONAL_MODE_ALWAYS:
	set = set_diagonal_mode,
	get = get_diagonal_mode
## Sets the length of a diagonal step: 2 for Manhattan, 1 for Chebyshev, otherwise the root of 2.
@export_custom(PROPERTY_HINT_ENUM, "Euclidean,Manhattan,Octile,Chebyshev")
var default_compute_heuristic := AStarGrid2D.HEURISTIC_EUCLIDEAN:
	set = set_default_compute_heuristic,
	get = get_default_compute_heuristic
## Makes [code]get_id_path[/code] and [code]get_point_path[/code] return only the turning points.
## It changes neither the path nor the speed.
@export var jumping_enabled := false:
	set = set_jumping_enabled,
	get = is_jumping_enabled

## Has no effect, since Wits picks an estimate with which the path is always a shortest one.
var default_estimate_heuristic := AStarGrid2D.HEURISTIC_EUCLIDEAN:
	set = set_default_estimate_heuristic,
	get = get_default_estimate_heuristic
## The size of [member region].
var size: Vector2i:
	set = set_size,
	get = get_size

var _wits_region_changed := false


# A map that has its own file is resized in the Wits screen, which keeps its cells. The file has no
# place for the properties of a Resource.
func _validate_property(property: Dictionary) -> void:
	if property.name in ["region", "resource_name", "resource_local_to_scene"]:
		if resource_path.to_lower().ends_with("map"):
			property.usage |= PROPERTY_USAGE_READ_ONLY


## Applies a new [member region]. As with [AStarGrid2D], the grid refuses queries until then.
func update() -> void:
	if _wits_region_changed and not _wits_resize(region, false):
		return
	_wits_region_changed = false
	_wits_set_dirty(false)


## Changes [member region] at once, keeping the cells that stay inside it.
func resize(new_region: Rect2i) -> void:
	if _wits_resize(new_region, true):
		_wits_read_settings()


## Removes every cell.
func clear() -> void:
	region = Rect2i()
	update()


func set_region(value: Rect2i) -> void:
	if value.size.x < 0 or value.size.y < 0:
		push_error("Wits: a region's size cannot be negative, but it is %s." % value.size)
	elif value != region:
		region = value
		_wits_region_changed = true
		_wits_set_region(value)
		_wits_set_dirty(true)


func get_region() -> Rect2i:
	return region


func set_size(value: Vector2i) -> void:
	region = Rect2i(region.position, value)


func get_size() -> Vector2i:
	return region.size


func set_offset(value: Vector2) -> void:
	if _wits_set_layout("offset", value):
		offset = value


func get_offset() -> Vector2:
	return offset


func set_cell_size(value: Vector2) -> void:
	if _wits_set_layout("cell_size", value):
		cell_size = value


func get_cell_size() -> Vector2:
	return cell_size


func set_cell_shape(value: AStarGrid2D.CellShape) -> void:
	if _wits_set_layout("cell_shape", value):
		cell_shape = value


func get_cell_shape() -> AStarGrid2D.CellShape:
	return cell_shape


func set_diagonal_mode(value: AStarGrid2D.DiagonalMode) -> void:
	if _wits_set_layout("diagonal_mode", value):
		diagonal_mode = value


func get_diagonal_mode() -> AStarGrid2D.DiagonalMode:
	return diagonal_mode


func set_default_compute_heuristic(value: AStarGrid2D.Heuristic) -> void:
	if _wits_set_layout("default_compute_heuristic", value):
		default_compute_heuristic = value


func get_default_compute_heuristic() -> AStarGrid2D.Heuristic:
	return default_compute_heuristic


func set_default_estimate_heuristic(value: AStarGrid2D.Heuristic) -> void:
	default_estimate_heuristic = value


func get_default_estimate_heuristic() -> AStarGrid2D.Heuristic:
	return default_estimate_heuristic


func set_jumping_enabled(value: bool) -> void:
	if _wits_set_layout("jumping_enabled", value):
		jumping_enabled = value


func is_jumping_enabled() -> bool:
	return jumping_enabled


# Brings the properties in step with a native grid that was replaced as a whole.
func _wits_read_settings() -> void:
	var layout := _wits_get_layout()
	for property: String in layout:
		set(property, layout[property])
	region = _wits_get_bounds()
	_wits_region_changed = false
	update()
