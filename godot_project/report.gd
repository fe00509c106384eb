extends RefCounted
## Plays the scenes without drawing them, to show that an exported game works with its models.

const MAX_FRAMES := 10000
const BATTLES := 200
const SKIRMISHES := 20


static func of(town: Town, screen: BattleScreen, skirmish: Skirmish) -> Dictionary:
	town.scatter()
	for _frame: int in MAX_FRAMES:
		town.world.step()
		if town.world.walking_count == 0:
			break
	var wins := _count_wins(screen.scenario, screen.ranker.choose, BATTLES)
	var skirmish_wins := _count_wins(skirmish.scenario, skirmish.ranker.choose, SKIRMISHES)
	return {
		"agents": town.crowd.size(),
		"arrived": town.crowd.get_statuses().count(WitsPath.FOUND),
		"algorithms": town.count_algorithms(),
		"battles": BATTLES,
		"wins": wins,
		"random_wins": _count_wins(screen.scenario, _choose_at_random, BATTLES),
		"skirmishes": SKIRMISHES,
		"skirmish_wins": skirmish_wins,
		"selector": "onnx" if town.world.is_using_selector() else "fallback",
		"ranker": "onnx" if screen.ranker.is_using_model() else "fallback",
		"tactics_ranker": "onnx" if skirmish.ranker.is_using_model() else "fallback",
	}


# The first team plays by `choose`, and the second by the scripted policy.
static func _count_wins(scenario: WitsScenario, choose: Callable, battles: int) -> int:
	var wins := 0
	for battle_seed: int in battles:
		var battle := WitsBattle.new(scenario, battle_seed)
		while not battle.is_over():
			var is_ours: bool = battle.get_unit(battle.get_actor()).team == 0
			battle.act(choose.call(battle) if is_ours else battle.choose("scripted"))
		wins += int(battle.get_winner() == 0)
	return wins


static func _choose_at_random(battle: WitsBattle) -> int:
	return battle.choose("random")
