@tool
extends VBoxContainer
## A tab for each open page, and the questions that guard unsaved work.

## Another page has come to the front, or the one in front has been edited or saved.
signal front_changed

const Controls := preload("controls.gd")
const Document := preload("document.gd")
const Page := preload("page.gd")
const Question := preload("question.gd")

var pages: Array[Page] = []
## The page that is shown, if any is open.
var front: Page
## Its owner puts it into a toolbar.
var bar := TabBar.new()
var question := Question.new()


func _init() -> void:
	size_flags_vertical = SIZE_EXPAND_FILL
	bar.size_flags_horizontal = SIZE_EXPAND_FILL
	bar.tab_close_display_policy = TabBar.CLOSE_BUTTON_SHOW_ACTIVE_ONLY
	bar.theme_type_variation = &"TabBarInner"
	bar.focus_mode = FOCUS_ACCESSIBILITY
	bar.tab_changed.connect(func(index: int) -> void: _show(pages[index] if index >= 0 else null))
	bar.tab_close_pressed.connect(func(index: int) -> void: _ask_to_close(pages[index]))
	theme_changed.connect(_name_tabs)
	add_child(question)


func add(page: Page) -> void:
	pages.append(page)
	add_child(Controls.expanded(page))
	if page.document != null:
		# An undo may reach a page that is not in front, and the designer should see what it changed.
		page.document.edited.connect(_bring_up_by_id.bind(page.get_instance_id()))
		page.document.saved.connect(_name_tabs)
	bar.add_tab()
	bring_up(page)


## The page with this key, if it is open.
func find(key: String) -> Page:
	var index := pages.find_custom(func(page: Page) -> bool: return page.get_key() == key)
	return pages[index] if index >= 0 else null


func bring_up(page: Page) -> void:
	bar.current_tab = pages.find(page)
	_show(page)


func get_unsaved() -> Array[Document]:
	var unsaved: Array[Document] = []
	for page: Page in pages:
		if page.document != null and page.document.is_unsaved():
			unsaved.append(page.document)
	return unsaved


func save(document: Document) -> bool:
	var result := document.save()
	if result != OK:
		Controls.complain("%s cannot be saved: %s." % [document.path, error_string(result)])
	return result == OK


## Takes on what other programs have written into the open files, asking where that drops an edit.
func follow_files() -> void:
	for page: Page in pages:
		var document := page.document
		if document == null or not document.is_file_newer():
			continue
		var reload := func() -> void: Controls.complain(document.reload())
		if document.is_unsaved():
			var text := "%s has changed on disk, and has unsaved changes here."
			var answers := {"Reload": reload, "Keep Mine": document.ignore_file}
			question.ask(text % document.path.get_file(), answers)
		else:
			reload.call()


# Undo steps outlive a page that has been closed, and then change nothing that is shown or saved.
func _bring_up_by_id(id: int) -> void:
	if is_instance_id_valid(id) and instance_from_id(id) in pages:
		bring_up(instance_from_id(id))


func _show(page: Page) -> void:
	front = page
	for each: Page in pages:
		each.visible = each == page
	_name_tabs()


func _name_tabs() -> void:
	for index: int in mini(pages.size(), bar.tab_count):
		var page := pages[index]
		var mark := "(*)" if page.document != null and page.document.is_unsaved() else ""
		bar.set_tab_title(index, page.get_key().get_file() + mark)
		bar.set_tab_tooltip(index, page.get_key())
		bar.set_tab_icon(index, Controls.icon(page.icon_name))
	front_changed.emit()


func _ask_to_close(page: Page) -> void:
	var save_and_close := func() -> void:
		if save(page.document):
			_close(page)
	if page.document in get_unsaved():
		var text := "Save changes to %s before closing?" % page.get_key().get_file()
		question.ask(text, {"Save": save_and_close, "Don't Save": _close.bind(page)})
	elif page.get_loss():
		question.ask(page.get_loss(), {"Close Anyway": _close.bind(page)})
	else:
		_close(page)


func _close(page: Page) -> void:
	var index := pages.find(page)
	pages.remove_at(index)
	bar.remove_tab(index)
	page.hide()
	page.queue_free()
	_show(pages[bar.current_tab] if pages else null)
