@tool
extends VBoxContainer
## Says that what was painted in a playtest is not on the map, and offers to put it there.

const Controls := preload("../../widgets/controls.gd")
const TrialMap := preload("trial_map.gd")

var _trial: TrialMap


func _init(trial: TrialMap) -> void:
	_trial = trial
	var keep := Controls.button("Keep", "Save")
	var drop := Controls.button("Drop", "Remove")
	var text := Controls.paragraph()
	Controls.say(text, "What you paint here is not saved.", "warning_color")
	keep.tooltip_text = "Put these changes on the map itself."
	drop.tooltip_text = "Go back to the map as it is."
	var buttons := Controls.row([Controls.expanded(keep), Controls.expanded(drop)])
	Controls.fill(self, [text, buttons, HSeparator.new()])
	keep.pressed.connect(trial.keep_changes)
	drop.pressed.connect(trial.drop_changes)
	trial.edited.connect(_refresh)
	_refresh()


func _refresh() -> void:
	visible = _trial.has_changes()
