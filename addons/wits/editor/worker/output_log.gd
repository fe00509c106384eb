@tool
extends RichTextLabel
## What a program has printed, in the style of the editor's Output panel.

const Controls := preload("../widgets/controls.gd")

const MAX_LINES := 500
const MAX_LINE_LENGTH := 500
## Laying text out is slow, and a program that prints without end must not hold up the frame.
const CHARACTERS_PER_FRAME := 600

# Each is a line and its colour.
var _waiting: Array[Array] = []


func _init() -> void:
	selection_enabled = true
	context_menu_enabled = true
	scroll_following = true
	focus_mode = FOCUS_CLICK
	size_flags_horizontal = SIZE_EXPAND_FILL
	size_flags_vertical = SIZE_EXPAND_FILL


func _enter_tree() -> void:
	add_theme_font_override("normal_font", get_theme_font("output_source", "EditorFonts"))
	var font_size := get_theme_font_size("output_source_size", "EditorFonts")
	add_theme_font_size_override("normal_font_size", font_size)


func _process(_delta: float) -> void:
	var room := CHARACTERS_PER_FRAME
	while _waiting and room > 0:
		var entry: Array = _waiting.pop_front()
		push_color(entry[1])
		add_text(entry[0])
		pop()
		newline()
		room -= entry[0].length() + 10
	while get_paragraph_count() > MAX_LINES:
		remove_paragraph(0, true)


func add_lines(lines: PackedStringArray, color_name := "font_color") -> void:
	var color := Controls.color(color_name)
	for line: String in lines.slice(-MAX_LINES):
		_waiting.append([line.left(MAX_LINE_LENGTH), color])
	_waiting.assign(_waiting.slice(-MAX_LINES))


func reset() -> void:
	_waiting = []
	clear()
