@tool
extends RefCounted
## What would keep a model from doing its job in a game.

const ProjectFiles := preload("project_files.gd")

const NAMED_FILES := 3


## Why a game could not use the model at all, or an empty string.
static func find_fault(model: WitsModel) -> String:
	return model.get_error() if model.get_error() else model._get_core().check_contract()


static func is_for_maps(ranker: WitsModel) -> bool:
	return "; map:" in ranker.get_metadata("wits.schema")


## Why a ranker cannot play a scenario, because only one of them is for a map; or an empty string.
static func find_mismatch(ranker: WitsModel, scenario: WitsScenario) -> String:
	var has_map := scenario.data.has("map")
	if has_map == is_for_maps(ranker):
		return ""
	return "it was trained on battles %s a map" % ("without" if has_map else "on")


## The project's files that the model was trained on, each with the digest that it had then.
static func get_sources(model: WitsModel) -> Dictionary:
	var json := JSON.new()
	var is_read := json.parse(model.get_metadata("wits.trained_on")) == OK
	return json.data if is_read and json.data is Dictionary else {}


## Names the files that have changed since the model was trained on them, if any have.
static func find_staleness(model: WitsModel) -> String:
	var sources := get_sources(model)
	var changed := PackedStringArray()
	for path: String in sources:
		if (
			path.begins_with("res://")
			and ProjectFiles.recorded_digest(path) not in ["", sources[path]]
		):
			changed.append(path.get_file())
	if changed.is_empty():
		return ""
	var more := (
		" and %d more" % (changed.size() - NAMED_FILES) if changed.size() > NAMED_FILES else ""
	)
	return "it was trained before %s%s changed" % [", ".join(changed.slice(0, NAMED_FILES)), more]
