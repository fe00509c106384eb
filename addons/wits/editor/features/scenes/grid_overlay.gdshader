// Tints a scene by its grid: walls and barred edges red, slow cells amber and fast ones blue.
shader_type canvas_item;
render_mode unshaded;

#include "../../widgets/maps/lattice.gdshaderinc"

uniform sampler2D weights : filter_nearest, hint_default_white;

const vec3 WALL = vec3(1.0, 0.15, 0.2);

void fragment() {
	Place place = place_at(UV);
	float slowness = clamp(log2(max(texture(weights, place.uv).r, 1e-3)), -3.0, 3.0);
	vec4 tint = slowness > 0.0 ? vec4(1.0, 0.7, 0.1, 0.3) : vec4(0.2, 0.6, 1.0, 0.3);
	tint.a = slowness == 0.0 ? 0.0 : tint.a + 0.1 * abs(slowness);
	tint = place.is_barred && place.margin < 0.1 ? vec4(WALL, 0.9) : tint;
	COLOR = texture(TEXTURE, place.uv).r > 0.0 ? vec4(WALL, 0.5) : tint;
	COLOR.a *= float(place.is_inside);
}
