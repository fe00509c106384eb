@tool
class_name WitsMapSaver
extends ResourceFormatSaver
## Lets [ResourceSaver] write a [WitsGrid] as a [code].wmap[/code] file.

## Set by the Wits screen, which guards the files that it has open. It takes a path.
static var may_save := Callable()


func _recognize(resource: Resource) -> bool:
	return resource is WitsGrid


func _get_recognized_extensions(resource: Resource) -> PackedStringArray:
	return PackedStringArray(["wmap"] if resource is WitsGrid else [])


func _save(resource: Resource, path: String, _flags: int) -> Error:
	if may_save.is_valid() and not may_save.call(path):
		return ERR_FILE_ALREADY_IN_USE
	return (resource as WitsGrid).save_file(path)
