@tool
extends VBoxContainer
## The Wits main screen: its menus, and the page that each kind of file opens in.

const Controls := preload("controls.gd")
const Document := preload("document.gd")
const FileChooser := preload("file_chooser.gd")
const MapDocument := preload("../maps/map_document.gd")
const MapPage := preload("../maps/map_page.gd")
const Page := preload("page.gd")
const SizeDialog := preload("../maps/size_dialog.gd")
const Tabs := preload("tabs.gd")

const HINT := "Create or import a map or a battle, or double-click one in the FileSystem dock."
## By a file's extension: the script of its document, and that of the page made from it.
const EDITORS: Dictionary[String, Array] = {
	"wmap": [MapDocument, MapPage],
	"map": [MapDocument, MapPage],
}

var tabs := Tabs.new()

var _hint := Controls.paragraph(HINT)
var _save := Controls.icon_button("Save", "Save this file.")
var _chooser := FileChooser.new()
var _size_dialog := SizeDialog.new()


func _init() -> void:
	name = "Wits"
	size_flags_vertical = SIZE_EXPAND_FILL
	var create := Controls.menu("New", "New", {"Map...": _ask_for_map})
	_hint.horizontal_alignment = HORIZONTAL_ALIGNMENT_CENTER
	_hint.size_flags_vertical = SIZE_EXPAND | SIZE_SHRINK_CENTER
	var bar := Controls.row([create, _save, VSeparator.new(), tabs.bar])
	for part: Node in [bar, _hint, tabs, _chooser, _size_dialog]:
		add_child(part)
	_save.pressed.connect(func() -> void: tabs.save(tabs.front.document))
	tabs.front_changed.connect(_on_front_changed)
	_on_front_changed()


func _notification(what: int) -> void:
	if what == NOTIFICATION_APPLICATION_FOCUS_IN:
		tabs.follow_files()


func _shortcut_input(event: InputEvent) -> void:
	var saves := EditorInterface.get_editor_settings().is_shortcut("editor/save_scene", event)
	if saves and event.is_pressed() and is_visible_in_tree() and not _save.disabled:
		tabs.save(tabs.front.document)
		accept_event()


static func can_open(path: String) -> bool:
	return path.get_extension().to_lower() in EDITORS


## Shows a file, reading it unless it is open already. Returns its page, if it could be read.
func open(path: String) -> Page:
	if tabs.find(path) != null:
		tabs.bring_up(tabs.find(path))
	else:
		var document := _new_document(path)
		_add_document(document, document.open(path))
	return tabs.find(path)


## Asks where to put a new file, then writes it and opens it.
func create(suggestion: String, bytes: PackedByteArray) -> void:
	var filter := "*.%s; Wits file" % suggestion.get_extension()
	_chooser.ask_to_save(suggestion, filter, create_at.bind(bytes))


## Writes a file and opens it. If it is open already, the change can be undone.
func create_at(path: String, bytes: PackedByteArray) -> void:
	var is_open := tabs.find(path) != null
	var document := open(path).document if is_open else _new_document(path)
	var problem := document.replace(bytes, "Replace") if is_open else document.create(path, bytes)
	if is_open:
		Controls.complain(problem)
	else:
		_add_document(document, problem)
	if not problem:
		tabs.save(document)


func save_all() -> void:
	for document: Document in tabs.get_unsaved():
		tabs.save(document)


func _new_document(path: String) -> Document:
	return EDITORS[path.get_extension().to_lower()][0].new()


func _add_document(document: Document, problem: String) -> void:
	Controls.complain(problem)
	if not problem:
		_add_page(EDITORS[document.path.get_extension().to_lower()][1].new(document))


func _add_page(page: Page) -> void:
	page.open_requested.connect(open)
	tabs.add(page)


func _on_front_changed() -> void:
	tabs.size_flags_vertical = SIZE_EXPAND_FILL if tabs.pages else SIZE_FILL
	_hint.visible = tabs.pages.is_empty()
	_save.disabled = tabs.front == null or tabs.front.document == null


func _ask_for_map() -> void:
	var answer := func(region: Rect2i) -> void: create("new_map.wmap", MapDocument.blank(region))
	_size_dialog.ask("New Map", "Next", Rect2i(0, 0, 64, 48), answer)
