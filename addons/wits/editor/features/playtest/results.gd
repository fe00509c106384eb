@tool
extends "../../widgets/table.gd"
## The live table of a race: each racer's figures, over all of its agents.

const Controls := preload("../../widgets/controls.gd")
const Racer := preload("racer.gd")

const MAX_SUBOPTIMALITY := 1000.0

var _swatch := Controls.swatch(Color.WHITE)


func _init() -> void:
	super(["Racer", "Arrived", "Cost", "Suboptimality", "Waits", "Work"])
	name = "Results"
	set_column_title_tooltip_text(2, "Of the steps, plus 1 for each move spent waiting.")
	set_column_title_tooltip_text(
		3, "The cost so far, over that of the shortest path on the map as it is now."
	)
	set_column_title_tooltip_text(5, "In work units; one is an A* expansion.")
	set_column_custom_minimum_width(0, roundi(Controls.scaled(100)))
	set_column_expand_ratio(0, 3)
	set_column_expand_ratio(3, 2)


## Takes each racer's walks, and the shortest path of each trip.
func show_walks(racers: Array[Racer], walks: Array[Array], shortest: Array[Dictionary]) -> void:
	var rows := []
	for index: int in racers.size():
		rows.append(_summarize(racers[index], walks[index], shortest))
	var total := "..." if {} in shortest else "%.1f" % _sum(shortest.filter(_has_way), "cost")
	rows.append(["shortest path", "", total, "", "", ""])
	set_rows(rows)
	for index: int in rows.size():
		var color := racers[index].color if index < racers.size() else Color.WHITE
		get_row(index).set_icon(0, _swatch)
		get_row(index).set_icon_modulate(0, color)


func _summarize(racer: Racer, walks: Array, shortest: Array[Dictionary]) -> Array[String]:
	var ratios := []
	var arrived := 0
	for trip: int in walks.size():
		arrived += int(walks[trip].status == WitsPath.FOUND)
		# One that has given up would pass for having found a short cut.
		var counts: bool = walks[trip].status in [WitsPath.FOUND, WitsPath.IN_PROGRESS]
		if counts and _has_way(shortest[trip]):
			ratios.append(
				{"ratio": minf(walks[trip].cost / shortest[trip].cost, MAX_SUBOPTIMALITY)}
			)
	var is_final := not walks.any(
		func(walk: Dictionary) -> bool: return walk.status == WitsPath.IN_PROGRESS
	)
	var ratio := (
		("%.3f" if is_final else "%.3f so far") % (_sum(ratios, "ratio") / maxi(ratios.size(), 1))
	)
	return [
		racer.get_title(),
		"%d of %d" % [arrived, walks.size()],
		"%.1f" % _sum(walks, "cost"),
		ratio if ratios else "",
		"%d" % _sum(walks, "waits"),
		"" if racer.kind == Racer.Kind.SCRIPT else "%d" % _sum(walks, "work"),
	]


static func _has_way(path: Dictionary) -> bool:
	return path.get("status") == WitsPath.FOUND and path.cost > 0 and is_finite(path.cost)


static func _sum(records: Array, key: String) -> float:
	return records.reduce(func(sum: float, each: Dictionary) -> float: return sum + each[key], 0.0)
