// The icon of a segment, upright, on a dark disc.

uniform sampler2D picture;

in vec2 local;
in float beyond;
flat in vec4 tint;
flat in vec3 filling;
flat in vec2 icon;
flat in vec4 bead;
out vec4 result;

void main() {
    const float SIZE = 0.74;
    float radius = bead.x;
    float edge = box_distance(local, vec2(1.0), roundness) * radius;
    vec2 place = icon + clamp(local / SIZE * 0.5 + 0.5, -0.02, 1.02) * float(ICON_SIDE);
    float level = log2(float(ICON_SIDE) / (radius * 2.0 * SIZE)) - 0.6;
    vec4 drawn = textureLod(picture, place / vec2(textureSize(picture, 0)), level);
    float rim = 1.0 - inside(edge + max(space.z * 0.055, 1.2) / texel);
    vec3 color = mix(mix(ground, filling, 0.14), tint.rgb, rim);
    color = color * (1.0 - drawn.a) + drawn.rgb * mix(filling, vec3(1.0), 0.45 * neon);
    float cover = inside(edge) * tint.a * clamp(1.0 - beyond, 0.0, 1.0);
    result = finish(vec4(color, 1.0) * cover, gl_FragCoord.xy);
}
