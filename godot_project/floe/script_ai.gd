extends RefCounted
## The floe's own AI: it hits hardest, finishes off the weak, heals, and keeps its distance.


static func choose(decision: WitsDecision) -> int:
	var reach: int = FloeBattle.SKILLS[FloeBattle.UNITS[decision.state.unit].skills[0]].far
	var damage: PackedFloat32Array = decision.get_column("damage")
	var kills: PackedFloat32Array = decision.get_column("kills")
	var healing: PackedFloat32Array = decision.get_column("healing")
	var target_hp: PackedFloat32Array = decision.get_column("target_hp")
	var distance: PackedFloat32Array = decision.get_column("distance")
	var scores := PackedFloat32Array()
	for at: int in decision.size():
		var gain := damage[at] + 6 * kills[at] + 0.8 * healing[at] - 0.1 * target_hp[at]
		scores.append(gain - 0.3 * absf(distance[at] - reach))
	return scores.find(Array(scores).max())
