@tool
extends RefCounted
## What one line of a form edits, and how. Rows are described anew after each edit, and a form keeps
## its controls, and so its focus, for as long as they read the same.

enum Kind { HEADING, TEXT, ID, AMOUNT, CELLS, FLAG, CHOICE, IDS, UNITS }

var kind: Kind
var path: Array
var label: String
var hint := ""
## What the library takes if the value is left out.
var default: Variant
## What a CHOICE, IDS or UNITS can name.
var options := []
## A heading's menu of things to add: by each text, the path of a list or a value, and what to add.
var additions := {}
var is_removable := false
## Whether a heading's entry can trade places with the one before it.
var can_rise := false


func _init(its_kind: Kind, its_path: Array, its_hint := "", its_default: Variant = null) -> void:
	kind = its_kind
	path = its_path
	hint = its_hint
	default = its_default
	label = title_of(str(path[-1])) if path else ""


static func title_of(key: String) -> String:
	return key.capitalize().replace("Hp", "HP").replace("Mp", "MP")


## Equal for rows that need the same controls.
func get_shape() -> Array:
	return [kind, path, label, options, additions, is_removable, can_rise]
