@tool
extends "preview_dialog.gd"
## Makes a map with one of Wits's generators.

const SIDES := Vector2i(16, 8192)

# The worker names the other kinds in its first reply.
var _kind := Controls.options(["Rooms"])
var _width := Controls.number(SIDES.x, SIDES.y, 64)
var _height := Controls.number(SIDES.x, SIDES.y, 48)
var _seed := Controls.number(0, 999999, 0)
var _weighted := CheckBox.new()


func _init() -> void:
	super()
	title = "Generate Map"
	ok_button_text = "Create"
	_weighted.text = "On"
	var fields := {"Kind": _kind, "Width": _width, "Height": _height, "Seed": _seed}
	_settings.add_child(Controls.form(fields.merged({"Mud and Roads": _weighted})))
	for change: Signal in [_kind.item_selected, _weighted.toggled]:
		change.connect(_refresh.unbind(1))
	for box: SpinBox in [_width, _height, _seed]:
		box.value_changed.connect(_refresh.unbind(1))


func begin() -> void:
	_pop_up()
	_refresh()


func _get_request() -> Array:
	_suggested_name = _kind.text.to_lower()
	var params := {"kind": _suggested_name, "weighted": _weighted.button_pressed}
	params.merge({"width": int(_width.value), "height": int(_height.value)})
	return ["generate_map", params.merged({"seed": int(_seed.value)})]


func _show_reply(job: Job) -> void:
	for kind: String in job.result.get("kinds", []) if _kind.item_count == 1 else []:
		if kind != _suggested_name:
			_kind.add_item(kind.capitalize())
