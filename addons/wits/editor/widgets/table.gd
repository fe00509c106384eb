@tool
extends Tree
## Rows of text under titles. The first column names a row and the others hold its figures.

var _text_columns: Array[int] = [0]


func _init(titles: PackedStringArray) -> void:
	hide_root = true
	hide_folding = true
	column_titles_visible = true
	select_mode = SELECT_ROW
	theme_type_variation = &"TreeTable"
	size_flags_horizontal = SIZE_EXPAND_FILL
	size_flags_vertical = SIZE_EXPAND_FILL
	scroll_horizontal_enabled = false
	create_item()
	set_titles(titles)


func set_titles(titles: PackedStringArray) -> void:
	columns = titles.size()
	for column: int in columns:
		set_column_title(column, titles[column])
		set_column_title_alignment(column, _alignment_of(column))
		set_column_expand_ratio(column, 1 if column else 2)
		set_column_clip_content(column, column in _text_columns)


## Takes an Array of texts for each row. Rows are kept, so a live table keeps its selection.
func set_rows(rows: Array) -> void:
	while get_root().get_child_count() > rows.size():
		get_root().get_child(-1).free()
	for index: int in rows.size():
		var item := get_row(index) if index < get_root().get_child_count() else create_item()
		for column: int in columns:
			item.set_text(column, rows[index][column])
			item.set_text_alignment(column, _alignment_of(column))
			# A figure that is cut short reads as another figure, so its column widens instead.
			if column not in _text_columns:
				item.set_text_overrun_behavior(column, TextServer.OVERRUN_NO_TRIMMING)


func get_row(index: int) -> TreeItem:
	return get_root().get_child(index)


func _alignment_of(column: int) -> HorizontalAlignment:
	return HORIZONTAL_ALIGNMENT_LEFT if column in _text_columns else HORIZONTAL_ALIGNMENT_RIGHT
