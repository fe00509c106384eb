@tool
extends VBoxContainer
## The Wits main screen: its menus, and the page that each kind of file opens in.

const BattleImportDialog := preload("../features/battles/import_dialog.gd")
const BattlePage := preload("../features/battles/battle_page.gd")
const BattleStarter := preload("../documents/scenarios/starter.gd")
const Controls := preload("../widgets/controls.gd")
const Document := preload("../documents/document.gd")
const FileChooser := preload("../widgets/file_chooser.gd")
const FileWatcher := preload("file_watcher.gd")
const GenerateDialog := preload("../features/importing/generate_dialog.gd")
const ImportDialog := preload("../features/importing/import_dialog.gd")
const JobBar := preload("../worker/job_bar.gd")
const MapDocument := preload("../documents/map_document.gd")
const MapLinks := preload("map_links.gd")
const MapPage := preload("map_page.gd")
const ModelPage := preload("../features/models/model_page.gd")
const Page := preload("../documents/page.gd")
const ScenarioDocument := preload("../documents/scenarios/scenario_document.gd")
const SetupPage := preload("../features/setup/setup_page.gd")
const SizeDialog := preload("../features/painting/size_dialog.gd")
const SourceFollower := preload("source_follower.gd")
const Tabs := preload("tabs.gd")
const TaxonomyPage := preload("../features/taxonomy/taxonomy_page.gd")
const TrainPage := preload("../features/models/train_page.gd")
const WorldMap := preload("../features/scenes/world_map.gd")

const HINT := "Create or import a map or a battle, or double-click one in the FileSystem dock."
## By a file's extension: the script of its document, and that of the page made from it.
const EDITORS: Dictionary[String, Array] = {
	"wmap": [MapDocument, MapPage],
	"map": [MapDocument, MapPage],
	"wbattle": [ScenarioDocument, BattlePage],
}

var tabs := Tabs.new()

var _hint := Controls.paragraph(HINT)
var _save := Controls.icon_button("Save", "Save this file.")
var _chooser := FileChooser.new()
var _size_dialog := SizeDialog.new()
var _generate_dialog := GenerateDialog.new()
var _import_dialog := ImportDialog.new()
var _battle_import := BattleImportDialog.new()
var _follower := SourceFollower.new(tabs, open)


func _init() -> void:
	name = "Wits"
	size_flags_vertical = SIZE_EXPAND_FILL
	var makers := {
		"Map...": _ask_for_map,
		"Generated Map...": _generate_dialog.begin,
		"Battle...": create.bind("new_battle.wbattle", BattleStarter.scenario())
	}
	var importers := {
		"Map...": _chooser.ask_to_open.bind(ImportDialog.FILTERS, _import_dialog.begin),
		"Battle...":
		func() -> void: _battle_import.ask(tabs.front.document if tabs.front else null),
	}
	var menus := Controls.row(
		[Controls.menu("New", "New", makers), Controls.menu("Import", "Load", importers)]
	)
	var train := Controls.icon_button("Curve", "Train a model.")
	var taxonomy := Controls.icon_button("ClassList", "See which levels play alike.")
	var set_up := Controls.icon_button("Tools", "Set up Python.")
	train.text = "Train..."
	taxonomy.text = "Taxonomy"
	_hint.horizontal_alignment = HORIZONTAL_ALIGNMENT_CENTER
	_hint.size_flags_vertical = SIZE_EXPAND | SIZE_SHRINK_CENTER
	var bar := Controls.row([menus, _save, VSeparator.new(), tabs.bar, train, taxonomy, set_up])
	for part: Node in [
		bar, _hint, tabs, _chooser, _size_dialog, _generate_dialog, _import_dialog, _follower
	]:
		add_child(part)
	add_child(_battle_import)
	add_child(FileWatcher.new(tabs))
	add_child(MapLinks.new(tabs))
	_save.pressed.connect(func() -> void: tabs.save(tabs.front.document))
	_generate_dialog.map_made.connect(create)
	_import_dialog.map_made.connect(create)
	_battle_import.imported.connect(create)
	train.pressed.connect(func() -> void: show_training(tabs.front.get_key() if tabs.front else ""))
	taxonomy.pressed.connect(show_taxonomy)
	set_up.pressed.connect(show_setup)
	add_to_group(JobBar.SETUP_GROUP)
	tabs.front_changed.connect(_on_front_changed)
	_on_front_changed()


func _shortcut_input(event: InputEvent) -> void:
	var saves := EditorInterface.get_editor_settings().is_shortcut("editor/save_scene", event)
	if saves and event.is_pressed() and is_visible_in_tree() and not _save.disabled:
		tabs.save(tabs.front.document)
		accept_event()


