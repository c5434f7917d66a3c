in vec2 local;
in float beyond;
flat in vec4 tint;
flat in vec3 filling;
flat in vec4 bead;
flat in vec3 eyes;
out vec4 result;

void main() {
    float radius = bead.x;
    float edge = box_distance(local, vec2(1.0), roundness);
    vec3 hot = mix(tint.rgb, vec3(1.0), 0.3 * neon * bead.y + 0.75 * bead.z);
    float cover = inside(edge * radius);
    vec3 color;
    if (bead.w == 0.0) {
        // Glass: a bright rim, and a tint that deepens toward the middle.
        float near_rim = (1.0 + edge) * (1.0 + edge);
        float glass = 0.2 + 0.3 * near_rim + 0.55 * bead.y + 0.2 * bead.z + 0.4 * (1.0 - neon);
        float rim = 1.0 - inside(edge * radius + max(space.z * 0.062, 1.2) / texel);
        if (filling != tint.rgb) glass += 0.25 * step(texel, 1.5);
        // In the bloom's source the whole bead shines, as if lit from within.
        glass += step(1.5, texel) * 0.3;
        color = mix(mix(ground, filling, min(glass, 1.0)), hot, rim);
    } else {
        // A head too small for eyes is drawn white, to tell it from the body.
        float whiteness = neon * (radius * texel > 5.0 ? 0.22 : 1.0);
        color = mix(hot, vec3(1.0), whiteness * clamp(-edge * 1.4, 0.0, 1.0));
        float flick = sin(time * 2.1 + tint.r * 9.0 + tint.g * 5.0) * 12.0 - 11.0;
        float fork = abs(abs(local.y) - max(local.x - 1.38, 0.0) * 0.6) - 0.06;
        float tongue = max(fork, abs(local.x - 0.8) - 0.9 * sqrt(max(flick, 0.0)));
        cover = max(cover, inside(tongue * radius) * step(0.0, flick) * roundness * lively);

        if (texel < 1.5 && radius > 5.0) {
            vec2 eye = local - vec2(0.2, local.y > 0.0 ? 0.43 : -0.43);
            float lid = inside((abs(eye.x) - 0.4 * eyes.z) * radius);
            float socket = (length(eye) - 0.37) * radius;
            float pupil = inside((length(eye - eyes.xy * 0.125) - 0.2) * radius);
            vec3 dark = tint.rgb * 0.07;
            color = mix(color, tint.rgb * 0.3, inside(socket) * lid);
            color = mix(color, mix(vec3(1.0), dark, pupil), inside(socket + 0.055 * radius) * lid);
        }
    }
    cover *= tint.a * clamp(1.0 - beyond, 0.0, 1.0);
    result = finish(vec4(color, 1.0) * cover, gl_FragCoord.xy);
}
