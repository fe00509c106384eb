@tool
extends ConfirmationDialog
## Asks questions that have one or two answers besides Cancel, one after another.

var _other := add_button("", true, "other")
var _waiting: Dictionary[String, Dictionary] = {}


func _init() -> void:
	dialog_autowrap = true
	confirmed.connect(_answer.bind(0))
	custom_action.connect(_answer.bind(1).unbind(1))
	canceled.connect(_answer.bind(-1))


## Each answer is its button's text and what it does. Cancel does nothing.
func ask(text: String, answers: Dictionary) -> void:
	_waiting[text] = answers
	_show_next()


func _show_next() -> void:
	if visible or _waiting.is_empty():
		return
	dialog_text = _waiting.keys()[0]
	var texts := _waiting[dialog_text].keys()
	ok_button_text = texts[0]
	_other.text = texts[-1]
	_other.visible = texts.size() > 1
	popup_centered(Vector2(460, 0) * EditorInterface.get_editor_scale())


func _answer(index: int) -> void:
	var answers: Dictionary = _waiting.get(dialog_text, {})
	_waiting.erase(dialog_text)
	hide()
	if index >= 0 and answers:
		answers.values()[index].call()
	# A cancelled dialog hides itself at the end of the frame.
	get_tree().process_frame.connect(_show_next, CONNECT_ONE_SHOT | CONNECT_REFERENCE_COUNTED)
