@tool
extends RefCounted
## What the map was at each tick of a race, so that the race can be played again exactly.

# The tick from which each version holds, in rising order. The first is 0.
var _ticks := PackedInt64Array()
var _compressed: Array[PackedByteArray] = []
var _sizes := PackedInt64Array()


## Makes this the map from a tick on. The versions from then on are dropped.
func record(tick: int, map: WitsMapCore) -> void:
	var kept := _ticks.bsearch(tick)
	var bytes := map.format()
	_ticks.resize(kept)
	_compressed.resize(kept)
	_sizes.resize(kept)
	_ticks.append(tick)
	_compressed.append(bytes.compress(FileAccess.COMPRESSION_ZSTD))
	_sizes.append(bytes.size())


func changes_at(tick: int) -> bool:
	return tick in _ticks


## The first tick after this one at which the map changes, or else [param limit].
func next_change(tick: int, limit: int) -> int:
	var index := _ticks.bsearch(tick, false)
	return mini(_ticks[index], limit) if index < _ticks.size() else limit


## Tells versions apart. It is -1 for the latest.
func version_at(tick: int) -> int:
	var index := _ticks.bsearch(tick, false)
	return index - 1 if index < _ticks.size() else -1


func bytes_at(tick: int) -> PackedByteArray:
	var version := version_at(tick)
	return _compressed[version].decompress(_sizes[version], FileAccess.COMPRESSION_ZSTD)


func map_at(tick: int) -> WitsMapCore:
	var map := WitsMapCore.new()
	map.parse(bytes_at(tick))
	return map
