@tool
extends RefCounted
## A program that runs beside the editor. No call waits for it, and it ends when this is freed.

# A pipe takes a write of this size whole or not at all.
const WRITE_SIZE := 512
const READ_SIZE := 1 << 16
# A program that prints without end must not hold up the frame.
const READS_PER_POLL := 4

var _pid := -1
var _exit_code := -1
var _pipes := {}
var _unsent := PackedByteArray()
var _unfinished := {"stdio": PackedByteArray(), "stderr": PackedByteArray()}


func _init(program: String, arguments: PackedStringArray) -> void:
	_pipes = OS.execute_with_pipe(program, arguments, false)
	_pid = _pipes.get("pid", -1)


func _notification(what: int) -> void:
	if what == NOTIFICATION_PREDELETE and _pid >= 0 and OS.is_process_running(_pid):
		OS.kill(_pid)


## Ask this before reading: once it is false, the reads that follow give all that is left.
func is_running() -> bool:
	if _pid >= 0 and not OS.is_process_running(_pid):
		_exit_code = OS.get_process_exit_code(_pid)
		_pid = -1
	return _pid >= 0


func get_exit_code() -> int:
	return _exit_code


func get_pid() -> int:
	return _pid


func write_line(line: String) -> void:
	_unsent.append_array((line + "\n").to_utf8_buffer())
	flush()


## Sends as much of what has been written as the program will take now.
func flush() -> void:
	while _unsent and is_running() and _pipes.stdio.store_buffer(_unsent.slice(0, WRITE_SIZE)):
		_unsent = _unsent.slice(WRITE_SIZE)


## The whole lines that have arrived on standard output.
func read_output() -> PackedStringArray:
	return _read_lines("stdio")


## The same for standard error, which must be read as often, or the program stalls.
func read_errors() -> PackedStringArray:
	return _read_lines("stderr")


func _read_lines(pipe: String) -> PackedStringArray:
	var bytes: PackedByteArray = _unfinished[pipe]
	for _read: int in READS_PER_POLL if _pipes else 0:
		var piece: PackedByteArray = _pipes[pipe].get_buffer(READ_SIZE)
		if piece.is_empty():
			break
		bytes.append_array(piece)
	var end := bytes.size() if _pid < 0 else bytes.rfind(ord("\n")) + 1
	if pipe == "stderr" and bytes.size() - end > READ_SIZE:
		# A line without end is broken before the last character, which may be incomplete.
		end = bytes.size() - 1
		while end > bytes.size() - 4 and bytes[end] & 0xC0 == 0x80:
			end -= 1
	_unfinished[pipe] = bytes.slice(end)
	if end == 0:
		return []
	return bytes.slice(0, end).get_string_from_utf8().replace("\r", "").trim_suffix("\n").split(
		"\n"
	)
