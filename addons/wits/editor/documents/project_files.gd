@tool
extends RefCounted
## The project's files as the editor knows them, and a folder for files that are no part of it.

const Files := preload("../../runtime/formats/files.gd")

const MAP_EXTENSIONS: PackedStringArray = ["wmap", "map"]

static var _recorded_digests: Dictionary[String, String] = {}


## The project's resources with one of these extensions, in lower case.
static func find(extensions: PackedStringArray) -> PackedStringArray:
	var found := PackedStringArray()
	var folders := [EditorInterface.get_resource_filesystem().get_filesystem()]
	while folders:
		var folder: EditorFileSystemDirectory = folders.pop_back()
		for index: int in folder.get_file_count():
			if folder.get_file(index).get_extension().to_lower() in extensions:
				found.append(folder.get_file_path(index))
		folders.append_array(range(folder.get_subdir_count()).map(folder.get_subdir))
	found.sort()
	return found


## The project's models of a kind: "selector" or "ranker".
static func find_models(kind: String) -> PackedStringArray:
	var is_wanted := func(path: String) -> bool:
		var model := load(path) as WitsModel
		return model != null and model.get_metadata("wits.kind") == kind
	return Array(find(["onnx"])).filter(is_wanted)


## Tells files apart by their content. It is empty if there is no such file.
static func digest(path: String) -> String:
	return FileAccess.get_md5(path) if FileAccess.file_exists(path) else ""


## The digest that maps and models record of their sources, as wits.io.projects makes it. It is
## blind to line ends, which git may change.
static func recorded_digest(path: String) -> String:
	var exact := digest(path)
	if exact and exact not in _recorded_digests:
		var bytes := FileAccess.get_file_as_bytes(path)
		var hashing := HashingContext.new()
		hashing.start(HashingContext.HASH_MD5)
		var start := 0
		var at := -1 if 0 in bytes else bytes.find(ord("\r"))
		while at >= 0 and at + 1 < bytes.size():
			if bytes[at + 1] == ord("\n"):
				if at > start:
					hashing.update(bytes.slice(start, at))
				start = at + 1
			at = bytes.find(ord("\r"), at + 1)
		if start > 0:
			hashing.update(bytes.slice(start))
		_recorded_digests[exact] = hashing.finish().hex_encode() if start > 0 else exact
	return _recorded_digests.get(exact, "")


## Shows a file that has been written in the FileSystem dock, and in the scenes that use it.
static func announce(path: String) -> void:
	EditorInterface.get_resource_filesystem().update_file(path)
	if ResourceLoader.has_cached(path):
		ResourceLoader.load(path, "", ResourceLoader.CACHE_MODE_REPLACE)


## The path itself if nothing is there, or else one like it with a number.
static func free_path(path: String) -> String:
	var free := path
	var number := 1
	while FileAccess.file_exists(free):
		number += 1
		free = "%s_%d.%s" % [path.get_basename(), number, path.get_extension()]
	return free


## The system's path for a file that passes between the editor and the worker. Each owner has its
## own files, and they last until [method clear_scratch].
static func scratch_path(owner: Object, file_name: String) -> String:
	DirAccess.make_dir_recursive_absolute(_scratch_folder())
	return _scratch_folder().path_join("%x-%s" % [absi(owner.get_instance_id()), file_name])


## Writes such a file, and returns its path.
static func write_scratch(owner: Object, file_name: String, bytes: PackedByteArray) -> String:
	var path := scratch_path(owner, file_name)
	if Files.write(path, bytes) != OK:
		# The worker must then fail to read it, not go on with what it held before.
		DirAccess.remove_absolute(path)
	return path


static func clear_scratch() -> void:
	var folder := DirAccess.open(_scratch_folder())
	if folder != null:
		folder.include_hidden = true
		for file: String in folder.get_files():
			folder.remove(file)
		DirAccess.remove_absolute(_scratch_folder())


# A second editor on the project, such as one that exports it, has another.
static func _scratch_folder() -> String:
	return ProjectSettings.globalize_path("res://.godot/wits/scratch-%d" % OS.get_process_id())
