@tool
extends RefCounted
## How a scenario names its map: by the way from its own folder.

const FIELD := r'"map"\s*:\s*("(?:[^"\\\n]|\\["\\/]|\\u[0-9a-fA-F]{4})*")'


## The name of the map at one path, for the scenario at another.
static func between(scenario_path: String, map_path: String) -> String:
	var from := scenario_path.get_base_dir().split("/", false)
	var to := map_path.split("/", false)
	var shared := 0
	while shared < mini(from.size(), to.size() - 1) and from[shared] == to[shared]:
		shared += 1
	return "../".repeat(from.size() - shared) + "/".join(to.slice(shared))


## The name in a scenario's text, even if that is not JSON as a whole; or an empty string.
static func find_in(text: String) -> String:
	var found := RegEx.create_from_string(FIELD).search(text)
	return JSON.parse_string(found.get_string(1)) if found else ""


## The text with the name that [param renames] has for its own, and otherwise just as it was.
static func rename_in(text: String, renames: Dictionary) -> String:
	var old := find_in(text) if renames else ""
	if old not in renames:
		return text
	var found := RegEx.create_from_string(FIELD).search(text)
	var quoted := JSON.stringify(renames[old])
	return text.left(found.get_start(1)) + quoted + text.substr(found.get_end(1))
