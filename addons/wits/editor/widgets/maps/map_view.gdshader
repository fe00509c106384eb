// Draws a map from one texel a cell, so that its size does not matter to the frame rate.
shader_type canvas_item;

#include "lattice.gdshaderinc"

uniform sampler2D palette : filter_nearest;
// 1 marks a sealed-off cell, and 2 one that the chosen unit cannot use.
uniform sampler2D unusable : filter_nearest, hint_default_black;
uniform sampler2D heat : filter_nearest, hint_default_black;
uniform float zoom;
uniform vec4 barred_color : source_color = vec4(0.1, 0.11, 0.15, 1.0);

const vec3 SEALED = vec3(0.95, 0.2, 0.25);
const vec3 NARROW = vec3(0.75, 0.3, 1.0);
const vec3 WARM = vec3(1.0, 0.87, 0.35);
const vec3 HOT = vec3(0.85, 0.1, 0.15);

void fragment() {
	Place place = place_at(UV);
	int terrain = int(texture(TEXTURE, place.uv).r * 255.0 + 0.5);
	vec4 ground = texelFetch(palette, ivec2(terrain, 0), 0);
	vec3 color = ground.rgb;

	float warmth = texture(heat, place.uv).r;
	color = mix(color, mix(WARM, HOT, warmth), warmth > 0.0 ? 0.55 + 0.35 * warmth : 0.0);

	int mark = int(texture(unusable, place.uv).r * 255.0 + 0.5);
	float stripe = step(0.5, fract((place.point.x + place.point.y) * zoom / 10.0));
	color = mix(color, mark == 1 ? SEALED : NARROW, mark == 0 ? 0.0 : 0.45 + 0.35 * stripe);

	float pixels = place.margin * zoom;
	color *= 1.0 - 0.16 * smoothstep(5.0, 14.0, zoom) * clamp(1.0 - pixels, 0.0, 1.0);
	float barred = float(place.is_barred) * clamp(max(0.1 * zoom, 1.5) - pixels, 0.0, 1.0);
	COLOR = mix(vec4(color, ground.a), barred_color, barred);
	COLOR.a *= float(place.is_inside);
}
