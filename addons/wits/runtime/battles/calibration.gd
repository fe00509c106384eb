@tool
extends RefCounted
## Ties a ranker's difficulty to the noise in its choices, and to win rates.
##
## wits/balance/difficulty.py measures this, and reads it in the same way.

## The win rates at difficulty 0 and 1, or none if the model has not been calibrated.
var win_rates := PackedFloat64Array()
## The noise at even steps of difficulty.
var noise := PackedFloat64Array([1.0, 0.29, 0.23, 0.2, 0.18, 0.165, 0.15, 0.13, 0.11, 0.085, 0.0])


func _init(model: WitsModel) -> void:
	var json := JSON.new()
	if model == null or json.parse(model.get_metadata("wits.difficulty")) != OK:
		return
	var data: Dictionary = json.data if json.data is Dictionary else {}
	if _is_curve(data.get("noise")) and _is_curve(data.get("win_rates")):
		noise = data.noise
		win_rates = data.win_rates


func get_noise(difficulty: float) -> float:
	var place := difficulty * (noise.size() - 1)
	return lerpf(noise[floori(place)], noise[ceili(place)], place - floorf(place))


static func _is_curve(values: Variant) -> bool:
	var is_number := func(value: Variant) -> bool: return value is float
	return values is Array and values.size() >= 2 and values.all(is_number)
