@tool
extends RefCounted
## One way of walking that takes part in a race, with its own agent for every trip.

enum Kind { ALGORITHM, SELECTOR, SCRIPT }

## They stand out from terrain and heat, and from each other for most colour-blind eyes.
const COLORS: Array[Color] = [
	Color("29c5ff"),
	Color("ff5ec4"),
	Color("b4ff3c"),
	Color("9b7bff"),
	Color("ff9433"),
	Color("2ff5c0")
]

var kind: Kind
## An algorithm such as "tba:w=2", or the path of a selector or a script.
var text: String
var color: Color
## A selector's [code]portfolio[/code] and its [code]scores[/code] for each trip, or an
## [code]error[/code].
var verdict := {}


func _init(its_kind: Kind, its_text: String) -> void:
	kind = its_kind
	text = its_text


func get_title() -> String:
	return text if kind == Kind.ALGORITHM else text.get_file()


## The algorithm for a trip. Like a game, a selector that cannot be used falls back.
func algorithm_for(trip: int) -> String:
	if kind == Kind.ALGORITHM:
		return text
	if kind == Kind.SCRIPT or verdict.has("error"):
		return "default"
	return verdict.portfolio[WitsBattle.best_of(verdict.scores[trip])]


## Has a selector score the trips, on the map that the core has.
func consult(core: WitsRaceCore, trips: Array[Vector4i], work_per_move: int) -> void:
	if kind != Kind.SELECTOR:
		return
	var model: WitsModel = load(text) if ResourceLoader.exists(text) else null
	var problem := model.get_error() if model != null else "it is missing"
	var numbers := PackedInt32Array()
	for trip: Vector4i in trips:
		numbers.append_array([trip.x, trip.y, trip.z, trip.w])
	verdict = (
		{"error": problem}
		if problem
		else core.ask_selector(model._get_core(), numbers, work_per_move)
	)
