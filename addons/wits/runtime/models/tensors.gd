@tool
extends RefCounted
## Converts between GDScript's arrays and the bytes of a tensor, for [method WitsModel.run].

# ONNX's numbers for the element types.
enum Element { FLOAT32 = 1, UINT8 = 2, INT32 = 6, INT64 = 7, BOOL = 9, FLOAT64 = 11 }

const ARRAY_TYPES: Dictionary[int, int] = {
	Element.FLOAT32: TYPE_PACKED_FLOAT32_ARRAY,
	Element.UINT8: TYPE_PACKED_BYTE_ARRAY,
	Element.INT32: TYPE_PACKED_INT32_ARRAY,
	Element.INT64: TYPE_PACKED_INT64_ARRAY,
	Element.BOOL: TYPE_PACKED_BYTE_ARRAY,
	Element.FLOAT64: TYPE_PACKED_FLOAT64_ARRAY,
}


## Returns [code]{shape, bytes}[/code] for a declared input, or [code]{error}[/code].
static func encode(declared: Dictionary, given: Variant) -> Dictionary:
	if given == null:
		return {"error": "the input '%s' is missing" % declared.name}
	var data: Variant = given.get("data") if given is Dictionary else given
	var shape: Variant = given.get("shape") if given is Dictionary else null
	if not _is_numbers(data) or (shape != null and not _is_numbers(shape)):
		return {"error": "the input '%s' must be a flat array of numbers" % declared.name}
	if shape == null and declared.shape.count(-1) > 1:
		return {"error": "the input '%s' needs a shape, as in {data, shape}" % declared.name}
	var type := ARRAY_TYPES[declared.type]
	var packed: Variant = data if typeof(data) == type else type_convert(Array(data), type)
	return {
		"shape":
		_fit(declared.shape, len(data)) if shape == null else PackedInt64Array(Array(shape)),
		"bytes": packed if packed is PackedByteArray else packed.to_byte_array(),
	}


## The values of an output, as the packed array of its type.
static func decode(output: Dictionary) -> Variant:
	var bytes: PackedByteArray = output.bytes
	match output.type:
		Element.FLOAT32:
			return bytes.to_float32_array()
		Element.FLOAT64:
			return bytes.to_float64_array()
		Element.INT32:
			return bytes.to_int32_array()
		Element.INT64:
			return bytes.to_int64_array()
	return bytes


static func _is_numbers(values: Variant) -> bool:
	if values is Array:
		return values.all(func(x: Variant) -> bool: return x is float or x is int or x is bool)
	return typeof(values) in ARRAY_TYPES.values()


# Sizes the free dimension, if there is one, so that the shape holds this many values.
static func _fit(declared: PackedInt64Array, length: int) -> PackedInt64Array:
	var shape := declared.duplicate()
	var fixed := 1
	for size: int in shape:
		fixed *= absi(size)
	if -1 in shape:
		@warning_ignore("integer_division")
		shape[shape.find(-1)] = length / maxi(fixed, 1)
	return shape
