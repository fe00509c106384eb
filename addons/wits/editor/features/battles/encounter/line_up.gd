@tool
extends RefCounted
## Where a scenario's units stand, and the edits that change it. Each is one undo step.

const ScenarioDocument := preload("../../../documents/scenarios/scenario_document.gd")
const ScenarioText := preload("../../../documents/scenarios/scenario_text.gd")
const Summaries := preload("../../../documents/scenarios/summaries.gd")
const Zones := preload("zones.gd")

const MAX_SIZE := 3
const NOTICE := "Wits: Swap Sides is now off, since a unit that is placed keeps its side."

var _document: ScenarioDocument


func _init(document: ScenarioDocument) -> void:
	_document = document


## A unit's [code]name[/code] and [code]size[/code].
func describe(unit: String) -> Dictionary:
	var index := _document.get_ids("units").find(unit)
	var entry := _document.get_object(["units", index]) if index >= 0 else {"id": unit}
	var size: Variant = entry.get("size")
	return {
		"name": Summaries.name_of(entry), "size": clampi(size, 1, MAX_SIZE) if size is float else 1
	}


## Each placed member's [code]team[/code], [code]index[/code], [code]cell[/code], name and size.
func get_placed() -> Array[Dictionary]:
	var placed: Array[Dictionary] = []
	for team: int in 2:
		var members := _get_members(team)
		for index: int in members.size():
			var cell := Zones.read_cell(members[index].get("at"))
			var drawn: Variant = members[index].get("unit")
			var units := (drawn if drawn is Array else [drawn]).map(ScenarioText.show) as Array
			if cell == Vector2i.MIN or units.is_empty():
				continue
			var looks := units.map(describe)
			var member := {"team": team, "index": index, "cell": cell}
			member["name"] = " / ".join(looks.map(func(x: Dictionary) -> String: return x.name))
			member["size"] = looks.map(func(x: Dictionary) -> int: return x.size).max()
			placed.append(member)
	return placed


## How many of a unit a team has, placed or else left to its spawn.
func count(team: int, unit: String, is_placed: bool) -> int:
	var total := 0
	for member: Dictionary in _get_members(team):
		if is_same(member.get("unit"), unit) and member.has("at") == is_placed:
			total += _count_of(member)
	return total


## Places one of the team's members that has no place yet, or else adds one.
func place(team: int, unit: String, cell: Vector2i) -> void:
	var is_waiting := func(member: Dictionary) -> bool:
		return is_same(member.get("unit"), unit) and not member.has("at")
	var index := _get_members(team).find_custom(is_waiting)
	var members := _document.get_list(["teams", team, "members"]).duplicate(true)
	var left := _count_of(_get_members(team)[index]) - 1 if index >= 0 else 0
	if left > 0:
		members[index] = unit if left == 1 else {"unit": unit, "count": left}
	elif index >= 0:
		members.remove_at(index)
	members.insert(index if index >= 0 else members.size(), {"unit": unit, "at": [cell.x, cell.y]})
	var changes := {["teams", team, "members"]: members}
	if is_same(_document.get_value(["rules", "swap_sides"]), true):
		changes[["rules", "swap_sides"]] = null
		EditorInterface.get_editor_toaster().push_toast(NOTICE)
	_document.set_values(changes, "Place " + describe(unit).name)


func move(member: Dictionary, cell: Vector2i) -> void:
	var at := ["teams", member.team, "members", member.index, "at"]
	if cell != member.cell:
		_document.set_values({at: [cell.x, cell.y]}, "Move " + member.name)


## A team cannot be empty, so its last member only loses its place.
func remove(member: Dictionary) -> void:
	var at := ["teams", member.team, "members", member.index]
	var is_last := _get_members(member.team).size() == 1
	_document.set_values({at + (["at"] if is_last else []): null}, "Remove " + member.name)


func _get_members(team: int) -> Array:
	var in_full := func(member: Variant) -> Dictionary:
		return member if member is Dictionary else {"unit": member}
	return _document.get_list(["teams", team, "members"]).map(in_full)


static func _count_of(member: Dictionary) -> int:
	return int(member.count) if member.get("count") is float else 1
