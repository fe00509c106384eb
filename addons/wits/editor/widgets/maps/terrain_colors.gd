@tool
extends RefCounted
## The colour in which the editor shows a terrain. Walls are dark and open ground is light.

const BY_NAME: Dictionary[String, Color] = {
	"ground": Color("8fa386"),
	"grass": Color("8fb376"),
	"road": Color("cdbf9a"),
	"mud": Color("9c7f5a"),
	"swamp": Color("7d9a7c"),
	"forest": Color("5f8f5a"),
	"embers": Color("c9784a"),
	"wall": Color("3a4050"),
	"water": Color("35679a"),
	"trees": Color("2c5a3c"),
	"house": Color("7d4038"),
}


static func of(terrain: Dictionary) -> Color:
	var name: String = terrain.name.to_lower()
	var color: Color = BY_NAME.get(name, Color.from_hsv(hash(name) % 360 / 360.0, 0.35, 0.7))
	if terrain.solid != (color.get_luminance() < 0.45):
		color.v = 0.38 if terrain.solid else 0.75
	return color
