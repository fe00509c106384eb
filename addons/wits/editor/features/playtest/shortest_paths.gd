@tool
extends RefCounted
## The shortest path of each trip. On a large map, they are found on another thread.

## More of the paths are known.
signal found

## On a map of up to this many cells, a search is too quick to hold up a frame.
const SMALL_AREA := 128 * 128
const MILLISECONDS_PER_BATCH := 50

var _known: Dictionary[Vector4i, Dictionary] = {}
var _is_small := true
# The map's file, until the finder has been given it.
var _new_map := PackedByteArray()
# While there is a task, these two are the task's alone.
var _finder := WitsRaceCore.new()
var _batch: Dictionary[Vector4i, Dictionary] = {}
var _task := -1


func _notification(what: int) -> void:
	if what == NOTIFICATION_PREDELETE and _task >= 0:
		WorkerThreadPool.wait_for_task_completion(_task)


## Forgets the paths. It takes the map's file, and its region.
func set_map(bytes: PackedByteArray, region: Rect2i) -> void:
	_new_map = bytes
	_is_small = region.get_area() <= SMALL_AREA
	_known = {}


## For each trip, as from [code]WitsRaceCore.find_shortest[/code]; empty while it is sought.
func get_paths(trips: Array[Vector4i]) -> Array[Dictionary]:
	var paths: Array[Dictionary] = []
	for trip: Vector4i in trips:
		paths.append(_known.get(trip, {}))
	return paths


## Goes on looking for the paths of these trips.
func update(trips: Array[Vector4i]) -> void:
	if _task >= 0:
		if not WorkerThreadPool.is_task_completed(_task):
			return
		WorkerThreadPool.wait_for_task_completion(_task)
		_task = -1
		_take_batch()
	if _known.has_all(trips):
		return
	var missing := trips.filter(func(trip: Vector4i) -> bool: return trip not in _known)
	var search: Callable = get_script()._search.bind(_finder, _new_map, missing, _batch)
	_new_map = []
	if _is_small:
		search.call()
		_take_batch()
	else:
		_task = WorkerThreadPool.add_task(search)


func _take_batch() -> void:
	if _new_map.is_empty():
		_known.merge(_batch)
		found.emit()
	_batch = {}


static func _search(
	finder: WitsRaceCore, new_map: PackedByteArray, trips: Array, paths: Dictionary
) -> void:
	if new_map:
		var map := WitsMapCore.new()
		map.parse(new_map)
		finder.reset(map)
	var deadline := Time.get_ticks_msec() + MILLISECONDS_PER_BATCH
	for trip: Vector4i in trips:
		paths[trip] = finder.find_shortest(Vector2i(trip.x, trip.y), Vector2i(trip.z, trip.w))
		if Time.get_ticks_msec() > deadline:
			return
