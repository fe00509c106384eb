@tool
extends RefCounted
## Which Python runs the worker. The choice is this machine's, so it is kept out of the project.

## [code]wits install[/code] writes it too.
const SETTINGS := "res://.godot/wits/python.cfg"


## The chosen Python; or else that of the environment made here; or else the system's; or nothing.
static func find() -> String:
	var chosen := get_setting("program")
	if chosen:
		return chosen
	return get_own_program() if FileAccess.file_exists(get_own_program()) else find_on_path()


static func find_on_path() -> String:
	var on_windows := OS.get_name() == "Windows"
	for program: String in ["py.exe", "python.exe"] if on_windows else ["python3", "python"]:
		for folder: String in OS.get_environment("PATH").split(";" if on_windows else ":", false):
			if folder.is_absolute_path() and FileAccess.file_exists(folder.path_join(program)):
				return folder.path_join(program)
	return ""


## Where the set-up page makes an environment, which all projects then share.
static func get_own_environment() -> String:
	return OS.get_data_dir().path_join("wits/python")


static func get_own_program() -> String:
	var on_windows := OS.get_name() == "Windows"
	return get_own_environment().path_join("Scripts/python.exe" if on_windows else "bin/python")


## "program" is the chosen Python, and "package" the checkout or wheel to install Wits from.
static func get_setting(key: String) -> String:
	var settings := ConfigFile.new()
	settings.load(SETTINGS)
	return str(settings.get_value("python", key, ""))


static func set_setting(key: String, value: String) -> void:
	var settings := ConfigFile.new()
	settings.load(SETTINGS)
	settings.set_value("python", key, value)
	DirAccess.make_dir_recursive_absolute(SETTINGS.get_base_dir())
	settings.save(SETTINGS)
