// Tints a scene by its grid: walls red, slow cells amber and fast ones blue.
shader_type canvas_item;
render_mode unshaded;

uniform sampler2D weights : filter_nearest, hint_default_white;

void fragment() {
	float slowness = clamp(log2(max(texture(weights, UV).r, 1e-3)), -3.0, 3.0);
	vec4 tint = slowness > 0.0 ? vec4(1.0, 0.7, 0.1, 0.3) : vec4(0.2, 0.6, 1.0, 0.3);
	tint.a = slowness == 0.0 ? 0.0 : tint.a + 0.1 * abs(slowness);
	COLOR = texture(TEXTURE, UV).r > 0.0 ? vec4(1.0, 0.15, 0.2, 0.5) : tint;
}
