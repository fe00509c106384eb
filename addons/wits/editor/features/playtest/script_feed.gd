@tool
extends RefCounted
## Gets the moves of a designer's script from the worker, tick by tick, and keeps them for replays.

const Job := preload("../../worker/job.gd")
const ProjectFiles := preload("../../documents/project_files.gd")
const ScriptPanel := preload("../../worker/script_panel.gd")
const Timeline := preload("timeline.gd")

## Without a running script in it, the feed holds no race up.
var panel: ScriptPanel
## The core's walker for each trip. New walkers are given all the moves so far.
var walkers := PackedInt64Array():
	set(value):
		walkers = value
		_handed_over = 0
## The script has seen, or is about to see, the map of every tick before this one.
var asked_until := 0

var _timeline: Timeline
var _trips := []
# For each reply, x and y of each agent's cell after each tick.
var _batches: Array[Array] = []
var _handed_over := 0
var _known_until := 0
var _is_live := false
var _has_started := false
var _job: Job


func _init(timeline: Timeline) -> void:
	_timeline = timeline


## Forgets the moves, and has the script start over with these trips.
func begin(trips: Array) -> void:
	_trips = trips
	_batches = []
	_known_until = 0
	asked_until = 0
	_has_started = false
	_is_live = panel != null and panel.is_running and not trips.is_empty()


func has_more(tick: int) -> bool:
	return _is_live or tick < _known_until


## How far toward a tick the race may go before it must wait for the script.
func limit(tick: int) -> int:
	return mini(tick, _known_until) if _is_live else tick


func update(core: WitsRaceCore, target: int) -> void:
	if _job != null and _job.is_finished:
		_receive(_job)
	while _handed_over < _batches.size():
		for trip: int in walkers.size():
			core.extend_script(walkers[trip], _batches[_handed_over][trip])
		_handed_over += 1
	if _job != null or not _is_live:
		return
	if not _has_started:
		_has_started = true
		var params := {"script": panel.get_system_path(), "trips": _trips, "map_file": _map_file()}
		_job = panel.worker.start("start_agents", params)
	elif _known_until < target:
		asked_until = _timeline.next_change(_known_until, target)
		var map_file := _map_file() if _timeline.changes_at(_known_until) else ""
		var params := {"ticks": asked_until - _known_until, "map_file": map_file}
		_job = panel.worker.start("move_agents", params)


func _receive(job: Job) -> void:
	_job = null
	if not _has_started:
		return  # It was asked for before the script started over.
	if job.error:
		_is_live = false
		panel.show_error(job.error)
	elif job.result.has("moves"):
		_batches.append(job.result.moves)
		_known_until += int(job.result.ticks)
		asked_until = _known_until
		_is_live = not job.result.is_over


func _map_file() -> String:
	return ProjectFiles.write_scratch(self, "race.wmap", _timeline.bytes_at(_known_until))
