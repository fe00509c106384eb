class_name LevelNpc
extends CharacterBody2D
## A body with a real collision shape, which walks where its agent leads and counts what it hits.

const SPEED := 110.0

var collisions := 0

@onready var agent: WitsAgent2D = $Agent


func walk(delta: float) -> void:
	var motion := (agent.get_next_path_position() - global_position).limit_length(SPEED * delta)
	if move_and_collide(motion) != null:
		collisions += 1
