@tool
extends RefCounted
## Tells whether a project has any use for a meta-agent, or a model of a game that comes with Wits.

const ADDON := "res://addons/wits"
## The class that uses a model, by the model's game or else its kind.
const USERS: Dictionary[String, String] = {
	"freecell": "WitsFreeCell", "pentago": "WitsPentago", "meta-agent": "WitsGeneralist"
}


## Whether it is such a model, and no script or scene names either its file or its class.
static func is_unused(path: String, model: WitsModel) -> bool:
	var user: String = USERS.get(model.get_metadata("wits.kind"), "")
	user = USERS.get(model.get_metadata("wits.game"), user)
	if user.is_empty():
		return false
	var signs := [user, path.get_file().get_basename(), ResourceUID.path_to_uid(path)]
	return not is_mentioned("res://", signs)


## Whether a script or a scene under the folder holds one of the signs. It reads the disk, since the
## editor may not have scanned the project before an export.
static func is_mentioned(folder: String, signs: Array) -> bool:
	if folder == ADDON or FileAccess.file_exists(folder.path_join(".gdignore")):
		return false
	for file: String in DirAccess.get_files_at(folder):
		var text := _read_mentions(folder.path_join(file))
		if signs.any(func(sign_of_use: String) -> bool: return sign_of_use in text):
			return true
	for child: String in DirAccess.get_directories_at(folder):
		if is_mentioned(folder.path_join(child), signs):
			return true
	return false


static func _read_mentions(path: String) -> String:
	if path.get_extension() in ["gd", "cs", "tscn", "tres"]:
		return FileAccess.get_file_as_string(path)
	if path.get_extension() in ["scn", "res"]:
		return " ".join(ResourceLoader.get_dependencies(path))
	return ""
