// A segment's icon, upright on a dark disc; or a skin's picture, bare and pointing forward.

uniform sampler2D picture;

in vec2 local;
in float beyond;
flat in vec4 tint;
flat in vec3 filling;
flat in vec2 icon;
flat in vec4 bead;
flat in vec4 accent;
out vec4 result;

void main() {
    const float SIZE = 0.74;
    float radius = bead.x;
    float edge = box_distance(local, vec2(1.0), roundness) * radius;
    bool bare = icon.x >= 32768.0;
    vec2 point = bare ? vec2(local.y, -local.x) : local;
    vec2 place = mod(icon, vec2(32768.0, 65536.0)) + clamp(point / SIZE * 0.5 + 0.5, -0.02, 1.02) * float(ICON_SIDE);
    float level = log2(float(ICON_SIDE) / (radius * 2.0 * SIZE)) - 0.6;
    vec4 drawn = textureLod(picture, place / vec2(textureSize(picture, 0)), level);
    float rim = 1.0 - inside(edge + max(space.z * 0.055, 1.2) / texel);
    vec3 color = mix(mix(ground, filling, 0.14), tint.rgb, rim);
    color = color * (1.0 - drawn.a) + drawn.rgb * mix(filling, vec3(1.0), 0.45 * neon);
    vec4 paint = bare ? drawn * vec4(accent.rgb, 1.0) : vec4(color, 1.0) * inside(edge);
    result = finish(paint * tint.a * clamp(1.0 - beyond, 0.0, 1.0), gl_FragCoord.xy);
}
