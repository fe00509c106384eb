class_name BattleLog
extends RichTextLabel
## Puts a battle's events into words.

const TEAM_COLORS: PackedStringArray = ["7fd4ff", "ff8fa3"]
const SENTENCES := {
	"round": "[color=ffc857]Round {amount}[/color]",
	"skill": "{unit} uses {skill}.",
	"miss": "  It misses {unit}.",
	"damage": "  {unit} loses {amount} HP.",
	"critical": "  Critical! {unit} loses {amount} HP.",
	"heal": "  {unit} gains {amount} HP.",
	"mp": "  {unit} gains {amount} MP.",
	"status_added": "  {unit}: {status}.",
	"stunned": "{unit} cannot act.",
	"fall": "  {unit} falls.",
	"revive": "  {unit} rises.",
	"hold": "{unit} holds the hill.",
}


static func name_of(battle: WitsBattle, unit: int) -> String:
	var id: String = battle.get_unit(unit).id
	return battle.scenario.get_unit(id).get("name", id)


static func skill_name(battle: WitsBattle, id: String) -> String:
	return battle.scenario.get_skill(id).get("name", id) if id else "Wait"


static func status_name(battle: WitsBattle, id: String) -> String:
	return battle.scenario.get_status(id).get("name", id)


func tell(battle: WitsBattle, events: Array[Dictionary]) -> void:
	for event: Dictionary in events:
		if not SENTENCES.has(event.kind) or (event.kind == "skill" and not event.skill):
			continue
		var words := {"amount": event.amount, "skill": skill_name(battle, event.skill)}
		words["status"] = status_name(battle, event.status)
		if event.unit >= 0:
			var color := TEAM_COLORS[battle.get_unit(event.unit).team]
			words["unit"] = "[color=%s]%s[/color]" % [color, name_of(battle, event.unit)]
		append_text(("\n" if get_parsed_text() else "") + SENTENCES[event.kind].format(words))
