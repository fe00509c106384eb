@tool
extends VBoxContainer
## A designer's Python script: starts and stops it, notices a save, and shows what it prints.
##
## The script runs only between a press of Run and one of Stop. Its owner starts the jobs, on
## [member worker], whenever [signal restarted] tells it to begin afresh.

## The script has been started, or saved while it runs. Each time, the worker is a new process.
signal restarted
signal stopped

const Controls := preload("../widgets/controls.gd")
const JobBar := preload("job_bar.gd")
const OutputLog := preload("output_log.gd")
const ProjectFiles := preload("../documents/project_files.gd")
const Worker := preload("worker.gd")

const WATCH_SECONDS := 0.3

## Choosing another script stops this one.
var path := "":
	set(value):
		stop()
		path = value
		_name.text = value
		_output.reset()
var is_running := false
var worker: Worker:
	get:
		return _bar.worker

var _digest := ""
var _run := Controls.button("Run Script", "Play")
var _name := Controls.label("")
var _bar := JobBar.new()
var _output := OutputLog.new()
var _watch := Timer.new()


func _init() -> void:
	var edit := Controls.icon_button("ExternalLink", "Show the script in the file manager.")
	_run.tooltip_text = "The script runs with your rights, and again each time that it is saved."
	_name.size_flags_horizontal = SIZE_EXPAND_FILL
	_name.text_overrun_behavior = TextServer.OVERRUN_TRIM_ELLIPSIS
	_watch.wait_time = WATCH_SECONDS
	worker.keeps_state = true
	for part: Node in [Controls.row([_run, _name, edit]), _bar, _output, _watch]:
		add_child(part)
	_run.pressed.connect(_toggle)
	edit.pressed.connect(func() -> void: OS.shell_show_in_file_manager(get_system_path()))
	worker.printed.connect(_output.add_lines)
	_watch.timeout.connect(_check_file)


func get_system_path() -> String:
	return ProjectSettings.globalize_path(path)


func run() -> void:
	_digest = ProjectFiles.digest(path)
	worker.cancel()
	_output.reset()
	_bar.show_error({})
	_set_running(true)
	restarted.emit()


func stop() -> void:
	if is_running:
		_set_running(false)
		worker.cancel()
		stopped.emit()


## Takes the error of a job that ran the script. The next save tries again.
func show_error(error: Dictionary) -> void:
	if error.has("traceback"):
		_output.add_lines(error.traceback.strip_edges().split("\n"), "error_color")
	else:
		_bar.show_error(error)


func _toggle() -> void:
	if is_running:
		stop()
	else:
		run()


func _set_running(on: bool) -> void:
	is_running = on
	_run.text = "Stop Script" if on else "Run Script"
	Controls.set_icon(_run, "Stop" if on else "Play")
	if on:
		_watch.start()
	else:
		_watch.stop()


# Some editors remove a file for a moment as they save it.
func _check_file() -> void:
	if ProjectFiles.digest(path) not in ["", _digest]:
		run()
