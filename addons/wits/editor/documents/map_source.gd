@tool
extends RefCounted
## Reads what a map remembers of its import. Python writes it; see docs/formats.md.

const ProjectFiles := preload("project_files.gd")


## The source lines of a map's file, as [code]WitsMapCore.get_source[/code] gives them, without the
## cost of reading its cells.
static func read_lines(map_path: String) -> String:
	var lines := ""
	var file := FileAccess.open(map_path, FileAccess.READ)
	while file != null and file.get_position() < file.get_length():
		var line := file.get_line().strip_edges()
		if line.to_lower().begins_with("source"):
			lines += line.substr("source".length()).strip_edges() + "\n"
		elif line.to_lower() == "rows":
			break
	return lines


## The digest that each source file had, by its path. The first is the one that was imported.
static func files_in(lines: String, map_path: String) -> Dictionary[String, String]:
	var files: Dictionary[String, String] = {}
	var json := JSON.new()
	for line: String in lines.split("\n"):
		if not line.begins_with("file ") or json.parse(line.trim_prefix("file ")) != OK:
			continue
		if json.data is Array and json.data.size() == 2:
			var path := str(json.data[0])
			path = map_path.get_base_dir().path_join(path) if path.is_relative_path() else path
			files[path] = str(json.data[1])
	return files


## The digest that each source file has now, for those that have changed. One that is missing, as
## on the machine of a teammate who has only the map, has not changed.
static func find_changes(lines: String, map_path: String) -> Dictionary[String, String]:
	var changes: Dictionary[String, String] = {}
	var files := files_in(lines, map_path)
	for path: String in files:
		var now := ProjectFiles.recorded_digest(ProjectSettings.globalize_path(path))
		if now not in ["", files[path]]:
			changes[path] = now
	return changes
