extends SceneTree
## Times each whole decision of some battles on a map, and beside it what AStarGrid2D takes to find
## only that unit's movement range: all of it, and the part within as many steps as it has movement.


func _initialize() -> void:
	var input: Dictionary = JSON.parse_string(FileAccess.get_file_as_string("res://input.json"))
	var scenario: WitsScenario = load("res://scenarios/skirmish.wbattle")
	var ranker := WitsRanker.new(load("res://tactics_ranker.onnx"))
	var godot := _copy(scenario.get_grid())
	ranker.choose(WitsBattle.new(scenario))  # Opens the model, which a game does once.
	var lightest: float = (
		godot
		. get_point_data_in_region(godot.region)
		. map(func(point: Dictionary) -> float: return point.weight_scale)
		. min()
	)
	var result := {"wits": [], "whole": [], "near": []}
	for battle_seed: int in int(input.battles):
		var battle := WitsBattle.new(scenario, battle_seed)
		while not battle.is_over():
			var units := range(battle.get_unit_count()).map(battle.get_unit)
			var actor: Dictionary = units[battle.get_actor()]
			var enemies := units.filter(
				func(unit: Dictionary) -> bool: return unit.hp > 0 and unit.team != actor.team
			)
			var began := Time.get_ticks_usec()
			var choice := ranker.choose(battle)
			result.wits.append(Time.get_ticks_usec() - began)
			for part: String in ["near", "whole"]:
				var steps := int(actor.stats.move / (lightest if part == "whole" else 1.0))
				began = Time.get_ticks_usec()
				_find_range(godot, actor, steps, enemies)
				result[part].append(Time.get_ticks_usec() - began)
			battle.act(choice)
	print(JSON.stringify(result.merged({"used_model": ranker.is_using_model()})))
	quit()


func _copy(level: WitsGrid) -> AStarGrid2D:
	var grid := AStarGrid2D.new()
	grid.region = level.region
	grid.diagonal_mode = level.diagonal_mode
	grid.default_estimate_heuristic = AStarGrid2D.HEURISTIC_MANHATTAN
	grid.update()
	for point: Dictionary in level.get_point_data_in_region(level.region):
		grid.set_point_solid(point.id, point.solid)
		grid.set_point_weight_scale(point.id, point.weight_scale)
	return grid


# It is spared profiles, sizes and zones of control.
func _find_range(grid: AStarGrid2D, actor: Dictionary, steps: int, enemies: Array) -> Dictionary:
	var from: Vector2i = actor.cell
	var move: float = actor.stats.move
	var costs := {}
	var blocked: Array[Vector2i] = []
	for enemy: Dictionary in enemies:
		if not grid.is_point_solid(enemy.cell):
			blocked.append(enemy.cell)
			grid.set_point_solid(enemy.cell, true)
	for dy: int in range(-steps, steps + 1):
		for dx: int in range(absi(dy) - steps, steps - absi(dy) + 1):
			var cell := from + Vector2i(dx, dy)
			if not grid.is_in_boundsv(cell) or grid.is_point_solid(cell):
				continue
			var path := grid.get_id_path(from, cell)
			var cost := 0.0
			for index: int in range(1, path.size()):
				cost += grid.get_point_weight_scale(path[index])
			if path and cost <= move:
				costs[cell] = cost
	for cell: Vector2i in blocked:
		grid.set_point_solid(cell, false)
	return costs
