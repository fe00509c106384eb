@tool
extends OptionButton
## Chooses a heat map, and keeps it up to date in each racer's view.

signal captions_changed

enum Kind { NONE, REVISITS, LEARNED, SEARCHED, STUCK }

const MapViews := preload("../../widgets/maps/map_views.gd")
const Pacer := preload("pacer.gd")
const Race := preload("race.gd")
const Racer := preload("racer.gd")
const StuckSurvey := preload("stuck_survey.gd")

const TITLES: PackedStringArray = [
	"No Heat Map", "Revisits", "Learned Heuristic", "Searched Cells", "Where Agents Get Stuck"
]
# The core's number for each kind that follows the race.
const CORE_KINDS: Dictionary[Kind, int] = {Kind.REVISITS: -1, Kind.LEARNED: 0, Kind.SEARCHED: 1}

## For each racer, what its heat map amounts to, or nothing.
var captions: Array[String] = []

var _race: Race
var _views: MapViews
var _surveys: Dictionary[String, StuckSurvey] = {}
var _is_outdated := true
var _pacer := Pacer.new()


func _init(race: Race, views: MapViews) -> void:
	_race = race
	_views = views
	fit_to_longest_item = false
	text_overrun_behavior = TextServer.OVERRUN_TRIM_ELLIPSIS
	focus_mode = FOCUS_ACCESSIBILITY
	for title: String in TITLES:
		add_item(title)
	item_selected.connect(outdate.unbind(1))
	race.moved.connect(outdate)


func outdate() -> void:
	_is_outdated = true


## Drops the surveys, because the map has changed.
func forget_map() -> void:
	_surveys = {}
	outdate()


func update() -> void:
	if _is_outdated:
		_pacer.run(_show_heat)


func _show_heat() -> void:
	_is_outdated = false
	var earlier := _surveys
	_surveys = {}
	captions.resize(_race.racers.size())
	for lane: int in _race.racers.size():
		var heat := _find_heat(lane, earlier)
		_views.views[lane].show_layer("heat", heat.get("cells", PackedByteArray()))
		captions[lane] = _describe(heat)
	captions_changed.emit()


func _find_heat(lane: int, earlier: Dictionary[String, StuckSurvey]) -> Dictionary:
	if selected != Kind.STUCK:
		return _race.core.get_heat(lane, CORE_KINDS[selected]) if selected in CORE_KINDS else {}
	var racer := _race.racers[lane]
	if racer.kind != Racer.Kind.ALGORITHM:
		return {"caption": "only algorithms are surveyed"}
	var key := "%s %d" % [racer.text, _race.work_per_move]
	if key not in _surveys:
		var map := _race.timeline.bytes_at(Race.MAX_TICKS)
		_surveys[key] = (
			earlier[key]
			if key in earlier
			else StuckSurvey.new(map, racer.text, _race.work_per_move)
		)
	var heat := _surveys[key].get_heat()
	_is_outdated = _is_outdated or heat.is_empty()
	return heat if heat else {"caption": "surveying..."}


func _describe(heat: Dictionary) -> String:
	if not heat.has("most") or selected == Kind.SEARCHED:
		return heat.get("caption", "")
	if heat.most == 0:
		return "nothing learned" if selected == Kind.LEARNED else "no revisits"
	var most := "%.0f" % heat.most if heat.most < 1e6 else "over a million"
	return ("raised by up to %s" if selected == Kind.LEARNED else "up to %s revisits") % most
