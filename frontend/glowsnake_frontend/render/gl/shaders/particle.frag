in vec2 local;
flat in vec2 half_size;
flat in vec4 tint;
flat in int kind;
out vec4 result;

void main() {
    float scale = space.z / texel;
    float radius = half_size.y * (kind == TILE ? 0.0 : kind == BEAD ? roundness : 1.0);
    float edge = box_distance(local, half_size, radius);
    float cover = inside(edge * scale);
    float depth = clamp(1.0 + edge / half_size.y, 0.0, 1.0);  // 1 at the rim, 0 in the middle
    depth *= depth;
    depth *= depth;
    float solid = 1.0;
    if (kind == RING) {
        cover = mix(stroke(edge * scale, 0.07 * scale), cover, 0.3 * depth * depth);
    } else if (kind == BEAD) {
        cover = mix(stroke(edge * scale, 0.07 * scale), cover, 0.4);
    } else if (kind == TILE) {
        cover = mix(stroke(edge * scale, 1.0 / texel) * 0.5, cover, 0.1 + 0.13 * depth);
        solid = 1.0 - neon;
    }
    result = finish(vec4(tint.rgb, solid) * cover * tint.a, gl_FragCoord.xy);
}
