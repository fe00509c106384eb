@tool
extends RefCounted
## Keeps other recorders from writing to a log until it is released.
##
## Godot cannot open a file for appending, so two writers would overwrite each other's battles. The
## lock is a folder, which only one process can create.

# A battle is written in far less, so a lock that is held for this long was left by a crash.
const _PATIENCE_MSEC := 1000

var _folder: String


func _init(log_path: String) -> void:
	_folder = log_path.get_base_dir().path_join(".%s.lock" % log_path.get_file())
	var deadline := Time.get_ticks_msec() + _PATIENCE_MSEC
	while (
		DirAccess.make_dir_absolute(_folder) == ERR_ALREADY_EXISTS
		and Time.get_ticks_msec() < deadline
	):
		OS.delay_usec(200)


func release() -> void:
	DirAccess.remove_absolute(_folder)
