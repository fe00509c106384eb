extends RefCounted
## Finds winnable deals of a difficulty, by grading one deal after another.

const LAST_DEAL := 1_000_000
# Enough to win all but the stubbornest deals, which are passed over.
const MAX_STATES := 20_000
const SLICE := 150_000

## The deal that is being graded, or was found.
var deal := 0
## How many deals it has graded for this one.
var tried := 0
var random := RandomNumberGenerator.new()

var _solver := WitsFreeCellSolver.new()
var _cells := 0


func _init() -> void:
	_solver.grades = true
	_solver.max_states = MAX_STATES
	_solver.work_budget = SLICE


## Begins to look for a deal that takes so many free cells to win.
func seek(cells: int) -> void:
	_cells = cells
	tried = 0
	_try_another()


## Takes a frame's slice of work, and returns whether the deal is found.
func think() -> bool:
	if not _solver.think():
		return false
	if _solver.get_status() == _solver.Status.SOLVED and _solver.get_difficulty() == _cells:
		return true
	_try_another()
	return false


func _try_another() -> void:
	tried += 1
	deal = random.randi_range(1, LAST_DEAL)
	_solver.start(WitsFreeCell.new(deal))
