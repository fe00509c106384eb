extends WitsSelfPlay
## Each team picks three times among 40 candidates, and the greater damage wins. The script always
## takes the first. Some seeds go wrong, as a game in the making does.


func _play_battle(random_seed: int) -> void:
	var totals := [0.0, 0.0]
	for turn: int in 6:
		var damage := PackedFloat32Array()
		for _candidate: int in 40:
			damage.append(randf())
		var state := {"lead": totals[turn % 2] - totals[1 - turn % 2]}
		var decision := WitsDecision.new(turn % 2, state, {"damage": damage})
		totals[turn % 2] += damage[choose(decision, func(_decision): return 0)]
	await get_tree().create_timer(0.1).timeout
	if random_seed == -1:
		totals[0] = totals[2]
	while random_seed == -3:
		print("still thinking")
		OS.delay_msec(10)
	if random_seed != -2:
		recorder.finish_battle([totals[0] - totals[1], totals[1] - totals[0]])
