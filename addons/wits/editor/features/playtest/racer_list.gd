@tool
extends VBoxContainer
## The racers: adding and removing them, and the parameters of the one that is selected.

## The designer has added a racer, or selected one.
signal racer_shown(racer: Racer)

const AlgorithmForm := preload("algorithm_form.gd")
const Controls := preload("../../widgets/controls.gd")
const ProjectFiles := preload("../../documents/project_files.gd")
const Race := preload("race.gd")
const Racer := preload("racer.gd")
const ScriptChooser := preload("../../worker/script_chooser.gd")

var _race: Race
var _list := ItemList.new()
var _add := Controls.menu("Add", "Add", {})
var _remove := Controls.icon_button("Remove", "Remove this racer.")
var _form := AlgorithmForm.new()
var _chooser := ScriptChooser.new("agent.py")


func _init(race: Race) -> void:
	_race = race
	_list.auto_height = true
	_list.theme_type_variation = &"ItemListSecondary"
	_list.focus_mode = FOCUS_ACCESSIBILITY
	_list.auto_translate_mode = AUTO_TRANSLATE_MODE_DISABLED
	Controls.fill(self, [Controls.row([Controls.heading("Racers"), _add, _remove]), _list, _form])
	add_child(_chooser)
	_chooser.chosen.connect(_add_script)
	_add.about_to_popup.connect(_list_offers)
	_remove.pressed.connect(_remove_selected)
	_list.item_selected.connect(_select)
	_form.edited.connect(_change_algorithm)


## A race has one script at most, so a second takes the place of the first.
func add(kind: Racer.Kind, text: String) -> void:
	_race.rerun()
	_race.racers.assign(
		_race.racers.filter(
			func(x: Racer) -> bool: return x.kind != kind or kind != Racer.Kind.SCRIPT
		)
	)
	var racer := Racer.new(kind, text)
	var taken := _race.racers.map(func(each: Racer) -> Color: return each.color)
	racer.color = Racer.COLORS.filter(func(color: Color) -> bool: return color not in taken)[0]
	_race.racers.append(racer)
	_select(_race.racers.size() - 1)


func _list_offers() -> void:
	var menu := _add.get_popup()
	menu.clear()
	for kind: String in _race.core.get_algorithm_kinds():
		Controls.add_entry(_add, kind, add.bind(Racer.Kind.ALGORITHM, kind))
	var selectors := ProjectFiles.find_models("selector")
	if selectors:
		menu.add_separator("Selectors")
	for path: String in selectors:
		Controls.add_entry(_add, path.trim_prefix("res://"), add.bind(Racer.Kind.SELECTOR, path))
	menu.add_separator("Python")
	var entries := _chooser.get_entries()
	for text: String in entries:
		Controls.add_entry(_add, text, entries[text])


func _add_script(path: String) -> void:
	add(Racer.Kind.SCRIPT, path)


func _remove_selected() -> void:
	var index := _list.get_selected_items()[0]
	_race.rerun()
	_race.racers.remove_at(index)
	_select(maxi(index - 1, 0))


func _change_algorithm(algorithm: String) -> void:
	var index := _list.get_selected_items()[0]
	_race.racers[index].text = algorithm
	_list.set_item_text(index, algorithm)
	_race.rerun()


func _select(index: int) -> void:
	_list.clear()
	for each: Racer in _race.racers:
		_list.add_item(each.get_title(), Controls.swatch(each.color))
	_list.select(index)
	_add.disabled = _race.racers.size() == Racer.COLORS.size()
	_remove.disabled = _race.racers.size() == 1
	var racer := _race.racers[index]
	_form.show_algorithm(racer.text if racer.kind == Racer.Kind.ALGORITHM else "")
	racer_shown.emit(racer)
