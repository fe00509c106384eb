@tool
@abstract
extends ConfirmationDialog
## A dialog in which the worker makes a map, which is shown and made again as settings change.

## The designer has accepted this map, which has no file yet.
signal map_made(suggested_name: String, bytes: PackedByteArray)

const Controls := preload("../screen/controls.gd")
const Job := preload("../worker/job.gd")
const JobBar := preload("../worker/job_bar.gd")
const MapView := preload("../maps/map_view.gd")
const ProjectFiles := preload("../screen/project_files.gd")

var _settings := VBoxContainer.new()
var _suggested_name := "map"
var _map := WitsMapCore.new()
var _view := MapView.new()
var _summary := Controls.paragraph()
var _bar := JobBar.new()
var _is_outdated := false

## The worker's method and its params, but for the output.
@abstract func _get_request() -> Array

## Shows what a job has said besides the map. It may have failed.
@abstract func _show_reply(job: Job) -> void


func _init() -> void:
	_settings.custom_minimum_size.x = Controls.scaled(260)
	var backdrop := Controls.fill(PanelContainer.new(), [_view])
	var preview := Controls.column([Controls.expanded(backdrop), _summary])
	var body := Controls.row([_settings, Controls.expanded(preview)])
	add_child(Controls.column([Controls.expanded(body), _bar]))
	confirmed.connect(func() -> void: map_made.emit(_suggested_name + ".wmap", _map.format()))
	canceled.connect(_bar.worker.cancel)


func _pop_up() -> void:
	_view.hide()
	_summary.text = ""
	# The file dialog that led here may not have closed yet.
	popup_centered_clamped.call_deferred(Vector2(860, 540) * Controls.scaled(1))
	_refresh()


# A job is left to finish, since a new process would take longer than most do.
func _refresh() -> void:
	get_ok_button().disabled = true
	_is_outdated = _bar.worker.is_busy()
	if _is_outdated:
		return
	var request := _get_request()
	var output := ProjectFiles.scratch_path(self, "preview.wmap")
	var job := _bar.run(request[0], request[1].merged({"output": output}))
	await job.finished
	if job.is_cancelled():
		return
	if _is_outdated:
		_refresh()
		return
	_view.visible = job.error.is_empty() and not _map.parse(FileAccess.get_file_as_bytes(output))
	get_ok_button().disabled = not _view.visible
	_summary.text = ""
	if _view.visible:
		_view.show_map(_map)
		_view.fit()
		_summary.text = _describe_map()
	_show_reply(job)


func _describe_map() -> String:
	var terrain := _map.get_terrain()
	var solid := 0
	for index: int in terrain.kinds.size():
		solid += terrain.cells.count(index) if terrain.kinds[index].solid else 0
	var cells := _map.get_region().size
	return "%d × %d cells, %d solid" % [cells.x, cells.y, solid]
