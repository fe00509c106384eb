@tool
extends RefCounted
## The rows of each form: which fields an entry has, what they mean and what they default to.

const Row := preload("row.gd")
const ScenarioDocument := preload("../scenario_document.gd")
const Starter := preload("../starter.gd")

const TARGETS := ["enemy", "all_enemies", "ally", "all_allies", "self", "fallen_ally"]
const EFFECTS := ["damage", "heal", "status", "cleanse", "restore_mp", "revive"]
## Each stat, with its default. A status can change all but the first two.
const STATS := {
	"max_hp": null,
	"max_mp": 0,
	"attack": 0,
	"defense": 0,
	"magic": 0,
	"resistance": 0,
	"speed": 0,
	"accuracy": 1,
	"evasion": 0,
	"critical": 0,
	"damage_taken": 1,
}
const FORMULA := """A number or a formula, in which a is the user and b the target.
Each has hp, mp and every stat, as in a.attack * 2 - b.defense.
There are also min, max, abs, floor, sqrt and if(condition, then, else)."""

var _document: ScenarioDocument
var _rows: Array[Row] = []


func _init(document: ScenarioDocument) -> void:
	_document = document


## The rows of an entry of a list, or for an empty path those of the scenario itself.
func describe(at: Array) -> Array[Row]:
	_rows = []
	match at[0] if at else "":
		"skills":
			_skill(at)
		"statuses":
			_status(at)
		"units":
			_unit(at)
		"teams":
			_team(at)
		_:
			_rules()
	return _rows


func _skill(at: Array) -> void:
	_labels(at)
	_add(Row.Kind.CHOICE, at + ["target"]).options = TARGETS
	_add(Row.Kind.AMOUNT, at + ["mp_cost"], "", 0)
	_add(Row.Kind.AMOUNT, at + ["cooldown"], "How many rounds it is missing after a use.", 0)
	_add(Row.Kind.AMOUNT, at + ["hit_chance"], "From 0 to 1, before accuracy and evasion.", 1)
	_add(Row.Kind.AMOUNT, at + ["critical_chance"], "Added to the user's own.", 0)
	_element(at)
	var cost: Variant = _document.get_value(at + ["mp_cost"])
	_add(Row.Kind.FLAG, at + ["spell"], "Silence forbids it.", cost is float and cost > 0)
	_unknown(at, ["effects"])
	var heading := _add(Row.Kind.HEADING, at + ["effects"], "Applied in order to each target hit.")
	for type: String in EFFECTS:
		var effect := Starter.effect(type, _document.get_ids("statuses"))
		heading.additions[Row.title_of(type)] = [heading.path, effect]
	for index: int in _document.get_list(heading.path).size():
		_effect(heading.path + [index])


func _effect(at: Array) -> void:
	var type := str(_document.get_value(at + ["type"]))
	var heading := _add(Row.Kind.HEADING, at)
	heading.label = "%d. %s" % [at[-1] + 1, Row.title_of(type)]
	heading.is_removable = true
	heading.can_rise = at[-1] > 0
	if type not in EFFECTS:
		_add(Row.Kind.CHOICE, at + ["type"]).options = EFFECTS
	if type in Starter.AMOUNTS:
		_add(Row.Kind.AMOUNT, at + ["amount"], FORMULA)
	if type == "status":
		_add(Row.Kind.CHOICE, at + ["status"]).options = _document.get_ids("statuses")
	if type == "damage":
		_add(Row.Kind.AMOUNT, at + ["drain"], "The share of the damage that heals the user.", 0)
	_add(Row.Kind.AMOUNT, at + ["chance"], "From 0 to 1.", 1)
	var hint := "On the user it happens once, after the targets."
	_add(Row.Kind.CHOICE, at + ["on"], hint, "target").options = ["target", "user"]
	_unknown(at, ["type"])


func _status(at: Array) -> void:
	_labels(at)
	_add(Row.Kind.AMOUNT, at + ["duration"], "In turns of its bearer.", 3)
	_add(Row.Kind.FLAG, at + ["harmful"], "A cleanse removes it.", false)
	_add(Row.Kind.FLAG, at + ["stun"], "Its bearer loses its turns.", false)
	_add(Row.Kind.FLAG, at + ["silence"], "Its bearer cannot use spells.", false)
	for key: String in ["damage", "heal"]:
		_add(
			Row.Kind.AMOUNT,
			at + [key],
			"At the start of each of its bearer's turns.\n" + FORMULA,
			0
		)
	_element(at)
	_unknown(at, ["multiply", "add", "element_rates"])
	_table(at + ["multiply"], "Multiplies these stats.", STATS.keys().slice(2), 1)
	_table(at + ["add"], "Adds to these stats.", STATS.keys().slice(2), 0)
	_element_rates(at)


