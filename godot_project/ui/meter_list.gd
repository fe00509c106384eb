class_name MeterList
extends VBoxContainer
## Rows that each have a name, a value and a coloured bar. The scenes' side panels use it.


## Makes a row for [method show_rows]; [param share] fills its bar, from 0 to 1.
static func row(label: String, value: String, share: float, color := Color("9eaecc")) -> Dictionary:
	return {"label": label, "value": value, "share": share, "color": color}


func show_rows(rows: Array[Dictionary]) -> void:
	while get_child_count() < rows.size():
		add_child(preload("meter.tscn").instantiate())
	for index: int in get_child_count():
		var meter: Control = get_child(index)
		meter.visible = index < rows.size()
		if meter.visible:
			meter.get_node("%Label").text = rows[index].label
			meter.get_node("%Value").text = rows[index].value
			meter.get_node("%Bar").value = rows[index].share
			meter.get_node("%Bar").self_modulate = rows[index].color
