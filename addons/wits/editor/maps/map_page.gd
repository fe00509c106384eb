@tool
extends "../screen/page.gd"
## The page of a map.

const MapDocument := preload("map_document.gd")
const Painter := preload("painter.gd")

var painter := Painter.new()


func _init(its_document: MapDocument) -> void:
	document = its_document
	icon_name = "TileMapLayer"
	painter.document = its_document
	add_child(painter)


func _ready() -> void:
	await get_tree().process_frame
	painter.view.fit()
