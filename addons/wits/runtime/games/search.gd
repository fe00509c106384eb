@tool
@abstract
extends Resource
## What the classes that search games share: slices of work, and a model that may fail.

## A policy or value network for the game or, for a [WitsGeneralist], a meta-agent. Without one, or
## with a bad one, the search goes by the rules alone, and one warning says why.
@export var model: WitsModel:
	set(value):
		model = value
		_has_warned = false
## The work units of one slice. A unit is about 50 ns.
@export_range(1, 1_000_000, 1, "or_greater") var work_budget := 60_000

var _has_warned := false
# How many searches have begun, so that a coroutine can tell when another has replaced its own.
var _starts := 0

## Searches on for one slice, and returns whether the search is done.
@abstract func think() -> bool


## Whether there is a model, and no search has found fault with it.
func is_using_model() -> bool:
	return model != null and not _has_warned


# Takes a slice each frame. False if another search was started meanwhile.
func _think_through() -> bool:
	var own_start := _starts
	while not think():
		await (Engine.get_main_loop() as SceneTree).process_frame
		if _starts != own_start:
			return false
	return true


func _get_model_core() -> WitsModelCore:
	if model and model.get_error():
		_warn_about_model(model.get_error())
	return model._get_core() if model and not model.get_error() else null


func _warn_about_model(cause: String) -> void:
	if not _has_warned:
		_has_warned = true
		var label := " " + model.resource_path if model and model.resource_path else ""
		push_warning("Wits: searching without the model%s: %s" % [label, cause])
