class_name FreeCellScreen
extends Control
## FreeCell with winnable deals of four grades, and hints from the solver.

enum Phase { DEALING, PLAYING, SOLVING }

const Card := preload("card.gd")
const Dealer := preload("dealer.gd")
const Table := preload("table.gd")

const MODEL := "res://models/freecell_policy.onnx"
const GRADES: PackedStringArray = ["Easy", "Medium", "Hard", "Expert"]
# Seconds between the moves that the game makes itself.
const PACE := 0.13
const INVITATION := "Drag a card or a run, or click it to send it to the best place."

var game := WitsFreeCell.new()
var solver := WitsFreeCellSolver.new()
var dealer := Dealer.new()
var phase := Phase.DEALING

# The game before each of the player's moves.
var _history: Array[WitsFreeCell] = []
# What is left of the solution from each position on its way. Solving anew could go in circles.
var _plans: Dictionary[String, PackedInt32Array] = {}
var _grade := 1
var _wait := 0.0
# After an undo the safe cards stay out, or some moves could never be taken back.
var _is_tidying := false

@onready var table: Table = %Table


func _ready() -> void:
	solver.model = load(MODEL) if ResourceLoader.exists(MODEL) else null
	deal(_grade)


func _process(delta: float) -> void:
	_wait -= delta
	if phase == Phase.DEALING:
		%Prompt.text = (
			"Grading deals to find one that is %s: %d so far."
			% [GRADES[_grade - 1].to_lower(), dealer.tried]
		)
		if dealer.think():
			%Deal.text = "Deal %d" % dealer.deal
			%Grade.text = (
				"%s: the solver wins it with %d of the 4 free cells." % [GRADES[_grade - 1], _grade]
			)
			restart()
	elif phase == Phase.SOLVING:
		if solver.think():
			_take_solution()
	elif _wait <= 0 and not game.is_over() and not table.is_holding_cards():
		_move_unasked()


## Looks for a new deal that takes [param grade] free cells to win.
func deal(grade := _grade) -> void:
	_grade = grade
	_plans = {}
	dealer.seek(grade)
	table.gather()
	%Deal.text = "Shuffling"
	%Grade.text = ""
	%Finish.button_pressed = false
	_enter(Phase.DEALING)


func restart() -> void:
	_history = []
	_go_back_to(WitsFreeCell.new(dealer.deal))


func undo() -> void:
	_go_back_to(_history.pop_back())


## The moves that win from here, if the solver has been this way.
func get_plan() -> PackedInt32Array:
	return _plans.get(game.get_text(), PackedInt32Array())


func hint() -> void:
	var plan := get_plan()
	if plan.is_empty():
		solver.start(game)
		%Prompt.text = "Looking for a way to win."
		_enter(Phase.SOLVING)
		return
	var places := game.get_places(plan[0])
	var card := Card.name_of(game.get_pile(places.x)[-1])
	table.mark(places.x, places.y)
	%Prompt.text = (
		"Move %s %s. The win is %d moves away." % [card, _describe(places.y), plan.size()]
	)


func _go_back_to(earlier: WitsFreeCell) -> void:
	game = earlier
	_is_tidying = false
	%Finish.button_pressed = false
	_show_game()


func _take_solution() -> void:
	var solution := solver.get_solution()
	var future: WitsFreeCell = game.clone()
	for index: int in solution.size():
		_plans[future.get_text()] = solution.slice(index)
		future.apply(solution[index])
	%Effort.text = "The last search expanded %d positions." % solver.get_expanded()
	_enter(Phase.PLAYING)
	if solution:
		hint()
		return
	%Finish.button_pressed = false
	var is_lost := solver.get_status() == solver.Status.UNSOLVABLE
	var verdict := "There is no way to win from here" if is_lost else "The solver found no win"
	%Prompt.text = verdict + ". Undo a few moves."


# Plays the solution if the player has asked for that, and otherwise sends safe cards home.
func _move_unasked() -> void:
	var plan := get_plan()
	var safe := game.get_safe_move()
	if %Finish.button_pressed and plan.is_empty():
		hint()
	elif %Finish.button_pressed:
		_history.append(game.clone())
		_play([plan[0]])
	elif _is_tidying and safe >= 0 and (plan.is_empty() or plan[0] == safe):
		_play([safe])


func _on_cards_played(from: int, count: int, to: int) -> void:
	for place: int in _list_places(from, count, to):
		var actions := game.plan_run(from, place, count)
		if actions:
			%Finish.button_pressed = false
			_history.append(game.clone())
			_play(actions)
			return
	if to != from and not game.is_over():
		%Prompt.text = _explain_refusal(count, to)


func _explain_refusal(count: int, to: int) -> String:
	if to >= WitsFreeCell.FIRST_HOME:
		return "Cards go home one at a time, from the ace up."
	if to >= WitsFreeCell.FIRST_CELL:
		return "A free cell takes one card from a column."
	if to < 0 and count == 1:
		return "That card has nowhere to go."
	return "Build down in alternating colours. A long run needs free cells to move."


# Where the cards may be meant to go, the likeliest first. Any home stands for the card's own.
func _list_places(from: int, count: int, to: int) -> Array:
	var pile := game.get_pile(from)
	var home := WitsFreeCell.FIRST_HOME + WitsFreeCell.get_suit(pile[-1])
	if to >= 0:
		return [home if to >= WitsFreeCell.FIRST_HOME else to]
	var hinted := game.get_places(get_plan()[0] if get_plan() else -1)
	var is_empty := func(place: int) -> bool: return game.get_pile(place).is_empty()
	var columns := range(WitsFreeCell.FIRST_CELL)
	var is_whole_column := from < WitsFreeCell.FIRST_CELL and count == pile.size()
	return (
		([hinted.y] if hinted.x == from and count == 1 else [])
		+ [home]
		+ columns.filter(func(place: int) -> bool: return not is_empty.call(place))
		+ range(WitsFreeCell.FIRST_CELL, WitsFreeCell.FIRST_HOME)
		+ ([] if is_whole_column else columns.filter(is_empty))
	)


func _play(actions: PackedInt32Array) -> void:
	for action: int in actions:
		game.apply(action)
	_is_tidying = true
	_show_game()


func _show_game() -> void:
	_wait = PACE
	table.show_game(game)
	_enter(Phase.PLAYING)
	if not game.is_over():
		%Prompt.text = "The solver is playing." if %Finish.button_pressed else INVITATION
	elif game.get_winner() == 0:
		%Prompt.text = "Every card is home. Pick a grade for a new deal."
	else:
		%Prompt.text = "No move is left. Undo a few, or start again."


func _enter(new_phase: Phase) -> void:
	phase = new_phase
	var is_dealt := phase != Phase.DEALING
	var home := 0
	for place: int in range(WitsFreeCell.FIRST_HOME, WitsFreeCell.PLACES) if is_dealt else []:
		home += game.get_pile(place).size()
	var rows: Array[Dictionary] = [MeterList.row("Cards home", "%d of 52" % home, home / 52.0)]
	%Progress.show_rows(rows)
	%Won.visible = home == 52
	%Hint.disabled = phase != Phase.PLAYING or game.is_over()
	%Finish.disabled = not is_dealt or game.is_over()
	%Undo.disabled = not is_dealt or _history.is_empty()
	%Restart.disabled = %Undo.disabled


func _describe(place: int) -> String:
	if place >= WitsFreeCell.FIRST_CELL:
		return "home" if place >= WitsFreeCell.FIRST_HOME else "to a free cell"
	var pile := game.get_pile(place)
	return "onto " + Card.name_of(pile[-1]) if pile else "to the empty column"
