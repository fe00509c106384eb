class_name ArcadeScreen
extends Control
## A meta-agent plays painted levels that it has never seen, and says what it takes them for.

const Board := preload("board.gd")

const MODEL := "res://models/meta_agent.onnx"
const LEVELS: Array[WitsGrid] = [
	preload("levels/escape.wmap"),
	preload("levels/collect.wmap"),
	preload("levels/chase.wmap"),
	preload("levels/crates.wmap"),
]
const GOALS: PackedStringArray = [
	"Reach the flag, and touch no ogre.",
	"Take every gem, and touch no ogre.",
	"Take a power, then catch the ogres while they flee.",
	"Push every crate onto a golden square.",
]
const SLIP := 0.1
const WANDER := 0.5
const SECONDS_PER_MOVE := 0.14

var agent := WitsGeneralist.new()
var moves := 0

var _level := 1
var _seconds := 0.0

@onready var board: Board = %Board


func _ready() -> void:
	agent.model = load(MODEL) if ResourceLoader.exists(MODEL) else null
	start(_level)


func _process(delta: float) -> void:
	_seconds += delta
	if not board.game.is_over() and agent.think() and _seconds >= SECONDS_PER_MOVE:
		_seconds = 0.0
		moves += 1
		board.game.apply(agent.get_action())
		_begin_turn()


## Begins one of the levels.
func start(level: int) -> void:
	var chance := float(%Chance.button_pressed)
	_level = level
	moves = 0
	board.level = LEVELS[level]
	board.game = WitsArcade.new(board.level, SLIP * chance, WANDER * chance, randi())
	agent.forget()
	_begin_turn()


func _begin_turn() -> void:
	var game := board.game
	var ending := "Won in %d moves." if game.get_winner() == 0 else "Lost after %d moves."
	%Prompt.text = ending % moves if game.is_over() else GOALS[_level]
	%Branch.text = agent.get_branch().capitalize() if agent.get_branch() else "..."
	%Specialist.text = agent.get_specialist() if agent.get_specialist() else "..."
	board.queue_redraw()
	agent.start(game)


func _restart() -> void:
	start(_level)


func _set_objective(weight: float, objective: String) -> void:
	agent.set(objective, weight)
