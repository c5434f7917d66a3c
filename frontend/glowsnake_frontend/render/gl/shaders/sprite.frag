// KINDS has a bit for each kind that this build draws. The compiler drops the other branches.
#define IS(one) ((KINDS >> one & 1) == 1 && kind == one)

uniform sampler2D picture;

in vec2 local;
in vec2 unit;
in vec2 pixel;
in vec2 uv;
flat in vec2 half_size;
flat in vec4 tint;
flat in vec4 form;
flat in int kind;
out vec4 result;

// form: corner radius, width of the outline, opacity of the filling.
vec4 box() {
    float scale = space.z / texel;
    float radius = min(form.x * scale, min(half_size.x, half_size.y));
    float edge = box_distance(local, half_size, radius);
    return vec4(tint.rgb, 1.0) * mix(stroke(edge, form.y * scale), inside(edge), form.z);
}

// The distance, in cells, to the outline of the area that a tile is part of. form.x has one bit for
// each neighbour that it joins, row by row through the 3x3 cells around it.
float area_distance(float reach) {
    int joins = int(form.x);
    ivec2 side = ivec2(step(0.0, unit)) * 2;
    bool across = (joins >> (3 + side.x) & 1) == 1;
    bool along = (joins >> (side.y * 3 + 1) & 1) == 1;
    bool diagonal = (joins >> (side.y * 3 + side.x) & 1) == 1;
    vec2 point = abs(unit) * 0.5;
    float edge = box_distance(point, vec2(reach), 0.22 * roundness);
    if (across) edge = point.y - reach;
    if (along) edge = point.x - reach;
    if (across && along) edge = diagonal ? -1.0 : 0.5 - reach - length(point - 0.5);
    return edge;
}

// form: its neighbours, and whether it harms, which gives its outline teeth.
vec4 floor_area() {
    float edge = area_distance(0.46);
    float cell = half_size.x * 2.0;
    vec2 saw = abs(fract(unit * 1.5 + 0.5) - 0.5) * 2.0;
    float run = abs(edge - (abs(unit.y) * 0.5 - 0.46)) < 0.001 ? saw.x : saw.y;
    float teeth = form.y * (1.0 - inside((edge + 0.04 + 0.15 * (1.0 - run)) * cell));
    float outline = 1.0 - inside(edge * cell + max(cell * 0.04, 1.0 / texel));
    float depth = clamp(1.0 + edge * 2.4, 0.0, 1.0);
    // In the bloom's source only the outline shines, or a wide area would glare.
    float wash = (0.06 + 0.14 * (1.0 - neon)) * step(texel, 1.5) + 0.13 * depth * depth;
    vec3 lit = tint.rgb / mix(1.0, max(max(tint.r, max(tint.g, tint.b)), 0.4), 0.7 * neon);
    float paint = max(wash, max(outline * 0.85, teeth * 0.6));
    return vec4(lit * paint, max(paint, 0.35 * neon * step(texel, 1.5))) * inside(edge * cell);
}

// form: its neighbours.
vec4 block() {
    float edge = area_distance(0.43);
    float cell = half_size.x * 2.0;
    float slant = (pixel.x + pixel.y - space.x - space.y) / space.z * 3.0;
    float hatch = inside((abs(fract(slant) - 0.5) - 0.13) * cell * 0.24);
    float depth = clamp(1.0 + edge * 4.5, 0.0, 1.0);
    float paint = 0.13 + 0.09 * hatch + 0.24 * depth * depth + 0.2 * (1.0 - neon);
    float outline = 1.0 - inside(edge * cell + max(cell * 0.065, 1.0 / texel));
    return vec4(mix(ground, tint.rgb, mix(paint, 1.0, outline)), 1.0) * inside(edge * cell);
}

// form: corner radius, width of the line, gap to the board, length of a dash or 0 for none.
vec4 frame() {
    vec2 half_board = board.zw * 0.5;
    vec2 point = pixel - board.xy - half_board;
    float edge = box_distance(point, half_board + form.z + form.y, form.x) / texel;
    float width = form.y / texel;
    if (form.w == 0.0) {
        float rail = stroke(edge - width * 1.3, width * 0.35) * 0.45;
        return vec4(tint.rgb, 1.0) * (stroke(edge, width) + rail);
    }
    vec2 inset = half_board - abs(point);
    float run = inset.x > inset.y ? pixel.x - board.x : pixel.y - board.y;
    float dash = inside((abs(fract(run / form.w) - 0.5) - 0.26) * form.w / texel);
    float bracket = inside((max(inset.x, inset.y) - form.w * 1.76) / texel);
    float thin = stroke(edge, ceil(form.y * 0.6) / texel) * mix(0.14, 0.95, dash);
    return vec4(tint.rgb, 1.0) * mix(thin, stroke(edge, width), bracket);
}

void main() {
    vec4 color = vec4(0.0);
    // Derivatives are undefined inside a branch, so pick the mipmap from the drawn size.
    if (IS(ICON)) {
        float level = log2((form.z - form.x) / max(half_size.x * 2.0, 1.0)) - 0.6;
        color = textureLod(picture, uv / vec2(textureSize(picture, 0)), level);
        // A neon tube is hottest along its middle.
        float core = color.a * color.a;
        color.rgb *= mix(tint.rgb, vec3(1.0), 0.16 * neon * core * core * step(texel, 1.5));
    } else if (IS(GLYPH)) {
        color = vec4(tint.rgb, 1.0) * textureLod(picture, uv, 0.0).a;
    } else if (IS(EMOJI)) {
        // An emoji is stored far larger than it is drawn, and a font's texture has no mipmaps.
        for (int i = 0; i < 16; i++) {
            vec2 off = (vec2(i & 3, i >> 2) - 1.5) / 4.0 * (form.zw - form.xy) / (half_size * 2.0);
            color += textureLod(picture, uv + off, 0.0) / 16.0;
        }
    } else if (IS(SHADE)) {
        color = vec4(tint.rgb, 1.0) * (1.0 - textureLod(picture, uv, 0.0).a);
    } else if (IS(BOX)) {
        color = box();
    } else if (IS(BLOCK)) {
        color = block();
    } else if (IS(FLOOR)) {
        color = floor_area();
    } else if (IS(FRAME)) {
        color = frame();
    } else if (IS(HALO)) {
        // form: the share of the radius at full strength, and how far it covers and not adds.
        float fall = clamp((1.0 - length(unit)) / (1.0 - form.x), 0.0, 1.0);
        fall *= fall * mix(1.0, 3.0 - 2.0 * fall, step(0.01, form.x));
        color = vec4(tint.rgb, form.y) * fall;
    } else if (IS(HAZARD)) {
        // A ring of thorns, from two squares.
        vec2 straight = abs(unit);
        vec2 slanted = abs(turned(unit, vec2(0.7071)));
        float star = min(max(straight.x, straight.y), max(slanted.x, slanted.y)) - 0.68;
        float edge = star * half_size.x;
        color = vec4(tint.rgb, 1.0) * mix(stroke(edge, half_size.x * 0.06), inside(edge), 0.12);
    }
    result = finish(color * tint.a, gl_FragCoord.xy);
}
