@tool
extends RichTextLabel
## What a program has printed, in the style of the editor's Output panel.

const Controls := preload("../screen/controls.gd")

const MAX_LINES := 500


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


func add_lines(lines: PackedStringArray, color_name := "font_color") -> void:
	for line: String in lines.slice(-MAX_LINES):
		push_color(Controls.color(color_name))
		add_text(line.left(1000))
		pop()
		newline()
	while get_paragraph_count() > MAX_LINES:
		remove_paragraph(0)
