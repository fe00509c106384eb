@tool
extends VBoxContainer
## Runs one job at a time, and shows its progress, a button that cancels it, and why it failed.

const Controls := preload("../widgets/controls.gd")
const Job := preload("job.gd")
const Worker := preload("worker.gd")

## The Wits screen is in this group, and has a method show_setup.
const SETUP_GROUP := &"wits_setup"

var worker := Worker.new()

var _stage := Controls.label("")
var _progress := ProgressBar.new()
var _cancel := Controls.button("Cancel")
var _running := Controls.row([_stage, _progress, _cancel])
var _message := Controls.paragraph()
var _set_up := Controls.button("Set Up Python...", "Tools")


func _init() -> void:
	_progress.size_flags_horizontal = SIZE_EXPAND_FILL
	_progress.size_flags_vertical = SIZE_SHRINK_CENTER
	_set_up.size_flags_vertical = SIZE_SHRINK_CENTER
	_message.max_lines_visible = 6
	for part: Node in [worker, _running, Controls.row([_message, _set_up])]:
		add_child(part)
	_cancel.pressed.connect(worker.cancel)
	_set_up.pressed.connect(_show_setup)
	show_error({})


## Starts a job in place of the one that is running. Await its [signal Job.finished].
func run(method: String, params := {}) -> Job:
	if worker.is_busy():
		worker.cancel()
	var job := worker.start(method, params)
	job.progressed.connect(_show_progress)
	job.finished.connect(_on_finished.bind(weakref(job)))
	show_error({})
	_show_progress("Working", 0, 0)
	return job


## Takes an error like a job's. An empty one clears the bar.
func show_error(error: Dictionary) -> void:
	var is_quiet: bool = error.get("kind") in ["cancelled", "choice"]
	var text: String = "" if is_quiet else error.get("message", "")
	Controls.say(_message, text, "error_color")
	_message.tooltip_text = error.get("traceback", text)
	_message.mouse_filter = MOUSE_FILTER_PASS
	_set_up.visible = error.get("kind") == "setup"
	_running.hide()
	visible = _message.visible


func _on_finished(job: WeakRef) -> void:
	show_error(job.get_ref().error)


func _show_progress(stage: String, done: int, total: int) -> void:
	_stage.text = stage
	_progress.indeterminate = total <= 1
	_progress.editor_preview_indeterminate = true
	_progress.max_value = maxi(total, 1)
	_progress.value = done
	_running.show()
	show()


func _show_setup() -> void:
	if get_window() is AcceptDialog:
		get_window().hide()
	get_tree().call_group(SETUP_GROUP, &"show_setup")
