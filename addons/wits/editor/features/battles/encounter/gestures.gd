@tool
extends RefCounted
## What the mouse does on the Map tab. The scenario changes only when a gesture ends.

enum Tool { MOVE, SPAWN, OBJECTIVE }

const Controls := preload("../../../widgets/controls.gd")
const FieldView := preload("field_view.gd")
const LineUp := preload("line_up.gd")
const ScenarioDocument := preload("../../../documents/scenarios/scenario_document.gd")
const Teams := preload("teams.gd")
const Zones := preload("zones.gd")

var tool := Tool.MOVE
## Whose zones are marked, and whose units are dropped.
var team := 0

var _document: ScenarioDocument
var _view: FieldView
var _line_up: LineUp
var _button := MOUSE_BUTTON_NONE
var _first: Vector2i
var _last: Vector2i
var _carried := {}


func _init(document: ScenarioDocument, view: FieldView) -> void:
	_document = document
	_view = view
	_line_up = LineUp.new(document)
	view.gui_input.connect(_on_input)
	view.focus_exited.connect(cancel)
	view.mouse_exited.connect(_on_mouse_exited)


## Ends any gesture, and shows the units where the scenario has them.
func cancel() -> void:
	_button = MOUSE_BUTTON_NONE
	_carried = {}
	_view.tokens = _line_up.get_placed()
	_view.marks = []
	_view.redraw()


## Shows where a unit of this type would land, and returns whether it could.
func hover_with(unit_type: String, cell: Vector2i) -> bool:
	cancel()
	if _view.get_region().has_point(cell):
		var ghost := {"cell": cell, "team": team, "is_ghost": true}
		_view.tokens.append(_line_up.describe(unit_type).merged(ghost))
	return _view.get_region().has_point(cell)


func drop(unit_type: String, cell: Vector2i) -> void:
	_document.flush()
	_line_up.place(team, unit_type, cell)


func _on_mouse_exited() -> void:
	if _button == MOUSE_BUTTON_NONE:
		cancel()


func _on_input(event: InputEvent) -> void:
	if _button != MOUSE_BUTTON_NONE:
		_continue(event)
	elif event is InputEventMouseButton and event.pressed and not Input.is_key_pressed(KEY_SPACE):
		if event.button_index in [MOUSE_BUTTON_LEFT, MOUSE_BUTTON_RIGHT]:
			_document.flush()
			_press(_view.cell_at(event.position), event.button_index)
	elif event.is_action_pressed("ui_text_delete"):
		_view.accept_event()
		_remove_unit(_view.hovered_cell)


func _press(cell: Vector2i, button: MouseButton) -> void:
	if tool == Tool.MOVE and button == MOUSE_BUTTON_RIGHT:
		_remove_unit(cell)
	elif tool != Tool.MOVE or _view.find_token(cell):
		_button = button
		_first = cell
		_carried = _view.find_token(cell).duplicate() if tool == Tool.MOVE else {}
		_drag_to(cell)


func _remove_unit(cell: Vector2i) -> void:
	if _view.find_token(cell).has("index"):
		_line_up.remove(_view.find_token(cell))


func _continue(event: InputEvent) -> void:
	if event is InputEventMouseMotion and _view.cell_at(event.position) != _last:
		_drag_to(_view.cell_at(event.position))
	elif event is InputEventMouseButton and event.button_index == _button:
		if _carried:
			_line_up.move(_carried, _get_landing())
		else:
			_mark_zone()
		cancel()
	elif event is InputEventKey:
		_view.accept_event()
		if event.is_action_pressed("ui_cancel"):
			cancel()


func _drag_to(cell: Vector2i) -> void:
	_last = cell
	if _carried:
		_view.tokens = _line_up.get_placed()
		_view.tokens.erase(_carried)
		_view.tokens.append(_carried.merged({"cell": _get_landing(), "ring": Color.WHITE}, true))
	else:
		var erases := _button == MOUSE_BUTTON_RIGHT
		var color := FieldView.INK if erases else Teams.color_of(team)
		var fits := _get_rect().get_area() <= Zones.MAX_CELLS
		_view.marks = [
			{"cells": Zones.of_rect(_get_rect()) if fits else {}, "color": color, "fill": 0.5}
		]
	_view.redraw()


func _get_landing() -> Vector2i:
	var region := _view.get_region()
	var cell: Vector2i = _carried.cell + _last - _first
	return cell.clamp(region.position, region.end - Vector2i.ONE)


func _get_rect() -> Rect2i:
	var rect := Rect2i(_first, Vector2i.ZERO).expand(_last).grow_individual(0, 0, 1, 1)
	return rect if _button == MOUSE_BUTTON_RIGHT else rect.intersection(_view.get_region())


func _mark_zone() -> void:
	var at := ["teams", team, "spawn" if tool == Tool.SPAWN else "objective"]
	var before := Zones.read(_document.get_list(at if tool == Tool.SPAWN else at + ["area"]))
	var cells := before.duplicate()
	var erases := _button == MOUSE_BUTTON_RIGHT
	if erases:
		for cell: Vector2i in before.keys().filter(_get_rect().has_point):
			cells.erase(cell)
	else:
		cells.merge(Zones.of_rect(_get_rect()))
	if cells.size() > Zones.MAX_CELLS:
		Controls.complain("A zone has at most %d cells." % Zones.MAX_CELLS)
	elif cells.size() != before.size():
		var value: Variant = Zones.write(cells)
		if tool == Tool.OBJECTIVE:
			value = {"type": "hold"}.merged(_document.get_object(at), true).merged(
				{"area": value}, true
			)
		var action := "%s %s" % ["Erase" if erases else "Mark", at[-1].capitalize()]
		_document.set_values({at: value if cells else null}, action)
