// The texture's red, green and blue mark water, road and mud. Filtering rounds their corners.
shader_type canvas_item;

float hash(vec2 p) {
	return fract(sin(dot(p, vec2(41.3, 289.1))) * 43758.5);
}

float noise(vec2 p) {
	vec2 corner = floor(p);
	vec2 t = smoothstep(0.0, 1.0, fract(p));
	float top = mix(hash(corner), hash(corner + vec2(1, 0)), t.x);
	return mix(top, mix(hash(corner + vec2(0, 1)), hash(corner + vec2(1, 1)), t.x), t.y);
}

void fragment() {
	vec2 cell = UV / TEXTURE_PIXEL_SIZE;
	vec3 kind = texture(TEXTURE, UV).rgb;
	float grain = noise(cell * 1.7);
	float patches = 0.7 * noise(cell / 7.0) + 0.3 * grain;
	vec3 color = mix(vec3(0.36, 0.55, 0.35), vec3(0.47, 0.64, 0.38), patches);

	color = mix(color, vec3(0.47, 0.43, 0.29), smoothstep(0.2, 0.7, kind.b + 0.3 * (grain - 0.5)));
	color = mix(color, vec3(0.76, 0.72, 0.53), smoothstep(0.05, 0.2, kind.r));
	float ripple = smoothstep(0.72, 0.85, noise(vec2(cell.x * 1.4, cell.y * 0.6 - TIME * 0.7)));
	vec3 water = mix(vec3(0.4, 0.67, 0.8), vec3(0.22, 0.47, 0.7), smoothstep(0.5, 1.0, kind.r));
	color = mix(color, water + 0.08 * ripple, smoothstep(0.4, 0.5, kind.r));

	color = mix(color, vec3(0.5, 0.46, 0.35), smoothstep(0.3, 0.4, kind.g));
	color = mix(color, vec3(0.68, 0.63, 0.51) + 0.04 * grain, smoothstep(0.45, 0.55, kind.g));
	COLOR = vec4(color, 1.0);
}
