@tool
extends RefCounted
## Reads files with a size limit, and writes them so that a failure loses nothing.


## Returns [code]{bytes}[/code] or [code]{error}[/code]. A large file is refused before it is read.
static func read(path: String, max_megabytes: int) -> Dictionary:
	var file := FileAccess.open(path, FileAccess.READ)
	if file == null:
		return {"error": "cannot be read: " + error_string(FileAccess.get_open_error())}
	if file.get_length() > max_megabytes << 20:
		return {"error": "the file is past the limit of %d MB" % max_megabytes}
	return {"bytes": file.get_buffer(file.get_length())}


## Reads text as UTF-8, unless a byte order mark says that it is UTF-16.
static func decode(bytes: PackedByteArray) -> String:
	var is_utf16 := bytes.size() >= 2 and bytes.decode_u16(0) in [0xFEFF, 0xFFFE]
	return bytes.get_string_from_utf16() if is_utf16 else bytes.get_string_from_utf8()


## Writes under a temporary name and renames, so that the old file stays whole until then.
static func write(path: String, bytes: PackedByteArray) -> Error:
	var temporary := path.get_base_dir().path_join(".%s.tmp" % path.get_file())
	var file := FileAccess.open(temporary, FileAccess.WRITE)
	if file == null:
		return FileAccess.get_open_error()
	file.store_buffer(bytes)
	file.close()
	var result := ERR_FILE_CANT_WRITE
	if FileAccess.get_size(temporary) == bytes.size():
		result = DirAccess.rename_absolute(temporary, path)
	if result != OK:
		DirAccess.remove_absolute(temporary)
	return result
