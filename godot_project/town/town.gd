class_name Town
extends Control
## A crowd on a map. Each walker wears the colour of the algorithm that the selector chose for it.

const WALKERS := 400
const PALETTE: PackedColorArray = ["ffffff", "ff6b8b", "5cc8ff", "ffc857", "c79bff", "5ff2c0"]
const FAMILIES := {
	"astar": "A*",
	"jps": "Jump point search",
	"tba": "Time-bounded A*",
	"tbjps": "Time-bounded JPS",
	"lrta": "Learning A*",
}

var crowd: WitsCrowd

var _random := RandomNumberGenerator.new()
var _open_cells: Array = []
var _builds := true
var _last_painted: Vector2i
var _step_microseconds := 0.0
var _recent_work: Array[int] = [0]
var _weights: Dictionary[Vector2i, float] = {}

@onready var world: WitsWorld2D = %World
@onready var _walkers: MultiMesh = %Walkers.multimesh


func _ready() -> void:
	_set_budget(%Budget.value)
	_random.seed = 1
	_open_cells = world.grid.get_range(world.grid.get_markers()["square"][0], INF).keys()
	for cell: Vector2i in _open_cells:
		_weights[cell] = world.grid.get_point_weight_scale(cell)
	crowd = WitsCrowd.new(world)
	crowd.add_agents(_draw_places(_open_cells))
	_walkers.instance_count = crowd.size()
	scatter()
	if not world.is_using_selector():
		%Source.text = "The selector model is not in use, so every walker has the default one."


# The world would step itself, but this scene wants to time it.
func _physics_process(delta: float) -> void:
	var began := Time.get_ticks_usec()
	world.step(delta)
	_step_microseconds = lerpf(_step_microseconds, Time.get_ticks_usec() - began, 0.05)
	_recent_work = _recent_work.slice(-Engine.physics_ticks_per_second)
	_recent_work.append(world.work_used)


func _process(_delta: float) -> void:
	_walkers.buffer = crowd.get_multimesh_buffer(PALETTE)
	_show_algorithms()
	_show_frame()


func _gui_input(event: InputEvent) -> void:
	if event is not InputEventMouse:
		return
	var cell := world.grid.get_point_id(event.position - world.position)
	if not world.grid.is_in_boundsv(cell):
		return
	if event is InputEventMouseButton and event.pressed:
		_builds = not world.grid.is_point_solid(cell)
		_last_painted = cell
		if event.button_index == MOUSE_BUTTON_LEFT:
			gather(cell)
	if event.button_mask & MOUSE_BUTTON_MASK_RIGHT:
		_paint_walls(cell)


## Sends each walker somewhere else in town.
func scatter() -> void:
	%Flag.hide()
	crowd.set_targets(_draw_places(_open_cells))


## Sends each walker to a place of its own near the cell, or near the closest open one.
func gather(cell: Vector2i) -> void:
	var open := _open_cells.filter(_is_open)
	if open.is_empty():
		return
	var centre: Vector2i = open[0]
	for other: Vector2i in open:
		if other.distance_squared_to(cell) < centre.distance_squared_to(cell):
			centre = other
	%Flag.position = world.grid.get_point_position(centre)
	%Flag.show()
	if crowd.occupies_cell:
		crowd.set_target(%Flag.position)  # They spread around it by themselves.
	else:
		crowd.set_targets(_draw_places(world.grid.get_range(centre, 11).keys()))


## How many walkers use each algorithm, by name.
func count_algorithms() -> Dictionary[String, int]:
	var counts: Dictionary[String, int] = {}
	var chosen := crowd.get_algorithms()
	var names := world.get_algorithm_names()
	for index: int in names.size():
		if index in chosen:
			counts[names[index]] = chosen.count(index)
	return counts


func _draw_places(cells: Array) -> PackedVector2Array:
	var places := PackedVector2Array()
	for _walker: int in WALKERS:
		places.append(world.grid.get_point_position(cells[_random.randi() % cells.size()]))
	return places


func _is_open(cell: Vector2i) -> bool:
	return not world.grid.is_point_solid(cell)


# Only ground that was open at the start can be built on. A walker who stands there steps out.
func _paint_walls(to: Vector2i) -> void:
	for cell: Vector2i in Geometry2D.bresenham_line(_last_painted, to):
		if cell in _open_cells:
			world.grid.set_point_solid(cell, _builds)
			%Scenery.set_wall(cell, _builds)
	_last_painted = to


# On even ground jump point search applies, and the selector knows it.
func _set_weighted(weighted: bool) -> void:
	for cell: Vector2i in _weights:
		world.grid.set_point_weight_scale(cell, _weights[cell] if weighted else 1.0)
	scatter()


func _set_occupancy(occupies: bool) -> void:
	crowd.occupies_cell = occupies


func _set_budget(doublings: float) -> void:
	world.work_per_move = 1 << int(doublings)
	%BudgetLabel.text = "Thinking: %d work units a move" % world.work_per_move


func _show_algorithms() -> void:
	var rows: Array[Dictionary] = []
	var counts := count_algorithms()
	var names := world.get_algorithm_names()
	for index: int in names.size():
		var parts := names[index].split(":")
		parts[0] = FAMILIES.get(parts[0], parts[0])
		var count: int = counts.get(names[index], 0)
		var color := PALETTE[index % PALETTE.size()]
		rows.append(MeterList.row(", ".join(parts), str(count), count / float(WALKERS), color))
	%Algorithms.show_rows(rows)


func _show_frame() -> void:
	var walking := world.walking_count
	var peak: int = _recent_work.max()
	var work := "%d of %d" % [peak, world.work_budget]
	var milliseconds := _step_microseconds / 1000
	var rows: Array[Dictionary] = [
		MeterList.row("Walking", "%d of %d" % [walking, WALKERS], walking / float(WALKERS)),
		MeterList.row("Work, recent peak", work, peak / float(world.work_budget)),
		MeterList.row("Time", "%.2f of 16.7 ms" % milliseconds, milliseconds / 16.7),
	]
	%Frame.show_rows(rows)
