extends SceneTree
## Runs each sample_*.gd for a few frames, and names it before and after.

const Surroundings := preload("surroundings.gd")


func _initialize():
	await process_frame
	for file in DirAccess.get_files_at("res://"):
		if file.begins_with("sample_") and file.ends_with(".gd"):
			print("began ", file)
			await _run(load("res://" + file).new())
			print("ended ", file)
	quit()


func _run(sample: Node):
	if sample is CharacterBody2D:
		sample = _in_a_world(sample)
	if sample is WitsSelfPlay:
		sample.recorder.open("user://self_play.jsonl")
		sample._play_battle(0)
	else:
		root.add_child(sample)
		if sample.has_method("run"):
			await sample.run()
		for _frame in 5:
			await physics_frame
	sample.free()


func _in_a_world(npc: Node) -> Node:
	var level := Surroundings.new()
	level.get_node("WitsAgent2D").reparent(npc, false)
	level.add_child(npc)
	return level
