@tool
extends RefCounted
## How a team is shown, the same in every view.

const Controls := preload("../../../widgets/controls.gd")
const ScenarioDocument := preload("../../../documents/scenarios/scenario_document.gd")

const MAX_NAME_LENGTH := 18


static func color_of(team: int) -> Color:
	return Controls.color("error_color" if team else "accent_color")


## The team's name, short enough for a toolbar.
static func name_of(document: ScenarioDocument, team: int) -> String:
	var given: Variant = document.get_value(["teams", team, "name"])
	var text := str(given) if given else "Team %d" % (team + 1)
	return text.left(MAX_NAME_LENGTH - 1) + "…" if text.length() > MAX_NAME_LENGTH else text
