@tool
@icon("../../icons/ranker.svg")
class_name WitsGeneralist
extends "search.gd"
## Plays any [WitsGame], move after move, with the specialist that suits it.
##
## [codeblock]
## var agent := WitsGeneralist.new()
## agent.model = load("res://models/meta_agent.onnx")
## while not game.is_over():
##     game.apply(await agent.choose(game))
## [/codeblock]
## With a meta-agent as its model, it probes the game, places it in a tree of known games, and plays
## the specialist that does best there. It remembers where it has been and what it had planned,
## until the game is over, a setting other than the objectives changes, or you call [method forget].

## The specialists that play without a model, parted by blanks, such as
## [code]"mcts olets:depth=20"[/code]. They all vote.
@export var team := "olets"
## The work units of one move. They cover the probes, the model and all voters.
@export_range(1, 100_000_000, 1, "or_greater") var work := 10_000
## How many of the model's favourites vote. They share the work.
@export_range(1, 32) var voters := 1
## The moves after which it probes again, and may switch. With 0, it probes once.
@export_range(0, 1000, 1, "or_greater") var probe_interval := 0
## Chooses among equal actions, and draws the chances that the search tries.
@export var random_seed := 0

@export_group("Objectives")
## Multiplies how much each specialist wants points.
@export_range(0, 10, 0.01, "or_greater") var score := 1.0
## Multiplies how much it shuns places where it has been.
@export_range(0, 10, 0.01, "or_greater") var explore := 1.0
## Multiplies how much it fears a loss.
@export_range(0, 10, 0.01, "or_greater") var survive := 1.0

var _core := WitsGeneralistCore.new()
var _decision := _core.get_decision()
# Those that the core was made with.
var _settings := []
# The game of its latest turn.
var _latest: WitsGame


## Thinks over as many frames as it takes, so [code]await[/code] it. Returns the action, or -1 if
## the game is over or another turn was started meanwhile.
func choose(game: WitsGame) -> int:
	start(game)
	return get_action() if await _think_through() else -1


## Drops any turn under way, and begins one in a copy of [param game].
func start(game: WitsGame) -> void:
	_starts += 1
	var settings := [_get_model_core(), team, work, random_seed, voters, probe_interval]
	var has_ended := _latest != null and _latest.is_over()
	_latest = game
	if game and (has_ended or settings != _settings or not _core.can_play(game._core)):
		_core = WitsGeneralistCore.new()
		_core.callv(&"start", [game._core] + settings)
		_settings = settings
	if game and _core.begin(game._core, score, explore, survive):
		_read_decision()
	else:
		forget()


## Thinks on for [member work_budget] units, and returns whether the turn is done.
func think() -> bool:
	# The game's rules could start another turn, which must not free this one.
	var core := _core
	core.think(maxi(work_budget, 1))
	_read_decision()
	return _decision.is_done


## Drops any turn under way, and all that it knows of the game.
func forget() -> void:
	_starts += 1
	_core = WitsGeneralistCore.new()
	_read_decision()


## The best action so far. It is legal, or -1 if there is no game to play.
func get_action() -> int:
	return _decision.action


## The specialist that is playing, or the first of the voters.
func get_specialist() -> String:
	return _decision.specialist


## The known game that the model last found this one to be like, or an empty string.
func get_branch() -> String:
	return _decision.branch


func _read_decision() -> void:
	_decision = _core.get_decision()
	if _decision.warning:
		_warn_about_model(_decision.warning)
