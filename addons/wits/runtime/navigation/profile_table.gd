@tool
extends RefCounted
## The movement profiles that one grid has been used with, by the numbers that its core knows.

# As WitsPassage in wits/profile.h.
enum Passage { USUAL, OPEN, SOLID }

var _profiles: Array[WeakRef] = []
# A list may be changed in place, which no setter would notice, so their contents are compared.
var _contents: Array[Array] = []
var _lock := Mutex.new()


## The number of a profile, which is 0 for none; or -1 after logging why it cannot be used.
func number_of(profile: Variant, grid: WitsGridCore) -> int:
	if profile == null:
		return 0
	if profile is not WitsMovementProfile:
		push_error("Wits: a profile must be a WitsMovementProfile, not %s." % [profile])
		return -1
	_lock.lock()
	var known := _profiles.map(func(each: WeakRef) -> Object: return each.get_ref())
	var index := known.find(profile) if profile in known else known.find(null)
	if index < 0:
		index = _profiles.size()
		_profiles.append(null)
		_contents.append([])
	_profiles[index] = weakref(profile)
	var is_usable := _hand_over(index, grid)
	_lock.unlock()
	return index + 1 if is_usable else -1


## Hands the core whatever has changed in any profile.
func refresh(grid: WitsGridCore) -> void:
	_lock.lock()
	for index: int in _profiles.size():
		if _profiles[index].get_ref() != null and not _hand_over(index, grid):
			# It stays as it last was, without an error in every frame.
			_profiles[index] = weakref(null)
	_lock.unlock()


func _hand_over(index: int, grid: WitsGridCore) -> bool:
	var profile: WitsMovementProfile = _profiles[index].get_ref()
	var contents := [profile.flies, profile.keeps_to_open_terrain, profile.open_terrain]
	contents += [profile.solid_terrain, profile.terrain_weights]
	if contents == _contents[index]:
		return true
	var names := (
		Array(profile.open_terrain + profile.solid_terrain) + profile.terrain_weights.keys()
	)
	var passages := PackedByteArray()
	var weights := PackedFloat32Array()
	for terrain: String in names:
		var passage := Passage.OPEN if terrain in profile.open_terrain else Passage.USUAL
		passages.append(Passage.SOLID if terrain in profile.solid_terrain else passage)
		weights.append(profile.terrain_weights.get(terrain, -INF))
	var is_confined := profile.keeps_to_open_terrain
	if not grid._wits_set_profile(index + 1, profile.flies, is_confined, names, passages, weights):
		return false
	_contents[index] = contents.duplicate(true)
	return true
