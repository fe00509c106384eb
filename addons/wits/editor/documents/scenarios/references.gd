@tool
extends RefCounted
## Where a scenario refers to its ids. The data may be invalid, so nothing here relies on its shape.

# The lists whose entries may refer to ids, and what one of their entries is called.
const USERS: Dictionary[String, String] = {
	"units": "unit", "skills": "skill", "statuses": "status", "teams": "team"
}


## Names the entries that refer to an id of a list, as in "the unit mage".
static func find_users(data: Dictionary, list: String, id: String) -> PackedStringArray:
	var without := data.duplicate(true)
	var users := PackedStringArray()
	rewrite(without, list, id, "")
	for key: String in USERS:
		var before := _objects(data, key)
		var after := _objects(without, key)
		for at: int in before.size():
			if before[at] != after[at]:
				var label: Variant = before[at].get("id", before[at].get("name", at + 1))
				users.append("the %s %s" % [USERS[key], label])
	return users


## Makes every reference to an id of a list name another one, or drops it if that is empty.
static func rewrite(data: Dictionary, list: String, old: String, new: String) -> void:
	var units := _objects(data, "units")
	match list:
		"skills":
			for unit: Dictionary in units:
				_rewrite_ids(unit, "skills", old, new)
		"statuses":
			for unit: Dictionary in units:
				_rewrite_ids(unit, "passives", old, new)
				_rewrite_ids(unit, "immunities", old, new)
			for skill: Dictionary in _objects(data, "skills"):
				_rewrite_parts(skill, "effects", "status", old, new)
		"units":
			for team: Dictionary in _objects(data, "teams"):
				_rewrite_parts(team, "members", "unit", old, new)
				_rewrite_ids(team, "members", old, new)
				if team.get("objective") is Dictionary:
					_rewrite_optional(team.objective, "unit", old, new)
		"movements":
			for unit: Dictionary in units:
				_rewrite_optional(unit, "movement", old, new)
		"elements":
			for entry: Dictionary in units + _objects(data, "skills") + _objects(data, "statuses"):
				_rewrite_element(entry, old, new)


static func _objects(owner: Dictionary, key: String) -> Array:
	var list: Variant = owner.get(key)
	return list.filter(is_instance_of.bind(TYPE_DICTIONARY)) if list is Array else []


## The field may hold one id or a list of them.
static func _rewrite_ids(owner: Dictionary, key: String, old: String, new: String) -> void:
	var ids: Variant = owner.get(key)
	if is_same(ids, old):
		owner[key] = [] if new.is_empty() else new
	while ids is Array and old in ids:
		if new:
			ids[ids.find(old)] = new
		else:
			ids.erase(old)


## An effect or an entry of a team that is left naming nothing goes too.
static func _rewrite_parts(
	owner: Dictionary, list: String, key: String, old: String, new: String
) -> void:
	for part: Dictionary in _objects(owner, list):
		_rewrite_ids(part, key, old, new)
		if part.get(key) is Array and part[key].is_empty():
			owner[list].erase(part)


static func _rewrite_optional(owner: Dictionary, key: String, old: String, new: String) -> void:
	if is_same(owner.get(key), old):
		owner[key] = new
		if new.is_empty():
			owner.erase(key)


static func _rewrite_element(entry: Dictionary, old: String, new: String) -> void:
	_rewrite_optional(entry, "element", old, new)
	var rates: Variant = entry.get("element_rates")
	if rates is Dictionary and old in rates:
		entry["element_rates"] = {}
		for element: String in rates:
			if element != old or new:
				entry.element_rates[new if element == old else element] = rates[element]
