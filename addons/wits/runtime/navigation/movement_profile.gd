@tool
@icon("../../icons/grid.svg")
class_name WitsMovementProfile
extends Resource
## How one kind of unit finds a grid: a flyer, a boat, or a faction that has the keys to some doors.
##
## It names terrain, which a map's cells have, and [code]WitsGrid.set_point_terrain[/code] gives.
## [codeblock]
## var boat := WitsMovementProfile.new()
## boat.open_terrain = ["water"]
## boat.keeps_to_open_terrain = true
## var path := grid.find_path(from, to, {"profile": boat})
## [/codeblock]

## Ignores the grid's walls, thin walls and weights, but not the lists below.
@export var flies := false
## Terrain that the unit may enter even where the grid has a wall.
@export var open_terrain := PackedStringArray()
## Every other terrain is solid.
@export var keeps_to_open_terrain := false
## Terrain that the unit may not enter.
@export var solid_terrain := PackedStringArray()
## Weights that take the place of the grid's, by terrain.
@export var terrain_weights: Dictionary[String, float] = {}
