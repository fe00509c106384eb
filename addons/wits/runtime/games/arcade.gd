@tool
class_name WitsArcade
extends WitsGame
## A small game for one player on a painted map: escape, collect, chase or push crates.
##
## [codeblock]
## var game := WitsArcade.new(load("res://level.wmap"))
## game.apply(WitsArcade.Move.LEFT)
## [/codeblock]
## The map's markers say what must be done:[br]
## - [code]player[/code]: where the player starts.[br]
## - [code]gem[/code]: take them all.[br]
## - [code]crate[/code] and [code]target[/code]: push every crate onto a target.[br]
## - [code]monster[/code]: touching one loses.[br]
## - [code]power[/code]: for a while, monsters flee and can be caught. Catch them all.[br]
## - [code]exit[/code]: reach one once the rest is done.

## The actions. Waiting is legal where there are monsters, or no step is.
enum Move { UP, RIGHT, DOWN, LEFT, WAIT }


## Starts on a copy of [param level]. [param slip] and [param wander] are the chances that the
## player, and a monster, steps at random. If the level lacks something, this logs what, and the
## game is over.
func _init(level: WitsGrid = null, slip := 0.0, wander := 0.0, random_seed := 0) -> void:
	if level == null:
		return
	var map := level._wits_format_map()
	if _succeeded(map.get("error", "")):
		_succeeded(_core.start_arcade(map.bytes, slip, wander, random_seed))


## Where the level's markers now are, by name and in the order of drawing: an Array[Vector2i] for
## each.
func get_pieces() -> Dictionary[String, Array]:
	return WitsGrid._wits_group_markers(_core.get_arcade_pieces())


## For how many more moves monsters can be caught.
func get_power() -> int:
	return _core.get_arcade_power()
