@tool
extends Node
## Runs jobs, one after another, in a [code]wits worker[/code] process of its own.
##
## The process starts with the first job and ends with this node. Cancelling ends it too, which
## stops even a script that loops for ever, and harms no file, since each is renamed into place.

## The process, or a designer's script in it, has printed these lines.
signal printed(lines: PackedStringArray)

const ChildProcess := preload("child_process.gd")
const Job := preload("job.gd")
const Python := preload("python.gd")

# -P keeps the project's own .py files from being imported in place of a library.
const ARGUMENTS: PackedStringArray = ["-P", "-u", "-X", "utf8", "-m", "wits", "worker"]
const PROTOCOL := 1
const IDLE_SECONDS := 60.0
const KEPT_LINES := 4

## Keeps an idle process, because later jobs go on from what earlier ones left in it.
var keeps_state := false

var _child: ChildProcess
var _program := ""
var _has_greeted := false
var _jobs: Array[Job] = []
var _next_id := 1
var _idle_seconds := 0.0
var _last_lines := PackedStringArray()


func _ready() -> void:
	set_process(is_busy())


# A function that awaits a job holds the job, which holds the function, until the job finishes.
func _exit_tree() -> void:
	cancel()


func _process(delta: float) -> void:
	_idle_seconds = 0.0 if is_busy() or keeps_state else _idle_seconds + delta
	if _child == null and is_busy():
		_launch()
	elif _child != null and _idle_seconds < IDLE_SECONDS:
		_poll(_child)
	else:
		_child = null
		set_process(false)


## The methods are in the Python package's worker folder. Files are named by the system's paths.
func start(method: String, params := {}) -> Job:
	if not is_busy() and _program != Python.find():
		_child = null
	var job := Job.new()
	job.request = {"id": _next_id, "method": method, "params": params}
	_next_id += 1
	_jobs.append(job)
	if _child != null:
		_child.write_line(JSON.stringify(job.request))
	set_process(true)
	return job


func is_busy() -> bool:
	return not _jobs.is_empty()


## Ends the process and every job that it has.
func cancel() -> void:
	_stop("cancelled", "Cancelled.")


func _launch() -> void:
	_program = Python.find()
	if not FileAccess.file_exists(_program):
		var where := "at " + _program if _program else "on this machine"
		_stop("setup", "This needs Python 3.11 or later, and there is none %s." % where)
		return
	_child = ChildProcess.new(_program, ARGUMENTS)
	_has_greeted = false
	_last_lines = []
	for job: Job in _jobs:
		_child.write_line(JSON.stringify(job.request))


# A listener may cancel at any signal, after which the rest of what the child said is dropped.
func _poll(child: ChildProcess) -> void:
	var is_running := child.is_running()
	child.flush()
	var replies := child.read_output()
	var lines := child.read_errors()
	if lines:
		_last_lines = (_last_lines + lines).slice(-KEPT_LINES)
		printed.emit(lines)
	var json := JSON.new()
	for reply: String in replies:
		if _child == child and json.parse(reply) == OK and json.data is Dictionary:
			_receive(json.data)
	if _child == child and not is_running:
		_explain_exit()


func _receive(reply: Dictionary) -> void:
	if reply.has("protocol"):
		_has_greeted = true
		if reply.protocol != PROTOCOL:
			_stop("setup", "The addon and the Python package are from different releases of Wits.")
	elif not is_busy() or reply.get("id") != _jobs[0].request.id:
		return
	elif reply.has("stage"):
		_jobs[0].progressed.emit(reply.stage, int(reply.done), int(reply.total))
	elif reply.has("curve"):
		_jobs[0].plotted.emit(reply.curve, reply.x, reply.y)
	else:
		if reply.get("error", {}).get("kind") == "setup" and _jobs.size() == 1:
			_child = null  # The next process will see whatever has been installed by then.
		_jobs.pop_front().finish(reply.get("result", {}), reply.get("error", {}))


func _explain_exit() -> void:
	var said := "\n".join(_last_lines).strip_edges()
	if _has_greeted:
		_stop(
			"stopped", ("Python stopped before it had finished; try again.\n" + said).strip_edges()
		)
	elif said.ends_with("No module named wits"):
		_stop("setup", "Wits's Python package is not installed in %s." % _program)
	elif "Unknown option: -P" in said:
		_stop("setup", "This needs Python 3.11 or later, and %s is older." % _program)
	else:
		_stop("setup", ("%s cannot run Wits.\n%s" % [_program, said]).strip_edges())


func _stop(kind: String, message: String) -> void:
	var jobs := _jobs
	_jobs = []
	_child = null
	for job: Job in jobs:
		job.finish({}, {"kind": kind, "message": message})
