@tool
extends "../../documents/page.gd"
## Trains a model in the worker. No file of the project changes until the designer keeps it.

const Chart := preload("chart.gd")
const Comparison := preload("comparison.gd")
const Controls := preload("../../widgets/controls.gd")
const JobBar := preload("../../worker/job_bar.gd")
const ProjectFiles := preload("../../documents/project_files.gd")
const TrainForm := preload("train_form.gd")

const KEY := "Training"

var form := TrainForm.new()
var chart := Chart.new()
var bar := JobBar.new()

var _save_all: Callable
var _train := Controls.button("Train", "Play")
var _comparison := Comparison.new()


## Training reads files, so [param save_all] saves the open ones, and returns whether it could.
func _init(save_all: Callable) -> void:
	_save_all = save_all
	icon_name = "Curve"
	var left := Controls.column([Controls.expanded(form), _train])
	var right := Controls.column([Controls.expanded(chart), bar, _comparison])
	_train.size_flags_horizontal = SIZE_SHRINK_END
	_train.custom_minimum_size.x = Controls.scaled(100)
	left.custom_minimum_size.x = Controls.scaled(290)
	add_child(
		Controls.expanded(Controls.fill(HSplitContainer.new(), [left, Controls.expanded(right)]))
	)
	_train.pressed.connect(_ask_to_start)
	_comparison.question_raised.connect(question_raised.emit)
	form.kind_changed.connect(_on_kind_changed)
	_on_kind_changed()


func get_key() -> String:
	return KEY


func get_loss() -> String:
	if bar.worker.is_busy():
		return "A model is being trained, and closing cancels that."
	return (
		"The new model has been neither kept nor discarded, and closing drops it."
		if _comparison.is_undecided()
		else ""
	)


func _on_kind_changed() -> void:
	if not get_loss():
		_reset()


func _reset() -> void:
	_comparison.clear()
	chart.shows_shares = form.kind == "ranker"
	chart.title = "Wins, by iteration" if chart.shows_shares else "Suboptimality, by step"
	chart.clear()


func _ask_to_start() -> void:
	if _comparison.is_undecided():
		var text := "The new model has been neither kept nor discarded, and training drops it."
		question_raised.emit(text, {"Train Anyway": _start})
	else:
		_start()


func _start() -> void:
	if form.find_problem():
		bar.show_error({"message": form.find_problem()})
		return
	if not _save_all.call():
		bar.show_error({"message": "Training reads saved files, and one could not be saved yet."})
		return
	_reset()
	var output := form.get_output()
	var compared := ProjectFiles.digest(output)
	var params := form.get_params()
	params["output"] = ProjectFiles.scratch_path(self, "new.onnx")
	DirAccess.remove_absolute(params.output)  # The last training's, which may be of another kind.
	params["current"] = (
		ProjectSettings.globalize_path(output) if FileAccess.file_exists(output) else ""
	)
	var job := bar.run("train_" + form.kind, params)
	job.plotted.connect(chart.add_point)
	_train.disabled = true
	await job.finished
	_train.disabled = false
	if job.result:
		var model := FileAccess.get_file_as_bytes(params.output)
		_comparison.show_result(job.result, model, output, compared)
		if not is_visible_in_tree():
			EditorInterface.get_editor_toaster().push_toast("Wits: training has finished.")
