@tool
extends VBoxContainer
## One team of the battle that is watched: its units, and the player that scores its candidates.

## The player would now score differently.
signal player_changed

const BarTable := preload("bar_table.gd")
const Controls := preload("../../../widgets/controls.gd")
const PlayerPicker := preload("player_picker.gd")
const Replay := preload("replay.gd")
const ScenarioDocument := preload("../../../documents/scenarios/scenario_document.gd")
const ScriptPanel := preload("../../../worker/script_panel.gd")
const Teams := preload("../encounter/teams.gd")

var table := BarTable.new(["Unit", "", "HP", "MP", "Statuses"], [7, 0, 3, 3, 7], [0, 4])
var take_over := CheckButton.new()
## Its owner puts it where there is room.
var script_panel := ScriptPanel.new()
var picker: PlayerPicker
## Null unless the player is a model.
var ranker: WitsRanker

var _document: ScenarioDocument
var _team: int


func _init(document: ScenarioDocument, its_picker: PlayerPicker, team: int) -> void:
	_document = document
	picker = its_picker
	_team = team
	take_over.text = "Take Over"
	take_over.tooltip_text = "Choose for team %d yourself. Its player's scores stay." % (team + 1)
	table.set_column_custom_minimum_width(0, roundi(Controls.scaled(90)))
	table.focus_mode = FOCUS_ACCESSIBILITY
	Controls.fill(Controls.expanded(self), [table])
	picker.changed.connect(_on_picked)
	script_panel.restarted.connect(player_changed.emit)
	script_panel.stopped.connect(player_changed.emit)


func show_units(replay: Replay) -> void:
	var battle := replay.battle
	var color := Teams.color_of(_team)
	var is_ours := func(index: int) -> bool: return replay.get_team(index) == _team
	var indices := range(battle.get_unit_count()).filter(is_ours)
	table.set_rows(indices.map(_texts_of.bind(replay)))
	for row: int in indices.size():
		var unit := battle.get_unit(indices[row])
		var item := table.get_row(row)
		var is_acting: bool = indices[row] == battle.get_actor()
		table.set_bar(row, unit.hp / unit.stats.max_hp, color)
		item.set_custom_color(0, Controls.color("font_color" if unit.hp else "font_disabled_color"))
		item.set_tooltip_text(0, _describe(unit.stats))
		for column: int in table.columns:
			item.set_selectable(column, false)
			item.set_custom_bg_color(column, Color(color, 0.2 if is_acting else 0.0))
		if is_acting:
			table.scroll_to_item(item)


## Returns [code]{scores}[/code] for the acting unit's candidates, or [code]{problem}[/code].
## [param is_wide] asks about all of them on a map, and not about the shortlist.
func score(replay: Replay, is_wide := false) -> Dictionary:
	if picker.is_script():
		return await _ask_script(replay, is_wide)
	var battle := replay.get_wide() if is_wide else replay.battle
	if ranker == null:
		return {"scores": battle.score(picker.player)}
	var scores := ranker.score(battle)
	if ranker.is_using_model():
		return {"scores": scores}
	return {"problem": "%s cannot be used; the Output panel says why." % picker.get_title()}


func _ask_script(replay: Replay, is_wide: bool) -> Dictionary:
	if not script_panel.is_running:
		return {"problem": "Press Run Script to let %s choose." % picker.get_title()}
	var parameters := {
		"scenario": _document.write_snapshot(self),
		"script": script_panel.get_system_path(),
		"seed": replay.random_seed,
		"choices": replay.choices.duplicate(),
		"widened": replay.widened + ([replay.choices.size()] if is_wide else []),
	}
	var job := script_panel.worker.start("score_candidates", parameters)
	await job.finished
	if job.error:
		script_panel.show_error(job.error)
		return {"problem": job.error.message, "is_failure": not job.is_cancelled()}
	return {"scores": PackedFloat32Array(job.result.scores)}


func _on_picked() -> void:
	var is_model := picker.player not in PlayerPicker.POLICIES and not picker.is_script()
	ranker = WitsRanker.new(load(picker.player) as WitsModel) if is_model else null
	script_panel.path = picker.player if picker.is_script() else ""
	player_changed.emit()


func _texts_of(index: int, replay: Replay) -> Array:
	var unit := replay.battle.get_unit(index)
	var status_text := func(id: String) -> String:
		return "%s %d" % [replay.get_status_name(id), unit.statuses[id]]
	var statuses := ", ".join(unit.statuses.keys().map(status_text))
	return [replay.names[index], "", str(unit.hp), str(unit.mp), statuses]


static func _describe(stats: Dictionary) -> String:
	var line := func(stat: String) -> String:
		return "%s: %s" % [stat, String.num(stats[stat], 2).trim_suffix(".0")]
	return "\n".join(stats.keys().map(line))
