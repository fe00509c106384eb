@tool
extends VBoxContainer
## Has the worker run the racers, and their selectors' portfolios, over the whole map.

const AgentTool := preload("agent_tool.gd")
const Controls := preload("../../widgets/controls.gd")
const JobBar := preload("../../worker/job_bar.gd")
const ProjectFiles := preload("../../documents/project_files.gd")
const Race := preload("race.gd")
const Racer := preload("racer.gd")
const Table := preload("../../widgets/table.gd")

var _race: Race
var _map: WitsMapCore
var _source := Controls.options(["Random Trips", "Trips Between Markers"])
var _count := Controls.number(1, 100000, 200)
var _summary := Controls.label("")
var _bar := JobBar.new()
var _table := Table.new(["Algorithm", "Mean", "Worst", "Best On", "Arrived", "Work"])


func _init(race: Race, map: WitsMapCore) -> void:
	name = "Benchmark"
	_race = race
	_map = map
	var run := Controls.button("Run Benchmark", "Timer")
	_source.custom_minimum_size.x = Controls.scaled(140)
	_summary.size_flags_horizontal = SIZE_EXPAND_FILL
	_summary.text_overrun_behavior = TextServer.OVERRUN_TRIM_ELLIPSIS
	_table.set_column_title_tooltip_text(1, "Suboptimality: the cost over the shortest path's.")
	_table.set_column_title_tooltip_text(3, "The trips on which no other did better.")
	Controls.fill(self, [Controls.row([run, _source, _count, _summary]), _bar, _table])
	run.pressed.connect(_run)
	_source.item_selected.connect(func(index: int) -> void: _count.visible = index == 0)


func _run() -> void:
	var params := {"algorithms": ["default"], "selectors": [], "work_per_move": _race.work_per_move}
	params["map_file"] = ProjectFiles.write_scratch(self, "benchmark.wmap", _map.format())
	params["trips"] = int(_count.value)
	if not _count.visible:
		params["trips"] = Race.as_lists(AgentTool.trips_between_markers(_map))
	for racer: Racer in _race.racers:
		if racer.kind == Racer.Kind.ALGORITHM:
			params.algorithms.append(racer.text)
		elif racer.kind == Racer.Kind.SELECTOR:
			params.selectors.append(ProjectSettings.globalize_path(racer.text))
	var job := _bar.run("benchmark", params)
	await job.finished
	if job.result:
		_summary.text = "%d trips at %d units a move" % [job.result.trips, params.work_per_move]
		_table.set_rows(job.result.standings.map(_as_row))


static func _as_row(standing: Dictionary) -> Array[String]:
	return [
		standing.name,
		"%.3f" % standing.mean,
		"%.2f" % standing.worst,
		"%.0f%%" % (100 * standing.best_share),
		"%.0f%%" % (100 * standing.arrived_share),
		"%.0f" % standing.mean_work,
	]
