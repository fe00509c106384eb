@tool
extends RefCounted
## Entries in a few words, for tables.

const ScenarioText := preload("scenario_text.gd")


static func name_of(entry: Dictionary) -> String:
	return ScenarioText.show(entry.get("name", entry.get("id")))


## What an entry of a list does, or is made of.
static func of(list: String, entry: Dictionary) -> String:
	match list:
		"skills":
			return ", ".join(_listed(entry.get("effects")).map(_effect))
		"statuses":
			return _status(entry)
		"units":
			return _numbers(entry.get("stats"), "%s %s")
		"terrain":
			return "sight " + ScenarioText.show(entry.sight) if entry.has("sight") else ""
		"movements":
			return _movement(entry)
	return ", ".join(_listed(entry.get("members")).map(_units))


static func _listed(value: Variant) -> Array:
	return value if value is Array else []


static func _effect(effect: Variant) -> String:
	if effect is not Dictionary:
		return "?"
	var words := ScenarioText.show(effect.get("status", effect.get("type")))
	if effect.has("amount"):
		var amount := ScenarioText.show(effect.amount)
		words = amount if words == "damage" else "%s %s" % [words, amount]
	if effect.get("chance") is float:
		words += " (%.0f%%)" % (effect.chance * 100)
	return words


static func _status(status: Dictionary) -> String:
	var parts := ["stun", "silence"].filter(func(key: String) -> bool: return !!status.get(key))
	for key: String in ["damage", "heal"]:
		if status.has(key):
			parts.append("%s %s" % [key, ScenarioText.show(status[key])])
	parts.append(_numbers(status.get("multiply"), "%s ×%s"))
	parts.append(_numbers(status.get("add"), "%s +%s").replace("+-", "-"))
	parts.append(_numbers(status.get("element_rates"), "%s taken ×%s"))
	return ", ".join(parts.filter(func(part: String) -> bool: return part != ""))


static func _movement(movement: Dictionary) -> String:
	var parts := ["flies"] if is_same(movement.get("flies"), true) else []
	for kind: String in ["open", "solid"]:
		for terrain: Variant in _listed(movement.get(kind + "_terrain")):
			parts.append("%s %s" % [ScenarioText.show(terrain), kind])
	parts.append(_numbers(movement.get("terrain_weights"), "%s costs %s"))
	return ", ".join(parts.filter(func(part: String) -> bool: return part != ""))


static func _numbers(object: Variant, pattern: String) -> String:
	var parts := PackedStringArray()
	for key: String in object if object is Dictionary else {}:
		parts.append(pattern % [key, ScenarioText.show(object[key])])
	return ", ".join(parts)


static func _units(entry: Variant) -> String:
	if entry is not Dictionary:
		return ScenarioText.show(entry)
	var unit_types: Variant = entry.get("unit")
	var names := " / ".join(unit_types) if unit_types is Array else ScenarioText.show(unit_types)
	return "%s × %s" % [ScenarioText.show(entry.get("count", 1)), names]
