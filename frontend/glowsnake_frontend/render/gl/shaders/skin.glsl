// The shapes and patterns of skins. A point is in radii of its bead, and x points forward.

float to_line(vec2 point, vec2 start, vec2 end) {
    vec2 along = end - start;
    return length(point - start - along * clamp(dot(point - start, along) / dot(along, along), 0.0, 1.0));
}

// A spike that narrows from this width at its root.
float to_spike(vec2 point, vec2 root, vec2 tip, float width) {
    float share = clamp(dot(point - root, tip - root) / dot(tip - root, tip - root), 0.0, 1.0);
    return length(point - mix(root, tip, share)) - width * (1.0 - share);
}

float body_edge(int shape, vec2 point) {
    vec2 side = vec2(point.x, abs(point.y));
    if (shape == DIAMONDS) return (abs(point.x) + side.y - 1.22) * 0.7071;
    if (shape == BLOCKS) return box_distance(point, vec2(0.92, 0.86), 0.24);
    if (shape == SCALES) return max(length(side + vec2(-0.42, 0.72)) - 1.76, point.x - 0.8);
    if (shape == SPIKES) {
        return min(length(point) - 0.8, to_spike(side, vec2(0.2, 0.5), vec2(-0.75, 1.35), 0.42));
    }
    if (shape == RIBS) {
        float rib = to_line(side, vec2(0.35, 0.0), vec2(0.15, 0.62));
        rib = min(rib, to_line(side, vec2(0.15, 0.62), vec2(-0.3, 1.02)));
        return min(rib - 0.15, to_line(point, vec2(-0.7, 0.0), vec2(0.7, 0.0)) - 0.2);
    }
    return box_distance(point, vec2(1.0), roundness);
}

float head_edge(int head, vec2 point) {
    vec2 side = vec2(point.x, abs(point.y));
    float wedge = max(length(side + vec2(0.3, 0.72)) - 1.68, length(point - vec2(0.1, 0.0)) - 1.08);
    if (head == VIPER) return wedge;
    if (head == VISOR) return box_distance(point, vec2(0.92), 0.36);
    if (head == CAT) {
        return min(length(point) - 0.95, to_spike(side, vec2(-0.3, 0.5), vec2(-0.85, 1.3), 0.5));
    }
    if (head == HORNED) return min(wedge, to_spike(side, vec2(-0.3, 0.6), vec2(-1.35, 1.3), 0.32));
    return box_distance(point, vec2(1.0), roundness);
}

// The paint and how much of it there is. `along` is in cells from the head, and `across` goes from
// -1 to 1. `cell` and `radius` are in pixels.
vec4 pattern_at(int pattern, vec4 accent, float along, float across, float share, float cell, float radius) {
    float phase = along / accent.w;
    float repeat = cell * accent.w;
    float wave = 0.5 + 0.5 * cos(TAU * (phase - time * 0.9 * lively * flashing));
    float paint = 0.0;
    if (pattern == STRIPES) {
        paint = inside((abs(fract(phase + across * 0.2 / accent.w) - 0.5) - 0.19) * repeat);
    } else if (pattern == ZIGZAG) {
        paint = inside((abs(across - (abs(fract(phase) - 0.5) - 0.25) * 1.8) - 0.24) * radius * 0.7);
    } else if (pattern == SPOTS) {
        float side = fract(phase) < 0.5 ? 0.3 : -0.3;
        vec2 off = vec2((fract(phase * 2.0) - 0.5) * repeat * 0.5, (across - side) * radius);
        paint = inside(length(off) - min(radius * 0.36, repeat * 0.23));
    } else if (pattern == SPINE) {
        paint = max(inside((abs(across) - 0.14) * radius), 0.5 * exp(-across * across * 6.0));
    } else if (pattern == FADE) {
        paint = share * 0.9 * (across > 0.0 ? 1.0 : 0.55) + (across > 0.0 ? 0.1 : 0.0);
    } else if (pattern == RAINBOW) {
        vec3 hues = fract(phase - time * 0.25 * lively + vec3(0.0, 0.667, 0.333));
        return vec4(mix(vec3(1.0), clamp(abs(hues * 6.0 - 3.0) - 1.0, 0.0, 1.0), 0.85), 0.92);
    } else if (pattern == PULSE) {
        paint = (0.3 + 0.7 * wave * wave) * (1.0 - 0.35 * across * across);
    }
    return vec4(accent.rgb, paint);
}
