@tool
extends VBoxContainer
## Runs commands one after another, until one fails, and shows what they print.

signal finished(succeeded: bool)

const ChildProcess := preload("../../worker/child_process.gd")
const Controls := preload("../../widgets/controls.gd")
const OutputLog := preload("../../worker/output_log.gd")

var _child: ChildProcess
var _waiting: Array[PackedStringArray] = []
var _output := OutputLog.new()
var _cancel := Controls.button("Cancel")


func _init() -> void:
	_cancel.size_flags_horizontal = SIZE_SHRINK_END
	_cancel.pressed.connect(_finish.bind("Cancelled."))
	Controls.fill(self, [_output, _cancel])
	hide()


func _process(_delta: float) -> void:
	if _child == null:
		return
	var is_running := _child.is_running()
	_output.add_lines(_child.read_output() + _child.read_errors())
	if not is_running and _child.get_exit_code() != 0:
		_finish("That failed.")
	elif not is_running:
		_run_next()


func is_busy() -> bool:
	return _child != null


## Each command is a program and its arguments.
func run(commands: Array[PackedStringArray]) -> void:
	_waiting = commands
	_output.reset()
	_cancel.show()
	show()
	_run_next()


func _run_next() -> void:
	if _waiting.is_empty():
		_finish("")
		return
	var command: PackedStringArray = _waiting.pop_front()
	_output.add_lines([" ".join(command)], "accent_color")
	_child = ChildProcess.new(command[0], command.slice(1))


func _finish(failure: String) -> void:
	_child = null
	_cancel.hide()
	_output.add_lines(
		[failure if failure else "Done."], "error_color" if failure else "success_color"
	)
	finished.emit(failure.is_empty())
