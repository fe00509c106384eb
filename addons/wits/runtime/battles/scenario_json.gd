@tool
extends RefCounted
## Reads a scenario's file as strictly as the command line does.
##
## Godot's parser passes over a repeated key, which hides a designer's slip, and over much that is
## not JSON. A file that loaded here would then be refused by training and by balance reports.

const Files := preload("../formats/files.gd")

const _TEXT := r'"(?:[^"\\\x00-\x1f]++|\\(?!u0000).)*+"'
const _NUMBER := r"-?(?:0|[1-9]\d*+)(?:\.\d++)?(?:[eE][+-]?\d++)?(?![\w.+-])"
const _BLANK := r"[ \t\r\n]"
# It finds each key, each brace, and whatever JSON does not allow. The rest is skipped.
const _LANDMARK := (
	r"(?<key>{text})(?={blank}*+:)|(?:{text}|{number}|true|false|null)(*SKIP)(*FAIL)|[{}]"
	+ r"|(?<comma>,)(?={blank}*+[\]}])|(?<stray>[\w.+-]++|[^\[\]:, \t\r\n])"
)


## Returns [code]{text}[/code], or [code]{error}[/code] if the text would not be all of the file.
static func decode(bytes: PackedByteArray) -> Dictionary:
	var is_utf16 := bytes.size() >= 2 and bytes.decode_u16(0) in [0xFEFF, 0xFFFE]
	var text := Files.decode(bytes)
	var whole := text.to_utf16_buffer() if is_utf16 else text.to_utf8_buffer()
	var has_mark := bytes.slice(0, 3) == PackedByteArray([0xEF, 0xBB, 0xBF])
	var content := bytes.slice(2 if is_utf16 else 3 if has_mark else 0)
	if whole == content or (is_utf16 and whole.size() == content.size()):
		return {"text": text}
	var line := text.get_slice("\ufffd", 0).count("\n") + 1
	return {"error": "line %d: the text is not UTF-8" % line}


## Returns [code]{data}[/code] or [code]{error}[/code].
static func parse(text: String) -> Dictionary:
	var json := JSON.new()
	var problem := ""
	if text.strip_edges().is_empty():
		problem = "the file is empty"
	elif json.parse(text) != OK:
		problem = "line %d: %s" % [json.get_error_line() + 1, json.get_error_message()]
	else:
		problem = _find_slip(text) if json.data is Dictionary else "expected an object"
	return {"error": problem} if problem else {"data": json.data}


static func _find_slip(text: String) -> String:
	var parts := {"text": _TEXT, "number": _NUMBER, "blank": _BLANK}
	var open: Array[Dictionary] = []
	for found: RegExMatch in RegEx.create_from_string(_LANDMARK.format(parts)).search_all(text):
		var word := found.get_string()
		var slip := ""
		if word == "{":
			open.append({})
		elif word == "}":
			open.pop_back()
		elif found.get_string("key"):
			var key: String = JSON.parse_string(word)
			slip = "the field '%s' is given twice" % key if key in open[-1] else ""
			open[-1][key] = true
		elif word == ",":
			slip = "nothing follows this comma"
		elif word == '"':
			slip = "a text holds a line break, a tab or a zero character; write \\n or \\t"
		else:
			slip = "JSON does not allow %s" % JSON.stringify(word)
		if slip:
			return "line %d: %s" % [text.count("\n", 0, found.get_start() + 1) + 1, slip]
	return ""
