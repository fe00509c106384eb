@tool
extends RefCounted
## What a new scenario and a new entry start as.

const ScenarioText := preload("scenario_text.gd")

const SCENARIO := """{
"version": 1,
"name": "New Battle",
"rules": {"max_rounds": 20, "mp_regen": 1, "variance": 0.1},
"elements": ["fire"],
"statuses": [
	{"id": "burn", "name": "Burn", "harmful": true, "damage": "a.magic * 0.3", "element": "fire"}
],
"skills": [
	{"id": "attack", "name": "Attack", "target": "enemy", "hit_chance": 0.9,
		"effects": [{"type": "damage", "amount": "a.attack * 2 - b.defense"}]},
	{"id": "fire", "name": "Fire", "target": "enemy", "mp_cost": 6, "element": "fire",
		"effects": [{"type": "damage", "amount": "a.magic * 2 - b.resistance"},
			{"type": "status", "status": "burn", "chance": 0.5}]},
	{"id": "heal", "name": "Heal", "target": "ally", "mp_cost": 5,
		"effects": [{"type": "heal", "amount": "a.magic * 2"}]}
],
"units": [
	{"id": "fighter", "name": "Fighter", "skills": ["attack"],
		"stats": {"max_hp": 120, "attack": 16, "defense": 10, "speed": 8}},
	{"id": "mage", "name": "Mage", "skills": ["attack", "fire", "heal"],
		"stats": {"max_hp": 70, "max_mp": 24, "attack": 7, "defense": 5, "magic": 16, "speed": 10}},
	{"id": "goblin", "name": "Goblin", "skills": ["attack"], "element_rates": {"fire": 1.5},
		"stats": {"max_hp": 75, "attack": 13, "defense": 6, "resistance": 4, "speed": 9}}
],
"teams": [
	{"name": "Heroes", "members": ["fighter", "mage"]},
	{"name": "Goblins", "members": [{"unit": "goblin", "count": 3}]}
]
}"""
## The amount that each type of effect starts with.
const AMOUNTS := {
	"damage": "a.attack * 2 - b.defense",
	"heal": "a.magic * 2",
	"restore_mp": "b.max_mp * 0.25",
	"revive": "b.max_hp * 0.25",
}


static func scenario() -> PackedByteArray:
	return ScenarioText.format(JSON.parse_string(SCENARIO)).to_utf8_buffer()


## A new entry of a list. Its id is a stem, which may be taken.
static func entry(list: String, skills: Array) -> Dictionary:
	match list:
		"skills":
			return {"id": "new_skill", "target": "enemy", "effects": [effect("damage", [])]}
		"units":
			var stats := {"max_hp": 100, "attack": 10}
			return {"id": "new_unit", "stats": stats, "skills": skills.slice(0, 1)}
		"terrain", "movements":
			return {"id": "new_" + list.trim_suffix("s")}
	return {"id": "new_status"}


static func effect(type: String, statuses: Array) -> Dictionary:
	if type == "status":
		return {"type": type, "status": statuses[0] if statuses else ""}
	return {"type": type, "amount": AMOUNTS[type]} if type in AMOUNTS else {"type": type}
