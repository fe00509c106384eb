extends RefCounted
## What the floe tells Wits about a turn. The ranker knows nothing else of the game.


static func describe(battle: FloeBattle) -> WitsDecision:
	var actor := battle.actor
	var allies := battle.get_team(actor.team)
	var enemies := battle.get_team(1 - actor.team)
	var state := {"unit": actor.id, "hp": actor.hp, "round": battle.round_number}
	state.merge(_describe_team("ally_", allies, enemies))
	state.merge(_describe_team("enemy_", enemies, allies))
	var places := {}
	var candidates: Array[Dictionary] = []
	for move: FloeBattle.Move in battle.moves:
		if move.cell not in places:
			places[move.cell] = _describe_place(battle, move.cell, allies, enemies)
		candidates.append(_describe_action(battle, move).merged(places[move.cell]))
	return WitsDecision.new(actor.team, state, candidates)


## The result plus the lead in shares of HP, for each team.
static func get_outcomes(battle: FloeBattle) -> PackedFloat64Array:
	if battle.get_winner() < 0:
		return [0.0, 0.0]
	var left := 0.0
	for unit: FloeBattle.Unit in battle.get_team(battle.get_winner()):
		left += float(unit.hp) / unit.max_hp / 3
	return [1 + left, -1 - left] if battle.get_winner() == 0 else [-1 - left, 1 + left]


static func _describe_team(
	prefix: String, team: Array[FloeBattle.Unit], others: Array[FloeBattle.Unit]
) -> Dictionary:
	var hp := 0
	var weakest := team[0].hp
	var danger := 0
	for unit: FloeBattle.Unit in team:
		hp += unit.hp
		weakest = mini(weakest, unit.hp)
		danger += _get_danger(unit.cell, others)
	return {
		prefix + "count": team.size(),
		prefix + "hp": hp,
		prefix + "weakest": weakest,
		prefix + "danger": danger,
	}


static func _describe_place(
	battle: FloeBattle,
	cell: Vector2i,
	allies: Array[FloeBattle.Unit],
	enemies: Array[FloeBattle.Unit]
) -> Dictionary:
	var distance := FloeBattle.SIZE.x + FloeBattle.SIZE.y
	var at_brink := 0
	for enemy: FloeBattle.Unit in enemies:
		distance = mini(distance, FloeBattle.steps(cell, enemy.cell))
	for side: Vector2i in FloeBattle.SIDES:
		at_brink += int(battle.is_water(cell + side) and not battle.is_water(cell - side))
	var allies_beside := 0
	for ally: FloeBattle.Unit in allies:
		allies_beside += int(ally != battle.actor and FloeBattle.steps(cell, ally.cell) == 1)
	return {
		"distance": distance,
		"danger": _get_danger(cell, enemies),
		"water_behind": at_brink,
		"allies_beside": allies_beside,
	}


static func _describe_action(battle: FloeBattle, move: FloeBattle.Move) -> Dictionary:
	var features := {"skill": move.skill}
	if move.target == null:
		return features
	features.merge({"target": move.target.id, "target_hp": move.target.hp})
	features.merge({"damage": 0, "kills": 0, "healing": 0})
	var losses := battle.foresee(move)
	for unit: FloeBattle.Unit in losses:
		if unit.team == battle.actor.team:
			features.healing -= losses[unit]
		else:
			features.damage += mini(losses[unit], unit.hp)
			features.kills += int(losses[unit] >= unit.hp)
	return features


# The damage of the enemies who could walk up and use their first skill on a cell.
static func _get_danger(cell: Vector2i, enemies: Array[FloeBattle.Unit]) -> int:
	var danger := 0
	for enemy: FloeBattle.Unit in enemies:
		var skill := FloeBattle.SKILLS[FloeBattle.UNITS[enemy.id].skills[0]]
		if FloeBattle.steps(cell, enemy.cell) <= enemy.stride + skill.far:
			danger += skill.power
	return danger
