@tool
@icon("../../icons/ranker.svg")
class_name WitsFreeCellSolver
extends "search.gd"
## Solves and grades a [WitsFreeCell], a slice each frame.
##
## [codeblock]
## var solver := WitsFreeCellSolver.new()
## if await solver.solve(game) == WitsFreeCellSolver.Status.SOLVED:
##     show_hint(solver.get_solution()[0])
## [/codeblock]
## It is faster than a [WitsThinker] on this one game, and its solutions are shorter.

## Where a search stands.
enum Status {
	SEARCHING,
	SOLVED,
	## Proven: every position within reach has been tried.
	UNSOLVABLE,
	## It ran out of states, or another search was started.
	GAVE_UP,
}

## It gives up after expanding so many states. Each takes up to about 500 bytes.
@export_range(1, 10_000_000, 1, "or_greater") var max_states := 200_000
## Whether to try with one cell, then two, and so on, for [method get_difficulty].
@export var grades := false

var _core := WitsFreeCellSolverCore.new()
var _result := _core.get_result()
# The game to start again without the model, should that fail on the way.
var _guided_game: WitsGame


## Searches over as many frames as it takes, so [code]await[/code] it.
func solve(game: WitsFreeCell) -> Status:
	start(game)
	return get_status() if await _think_through() else Status.GAVE_UP


## Drops any search under way, and begins one of [param game] as it is now. With null, it only
## drops.
func start(game: WitsFreeCell) -> void:
	_starts += 1
	_core = WitsFreeCellSolverCore.new()
	if game:
		var policy := _get_model_core()
		_guided_game = game.clone() if policy else null
		_recover_from(_core.start(game._core, policy, max_states, grades))
	_result = _core.get_result()


## Searches on for [member work_budget] units, and returns whether the search is done.
func think() -> bool:
	_recover_from(_core.think(maxi(work_budget, 1)))
	_result = _core.get_result()
	return get_status() != Status.SEARCHING


## Where the search stands.
func get_status() -> Status:
	return _result.status


## The actions that win, once it is solved.
func get_solution() -> PackedInt32Array:
	return _result.moves


## With [member grades], once it is solved: the fewest cells, from 1 to 4, that a short search needs
## to win.
func get_difficulty() -> int:
	return _result.cells


## The states that it has expanded so far.
func get_expanded() -> int:
	return _result.expanded


func _recover_from(fault: String) -> void:
	if fault and _guided_game:
		_warn_about_model(fault)
		fault = _core.start(_guided_game._core, null, max_states, grades)
		_guided_game = null
	WitsGame._succeeded(fault)
