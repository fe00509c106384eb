@tool
extends VBoxContainer
## The Wits main screen: a tab for each open map, and the questions that guard unsaved work.

const Controls := preload("controls.gd")
const MapDocument := preload("map_document.gd")
const Painter := preload("painter.gd")
const SizeDialog := preload("size_dialog.gd")

var documents: Array[MapDocument] = []
var painter := Painter.new()

var _tabs := TabBar.new()
var _hint := Controls.label("Create a map, or double-click a .wmap or .map in the FileSystem dock.")
var _save := Controls.icon_button("Save", "Save this map.")
var _size_dialog := SizeDialog.new()
var _file_dialog := EditorFileDialog.new()
var _question := ConfirmationDialog.new()
var _other_answer := _question.add_button("", true, "other")
var _answers: Array[Callable] = []
var _new_region := Rect2i(0, 0, 64, 48)


func _init() -> void:
	name = "WitsMaps"
	size_flags_vertical = SIZE_EXPAND_FILL
	var bar := HBoxContainer.new()
	var create := Controls.icon_button("New", "Create a map.")
	create.text = "New Map..."
	_tabs.size_flags_horizontal = SIZE_EXPAND_FILL
	_tabs.tab_close_display_policy = TabBar.CLOSE_BUTTON_SHOW_ACTIVE_ONLY
	_tabs.theme_type_variation = &"TabBarInner"
	_tabs.focus_mode = FOCUS_ACCESSIBILITY
	for part: Control in [create, _save, VSeparator.new(), _tabs]:
		bar.add_child(part)
	_hint.horizontal_alignment = HORIZONTAL_ALIGNMENT_CENTER
	_hint.size_flags_vertical = SIZE_EXPAND | SIZE_SHRINK_CENTER
	_hint.autowrap_mode = TextServer.AUTOWRAP_WORD
	_file_dialog.file_mode = EditorFileDialog.FILE_MODE_SAVE_FILE
	_file_dialog.add_filter("*.wmap", "Wits map")
	for part: Node in [bar, _hint, painter, _size_dialog, _file_dialog, _question]:
		add_child(part)

	create.pressed.connect(
		func() -> void: _size_dialog.ask("New Map", "Next", _new_region, _ask_for_path)
	)
	_save.pressed.connect(func() -> void: _save_document(painter.document))
	_tabs.tab_changed.connect(_show_tab)
	_tabs.tab_close_pressed.connect(_ask_to_close)
	_file_dialog.file_selected.connect(_create)
	_question.confirmed.connect(func() -> void: _answers[0].call())
	_question.custom_action.connect(_on_other_answer.unbind(1))
	_show_tab(-1)


func _notification(what: int) -> void:
	if what == NOTIFICATION_APPLICATION_FOCUS_IN:
		for document: MapDocument in documents:
			_follow_file(document)


func _shortcut_input(event: InputEvent) -> void:
	var saves := EditorInterface.get_editor_settings().is_shortcut("editor/save_scene", event)
	if saves and event.is_pressed() and is_visible_in_tree() and painter.document != null:
		_save_document(painter.document)
		accept_event()


## Shows a map, reading it unless it is open already.
func open(path: String) -> void:
	for document: MapDocument in documents:
		if document.path == path:
			_bring_up(document)
			return
	var opened := MapDocument.new()
	var problem := opened.open(path)
	Controls.complain(problem)
	if not problem:
		_add(opened)


func get_unsaved_paths() -> PackedStringArray:
	var paths := PackedStringArray()
	for document: MapDocument in documents:
		if document.is_unsaved():
			paths.append(document.path)
	return paths


func save_all() -> void:
	for document: MapDocument in documents:
		if document.is_unsaved():
			_save_document(document)


func _add(document: MapDocument) -> void:
	documents.append(document)
	# An undo may reach a map that is not in front, and the designer should see what it changed.
	document.edited.connect(_bring_up_by_id.bind(document.get_instance_id()))
	document.saved.connect(_name_tabs)
	_tabs.add_tab()
	_bring_up(document)
	# The view has no size until the screen has been laid out.
	await get_tree().process_frame
	painter.view.fit()


# Undo steps outlive a map that has been closed, and then change nothing that is shown or saved.
func _bring_up_by_id(id: int) -> void:
	if instance_from_id(id) in documents:
		_bring_up(instance_from_id(id))


func _bring_up(document: MapDocument) -> void:
	_tabs.current_tab = documents.find(document)
	_show_tab(_tabs.current_tab)


func _show_tab(index: int) -> void:
	var document: MapDocument = documents[index] if index >= 0 else null
	if painter.document != document:
		painter.document = document
	painter.visible = document != null
	_hint.visible = document == null
	_save.disabled = document == null
	_name_tabs()


func _name_tabs() -> void:
	for index: int in documents.size():
		var document := documents[index]
		_tabs.set_tab_title(
			index, document.path.get_file() + ("(*)" if document.is_unsaved() else "")
		)
		_tabs.set_tab_tooltip(index, document.path)


func _ask_for_path(region: Rect2i) -> void:
	_new_region = region
	_file_dialog.current_file = "new_map.wmap"
	_file_dialog.popup_file_dialog.call_deferred()


func _create(path: String) -> void:
	if documents.any(func(document: MapDocument) -> bool: return document.path == path):
		Controls.complain("%s is open; close it before replacing it." % path)
		return
	var created := MapDocument.new()
	created.create(path, _new_region)
	_add(created)
	_save_document(created)


func _save_document(document: MapDocument) -> bool:
	var result := document.save()
	if result != OK:
		Controls.complain("%s cannot be saved: %s." % [document.path, error_string(result)])
	return result == OK


func _ask_to_close(index: int) -> void:
	var document := documents[index]
	if not document.is_unsaved():
		_close(document)
		return
	var save_and_close := func() -> void:
		if _save_document(document):
			_close(document)
	var text := "Save changes to %s before closing?" % document.path.get_file()
	_ask(text, {"Save": save_and_close, "Don't Save": _close.bind(document)})


func _close(document: MapDocument) -> void:
	var index := documents.find(document)
	documents.remove_at(index)
	_tabs.remove_tab(index)
	_show_tab(_tabs.current_tab if documents else -1)


func _follow_file(document: MapDocument) -> void:
	if not document.is_file_newer():
		return
	var reload := func() -> void: Controls.complain(document.reload())
	if not document.is_unsaved():
		reload.call()
	elif not _question.visible:
		var text := (
			"%s has changed on disk, and has unsaved changes here." % document.path.get_file()
		)
		_ask(text, {"Reload": reload, "Keep Mine": document.ignore_file})


# Takes two answers, each as its button's text and what it does. Cancel does nothing.
func _ask(text: String, answers: Dictionary[String, Callable]) -> void:
	_answers.assign(answers.values())
	_question.dialog_text = text
	_question.ok_button_text = answers.keys()[0]
	_other_answer.text = answers.keys()[1]
	_question.popup_centered()


func _on_other_answer() -> void:
	_question.hide()
	_answers[1].call()
