@tool
extends CodeEdit
## The scenario's text, for what the forms cannot mend. A pause in the typing makes an undo step.

const Controls := preload("../../widgets/controls.gd")
const ScenarioDocument := preload("../../documents/scenarios/scenario_document.gd")

const PAUSE_SECONDS := 0.8

var _document: ScenarioDocument
var _pause := Timer.new()
var _marked_line := 0


func _init(document: ScenarioDocument) -> void:
	_document = document
	gutters_draw_line_numbers = true
	highlight_current_line = true
	indent_use_spaces = true
	indent_size = 2
	wrap_mode = LINE_WRAPPING_BOUNDARY
	indent_wrapped_lines = true
	syntax_highlighter = _make_highlighter()
	_pause.wait_time = PAUSE_SECONDS
	_pause.one_shot = true
	add_child(_pause)
	_pause.timeout.connect(_finish)
	focus_exited.connect(_finish)
	text_changed.connect(_begin)
	visibility_changed.connect(_refresh)
	document.changed.connect(_refresh)


func reveal_problem() -> void:
	set_caret_line(_marked_line)
	grab_focus()
	# The view may be new, and have no size yet.
	await get_tree().process_frame
	center_viewport_to_caret()


func _refresh() -> void:
	if not is_visible_in_tree() or _document.finish_typing == _finish:
		return
	if text != _get_document_text():
		text = _get_document_text()
		clear_undo_history()
	for line: int in get_line_count():
		set_line_background_color(line, Color.TRANSPARENT)
	if _document.problem.begins_with("line "):
		_marked_line = clampi(_document.problem.get_slice(":", 0).to_int(), 1, get_line_count()) - 1
		set_line_background_color(_marked_line, Color(Controls.color("error_color"), 0.25))


func _get_document_text() -> String:
	return _document.text.replace("\r", "")


func _begin() -> void:
	if text != _get_document_text():
		_document.finish_typing = _finish
		_pause.start()


func _finish() -> void:
	if _document.finish_typing == _finish:
		_document.finish_typing = Callable()
		_document.replace(text.to_utf8_buffer(), "Edit Scenario Source")


static func _make_highlighter() -> CodeHighlighter:
	var color := func(part: String) -> Color:
		var setting := "text_editor/theme/highlighting/%s_color" % part
		return EditorInterface.get_editor_settings().get_setting(setting)
	var highlighter := CodeHighlighter.new()
	highlighter.number_color = color.call("number")
	highlighter.symbol_color = color.call("symbol")
	highlighter.add_color_region('"', '"', color.call("string"))
	for keyword: String in ["true", "false", "null"]:
		highlighter.add_keyword_color(keyword, color.call("keyword"))
	return highlighter
