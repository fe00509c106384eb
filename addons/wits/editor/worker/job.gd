@tool
extends RefCounted
## One request to the worker.

signal progressed(stage: String, done: int, total: int)
## A point has been added to one of the job's curves.
signal plotted(curve: String, x: float, y: float)
## It has a [member result] or an [member error]. It is never emitted by the call that starts a job.
signal finished

var request := {}
var is_finished := false
var result := {}
## Empty after a success. Otherwise it has a [code]message[/code] and a [code]kind[/code]:
## "input"; "choice", with [code]options[/code]; "script" or "internal", with a
## [code]traceback[/code]; "setup", which the set-up page can mend; "stopped"; or "cancelled".
var error := {}


func finish(its_result: Dictionary, its_error: Dictionary) -> void:
	is_finished = true
	result = its_result
	error = its_error
	finished.emit()


func is_cancelled() -> bool:
	return error.get("kind") == "cancelled"
