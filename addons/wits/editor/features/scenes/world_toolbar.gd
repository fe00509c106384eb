@tool
extends HBoxContainer
## The 2D editor's buttons for the world that is selected, or whose tiles are. It keeps that world's
## grid in step as they are painted.

signal playtest_requested(world: WitsWorld2D)
signal grid_changed(world: WitsWorld2D)

const Controls := preload("../../widgets/controls.gd")
const GridOverlay := preload("grid_overlay.gd")

const SYNC_SECONDS := 0.2

var _world: WitsWorld2D
var _shown_grid: WitsGrid
var _overlay := GridOverlay.new()
var _show := Controls.icon_button("Grid", "Tint walls red, slow cells amber and fast cells blue.")
var _playtest := Controls.icon_button("Play", "Race agents on this grid, in the Wits screen.")
var _timer := Timer.new()


func _init() -> void:
	_show.text = "Wits Grid"
	_show.toggle_mode = true
	_show.button_pressed = true
	_playtest.text = "Playtest"
	_timer.wait_time = SYNC_SECONDS
	_timer.autostart = true
	Controls.fill(self, [_show, _playtest]).add_child(_timer)
	hide()
	_show.toggled.connect(_refresh.unbind(1))
	_playtest.pressed.connect(func() -> void: playtest_requested.emit(_world))
	_timer.timeout.connect(_sync)
	EditorInterface.get_selection().selection_changed.connect(_follow_selection)
	EditorInterface.get_resource_filesystem().filesystem_changed.connect(_refresh)


func _follow_selection() -> void:
	var selected := EditorInterface.get_selection().get_selected_nodes()
	_world = _find_world(selected[0]) if selected.size() == 1 else null
	visible = _world != null
	_sync()
	_refresh()


func _find_world(node: Node) -> WitsWorld2D:
	if node is WitsTileMapSource:
		return node.get_parent() as WitsWorld2D
	if node is TileMapLayer:
		for world: WitsWorld2D in get_tree().get_nodes_in_group(WitsWorld2D.GROUP):
			var source := world._tile_source
			if source != null and (node in source.layers or node in source.solid_layers):
				return world
	return node as WitsWorld2D


func _sync() -> void:
	if not is_instance_valid(_world):
		return
	var source := _world._tile_source
	if source != null:
		if not source.synced.is_connected(_refresh):
			source.synced.connect(_refresh)
		source.sync()
	if _world.grid != _shown_grid:
		_refresh()


func _refresh() -> void:
	var world := _world if is_instance_valid(_world) else null
	_shown_grid = world.grid if world != null else null
	_playtest.disabled = _shown_grid == null
	_overlay.show_world(world if _show.button_pressed else null)
	if _shown_grid != null:
		grid_changed.emit(world)
