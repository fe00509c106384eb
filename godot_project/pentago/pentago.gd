class_name PentagoScreen
extends Control
## Pentago against a thinker, which also keeps the evaluation bar while the player thinks.

const Board := preload("board.gd")

const MODEL := "res://models/pentago_value.onnx"
# The work of the opponent's search at each level.
const LEVELS: PackedInt32Array = [10_000, 600_000, 10_000_000]
const SLICE := 120_000
const SIDES: PackedStringArray = ["White", "Black"]
const ENDS: Dictionary[String, Color] = {
	"win": Color("7cc4ff"), "tie": Color("9eaecc"), "loss": Color("ff8fa3")
}

var game := WitsPentago.new()
var thinker := WitsThinker.new()
var model: WitsModel
## The work of the search that runs on the player's turn, for the bar and the hint.
var hint_work := LEVELS[-1]

var _player := 0
var _level := 1
# The game before each of the player's moves.
var _history: Array[WitsPentago] = []
var _is_thinking := false
var _wants_hint := false

@onready var board: Board = %Board


func _ready() -> void:
	model = load(MODEL) if ResourceLoader.exists(MODEL) else null
	thinker.model = model
	thinker.work_budget = SLICE
	for part: Control in [%Network, %ChancesHeading, %Chances]:
		part.visible = model != null
	start(0)


# However hard it thinks, a frame takes only one slice.
func _process(_delta: float) -> void:
	if not _is_thinking:
		return
	_is_thinking = not thinker.think()
	_show_search()
	if not _is_thinking and game.get_player() != _player:
		_play(thinker.get_action())
	elif not _is_thinking and _wants_hint:
		hint()


## Begins a game in which the player has this side.
func start(player: int) -> void:
	_player = player
	_history = []
	game = WitsPentago.new()
	%Bar.value = 0.0
	_begin_turn()


## Takes back the stone of an unfinished move, or else the player's last move.
func undo() -> void:
	if not board.has_placed_stone():
		game = _history.pop_back()
	_begin_turn()


func hint() -> void:
	_wants_hint = true
	%Prompt.text = "Looking for your best move."
	if not _is_thinking:
		board.hinted = thinker.get_action()
		var is_win := game.wins_at_once(WitsPentago.describe_action(board.hinted).cell)
		%Prompt.text = "Put a stone on the ring" + ("." if is_win else ", then take the lit arrow.")


func _begin_turn(last_action := -1) -> void:
	var is_players := game.get_player() == _player
	board.show_game(game, last_action)
	board.is_open = is_players
	_wants_hint = false
	%Hint.disabled = not is_players
	%Undo.disabled = _history.is_empty()
	_start_thinking()
	if game.is_over():
		var verdicts := {_player: "Five in a row: you win!", 1 - _player: "The computer has five."}
		%Prompt.text = verdicts.get(game.get_winner(), "A tie.")
		%Bar.value = {0: 1.0, 1: -1.0}.get(game.get_winner(), 0.0)
		%Search.text = "The game is over."
	elif is_players:
		%Prompt.text = "You are %s. Put a stone on the board." % SIDES[_player].to_lower()
	else:
		%Prompt.text = "The computer is thinking."


func _start_thinking() -> void:
	thinker.work = hint_work if game.get_player() == _player else LEVELS[_level]
	thinker.random_seed = randi()
	# Loading the model takes a moment, so it waits until the scene is first shown.
	_is_thinking = is_visible_in_tree() and not game.is_over()
	if is_visible_in_tree():
		thinker.start(game)
		_show_chances()


func _on_visibility_changed() -> void:
	if is_node_ready() and is_visible_in_tree() and board.is_open:
		_start_thinking()


func _on_stone_placed() -> void:
	%Prompt.text = "Now twist a quarter of the board with one of the arrows."
	%Undo.disabled = false


func _on_action_chosen(action: int) -> void:
	_history.append(game.clone())
	_play(action)


func _play(action: int) -> void:
	_is_thinking = false
	board.is_open = false
	%Hint.disabled = true
	game.apply(action)
	board.animate(action, _begin_turn.bind(action))


func _set_level(level: int) -> void:
	_level = level


func _use_network(is_used: bool) -> void:
	thinker.model = model if is_used else null
	if _is_thinking or board.is_open:
		_start_thinking()


func _show_search() -> void:
	var value := thinker.get_value() * (1 - 2 * game.get_player())
	var counts := thinker.get_statistics()
	%Bar.value = value
	%Search.text = "It has looked up to %d moves ahead." % counts.depth
	if counts.judged:
		%Search.text += " The network has judged %d positions for it." % counts.judged
	if thinker.is_proven():
		var end := "%s wins" % SIDES[int(value < 0)].to_lower() if value else "it is a tie"
		%Search.text = "Proven: with best play, %s." % end


func _show_chances() -> void:
	var opinion := thinker.judge(game)
	if game.get_player() != _player and opinion.has("win"):
		opinion = {"win": opinion.loss, "tie": opinion.tie, "loss": opinion.win}
	var rows: Array[Dictionary] = []
	for end: String in ENDS:
		var label: String = {"win": "You win", "tie": "A tie", "loss": "You lose"}[end]
		var share: float = opinion.get(end, 0.0)
		var words := "%d%%" % roundi(100 * share) if opinion.has(end) else "-"
		rows.append(MeterList.row(label, words, share, ENDS[end]))
	%Chances.show_rows(rows)
