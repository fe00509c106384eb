@tool
extends GridContainer
## One or more views of a map, side by side, which pan and zoom together.

signal view_input(event: InputEvent, view: MapView)
## A view has lost the keyboard's focus.
signal view_left
## The zoom of a view, or its cell under the pointer, has changed.
signal view_changed(view: MapView)

const MapView := preload("map_view.gd")

var views: Array[MapView] = []
## Assign it again after a change.
var map: WitsMapCore:
	set(value):
		map = value
		for view: MapView in views:
			view.show_map(map)
		_arrange()
## A byte for each cell, as from [code]WitsMapCore.find_unusable[/code]; or none.
var unusable := PackedByteArray():
	set(value):
		unusable = value
		for view: MapView in views:
			view.show_layer("unusable", value)
var cursor_width := 1:
	set(value):
		cursor_width = value
		for view: MapView in views:
			view.cursor_width = value


func _init(its_map: WitsMapCore) -> void:
	size_flags_horizontal = SIZE_EXPAND_FILL
	size_flags_vertical = SIZE_EXPAND_FILL
	map = its_map
	resized.connect(_arrange)
	set_count(1)


func set_count(count: int) -> void:
	while views.size() > maxi(count, 1):
		views[-1].hide()
		views.pop_back().queue_free()
	while views.size() < count:
		_add_view()
	_arrange()


func fit() -> void:
	views[0].fit()


func _add_view() -> void:
	var view := MapView.new()
	view.show_map(map)
	view.show_layer("unusable", unusable)
	view.cursor_width = cursor_width
	if views:
		view.follow(views[0])
	view.gui_input.connect(view_input.emit.bind(view))
	view.focus_exited.connect(view_left.emit)
	view.view_changed.connect(view_changed.emit.bind(view))
	view.camera_moved.connect(_follow.bind(view))
	views.append(view)
	add_child(view)


func _follow(leader: MapView) -> void:
	for view: MapView in views:
		view.follow(leader)


# Takes the number of columns with which the map is drawn largest.
func _arrange() -> void:
	var zooms := []
	for count: int in range(1, views.size() + 1):
		var room := size / Vector2(count, ceilf(views.size() / float(count)))
		var fitting := room / Vector2(map.get_region().size)
		zooms.append(minf(fitting.x, fitting.y))
	columns = zooms.find(zooms.max()) + 1 if zooms else 1
