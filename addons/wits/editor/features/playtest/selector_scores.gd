@tool
extends ScrollContainer
## Why a selector picks what it does for one agent: the score of each algorithm in its portfolio.

const Controls := preload("../../widgets/controls.gd")
const Racer := preload("racer.gd")

var _message := Controls.paragraph()
var _grid := GridContainer.new()


func _init() -> void:
	name = "Selector"
	horizontal_scroll_mode = SCROLL_MODE_DISABLED
	_grid.columns = 3
	add_child(Controls.expanded(Controls.column([_message, _grid])))


func show_scores(racer: Racer, trip: int) -> void:
	Controls.clear(_grid)
	if racer.verdict.has("error"):
		var problem := "%s cannot be used, so its agents use default: %s."
		Controls.say(_message, problem % [racer.get_title(), racer.verdict.error], "warning_color")
	elif trip < 0 or trip >= racer.verdict.get("scores", []).size():
		Controls.say(_message, "Drop an agent to see what %s picks for it." % racer.get_title())
	else:
		Controls.say(_message, "For agent %d, it picks %s." % [trip + 1, racer.algorithm_for(trip)])
		_add_rows(racer.verdict.portfolio, racer.verdict.scores[trip], racer.color)


# The scores are log-odds, so their softmax is the model's belief that each algorithm does best.
func _add_rows(portfolio: Array, scores: PackedFloat32Array, color: Color) -> void:
	var highest: float = Array(scores).max()
	var odds := Array(scores).map(func(score: float) -> float: return exp(score - highest))
	var total: float = odds.reduce(func(sum: float, each: float) -> float: return sum + each)
	var order := range(scores.size())
	order.sort_custom(func(a: int, b: int) -> bool: return scores[a] > scores[b])
	for algorithm: int in order:
		var bar := ProgressBar.new()
		var fill := StyleBoxFlat.new()
		fill.bg_color = color.darkened(0.45)
		bar.add_theme_stylebox_override("fill", fill)
		bar.value = 100 * odds[algorithm] / total
		bar.show_percentage = false
		bar.custom_minimum_size.y = Controls.scaled(14)
		bar.size_flags_vertical = SIZE_SHRINK_CENTER
		Controls.add_row(_grid, portfolio[algorithm], bar)
		_grid.add_child(Controls.label("%.0f%%, score %+.2f" % [bar.value, scores[algorithm]]))
