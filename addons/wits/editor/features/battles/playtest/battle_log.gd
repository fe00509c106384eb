@tool
extends RichTextLabel
## A battle's events in words.

const Controls := preload("../../../widgets/controls.gd")
const Replay := preload("replay.gd")
const Teams := preload("../encounter/teams.gd")

const SENTENCES := {
	"round": "[b]Round {amount}[/b]",
	"skill": "{unit}: {skill}",
	"miss": "    It misses {unit}.",
	"damage": "    {unit} loses {amount} HP{cause}.",
	"critical": "    {unit} loses {amount} HP to a critical hit.",
	"heal": "    {unit} gains {amount} HP{cause}.",
	"mp": "    {unit} gains {amount} MP.",
	"status_added": "    {unit} gets {status}.",
	"status_removed": "    {unit} loses {status}.",
	"stunned": "{unit} cannot act.",
	"fall": "    {unit} falls.",
	"revive": "    {unit} rises with {amount} HP.",
	"move": "{unit} moves to {cell}.",
	"hold": "{unit} holds the objective ({amount} in a row).",
	"objective": "{unit} wins by the objective.",
}

var _battle: WitsBattle
var _told := 0


func _init() -> void:
	selection_enabled = true
	scroll_following = true
	focus_mode = FOCUS_CLICK
	Controls.expanded(self)


func tell(replay: Replay) -> void:
	if replay.battle != _battle:
		_battle = replay.battle
		_told = 0
		clear()
	for event: Dictionary in replay.events.slice(_told):
		var words := {"amount": event.amount, "skill": _escaped(replay.get_skill_name(event.skill))}
		words["status"] = _escaped(replay.get_status_name(event.status))
		words["cause"] = " (%s)" % words.status if event.status else ""
		words["cell"] = event.path[-1] if event.has("path") else ""
		if event.unit >= 0:
			var color := Teams.color_of(replay.get_team(event.unit)).to_html()
			words["unit"] = "[color=%s]%s[/color]" % [color, _escaped(replay.names[event.unit])]
		append_text(("\n" if _told else "") + SENTENCES[event.kind].format(words))
		_told += 1


static func _escaped(words: String) -> String:
	return words.replace("[", "[lb]")