func _unit(at: Array) -> void:
	_labels(at)
	_add(Row.Kind.TEXT, at + ["role"])
	_add(Row.Kind.IDS, at + ["skills"]).options = _document.get_ids("skills")
	var statuses := _document.get_ids("statuses")
	_add(Row.Kind.IDS, at + ["passives"], "Statuses that never end.", []).options = statuses
	_add(Row.Kind.IDS, at + ["immunities"], "Statuses that it never gets.", []).options = statuses
	_unknown(at, ["stats", "element_rates"])
	_add(Row.Kind.HEADING, at + ["stats"])
	for stat: String in STATS:
		_add(Row.Kind.AMOUNT, at + ["stats", stat], "", STATS[stat])
	_unknown(at + ["stats"])
	_element_rates(at)


func _team(at: Array) -> void:
	_add(Row.Kind.HEADING, at).label = "Team %d" % (at[-1] + 1)
	_add(Row.Kind.TEXT, at + ["name"])
	_add(
		Row.Kind.AMOUNT,
		at + ["stat_scale"],
		"Multiplies HP, attack, defense, magic, resistance.",
		1
	)
	_unknown(at, ["members"])
	var units := _document.get_ids("units")
	var heading := _add(Row.Kind.HEADING, at + ["members"])
	for unit: String in units:
		heading.additions[unit] = [heading.path, unit]
	for index: int in _document.get_list(heading.path).size():
		var hint := "With several units ticked, the seed draws from them."
		var member := _add(Row.Kind.MEMBER, heading.path + [index], hint)
		member.label = ""
		member.options = units
		member.is_removable = true


func _rules() -> void:
	_add(Row.Kind.TEXT, ["name"])
	_add(Row.Kind.TEXT, ["description"])
	_unknown([], ["$schema", "version", "rules", "elements"] + Array(ScenarioDocument.TABLES))
	_add(Row.Kind.HEADING, ["rules"])
	_add(Row.Kind.AMOUNT, ["rules", "max_rounds"], "Running out of rounds is a draw.", 20)
	_add(Row.Kind.AMOUNT, ["rules", "mp_regen"], "MP gained at the start of each turn.", 0)
	_add(Row.Kind.AMOUNT, ["rules", "critical_multiplier"], "", 1.5)
	_add(Row.Kind.AMOUNT, ["rules", "variance"], "Damage and healing vary by this share.", 0)
	_unknown(["rules"])
	var element := _document.get_free_id("elements", "new_element")
	_add(Row.Kind.HEADING, ["elements"]).additions["Element"] = [["elements"], element]
	for index: int in _document.get_list(["elements"]).size():
		var row := _add(Row.Kind.ID, ["elements", index], "Renaming it updates every use.")
		row.label = "Element %d" % (index + 1)
		row.is_removable = true


func _labels(at: Array) -> void:
	_add(Row.Kind.ID, at + ["id"], "Renaming it updates every use.").label = "ID"
	_add(Row.Kind.TEXT, at + ["name"])
	_add(Row.Kind.TEXT, at + ["description"])


func _element(at: Array) -> void:
	var row := _add(Row.Kind.CHOICE, at + ["element"], "Of its damage. See the Rules tab.", "")
	row.options = [""] + _document.get_ids("elements")


func _element_rates(at: Array) -> void:
	var hint := "Multiplies the damage taken from each element."
	_table(at + ["element_rates"], hint, _document.get_ids("elements"), 1)


## An object of numbers, with a row for each key that it has and a menu of the others.
func _table(at: Array, hint: String, keys: Array, start: float) -> void:
	var heading := _add(Row.Kind.HEADING, at, hint)
	var present := _document.get_object(at)
	for key: String in keys:
		if key not in present:
			heading.additions[Row.title_of(key)] = [at + [key], start]
	for key: String in present:
		_add(Row.Kind.AMOUNT, at + [key], hint, start).is_removable = true


## Rows for the keys that no form has, such as a misspelt one, so that they can be removed.
func _unknown(at: Array, known := []) -> void:
	var shown := _rows.map(func(row: Row) -> Array: return row.path)
	for key: String in _document.get_object(at):
		if key not in known and at + [key] not in shown:
			var row := _add(Row.Kind.AMOUNT, at + [key])
			row.label = key
			row.is_removable = true


func _add(kind: Row.Kind, at: Array, hint := "", default: Variant = null) -> Row:
	_rows.append(Row.new(kind, at, hint, default))
	return _rows[-1]
