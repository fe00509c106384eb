@tool
extends "../../documents/page.gd"
## The family tree of the project's maps, battles or arcade levels, by how algorithms do on them.

const Controls := preload("../../widgets/controls.gd")
const JobBar := preload("../../worker/job_bar.gd")
const ProjectFiles := preload("../../documents/project_files.gd")
const TreeTable := preload("tree_table.gd")

const KEY := "Taxonomy"
const HINT := "Grow Tree tries every algorithm on each file, and joins those with like results."
## By the worker's name for it: a kind's title and its files' extensions.
const KINDS: Dictionary[String, Array] = {
	"maps": ["Maps", ["wmap", "map"]],
	"fog": ["Maps in Fog", ["wmap", "map"]],
	"battles": ["Battles", ["wbattle"]],
	"levels": ["Arcade Levels", ["wmap"]],
}

var table := TreeTable.new()
var bar := JobBar.new()

var _save_all: Callable
var _kinds := Controls.options(KINDS.values().map(func(kind: Array) -> String: return kind[0]))
var _branches := Controls.number(1, 64, 4)
var _grow := Controls.button("Grow Tree", "Play")
var _measure := Controls.paragraph(HINT)
var _alike := Controls.paragraph()
var _paths := []


## The worker reads files, so [param save_all] saves the open ones, and returns whether it could.
func _init(save_all: Callable) -> void:
	_save_all = save_all
	icon_name = "ClassList"
	_kinds.fit_to_longest_item = true
	_branches.tooltip_text = "Into how many the tree is cut."
	_alike.max_lines_visible = 6
	var tools := Controls.row([_kinds, Controls.label("Branches"), _branches, _grow, _measure])
	Controls.fill(self, [tools, bar, table, _alike])
	_alike.hide()
	_grow.pressed.connect(_start)
	table.leaf_clicked.connect(func(leaf: int) -> void: open_requested.emit(_paths[leaf]))


func get_key() -> String:
	return KEY


func _start() -> void:
	if not _save_all.call():
		bar.show_error({"message": "Grow Tree reads saved files, and one could not be saved yet."})
		return
	_branches.apply()
	var kind: String = KINDS.keys()[_kinds.selected]
	var files := Array(ProjectFiles.find(KINDS[kind][1])).map(ProjectSettings.globalize_path)
	var job := bar.run(
		"grow_tree", {"kind": kind, "files": files, "branches": int(_branches.value)}
	)
	await job.finished
	if job.result:
		_paths = job.result.files.map(ProjectSettings.localize_path)
		_measure.text = job.result.measure
		table.show_tree(job.result)
		Controls.say(_alike, "\n".join(_describe(job.result.alike) + job.result.notes))


static func _describe(groups: Array) -> Array:
	var lines := groups.map(func(names: Array) -> String: return "Play alike: " + ", ".join(names))
	return lines if lines else ["No two of them play alike."]
