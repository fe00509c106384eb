@tool
@abstract
extends ConfirmationDialog
## A dialog in which the worker makes a map, which is shown and made again as settings change.

## The designer has accepted this map, which has no file yet.
signal map_made(suggested_name: String, bytes: PackedByteArray)

const Controls := preload("../../widgets/controls.gd")
const Job := preload("../../worker/job.gd")
const JobBar := preload("../../worker/job_bar.gd")
const LevelView := preload("level_view.gd")
const ProjectFiles := preload("../../documents/project_files.gd")

var _settings := VBoxContainer.new()
var _suggested_name := "map"
var _map := WitsMapCore.new()
# The file of a map to show while the worker can make none, or nothing.
var _stand_in := PackedByteArray()
var _view := LevelView.new()
var _summary := Controls.paragraph()
var _bar := JobBar.new()
var _is_outdated := false

## The worker's method and its params, but for the output.
@abstract func _get_request() -> Array

## Shows what a job has said besides the map. It may have failed.
@abstract func _show_reply(job: Job) -> void


func _init() -> void:
	_settings.custom_minimum_size.x = Controls.scaled(300)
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
	popup_centered_clamped.call_deferred(Vector2(1000, 640) * Controls.scaled(1))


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
	var region := _map.get_region() if _view.visible else Rect2i()
	var bytes := _stand_in if job.error else FileAccess.get_file_as_bytes(output)
	_view.visible = bytes and not _map.parse(bytes)
	get_ok_button().disabled = not _view.visible or not job.error.is_empty()
	_summary.text = "" if get_ok_button().disabled else _describe_map()
	if _view.visible:
		_view.show_map(_map)
	if _view.visible and region != _map.get_region():
		_view.fit()
	_show_reply(job)


func _describe_map() -> String:
	var terrain := _map.get_terrain()
	var solid := 0
	for index: int in terrain.kinds.size():
		solid += terrain.cells.count(index) if terrain.kinds[index].solid else 0
	var cells := _map.get_region().size
	var text := "%d × %d cells, %d solid" % [cells.x, cells.y, solid]
	var thin_walls := _map.get_barred().size() >> 3  # Each is two steps of four numbers.
	return text + (", %d thin walls" % thin_walls if thin_walls else "")
