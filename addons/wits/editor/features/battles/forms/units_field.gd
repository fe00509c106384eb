@tool
extends "ids_field.gd"
## A part of a line-up: how many units, and which they are drawn from.

const MAX_COUNT := 64

var _count := Controls.number(1, MAX_COUNT, 1)


func refresh() -> void:
	super()
	var count: Variant = document.get_value(row.path + ["count"])
	_count.set_value_no_signal(count if count is float else 1.0)


func _make_control() -> Control:
	_count.suffix = "×"
	_count.size_flags_vertical = SIZE_SHRINK_CENTER
	_count.tooltip_text = "How many"
	_count.value_changed.connect(func(_value: float) -> void: _set_ids(_get_ids()))
	_line.add_child(_count)
	return super()


func _get_ids() -> Array:
	var entry: Variant = _get_value()
	return _as_ids(entry.get("unit") if entry is Dictionary else entry)


func _set_ids(ids: Array) -> void:
	var entry := {"unit": ids[0] if ids.size() == 1 else ids}
	if _count.value > 1:
		entry["count"] = _count.value
	if document.get_value(row.path + ["at"]) != null:
		entry["at"] = document.get_value(row.path + ["at"])
	_set_value(ids[0] if ids.size() == 1 and entry.size() == 1 else entry)
