@tool
class_name WitsGame
extends RefCounted
## A game in progress, whatever its rules. A [WitsThinker] can search any.
##
## [codeblock]
## var game := WitsGame.from_rules(MyRules.new())
## while not game.is_over():
##     game.apply(await thinker.choose(game))
## [/codeblock]
## Actions are numbers from 0. Players are 0 and 1, and one may move several times in a row. See
## also [WitsFreeCell] and [WitsPentago].

const RulesHost := preload("rules_host.gd")

## In place of a player.
const NOBODY := -1

var _core := WitsGameCore.new()
var _host: RulesHost


## A game of your own, which starts from the state that [param rules] has now. After a mistake in
## the rules it logs the cause, and the game is over.
static func from_rules(rules: WitsRules, random_seed := 0) -> WitsGame:
	var game := WitsGame.new()
	var fault := RulesHost.find_fault(rules)
	if not fault:
		game._host = RulesHost.new(rules)
		fault = game._core.start(game._host, game._host.pack(), random_seed)
	_succeeded(fault)
	return game


## A copy of a battle. The players are its teams, and an action is the index of a candidate, so
## [method WitsBattle.act] takes it. On a map, make the game before [method WitsBattle.widen].
static func from_battle(battle: WitsBattle) -> WitsGame:
	var game := WitsGame.new()
	_succeeded(game._core.start(battle._core if battle else null, [], 0))
	return game


## An independent copy, of the same class. Keep one for each step of undo.
func clone() -> WitsGame:
	var copy: WitsGame = get_script().new()
	copy._core = WitsGameCore.new()
	copy._host = _host
	_succeeded(copy._core.start(_core, [], 0))
	return copy


## The game's [code]name[/code], [code]player_count[/code], [code]action_count[/code] and
## [code]observation_shape[/code].
func get_info() -> Dictionary:
	return _core.get_rules()


## For a game made by [method from_rules], its rules with their variables set to this game's state;
## otherwise null. Clones and searches use the same object, so ask again each time that you read it.
func get_rules() -> WitsRules:
	return _host.restore(_core.get_host_bytes()) if _host else null


## Whether nobody has a move left to make.
func is_over() -> bool:
	return get_player() == NOBODY


## Who must move, or [constant NOBODY] once the game is over.
func get_player() -> int:
	return _core.get_player()


## Who has won. [constant NOBODY] while the game runs, after a tie, and after a game for one is
## lost.
func get_winner() -> int:
	return _core.get_winner()


## The first player's points so far, or its lead; 0 in a game without points.
func get_score() -> float:
	return _core.get_score()


## The legal actions in rising order: at least one until the game is over.
func get_actions() -> PackedInt32Array:
	return _core.get_actions()


## Takes an action. If it is not legal, this logs an error, changes nothing and returns false.
func apply(action: int) -> bool:
	return _core.apply(action)


## The name of a legal action.
func get_action_name(action: int) -> String:
	return _core.name_action(action)


## The legal action that has this name, or -1.
func find_action(action_name: String) -> int:
	return _core.find_action(action_name)


## Makes the chances to come depend on [param random_seed]. A game without chance stays as it is.
func reseed(random_seed: int) -> void:
	_core.reseed(random_seed)


## What a model sees, from the side of the player to move: channel by channel, row by row.
func observe() -> PackedFloat32Array:
	return _core.observe()


## A digest of the state, for checking that two machines agree.
func get_hash() -> int:
	return _core.get_hash()


## The state, for a saved game or the network. It is the same on every platform.
func save_state() -> PackedByteArray:
	return _core.save()


## Replaces the state with a saved one. If the bytes are damaged or are another game's, it logs why
## and changes nothing.
func restore_state(bytes: PackedByteArray) -> bool:
	return _succeeded(_core.load(bytes))


static func _succeeded(fault: String) -> bool:
	if fault:
		push_error("Wits: " + fault)
	return fault.is_empty()
