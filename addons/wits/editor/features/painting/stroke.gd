@tool
extends RefCounted
## One drag of a painting tool, from the press to the release. It makes one undo step at most.

enum Tool { BRUSH, LINE, RECTANGLE, FILL, ERASER, PICKER, MARKER }

const MapDocument := preload("../../documents/map_document.gd")
const MapView := preload("../../widgets/maps/map_view.gd")

const ACTIONS: Dictionary[Tool, String] = {
	Tool.BRUSH: "Paint Map",
	Tool.LINE: "Paint Line",
	Tool.RECTANGLE: "Paint Rectangle",
	Tool.FILL: "Fill Map",
	Tool.ERASER: "Erase Map",
	Tool.MARKER: "Place Marker",
}

var tool := Tool.BRUSH
var terrain := 0
var width := 1
var marker_name := ""
## Paints the first terrain and removes markers, whatever the tool.
var erases := false
## Why the stroke could not be made, if it could not.
var problem := ""

var _document: MapDocument
var _first: Vector2i
var _last: Vector2i


func start(document: MapDocument, cell: Vector2i) -> void:
	_document = document
	_first = cell
	_last = cell
	erases = erases or tool == Tool.ERASER
	_apply(cell)


func extend(cell: Vector2i) -> void:
	if cell == _last or tool == Tool.FILL:
		return
	if tool in [Tool.LINE, Tool.RECTANGLE] or (tool == Tool.MARKER and not erases):
		_document.revert()
	_apply(cell)


func stop() -> void:
	_document.commit_edit(ACTIONS[Tool.ERASER if erases else tool])


func cancel() -> void:
	_document.revert()
	_document.changed.emit()


func _apply(cell: Vector2i) -> void:
	match tool:
		Tool.RECTANGLE:
			_paint(Rect2i(_first, Vector2i.ZERO).expand(cell).grow_individual(0, 0, 1, 1))
		Tool.FILL:
			_document.map.flood(cell, 0 if erases else terrain)
		Tool.MARKER:
			_mark(cell)
		_:
			for step: Vector2i in Geometry2D.bresenham_line(
				_first if tool == Tool.LINE else _last, cell
			):
				_paint(MapView.footprint(step, width))
	_last = cell
	_document.changed.emit()


func _paint(area: Rect2i) -> void:
	_document.map.fill(area, 0 if erases else terrain)
	if erases:
		_document.map.remove_markers(area)


func _mark(cell: Vector2i) -> void:
	_document.map.remove_markers(MapView.footprint(cell, 1))
	if not erases and _document.map.get_region().has_point(cell):
		problem = _document.map.add_marker(marker_name, cell)
		if problem:
			_document.revert()
