class_name Skirmish
extends Control
## A battle on a map against the ranker. The player picks a destination, a skill, and then an aim.

const Board := preload("board.gd")

const PLAYER_TEAM := 0
const CHOICES_SHOWN := 3
const REACH := Color(0.45, 0.75, 1.0, 0.5)
const AIM := Color(1.0, 1.0, 1.0, 0.45)
const AREA := Color(1.0, 0.78, 0.34, 0.75)
const THREAT := Color(1.0, 0.2, 0.25)

@export var scenario: WitsScenario
@export var ranker: WitsRanker

var battle: WitsBattle

var _next_seed := 0
var _is_animating := false
var _is_thinking := false
var _candidates: Array[Dictionary] = []
# The player's choice so far.
var _destination: Vector2i
var _skill := ""
var _hovered: Vector2i
var _advice: Dictionary

@onready var board: Board = %Board


func _ready() -> void:
	%Ground.scenario = scenario
	start()


# However large the map, no frame does more than a slice of an NPC's choice.
func _process(_delta: float) -> void:
	if _is_thinking and battle.think():
		_is_thinking = false
		_show_choices()
		if is_players_turn():
			_ask_the_player()
		else:
			_act(ranker.choose(battle))


func _gui_input(event: InputEvent) -> void:
	if event is not InputEventMouse or not is_players_turn():
		return
	_hovered = board.cell_at(event.position)
	if event is InputEventMouseButton and event.pressed:
		if _find_choice() >= 0:
			_act(_find_choice())
			return
		if _hovered in battle.get_destinations():
			_choose_destination(_hovered)
	_show_tints()


func start() -> void:
	battle = WitsBattle.new(scenario, _next_seed)
	_next_seed += 1
	board.line_up(battle)
	%Log.clear()
	%Log.tell(battle, battle.get_events())
	_begin_turn()


func is_players_turn() -> bool:
	if battle.is_over() or _is_animating or _is_thinking or %HandOver.button_pressed:
		return false
	return battle.get_unit(battle.get_actor()).team == PLAYER_TEAM


func _begin_turn() -> void:
	if _is_animating:
		return
	_is_thinking = not battle.is_over()
	board.show_units()
	%Skills.show_skills(battle, false, [])
	%Advice.disabled = true
	%Restart.disabled = false
	var needed: int = scenario.data.teams[0].objective.rounds
	var rows: Array[Dictionary] = []
	for team: int in 2:
		var held := battle.get_rounds_held(team)
		var words := [scenario.data.teams[team].name, "%d of %d rounds" % [held, needed]]
		var color := Color(BattleLog.TEAM_COLORS[team])
		rows.append(MeterList.row(words[0], words[1], held / float(needed), color))
	%Hill.show_rows(rows)
	if battle.is_over():
		%Prompt.text = {-1: "A draw.", PLAYER_TEAM: "Victory!"}.get(battle.get_winner(), "Defeat.")
	else:
		%Prompt.text = "The ranker plays the %s." % BattleLog.name_of(battle, battle.get_actor())


func _ask_the_player() -> void:
	%Advice.disabled = false
	battle.widen()
	_candidates = battle.get_candidates()
	_choose_destination(battle.get_unit(battle.get_actor()).cell)


func _choose_destination(cell: Vector2i) -> void:
	_destination = cell
	_skill = ""
	board.tokens[battle.get_actor()].cell = cell
	%Skills.show_skills(battle, true, _candidates.filter(_is_from_here))
	var actor := BattleLog.name_of(battle, battle.get_actor())
	%Prompt.text = "Your %s is up. Click a marked cell to move there, then pick a skill." % actor
	_show_tints()


func _on_skill_chosen(skill: String) -> void:
	_skill = skill
	if not skill or scenario.get_skill(skill).target == "self":
		_act(_candidates.find_custom(_is_possible))
		return
	%Prompt.text = "Aim %s at a white cell." % BattleLog.skill_name(battle, skill)
	_show_tints()


func _is_from_here(candidate: Dictionary) -> bool:
	return candidate.destination == _destination


func _is_possible(candidate: Dictionary) -> bool:
	return _is_from_here(candidate) and candidate.skill == _skill


# The candidate that a click would take, or -1.
func _find_choice() -> int:
	return _candidates.find_custom(
		func(each: Dictionary) -> bool:
			return _skill and _is_possible(each) and each.aim == _hovered
	)


func _show_tints() -> void:
	if not is_players_turn():
		return
	if _skill:
		var aims := _candidates.filter(_is_possible).map(
			func(each: Dictionary) -> Vector2i: return each.aim
		)
		board.tints = Board.tint(battle.get_area(_find_choice()), AREA).merged(
			Board.tint(aims, AIM)
		)
		return
	var tints := Board.tint(battle.get_destinations().keys(), REACH)
	for cell: Vector2i in tints if %Threat.button_pressed else {}:
		tints[cell] = REACH.lerp(
			Color(THREAT, 0.7), sqrt(minf(battle.get_threat(PLAYER_TEAM, cell) / 3, 1))
		)
	board.tints = tints


func _show_choices() -> void:
	var ranked := ranker.rank(battle, battle.get_candidates().size())
	var rows: Array[Dictionary] = []
	for choice: Dictionary in ranked.slice(0, CHOICES_SHOWN):
		var label := "%s from %s" % [BattleLog.skill_name(battle, choice.skill), choice.destination]
		var share := inverse_lerp(ranked[-1].score - 0.001, ranked[0].score, choice.score)
		var color := Color("ffc857") if rows.is_empty() else Color("9eaecc")
		label = label if choice.skill else "Wait at %s" % choice.destination
		rows.append(MeterList.row(label, "%+.2f" % choice.score, share, color))
	%Choices.show_rows(rows)
	_advice = ranked[0]


func _take_advice() -> void:
	_act(battle.find_candidate(_advice))


func _act(candidate: int) -> void:
	_is_animating = true
	%Skills.show_skills(battle, false, [])
	%Advice.disabled = true
	%Restart.disabled = true
	var events := battle.act(candidate)
	await board.animate(events)
	%Log.tell(battle, events)
	_is_animating = false
	_begin_turn()
