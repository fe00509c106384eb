@tool
extends "row_list.gd"
## The rows of each form: which fields an entry has, what they mean and what they default to.

const Starter := preload("../../../documents/scenarios/starter.gd")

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
const USUAL_MOVE := 4
const AREAS := ["single", "cross", "circle", "line", "cone"]
const ZONE := "A list of cells, [x, y], and rectangles, [x, y, width, height]. See the Map tab."
const FORMULA := """A number or a formula, in which a is the user and b the target.
Each has hp, mp and every stat, as in a.attack * 2 - b.defense.
There are also min, max, abs, floor, sqrt and if(condition, then, else)."""

var _has_map: bool


func _init(document: ScenarioDocument) -> void:
	super(document)
	_has_map = document.data.has("map")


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
		"teams" when at.size() > 2:
			_objective(at)
		"teams":
			_team(at)
		"terrain":
			_terrain(at)
		"movements":
			_movement(at)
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
	_targeting(at)
	_unknown(at, ["effects"])
	var heading := _add(Row.Kind.HEADING, at + ["effects"], "Applied in order to each target hit.")
	for type: String in EFFECTS:
		var effect := Starter.effect(type, _document.get_ids("statuses"))
		heading.additions[Row.title_of(type)] = [heading.path, effect]
	for index: int in _document.get_list(heading.path).size():
		_effect(heading.path + [index])


func _targeting(at: Array) -> void:
	var target := str(_document.get_value(at + ["target"]))
	var area: Variant = _document.get_object(at).get("area", "single")
	var is_aimed := _has_map and target != "self"
	var is_for_all := target.begins_with("all_")
	_add_if(is_aimed, Row.Kind.AMOUNT, at + ["min_range"], "In cells.", 0)
	_add_if(
		is_aimed, Row.Kind.AMOUNT, at + ["max_range"], "In cells.", "any" if is_for_all else "1"
	)
	var hint := "It takes effect only where it has a clear line to."
	var sight := _add_if(_has_map, Row.Kind.FLAG, at + ["line_of_sight"], hint, not is_for_all)
	sight.label = "Line of Sight"
	var has_area := _has_map and target in ["enemy", "ally", "self"]
	hint = "A cross or a circle lies around the aim. A line or a cone starts at the user."
	_add_if(has_area, Row.Kind.CHOICE, at + ["area"], hint, "single").options = AREAS
	_add_if(str(area) in ["cross", "circle"], Row.Kind.AMOUNT, at + ["radius"], "In cells.", 1)
	hint = "It takes effect on everyone in the area."
	_add_if(str(area) != "single", Row.Kind.FLAG, at + ["friendly_fire"], hint, false)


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
	var stats := STATS.keys().slice(2) + (["move"] if _has_map else [])
	_table(at + ["multiply"], "Multiplies these stats.", stats, 1)
	_table(at + ["add"], "Adds to these stats.", stats, 0)
	_element_rates(at)


func _unit(at: Array) -> void:
	_labels(at)
	_add(Row.Kind.TEXT, at + ["role"])
	_add(Row.Kind.IDS, at + ["skills"]).options = _document.get_ids("skills")
	var statuses := _document.get_ids("statuses")
	_add(Row.Kind.IDS, at + ["passives"], "Statuses that never end.", []).options = statuses
	_add(Row.Kind.IDS, at + ["immunities"], "Statuses that it never gets.", []).options = statuses
	var movement := _add_if(_has_map, Row.Kind.CHOICE, at + ["movement"], "See Movements.", "")
	movement.options = [""] + _document.get_ids("movements")
	_add_if(_has_map, Row.Kind.AMOUNT, at + ["size"], "The side of its square: 1 to 3 cells.", 1)
	_unknown(at, ["stats", "element_rates"])
	_add(Row.Kind.HEADING, at + ["stats"])
	for stat: String in STATS:
		_add(Row.Kind.AMOUNT, at + ["stats", stat], "", STATS[stat])
	var hint := "The movement points of a turn."
	_add_if(_has_map, Row.Kind.AMOUNT, at + ["stats", "move"], hint, USUAL_MOVE)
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
	_add_if(_has_map, Row.Kind.CELLS, at + ["spawn"], "Where units with no place start.\n" + ZONE)
	_unknown(at, ["members", "objective"])
	if _has_map or _document.get_value(at + ["objective"]) != null:
		_objective(at + ["objective"])
	var units := _document.get_ids("units")
	var heading := _add(Row.Kind.HEADING, at + ["members"])
	for unit: String in units:
		heading.additions[unit] = [heading.path, unit]
	for index: int in _document.get_list(heading.path).size():
		var hint := "With several units ticked, the seed draws from them."
		var entry := _add(Row.Kind.UNITS, heading.path + [index], hint)
		entry.label = ""
		entry.options = units
		entry.is_removable = true
		var cell := _add_if(false, Row.Kind.CELLS, entry.path + ["at"], "Its cell, as [x, y].")
		cell.label = "    Starts At"
		cell.is_removable = true


