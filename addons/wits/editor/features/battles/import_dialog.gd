@tool
extends ConfirmationDialog
## Imports a spreadsheet's CSV files or an RPG Maker project, after showing what would come of it.

## A new scenario is wanted. [param suggestion] is a name for its file.
signal imported(suggestion: String, bytes: PackedByteArray)

const Controls := preload("../../widgets/controls.gd")
const Document := preload("../../documents/document.gd")
const JobBar := preload("../../worker/job_bar.gd")
const ProjectFiles := preload("../../documents/project_files.gd")
const ScenarioDocument := preload("../../documents/scenarios/scenario_document.gd")
const Summaries := preload("../../documents/scenarios/summaries.gd")

const HINT := "CSV files, or the folder of an RPG Maker MV or MZ project"
const SEPARATOR := " | "

var preview := Tree.new()

var _target: ScenarioDocument
var _bytes := PackedByteArray()
var _shown_source := ""
var _source := LineEdit.new()
var _troop := Controls.options([])
var _level := Controls.number(0, 99, 0)
var _merge := CheckBox.new()
var _project_options := Controls.row([Controls.label("Troop"), _troop])
var _bar := JobBar.new()
var _notes_title := Controls.heading("")
var _notes := RichTextLabel.new()
var _browser := EditorFileDialog.new()


func _init() -> void:
	title = "Import Battle"
	ok_button_text = "Import"
	var files := Controls.button("Files...", "File")
	var folder := Controls.button("Folder...", "Folder")
	_lay_out(Controls.row([Controls.label("Source"), _source, files, folder]))
	files.pressed.connect(_browse.bind(FileDialog.FILE_MODE_OPEN_FILES))
	folder.pressed.connect(_browse.bind(FileDialog.FILE_MODE_OPEN_DIR))
	_browser.files_selected.connect(_use)
	_browser.dir_selected.connect(func(path: String) -> void: _use([path]))
	_source.editing_toggled.connect(_on_source_edited)
	_troop.item_selected.connect(_update.unbind(1))
	_level.value_changed.connect(_update.unbind(1))
	_merge.toggled.connect(_update.unbind(1))
	confirmed.connect(_on_confirmed)
	canceled.connect(_bar.worker.cancel)


## If [param front] is a scenario, tables may be merged into it.
func ask(front: Document) -> void:
	_target = front as ScenarioDocument
	_merge.set_pressed_no_signal(false)
	_merge.text = "Merge into %s" % _target.path.get_file() if _target else ""
	_merge.visible = _target != null and not _project_options.visible
	popup_centered_clamped(Vector2(820, 620) * Controls.scaled(1), 0.85)
	_source.grab_focus()
	_update()


func _lay_out(source_row: Control) -> void:
	_source.placeholder_text = HINT
	_source.size_flags_horizontal = Control.SIZE_EXPAND_FILL
	_troop.size_flags_horizontal = Control.SIZE_EXPAND_FILL
	_level.tooltip_text = "At 0, each actor has its initial level."
	_merge.tooltip_text = "Rows change the entries of the same id or name, and add the others."
	Controls.fill(_project_options, [Controls.label("Party Level"), _level]).hide()
	preview.hide_root = true
	preview.columns = 2
	preview.select_mode = Tree.SELECT_ROW
	preview.auto_translate_mode = AUTO_TRANSLATE_MODE_DISABLED
	preview.theme_type_variation = &"TreeSecondary"
	preview.size_flags_stretch_ratio = 1.5
	preview.set_column_expand_ratio(1, 3)
	for column: int in preview.columns:
		preview.set_column_clip_content(column, true)
	_notes.selection_enabled = true
	_browser.access = FileDialog.ACCESS_FILESYSTEM
	var notes := Controls.expanded(Controls.column([_notes_title, Controls.expanded(_notes)]))
	var result := Controls.fill(VSplitContainer.new(), [Controls.expanded(preview), notes])
	add_child(
		Controls.column([source_row, _project_options, _merge, _bar, Controls.expanded(result)])
	)
	add_child(_browser)


func _browse(mode: FileDialog.FileMode) -> void:
	_browser.file_mode = mode
	_browser.filters = [
		"*.csv, *.tsv, *.txt; Spreadsheet", "*.rpgproject, *.rmmzproject; RPG Maker"
	]
	_browser.popup_file_dialog()


func _on_source_edited(is_editing: bool) -> void:
	if not is_editing and visible and _source.text != _shown_source:
		_use(_source.text.split(SEPARATOR, false))


func _use(paths: PackedStringArray) -> void:
	_source.text = SEPARATOR.join(Array(paths).map(ProjectSettings.localize_path))
	_troop.clear()
	_level.set_value_no_signal(0)
	_project_options.hide()
	_merge.visible = _target != null
	_update()


func _update() -> void:
	_shown_source = _source.text
	_show_result([], [])
	if _source.text.is_empty():
		return
	var output := ProjectFiles.scratch_path(self, "imported.wbattle")
	var paths := Array(_source.text.split(SEPARATOR, false)).map(ProjectSettings.globalize_path)
	var parameters := {"paths": paths, "output": output}
	if _merge.button_pressed:
		_target.flush()
		parameters["into"] = ProjectFiles.write_scratch(self, "into.wbattle", _target.get_bytes())
	if _troop.selected >= 0:
		parameters["troop"] = str(_troop.get_selected_id())
	if _level.value:
		parameters["level"] = int(_level.value)
	var job := _bar.run("import_battle", parameters)
	await job.finished
	if not job.error:
		_show_troops(job.result.troops, job.result.troop)
		_show_result(FileAccess.get_file_as_bytes(output), job.result.notes)


func _show_troops(troops: Dictionary, chosen: int) -> void:
	_troop.clear()
	for number: String in troops:
		_troop.add_item("%s: %s" % [number, troops[number]], number.to_int())
	_troop.select(_troop.get_item_index(chosen))
	_project_options.visible = not troops.is_empty()
	_merge.visible = _target != null and troops.is_empty()


func _show_result(bytes: PackedByteArray, notes: Array) -> void:
	_bytes = bytes
	get_ok_button().disabled = bytes.is_empty()
	_notes_title.text = "Changed or Not Carried Over" + (" (%d)" % notes.size() if bytes else "")
	_notes.clear()
	if notes:
		_notes.push_list(0, RichTextLabel.LIST_DOTS, false)
		_notes.add_text("\n".join(notes))
	elif bytes:
		_notes.add_text("Everything was carried over.")
	_show_entries(JSON.parse_string(bytes.get_string_from_utf8()) if bytes else {})


func _show_entries(data: Dictionary) -> void:
	preview.clear()
	var root := preview.create_item()
	for list: String in ["teams", "units", "skills", "statuses"]:
		if not data.has(list):
			continue
		var group := root.create_child()
		group.set_text(0, "%s (%d)" % [list.capitalize(), data[list].size()])
		group.set_custom_font(0, get_theme_font("bold", "EditorFonts"))
		group.collapsed = data[list].size() > 12
		for entry: Dictionary in data[list]:
			var item := group.create_child()
			item.set_text(0, Summaries.name_of(entry))
			item.set_text(1, Summaries.of(list, entry))


func _on_confirmed() -> void:
	var first := _source.text.get_slice(SEPARATOR, 0).get_file().get_basename()
	if _merge.button_pressed:
		_target.replace(_bytes, "Merge " + first)
	else:
		var stem := _troop.text.get_slice(": ", 1) if _troop.selected >= 0 else first
		imported.emit(stem.to_snake_case().validate_filename() + ".wbattle", _bytes)
