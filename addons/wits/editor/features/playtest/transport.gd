@tool
extends HBoxContainer
## Plays, pauses, steps and scrubs a race.

const Controls := preload("../../widgets/controls.gd")
const Race := preload("race.gd")

const MOVES_A_SECOND: Array[int] = [2, 10, 30, 100, 1000]

var is_playing := false:
	set(value):
		is_playing = value
		Controls.set_icon(_play, "Pause" if value else "Play")

var _race: Race
var _play := Controls.icon_button("Play", "Play or pause.", KEY_K)
var _slider := HSlider.new()
var _clock := Controls.label("")
var _speed := Controls.options(MOVES_A_SECOND.map(func(x: int) -> String: return "%d moves/s" % x))
var _owed_ticks := 0.0


func _init(race: Race) -> void:
	_race = race
	var rewind := Controls.icon_button("Reload", "Start again, on the map as it is now.", KEY_J)
	var back := Controls.icon_button("PagePrevious", "Step back.", KEY_COMMA)
	var forward := Controls.icon_button("PageNext", "Step forward.", KEY_PERIOD)
	_slider.size_flags_horizontal = SIZE_EXPAND_FILL
	_slider.size_flags_vertical = SIZE_SHRINK_CENTER
	_slider.focus_mode = FOCUS_ACCESSIBILITY
	_clock.custom_minimum_size.x = Controls.scaled(80)
	_speed.select(2)
	_speed.custom_minimum_size.x = Controls.scaled(140)
	_speed.focus_mode = FOCUS_ACCESSIBILITY
	Controls.fill(self, [rewind, back, _play, forward, _slider, _clock, _speed])
	rewind.pressed.connect(race.rewind)
	back.pressed.connect(func() -> void: _pause_at(race.target - 1))
	forward.pressed.connect(func() -> void: _pause_at(race.target + 1))
	_play.pressed.connect(_toggle)
	_slider.value_changed.connect(func(value: float) -> void: _pause_at(int(value)))
	race.moved.connect(_show_tick)


## Lets time pass, if the race is playing.
func advance(seconds: float) -> void:
	if is_playing and _race.is_over():
		is_playing = false
	# Time is not saved up while the race lags behind, as it does after a slow script.
	elif is_playing and _race.tick == _race.target:
		_owed_ticks += minf(seconds, 0.25) * MOVES_A_SECOND[_speed.selected]
		_race.seek(_race.tick + int(_owed_ticks))
		_owed_ticks -= int(_owed_ticks)


func _toggle() -> void:
	if is_playing:
		_pause_at(_race.tick)
		return
	if _race.is_over():
		_race.rewind()
	is_playing = true


func _pause_at(tick: int) -> void:
	is_playing = false
	_race.seek(tick)


func _show_tick() -> void:
	_slider.set_block_signals(true)
	_slider.max_value = maxi(_race.length, 1)
	_slider.value = _race.tick if _race.target > _race.length else _race.target
	_slider.set_block_signals(false)
	_slider.queue_redraw()
	_clock.text = "Move %d" % _race.tick
