@tool
extends RefCounted
## The shapes of a level's bodies and navigation regions, as they were when last read.

const Stamp := preload("stamp.gd")


class Entry:
	var stamps: Array[Stamp]
	var box: Rect2
	var layer: Node
	## Equal for equal stamps.
	var outlines := []

	func _init(new_stamps: Array[Stamp]) -> void:
		stamps = new_stamps
		box = stamps[0].get_box() if stamps else Rect2()
		for stamp: Stamp in stamps:
			box = box.merge(stamp.get_box())
			outlines.append([stamp.points, stamp.radius])


var _entries: Dictionary[int, Entry] = {}


## Takes on the level's present nodes, each with its layer or null. [param read] gives their stamps.
## Returns the boxes in which something has changed. With [param near], a known node is read again
## only if it touches that box.
func update(nodes: Dictionary[Node, Node], read: Callable, near: Variant = null) -> Array[Rect2]:
	var changed: Array[Rect2] = []
	var last := _entries
	_entries = {}
	for node: Node in nodes:
		var id := node.get_instance_id()
		var known: Entry = last.get(id)
		last.erase(id)
		if known != null and near != null and known.stamps and not known.box.intersects(near, true):
			_entries[id] = known
			continue
		var entry := Entry.new(read.call(node))
		entry.layer = nodes[node]
		_entries[id] = entry
		if known == null or known.outlines != entry.outlines:
			_add_boxes(changed, [entry, known])
	_add_boxes(changed, last.values())
	return changed


## Lays down the shapes that touch a box, of the nodes on a layer or of those on none.
func lay(raster: WitsRasterCore, box: Rect2, layer: Node) -> void:
	for entry: Entry in _entries.values():
		if is_same(entry.layer, layer) and entry.box.intersects(box, true):
			for stamp: Stamp in entry.stamps:
				stamp.lay(raster, Transform2D.IDENTITY, [Vector2.ZERO])


static func _add_boxes(boxes: Array[Rect2], entries: Array) -> void:
	for entry: Entry in entries:
		if entry != null and entry.stamps:
			boxes.append(entry.box)