static func can_open(path: String) -> bool:
	return path.get_extension().to_lower() in EDITORS.keys() + ["onnx"]


## Shows a file, reading it unless it is open already. Returns its page, if it could be read.
func open(path: String) -> Page:
	if tabs.find(path) != null:
		tabs.bring_up(tabs.find(path))
	elif path.get_extension().to_lower() == "onnx":
		_add_page(ModelPage.new(path))
	else:
		var document := _new_document(path)
		_add_document(document, document.open(path))
	return tabs.find(path)


## Asks where to put a new file, then writes it and opens it.
func create(suggestion: String, bytes: PackedByteArray) -> void:
	var filter := "*.%s; Wits file" % suggestion.get_extension()
	_chooser.ask_to_save(suggestion, filter, create_at.bind(bytes))


## Writes a file and opens it. The file dialog has asked about one that is there.
func create_at(path: String, bytes: PackedByteArray) -> void:
	var page := open_with(path, bytes, "Replace")
	if page != null:
		tabs.overwrite(page.document)


## Shows a file with other content, unsaved. If there was such a file, the change can be undone.
func open_with(path: String, bytes: PackedByteArray, action: String) -> Page:
	var document := _new_document(path)
	if tabs.find(path) == null and document.open(path).is_empty():
		_add_document(document, "")
	if tabs.find(path) == null:
		_add_document(document, document.create(path, bytes))
		return tabs.find(path)
	var problem := open(path).document.replace(bytes, action)
	Controls.complain(problem)
	return null if problem else tabs.front


## Shows the training page, set up for a map, a scenario or a model if this is the path of one.
func show_training(path: String) -> void:
	if tabs.find(TrainPage.KEY) == null:
		_add_page(TrainPage.new(save_all))
	open(TrainPage.KEY)
	if can_open(path):
		tabs.front.form.aim_at(path)


func show_taxonomy() -> void:
	if tabs.find(TaxonomyPage.KEY) == null:
		_add_page(TaxonomyPage.new(save_all))
	open(TaxonomyPage.KEY)


func show_setup() -> void:
	if tabs.find(SetupPage.KEY) == null:
		_add_page(SetupPage.new())
	else:
		open(SetupPage.KEY).check()


## Shows the playtest of a scene's world: on its grid's file, or else on a copy that follows it.
func playtest_world(world: WitsWorld2D) -> void:
	var path := (
		world.grid.resource_path if can_open(world.grid.resource_path) else WorldMap.path_of(world)
	)
	if not can_open(path) and tabs.find(path) == null:
		var copy := WorldMap.new(world)
		var problem := copy.mirror(world.grid)
		if problem:
			Controls.complain("%s cannot be playtested: %s." % [world.name, problem])
			return
		_add_page(MapPage.new(copy))
	EditorInterface.set_main_screen_editor("Wits")
	if open(path) != null:
		tabs.front.playtest.sidebar.show()


func follow_world(world: WitsWorld2D) -> void:
	if tabs.find(WorldMap.path_of(world)) != null:
		tabs.find(WorldMap.path_of(world)).document.mirror(world.grid)


## Returns whether all is saved, with no question waiting.
func save_all() -> bool:
	return false not in Array(tabs.get_unsaved()).map(tabs.save)


## Whether Godot may write a map from its loaded resource, as it does after an edit in the
## inspector. If not, the designer is asked.
func may_save_resource(path: String) -> bool:
	var page := tabs.find(path)
	if page == null or page.document == null or not page.document.would_overwrite():
		return true
	tabs.save(page.document)
	return false


func _new_document(path: String) -> Document:
	return EDITORS[path.get_extension().to_lower()][0].new()


func _add_document(document: Document, problem: String) -> void:
	Controls.complain(problem)
	if not problem:
		_add_page(EDITORS[document.path.get_extension().to_lower()][1].new(document))


func _add_page(page: Page) -> void:
	page.open_requested.connect(open)
	page.train_requested.connect(show_training)
	if page is MapPage:
		page.import_requested.connect(func() -> void: _follower.follow(page.get_key()))
	tabs.add(page)


func _on_front_changed() -> void:
	tabs.size_flags_vertical = SIZE_EXPAND_FILL if tabs.pages else SIZE_FILL
	_hint.visible = tabs.pages.is_empty()
	# On a page without a file, the shortcut is left to save the scene.
	_save.disabled = (
		tabs.front == null or not can_open(tabs.front.get_key()) or not tabs.front.document
	)


func _ask_for_map() -> void:
	var answer := func(region: Rect2i) -> void: create("new_map.wmap", MapDocument.blank(region))
	_size_dialog.ask("New Map", "Next", Rect2i(0, 0, 64, 48), answer)
