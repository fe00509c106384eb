@tool
extends VBoxContainer
## A new model beside the current one, and the choice of which to keep.

## The designer should be asked. Each answer is its button's text and what it does.
signal question_raised(text: String, answers: Dictionary)

const Controls := preload("../../widgets/controls.gd")
const Files := preload("../../../runtime/formats/files.gd")
const ProjectFiles := preload("../../documents/project_files.gd")
const Table := preload("../../widgets/table.gd")

var _model := PackedByteArray()
var _output := ""
var _compared := ""
# Whether that could be measured beside the new model.
var _is_alike := true
var _table := Table.new(["Model", ""])
var _verdict := Controls.paragraph()
var _keep := Controls.button("", "Save")
var _discard := Controls.button("Discard", "Remove")


func _init() -> void:
	_table.scroll_vertical_enabled = false
	_table.size_flags_vertical = SIZE_FILL
	_table.set_column_expand_ratio(1, 3)
	for button: Button in [_keep, _discard]:
		button.size_flags_vertical = SIZE_SHRINK_CENTER
	Controls.fill(self, [_table, Controls.row([_verdict, _keep, _discard])])
	_keep.pressed.connect(_ask_to_save)
	_discard.pressed.connect(clear)
	clear()


## Whether there is a new model that has been neither saved nor discarded.
func is_undecided() -> bool:
	return not _model.is_empty()


func clear() -> void:
	_model = []
	hide()


## Takes the result of the worker's training, the new model, and where it is meant to go.
## [param compared] is the digest of what was there when the training began.
func show_result(
	result: Dictionary, model: PackedByteArray, output: String, compared: String
) -> void:
	_compared = compared
	_is_alike = not result.current_problem
	_model = model
	_output = output
	_table.set_column_title(1, result.measure)
	_table.set_rows(result.scores.map(_as_row))
	_keep.text = "Replace" if FileAccess.file_exists(output) else "Save Model"
	_keep.tooltip_text = output
	_keep.show()
	_discard.show()
	_judge(result)
	show()


# The second row is the current model's, or else what a game has without one.
func _judge(result: Dictionary) -> void:
	var ours: Dictionary = result.scores[0]
	var theirs: Dictionary = result.scores[1]
	var rival := _output.get_file() if theirs.name == "current" else "having no model"
	var lead: float = (ours.score - theirs.score) * (-1 if result.lower_is_better else 1)
	var overlaps: bool = (
		ours.has("interval")
		and ours.interval[0] <= theirs.interval[1]
		and theirs.interval[0] <= ours.interval[1]
	)
	var note := (
		" The current one cannot be used: %s" % result.current_problem
		if result.current_problem
		else ""
	)
	if result.get("note"):
		note += " " + result.note
	if overlaps or absf(lead) < 0.0005:
		Controls.say(_verdict, "The new model does about as well as %s.%s" % [rival, note])
	elif lead > 0:
		Controls.say(
			_verdict, "The new model does better than %s.%s" % [rival, note], "success_color"
		)
	else:
		Controls.say(
			_verdict, "The new model does worse than %s.%s" % [rival, note], "warning_color"
		)


func _ask_to_save() -> void:
	var present := ProjectFiles.digest(_output)
	if present.is_empty() or (present == _compared and _is_alike):
		_save()
		return
	var text := (
		"%s is not a model of this kind. Replacing it loses what it holds."
		if present == _compared
		else "%s has changed since the training began. Replacing it loses what it holds now."
	)
	question_raised.emit(text % _output.get_file(), {"Replace Anyway": _save})


func _save() -> void:
	var is_new_folder := not DirAccess.dir_exists_absolute(_output.get_base_dir())
	DirAccess.make_dir_recursive_absolute(_output.get_base_dir())
	var result := Files.write(_output, _model)
	if result != OK:
		Controls.complain("%s cannot be saved: %s." % [_output, error_string(result)])
		return
	if is_new_folder:
		EditorInterface.get_resource_filesystem().scan()
	else:
		ProjectFiles.announce(_output)
	_model = []
	_keep.hide()
	_discard.hide()
	Controls.say(_verdict, "Saved as %s." % _output)


static func _as_row(score: Dictionary) -> Array[String]:
	if not score.has("interval"):
		return [score.name, "%.4f" % score.score]
	return [
		score.name,
		(
			"%.1f%%  (%.1f to %.1f)"
			% [100 * score.score, 100 * score.interval[0], 100 * score.interval[1]]
		)
	]
