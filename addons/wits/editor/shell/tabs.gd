@tool
extends VBoxContainer
## A tab for each open page, and the questions that guard unsaved work.

## Another page has come to the front, or the one in front has been edited or saved.
signal front_changed

const Controls := preload("../widgets/controls.gd")
const Document := preload("../documents/document.gd")
const Page := preload("../documents/page.gd")
const Question := preload("../widgets/question.gd")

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
	theme_changed.connect(show_titles)
	add_child(question)


func add(page: Page) -> void:
	pages.append(page)
	add_child(Controls.expanded(page))
	page.question_raised.connect(question.ask)
	if page.document != null:
		page.document.question_raised.connect(question.ask)
		page.document.restored.connect(_reveal.bind(page.get_instance_id()))
		page.document.edited.connect(show_titles)
		page.document.saved.connect(show_titles)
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


## Saves a document and calls [param then], but asks first if its file has changed on disk. Returns
## whether it has been saved by now.
func save(document: Document, then := Callable()) -> bool:
	if not document.would_overwrite():
		return overwrite(document, then)
	var text := "%s has changed on disk since it was read here. Saving would overwrite that."
	var answers := {"Overwrite": overwrite.bind(document, then)}
	if document.is_file_damaged():
		text += " The file cannot be read now; a merge may have left conflicts in it."
	else:
		answers["Reload"] = func() -> void: Controls.complain(document.reload())
	question.ask(text % document.path.get_file(), answers)
	return false


## Saves with no question, for when the designer has agreed to replace the file.
func overwrite(document: Document, then := Callable()) -> bool:
	var result := document.save()
	if result != OK:
		Controls.complain("%s cannot be saved: %s." % [document.path, error_string(result)])
	elif then.is_valid():
		then.call()
	return result == OK


## Closes a page with no question.
func close(page: Page) -> void:
	var index := pages.find(page)
	if index < 0:
		return
	pages.remove_at(index)
	bar.remove_tab(index)
	page.hide()
	page.queue_free()
	_show(pages[bar.current_tab] if pages else null)


func show_titles() -> void:
	for index: int in mini(pages.size(), bar.tab_count):
		var page := pages[index]
		var mark := "(*)" if page.document != null and page.document.is_unsaved() else ""
		bar.set_tab_title(index, page.get_key().get_file() + mark)
		bar.set_tab_tooltip(index, page.get_key())
		bar.set_tab_icon(index, Controls.icon(page.icon_name))
	front_changed.emit()


# An undo may reach a page that is out of sight, and the designer should see what it changed. Undo
# steps outlive a page that has been closed, and then change nothing that is shown or saved.
func _reveal(page_id: int) -> void:
	if is_instance_id_valid(page_id) and instance_from_id(page_id) in pages:
		bring_up(instance_from_id(page_id))
		EditorInterface.set_main_screen_editor("Wits")


func _show(page: Page) -> void:
	front = page
	for each: Page in pages:
		each.visible = each == page
	show_titles()


func _ask_to_close(page: Page) -> void:
	if page.document != null:
		page.document.flush()
	var save_and_close := save.bind(page.document, close.bind(page))
	var discard_and_close := func() -> void:
		close(page)
		page.document.discard()
	if page.document in get_unsaved():
		var text := "Save changes to %s before closing?" % page.get_key().get_file()
		question.ask(text, {"Save": save_and_close, "Don't Save": discard_and_close})
	elif page.get_loss():
		question.ask(page.get_loss(), {"Close Anyway": close.bind(page)})
	else:
		close(page)
