@tool
class_name WitsPath
extends RefCounted
## The answer of [method WitsGrid.find_path].

## Whether there is a path. Each is also a constant of the class.
enum Status {
	FOUND,  ## The path ends at the goal.
	PARTIAL,  ## The path ends short of the goal.
	UNREACHABLE,  ## Walls part the start from the goal.
	START_BLOCKED,  ## The start is solid.
	GOAL_BLOCKED,  ## The goal is solid.
	OUT_OF_BOUNDS,  ## The start or the goal is outside the grid.
	IN_PROGRESS,  ## An agent is on its way. A query never has this status.
	NO_MEMORY,  ## An agent stopped because memory ran out.
}

const FOUND := Status.FOUND
const PARTIAL := Status.PARTIAL
const UNREACHABLE := Status.UNREACHABLE
const START_BLOCKED := Status.START_BLOCKED
const GOAL_BLOCKED := Status.GOAL_BLOCKED
const OUT_OF_BOUNDS := Status.OUT_OF_BOUNDS
const IN_PROGRESS := Status.IN_PROGRESS
const NO_MEMORY := Status.NO_MEMORY

## Whether there is a path, and if not, why.
var status: Status
## The sum of each step's length times the weight of the cell that it enters. An agent's walk also
## costs 1 for each move spent waiting.
var cost: float
## From the start to the end, both included. Empty without a path.
var cells: Array[Vector2i]
## The work units that it took; one is an A* expansion.
var work: int


func _init(
	its_status := Status.UNREACHABLE, its_cost := 0.0, its_cells: Array[Vector2i] = [], spent := 0
) -> void:
	status = its_status
	cost = its_cost
	cells = its_cells
	work = spent