func _objective(at: Array) -> void:
	var heading := _add(Row.Kind.HEADING, at, "A way to win, besides defeating the other team.")
	heading.is_removable = _document.get_value(at) != null
	if not heading.is_removable:
		for type: String in ["hold", "reach"]:
			heading.additions[Row.title_of(type)] = [at + ["type"], type]
		return
	var hint := "Hold: stand there, with no enemy, as rounds end. Reach: end a turn there."
	_add(Row.Kind.CHOICE, at + ["type"], hint).options = ["hold", "reach"]
	_add(Row.Kind.CELLS, at + ["area"], ZONE)
	var is_held := is_same(_document.get_value(at + ["type"]), "hold")
	_add_if(is_held, Row.Kind.AMOUNT, at + ["rounds"], "How many in a row.", 3)
	var unit := _add(Row.Kind.CHOICE, at + ["unit"], "Only this unit counts. With none, any.", "")
	unit.options = [""] + _document.get_ids("units")
	_unknown(at)


func _terrain(at: Array) -> void:
	var names := ", ".join(_document.get_terrain_names())
	_labels(at, "The name of one of the map's terrains: %s." % names)
	_add(Row.Kind.AMOUNT, at + ["cover"], "The share of hits that miss a unit on it.", 0)
	_add(Row.Kind.AMOUNT, at + ["damage"], "The HP lost by a unit that ends a turn on it.", 0)
	var hint := "Usually, solid terrain blocks the line of sight and open terrain does not."
	_add(Row.Kind.CHOICE, at + ["sight"], hint, "usual").options = ["usual", "clear", "blocked"]
	_unknown(at)


func _movement(at: Array) -> void:
	var names := _document.get_terrain_names()
	_labels(at)
	_add(Row.Kind.FLAG, at + ["flies"], "It passes over solid terrain, and ignores weights.", false)
	_add(Row.Kind.IDS, at + ["open_terrain"], "What it can enter, though solid.", []).options = names
	var hint := "It enters nothing but its open terrain, as a boat."
	_add(Row.Kind.FLAG, at + ["keeps_to_open_terrain"], hint, false).label = "Nothing Else"
	_add(Row.Kind.IDS, at + ["solid_terrain"], "What it cannot enter.", []).options = names
	_unknown(at, ["terrain_weights"])
	_table(at + ["terrain_weights"], "The movement points that a step onto it costs.", names, 1)


func _rules() -> void:
	_add(Row.Kind.TEXT, ["name"])
	_add(Row.Kind.TEXT, ["description"])
	_add_if(false, Row.Kind.TEXT, ["map"], "Its path from this file's folder. See the Map tab.")
	_unknown([], ["$schema", "version", "rules", "elements"] + Array(ScenarioDocument.TABLES))
	_add(Row.Kind.HEADING, ["rules"])
	_add(Row.Kind.AMOUNT, ["rules", "max_rounds"], "Running out of rounds is a draw.", 20)
	_add(Row.Kind.AMOUNT, ["rules", "mp_regen"], "MP gained at the start of each turn.", 0)
	_add(Row.Kind.AMOUNT, ["rules", "critical_multiplier"], "", 1.5)
	_add(Row.Kind.AMOUNT, ["rules", "variance"], "Damage and healing vary by this share.", 0)
	var hint := "A step next to an enemy ends the move."
	var zones := _add_if(_has_map, Row.Kind.FLAG, ["rules", "zones_of_control"], hint, false)
	zones.label = "Zones of Control"
	hint = "On odd seeds, the teams trade spawns and objectives. No unit may be placed."
	_add_if(_has_map, Row.Kind.FLAG, ["rules", "swap_sides"], hint, false)
	_unknown(["rules"])
	var element := _document.get_free_id("elements", "new_element")
	_add(Row.Kind.HEADING, ["elements"]).additions["Element"] = [["elements"], element]
	for index: int in _document.get_list(["elements"]).size():
		var row := _add(Row.Kind.ID, ["elements", index], "Renaming it updates every use.")
		row.label = "Element %d" % (index + 1)
		row.is_removable = true


func _labels(at: Array, hint := "Renaming it updates every use.") -> void:
	_add(Row.Kind.ID, at + ["id"], hint).label = "ID"
	_add(Row.Kind.TEXT, at + ["name"])
	_add(Row.Kind.TEXT, at + ["description"])


func _element(at: Array) -> void:
	var row := _add(Row.Kind.CHOICE, at + ["element"], "Of its damage. See the Rules tab.", "")
	row.options = [""] + _document.get_ids("elements")


func _element_rates(at: Array) -> void:
	var hint := "Multiplies the damage taken from each element."
	_table(at + ["element_rates"], hint, _document.get_ids("elements"), 1)
