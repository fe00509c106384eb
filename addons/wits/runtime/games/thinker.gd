@tool
@icon("../../icons/ranker.svg")
class_name WitsThinker
extends "search.gd"
## Searches any [WitsGame] for the best action, a slice each frame.
##
## [codeblock]
## var thinker := WitsThinker.new()
## thinker.model = load("res://models/pentago_value.onnx")
## game.apply(await thinker.choose(game))
## [/codeblock]
## The result depends on the settings alone, never on [member work_budget] or the frame rate. To
## take the slices yourself, call [method start] and then [method think].

## The ways to search.
enum Method {
	## MCTS for a game of chance. Otherwise best-first for one player, and for two alpha-beta, or
	## MCTS if the model has a policy.
	AUTO,
	## Looks for a whole solution of a puzzle.
	BEST_FIRST,
	## Looks ever deeper, by the rules' estimate or the model's value.
	ALPHA_BETA,
	## Samples lines of play, by random playouts or the model's policy and value.
	MCTS,
	## Open-loop expectimax: like MCTS, but it judges where its tree ends. It uses no model, nor do
	## the next three.
	OLETS,
	## Rolling-horizon evolution: breeds lines of [member max_depth] actions.
	EVOLUTION,
	## Takes the action after which the game looks best.
	ONE_STEP,
	## Takes any legal action.
	RANDOM,
}

## How to search.
@export var method := Method.AUTO
## The work units of a whole search, and so its strength.
@export_range(1, 100_000_000, 1, "or_greater") var work := 1_000_000
## How many actions ahead it may look, unless it is best-first.
@export_range(1, 1024) var max_depth := 64
## Chooses among equal actions, and draws the chances that the search tries.
@export var random_seed := 0

@export_group("Weights")
## How much best-first heeds the rules' distance.
@export_range(0, 10, 0.01, "or_greater") var distance_weight := 1.0
## How much it heeds the actions taken so far. More gives shorter solutions, later.
@export_range(0, 10, 0.01, "or_greater") var length_weight := 0.5
## How much it heeds the model's surprise at them.
@export_range(0, 10, 0.01, "or_greater") var policy_weight := 1.0
## How much MCTS and OLETS favour actions that they have seldom tried.
@export_range(0, 10, 0.01, "or_greater") var exploration := 1.0

var _core := WitsThinkerCore.new()
var _thought := _core.get_thought()


## Searches over as many frames as it takes, so [code]await[/code] it. Returns the best action, or
## -1 if the game is over or another search was started meanwhile.
func choose(game: WitsGame) -> int:
	start(game)
	return get_action() if await _think_through() else -1


## Drops any search under way, and begins one of a copy of [param game]. With null, it only drops.
func start(game: WitsGame) -> void:
	_starts += 1
	_core = WitsThinkerCore.new()
	if game:
		var weights := [distance_weight, length_weight, policy_weight, exploration]
		_core.start(game._core, _get_model_core(), [method, work, random_seed, max_depth], weights)
	_read_thought()


## Searches on for [member work_budget] units, and returns whether the search is done.
func think() -> bool:
	# The game's rules could start another search, which must not free this one.
	var core := _core
	core.think(maxi(work_budget, 1))
	_read_thought()
	return _thought.is_done


## The best action so far. It is legal, or -1 if there is no game to play.
func get_action() -> int:
	return _thought.action


## How the search rates the game for the player to move, from -1, a loss, to 1, a win.
func get_value() -> float:
	return _thought.value


## Whether that value is certain: a puzzle is solved or has no solution, or best play is known.
func is_proven() -> bool:
	return _thought.is_proven


## From best-first, the solution, or the way to the state that seems nearest to one. From the other
## methods, the best action alone.
func get_line() -> PackedInt32Array:
	return _thought.line


## The [code]work[/code] spent so far, the [code]depth[/code] reached, the states
## [code]expanded[/code], and the positions [code]judged[/code] by the model.
func get_statistics() -> Dictionary[String, int]:
	var statistics: Dictionary[String, int] = {}
	for key: String in ["work", "depth", "expanded", "judged"]:
		statistics[key] = _thought[key]
	return statistics


## The model's opinion of a running game, with no search. A value network gives the chances of a
## [code]win[/code], a [code]tie[/code] and a [code]loss[/code] for the player to move; a policy
## gives [code]policy[/code], each action's probability. It is empty without a usable model.
func judge(game: WitsGame) -> Dictionary:
	if game == null or game.is_over():
		return {}
	var opinion := game._core.judge(_get_model_core())
	if opinion.has("error"):
		_warn_about_model(opinion.error)
		return {}
	return opinion


func _read_thought() -> void:
	_thought = _core.get_thought()
	if _thought.warning:
		_warn_about_model(_thought.warning)
