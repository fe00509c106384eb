class_name BattleScreen
extends Control
## A battle against the ranker, which also advises the player and stands in for them if asked.

const PLAYER_TEAM := 0
const CHOICES_SHOWN := 4

@export var scenario: WitsScenario
@export var ranker: WitsRanker

var battle: WitsBattle

var _next_seed := 0
var _skill := ""

@onready var _stand_in := WitsStandIn.new(ranker)


func _ready() -> void:
	start()


## Begins a battle with new line-ups.
func start() -> void:
	_next_seed += 1
	battle = WitsBattle.new(scenario, _next_seed)
	%Field.line_up(battle)
	%Log.clear()
	%Log.tell(battle, battle.get_events())
	_begin_turn()


func _begin_turn() -> void:
	_skill = ""
	%Pause.stop()
	%Field.show_turn(battle)
	%Skills.show_skills(battle, _is_players_turn(), battle.get_candidates())
	%Advice.disabled = not _is_players_turn()
	_show_choices()
	if battle.is_over():
		%Banner.text = {-1: "A draw", PLAYER_TEAM: "Victory!"}.get(battle.get_winner(), "Defeat")
		%Prompt.text = "The battle is over."
		return
	%Banner.text = "Round %d" % battle.get_round()
	var actor := BattleLog.name_of(battle, battle.get_actor())
	if _is_players_turn():
		%Prompt.text = "Your %s is up. Pick a skill." % actor
		return
	%Prompt.text = "The ranker plays the %s." % actor
	if _is_players_unit_up():
		var level := roundi(100 * _stand_in.get_difficulty())
		%Prompt.text = "A stand-in plays your %s at your level, %d%%." % [actor, level]
	%Pause.start()


func _is_players_turn() -> bool:
	return _is_players_unit_up() and not %HandOver.button_pressed


func _is_players_unit_up() -> bool:
	return not battle.is_over() and battle.get_unit(battle.get_actor()).team == PLAYER_TEAM


func _show_choices() -> void:
	var ranked := ranker.rank(battle, battle.get_candidates().size())
	var rows: Array[Dictionary] = []
	for choice: Dictionary in ranked.slice(0, CHOICES_SHOWN):
		var label := BattleLog.skill_name(battle, choice.skill)
		if choice.target >= 0 and choice.target != battle.get_actor():
			label += " on " + BattleLog.name_of(battle, choice.target)
		var share := inverse_lerp(ranked[-1].score - 0.001, ranked[0].score, choice.score)
		var color := Color("ffc857") if rows.is_empty() else Color("9eaecc")
		rows.append(MeterList.row(label, "%+.2f" % choice.score, share, color))
	%Choices.show_rows(rows)
	var judge := "Trees and a neural network" if ranker.is_using_model() else "With no model, rules"
	%Source.text = "%s scored this turn's %d legal moves." % [judge, ranked.size()]


func _act(candidate: int) -> void:
	if _is_players_turn():
		_stand_in.watch(battle, candidate)
	var events := battle.act(candidate)
	%Log.tell(battle, events)
	%Field.animate(battle, events)
	_begin_turn()


func _take_advice() -> void:
	_act(ranker.choose(battle))


func _play_npc() -> void:
	_act(_stand_in.choose(battle) if _is_players_unit_up() else ranker.choose(battle))


func _on_skill_chosen(skill: String) -> void:
	_skill = skill
	var targets := PackedInt32Array()
	for candidate: Dictionary in battle.get_candidates():
		if candidate.skill == skill:
			targets.append(candidate.target)
	if targets.size() == 1 and targets[0] in [-1, battle.get_actor()]:
		_on_unit_chosen(targets[0])
	else:
		%Field.offer_targets(targets)
		%Prompt.text = "Pick a target for %s." % BattleLog.skill_name(battle, skill)


func _on_unit_chosen(unit: int) -> void:
	var candidate := battle.get_candidates().find({"skill": _skill, "target": unit})
	if candidate >= 0:
		_act(candidate)


func _on_hand_over_toggled(_handed_over: bool) -> void:
	_begin_turn()
