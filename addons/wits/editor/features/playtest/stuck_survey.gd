@tool
extends RefCounted
## Finds where an algorithm's agents get stuck: the cells that they cross again and again, on random
## trips over the whole map. It runs on another thread, with its own copy of the map.

const TRIPS := 200
const TRIES := 20 * TRIPS
## A walk is given up after this many moves for each cell of the map's width and height.
const PATIENCE := 20
const TICKS_PER_CALL := 256
const REVISITS := -1

var _shared := {"is_cancelled": false}
var _task: int


func _init(map: PackedByteArray, algorithm: String, work_per_move: int) -> void:
	# The task holds no reference to this object, so dropping the object cancels it.
	_task = WorkerThreadPool.add_task(
		get_script()._run.bind(_shared, map, algorithm, work_per_move)
	)


func _notification(what: int) -> void:
	if what == NOTIFICATION_PREDELETE:
		_shared.is_cancelled = true
		WorkerThreadPool.wait_for_task_completion(_task)


## As from [code]WitsRaceCore.get_heat[/code], or nothing while the survey is under way.
func get_heat() -> Dictionary:
	return _shared.heat if WorkerThreadPool.is_task_completed(_task) else {}


static func _run(shared: Dictionary, bytes: PackedByteArray, algorithm: String, work: int) -> void:
	var map := WitsMapCore.new()
	var core := WitsRaceCore.new()
	var random := RandomNumberGenerator.new()
	random.seed = 0
	map.parse(bytes)
	core.reset(map)
	var region := map.get_region()
	var walked := 0
	for _try: int in TRIES:
		if walked == TRIPS or shared.is_cancelled:
			break
		var walker := core.add(0, algorithm, _any_cell(region, random), _any_cell(region, random))
		walked += int(core.can_step())
		var ticks_left := PATIENCE * (region.size.x + region.size.y)
		while ticks_left > 0 and core.can_step() and not shared.is_cancelled:
			ticks_left -= core.step(TICKS_PER_CALL, work)
		core.retire(walker)
	shared["heat"] = core.get_heat(0, REVISITS)


static func _any_cell(region: Rect2i, random: RandomNumberGenerator) -> Vector2i:
	return (
		region.position + Vector2i(random.randi() % region.size.x, random.randi() % region.size.y)
	)
