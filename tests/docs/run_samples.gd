extends SceneTree
## Runs each sample_*.gd for a few frames, and names it before and after.


func _initialize():
	await process_frame
	for file in DirAccess.get_files_at("res://"):
		if file.begins_with("sample_") and file.ends_with(".gd"):
			print("began ", file)
			await _run(load("res://" + file).new())
			print("ended ", file)
	quit()


func _run(sample: Node):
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
