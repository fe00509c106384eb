// Finds the cell under a pixel. lattice.gd sets the uniforms.

uniform bool is_square = true;
uniform ivec4 region;
uniform vec4 box;
uniform vec4 axes;
uniform vec4 stagger;
uniform sampler2D edges : filter_nearest, hint_default_black;

struct Place {
	vec2 point;
	vec2 uv; // In a texture with a texel for each cell.
	bool is_inside;
	float margin; // The distance to the cell's nearest edge.
	bool is_barred; // Whether the step across that edge is.
};

Place place_at(vec2 uv) {
	vec2 point = box.xy + uv * box.zw;
	mat2 to_point = mat2(axes.xy, axes.zw);
	ivec2 guess = ivec2(round(inverse(to_point) * point));
	ivec2 cell = guess;
	vec2 off = point - vec2(guess);
	ivec2 beyond = guess + ivec2(abs(off.x) > abs(off.y) ? vec2(sign(off.x), 0) : vec2(0, sign(off.y)));
	float margin = 0.5 - max(abs(off.x), abs(off.y));
	if (!is_square) {
		// The nearest centre is the cell's, and the next is that of the cell beyond the edge.
		vec2 squares = vec2(1e9);
		for (int i = 0; i < 9; i++) {
			ivec2 tried = guess + ivec2(i % 3 - 1, i / 3 - 1);
			off = point - to_point * vec2(tried) - mat2(stagger.xy, stagger.zw) * vec2(tried & ivec2(1));
			float square = dot(off, off);
			beyond = square < squares.x ? cell : square < squares.y ? tried : beyond;
			cell = square < squares.x ? tried : cell;
			squares = vec2(min(square, squares.x), clamp(square, squares.x, squares.y));
		}
		margin = (squares.y - squares.x) / 2.0;
	}
	vec2 cell_uv = (vec2(cell - region.xy) + 0.5) / vec2(region.zw);
	int side = 3 * (beyond.y - cell.y) + beyond.x - cell.x + 4;
	int barred = int(texture(edges, cell_uv).r * 255.0 + 0.5) >> (side - int(side > 4));
	return Place(point, cell_uv, cell_uv == clamp(cell_uv, 0.0, 1.0), margin, (barred & 1) == 1);
}
