@tool
extends RefCounted
## Keeps work that looks at every cell to a share of the time, so that a large map stays smooth.

const SHARE_OF_TIME := 0.2

var _due_microsecond := 0


## Does the work, unless it is too soon after the last time.
func run(work: Callable) -> void:
	var began := Time.get_ticks_usec()
	if began >= _due_microsecond:
		work.call()
		_due_microsecond = began + int((Time.get_ticks_usec() - began) / SHARE_OF_TIME)
