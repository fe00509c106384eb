@tool
extends RefCounted
## Drops agents on a map, and drags their starts and goals.

## Another trip has been chosen, or none.
signal selection_changed
## A start or a goal has been dragged to another cell.
signal dragged

const Controls := preload("../../widgets/controls.gd")
const MapView := preload("../../widgets/maps/map_view.gd")
const Race := preload("race.gd")

const MAX_TRIPS := 64
const REACH_PIXELS := 9
# Where a trip's two cells begin among its four numbers.
const START := 0
const GOAL := 2

## The index of the trip that was touched last, or -1.
var selected := -1:
	get:
		return mini(selected, _race.trips.size() - 1)

var _race: Race
var _dragged_end := -1


func _init(race: Race) -> void:
	_race = race


## The trips that a map's markers describe. Each "spawn" or "start" goes to a "goal", in turn.
static func trips_between_markers(map: WitsMapCore) -> Array[Vector4i]:
	var cells := {"start": [], "goal": []}
	for marker: Dictionary in map.get_markers():
		var role: String = marker.name.to_lower().replace("spawn", "start")
		for end: String in cells:
			if end in role:
				cells[end].append(marker.cell)
	var trips: Array[Vector4i] = []
	for index: int in (
		maxi(cells.start.size(), cells.goal.size()) if cells.start and cells.goal else 0
	):
		var start: Vector2i = cells.start[index % cells.start.size()]
		var goal: Vector2i = cells.goal[index % cells.goal.size()]
		trips.append(Vector4i(start.x, start.y, goal.x, goal.y))
	return trips


## Replaces the trips with at most [param count] of these, evenly spread.
func set_trips(trips: Array[Vector4i], count := 8) -> void:
	_dragged_end = -1
	_race.trips.clear()
	for index: int in mini(trips.size(), count):
		_race.trips.append(trips[floori(index * maxf(trips.size() / float(count), 1))])
	_race.rewind()
	_select(0)


func handle(event: InputEvent, view: MapView) -> void:
	if event is InputEventMouseMotion and _dragged_end >= 0:
		# The release may have gone to another tool.
		if event.button_mask & MOUSE_BUTTON_MASK_LEFT:
			_move_end(view, event.position)
		else:
			_release()
	elif event is InputEventMouseButton and not event.pressed:
		if event.button_index == MOUSE_BUTTON_LEFT:
			_release()
	elif event is InputEventMouseButton and not Input.is_key_pressed(KEY_SPACE):
		if event.button_index in [MOUSE_BUTTON_LEFT, MOUSE_BUTTON_RIGHT]:
			_press(event, view)


func _press(event: InputEventMouseButton, view: MapView) -> void:
	var grabbed := _find_end(view, event.position)
	var cell := view.cell_at(event.position)
	if event.button_index == MOUSE_BUTTON_RIGHT:
		if grabbed.x >= 0:
			_dragged_end = -1
			_race.rerun()
			_race.trips.remove_at(grabbed.x)
			_select(selected)
	elif grabbed.x >= 0:
		_dragged_end = grabbed.y
		_select(grabbed.x)
	elif _race.trips.size() >= MAX_TRIPS:
		Controls.complain("a playtest is limited to %d agents." % MAX_TRIPS)
	elif view.terrain_at(cell) >= 0:
		_race.trips.append(Vector4i(cell.x, cell.y, cell.x, cell.y))
		_race.rewind()
		_dragged_end = GOAL
		_select(_race.trips.size() - 1)


# An agent dropped with a mere click shares the goal of the one before.
func _release() -> void:
	if _dragged_end == GOAL and selected > 0:
		var trip := _race.trips[selected]
		var before := _race.trips[selected - 1]
		if trip.x == trip.z and trip.y == trip.w:
			_race.trips[selected] = Vector4i(trip.x, trip.y, before.z, before.w)
			_race.rerun()
	_dragged_end = -1


func _move_end(view: MapView, point: Vector2) -> void:
	var cell := view.cell_at(point)
	var trip := _race.trips[selected]
	trip[_dragged_end] = cell.x
	trip[_dragged_end + 1] = cell.y
	if trip != _race.trips[selected] and view.terrain_at(cell) >= 0:
		_race.trips[selected] = trip
		_race.rerun()
		dragged.emit()


# The index of the trip with an end under the pointer, or -1; and which end that is.
func _find_end(view: MapView, point: Vector2) -> Vector2i:
	var found := Vector2i(-1, -1)
	var nearest := maxf(Controls.scaled(REACH_PIXELS), view.zoom * 0.6)
	for index: int in _race.trips.size():
		for end: int in [START, GOAL]:
			var cell := Vector2i(_race.trips[index][end], _race.trips[index][end + 1])
			var distance := point.distance_to(view.centre_of(cell))
			if distance <= nearest:
				nearest = distance
				found = Vector2i(index, end)
	return found


func _select(index: int) -> void:
	selected = index
	selection_changed.emit()
