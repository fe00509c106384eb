@tool
@abstract class_name WitsRules
extends RefCounted
## The rules of a game of your own, which a [WitsThinker] can then play.
##
## [codeblock]
## class Nim extends WitsRules:
##     var stones := 10
##     var mover := 0
##
##     func _get_actions() -> PackedInt32Array:
##         return range(1, mini(stones, 3) + 1)
##
##     func _apply(action: int) -> void:
##         stones -= action
##         mover = 1 - mover
##
##     func _get_player() -> int:
##         return mover
##
##     func _get_winner() -> int:
##         return 1 - mover if stones == 0 else WitsGame.NOBODY
## [/codeblock]
## The script's variables are the state. Wits sets them before each call, so there is nothing to
## copy or to undo. A variable that holds an object, such as a map, is not state: all positions
## share it, and the rules must not change it. Set the properties below before [method
## WitsGame.from_rules].

## Saved games and models record it. By default it is the script's class or file name.
var game_name := ""
## 1 or 2.
var player_count := 2
## Every action is a number below it. At most 65,536.
var action_count := 256
## Whether [method _apply] draws from [member random].
var has_chance := false
## The only source of chance that the rules may use. Wits seeds it before each action.
var random := RandomNumberGenerator.new()
## The channels, rows and columns of [method _observe].
var observation_shape := Vector3i.ZERO
## Names the observation and the numbering of actions. A model of another schema is refused.
var schema := ""
## What one step of search is charged, in work units of about 50 ns. Raise it for slow rules, so
## that a slice of search still fits in a frame.
var step_work := 300

## The legal actions, the most promising first. With none, the game is over.
@abstract func _get_actions() -> PackedInt32Array

## Takes a legal action.
@abstract func _apply(action: int) -> void


## Who must move: 0 or 1.
func _get_player() -> int:
	return 0


## Who has won, which ends the game, or [constant WitsGame.NOBODY].
func _get_winner() -> int:
	return -1


## The first player's points so far, or its lead.
func _get_score() -> float:
	return 0.0


## A quick guess at the end for the player to move, from -1, a loss, to 1, a win. It is what makes
## a search play well in a game that is too long to see to the end.
func _estimate() -> float:
	return 0.0


## For a puzzle: a quick guess at how far the solution is, best counted in actions.
func _get_distance() -> float:
	return -_get_score()


## What a model sees, from the side of the player to move.
func _observe() -> PackedFloat32Array:
	return []


## A legal action's name, of up to 63 bytes.
func _get_action_name(action: int) -> String:
	return str(action)
