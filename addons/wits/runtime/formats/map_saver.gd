@tool
class_name WitsMapSaver
extends ResourceFormatSaver
## Lets [ResourceSaver] write a [WitsGrid] as a [code].wmap[/code] file.


func _recognize(resource: Resource) -> bool:
	return resource is WitsGrid


func _get_recognized_extensions(resource: Resource) -> PackedStringArray:
	return PackedStringArray(["wmap"] if resource is WitsGrid else [])


func _save(resource: Resource, path: String, _flags: int) -> Error:
	return (resource as WitsGrid).save_file(path)
