in vec2 local;
in float beyond;
flat in vec4 tint;
flat in vec3 filling;
flat in vec4 bead;
flat in vec3 eyes;
flat in ivec3 skin;  // shape, pattern and head; a head of -1 is a picture
flat in vec4 accent;
flat in vec3 stretch;
out vec4 result;

void main() {
    float radius = bead.x;
    float edge = box_distance(local, vec2(1.0), roundness);
    if (SKINS == 1) edge = bead.w == 0.0 ? body_edge(skin.x, local) : head_edge(skin.z, local);
    vec3 hot = mix(tint.rgb, vec3(1.0), 0.3 * neon * bead.y + 0.75 * bead.z);
    float cover = inside(edge * radius);
    vec3 color;
    if (bead.w == 0.0 || (SKINS == 1 && skin.z < 0)) {
        // A tube has a rim only along its sides, and round its tip.
        bool tip = stretch.x >= stretch.z && local.x < 0.0;
        if (SKINS == 1 && skin.x == TUBE && bead.w == 0.0 && !tip) edge = abs(local.y) - 1.0;
        // Glass: a bright rim, and a tint that deepens toward the middle.
        float near_rim = (1.0 + edge) * (1.0 + edge);
        float glass = 0.2 + 0.3 * near_rim + 0.55 * bead.y + 0.2 * bead.z + 0.4 * (1.0 - neon);
        float rim = 1.0 - inside(edge * radius + max(space.z * 0.062, 1.2) / texel);
        // Among rivals a tint is only a stripe along the spine, and adds nothing to the glow.
        float stripe = filling == tint.rgb ? 0.0 : step(texel, 1.5);
        stripe *= inside((abs(local.y) - 0.24) * radius);
        // In the bloom's source the whole bead shines, as if lit from within.
        glass += step(1.5, texel) * 0.3;
        color = mix(mix(ground, tint.rgb, min(glass, 1.0)), filling, stripe * 0.85);
        if (SKINS == 1) {
            float along = stretch.x - (skin.x == TUBE ? local.x * stretch.y : 0.0);
            float share = along / max(stretch.z, 1.0);
            vec4 paint = pattern_at(skin.y, accent, along, local.y, share, space.z / texel, radius);
            // The glow keeps the snake's own colour.
            color = mix(color, paint.rgb, paint.a * (1.0 - bead.w) * (texel < 1.5 ? 1.0 : 0.3));
            if (skin.x == RIBS) color = mix(color, accent.rgb, 0.85 * step(texel, 1.5));
            if (bead.w == 1.0) color = mix(ground, filling, 0.2);
        }
        color = mix(color, hot, rim);
    } else {
        // A head too small for eyes is drawn white, to tell it from the body.
        float whiteness = neon * (radius * texel > 5.0 ? 0.22 : 1.0);
        color = mix(hot, vec3(1.0), whiteness * clamp(-edge * 1.4, 0.0, 1.0));
        float flick = sin(time * 2.1 + tint.r * 9.0 + tint.g * 5.0) * 12.0 - 11.0;
        float fork = abs(abs(local.y) - max(local.x - 1.38, 0.0) * 0.6) - 0.06;
        float tongue = max(fork, abs(local.x - 0.8) - 0.9 * sqrt(max(flick, 0.0)));
        cover = max(cover, inside(tongue * radius) * step(0.0, flick) * roundness * lively);

        if (SKINS == 1 && skin.z == VISOR && texel < 1.5) {
            vec2 glass = local - vec2(0.3, 0.0);
            float slit = box_distance(glass, vec2(0.3, 0.72), 0.22);
            float scan = box_distance(glass - vec2(0.0, eyes.y * 0.3), vec2(0.1, 0.34), 0.1);
            color = mix(color, tint.rgb * 0.1, inside(slit * radius));
            color = mix(color, vec3(1.0), inside(scan * radius) * eyes.z);
        } else if (texel < 1.5 && radius > 5.0) {
            vec2 eye = local - vec2(0.2, local.y > 0.0 ? 0.43 : -0.43);
            float lid = inside((abs(eye.x) - 0.4 * eyes.z) * radius);
            float socket = (length(eye) - 0.37) * radius;
            float pupil = inside((length(eye - eyes.xy * 0.125) - 0.2) * radius);
            if (SKINS == 1 && skin.z != ROUND) {
                // A slanted eye with a slit for its pupil.
                float brow = skin.z == CAT ? -1.0 : dot(vec2(eye.x, -abs(local.y) + 0.43), vec2(-0.8, 0.6)) - 0.12;
                socket = max(socket + 0.03 * radius, brow * radius);
                pupil = inside((length((eye - eyes.xy * 0.08) * vec2(0.36, 1.0)) - 0.09) * radius);
            }
            vec3 dark = tint.rgb * 0.07;
            color = mix(color, tint.rgb * 0.3, inside(socket) * lid);
            color = mix(color, mix(vec3(1.0), dark, pupil), inside(socket + 0.055 * radius) * lid);
        }
    }
    cover *= tint.a * clamp(1.0 - beyond, 0.0, 1.0);
    result = finish(vec4(color, 1.0) * cover, gl_FragCoord.xy);
}
