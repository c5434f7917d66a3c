// Put in front of every shader of the renderer. Pixels count from the top left of the window.

uniform vec2 resolution;  // of the window, also while drawing into a smaller target
uniform vec3 space;       // origin and scale, in pixels, of the units that instances come in
uniform vec4 board;       // left, top, width and height, in pixels
uniform float texel;      // window pixels to one pixel of the target
uniform float time;
uniform float neon;       // 1 where light adds up, 0 for flat ink
uniform float roundness;
uniform float lively;     // 0 with reduced motion, else 1
uniform float flashing;   // 0 with reduced flashing, else 1
uniform vec3 ground;      // what lies behind; black in the bloom's source
uniform float visibility;   // below 1 the board sinks into the ground, behind a menu
uniform float clearing;   // how far the middle of the window is emptied, to make room for one

const float TAU = 6.2831853;

vec4 place(vec2 point) {
    vec2 clip = (space.xy + point * space.z) / resolution * 2.0 - 1.0;
    return vec4(clip.x, -clip.y, 0.0, 1.0);
}

vec2 corner_of(int vertex) {
    return vec2(vertex & 1, (vertex >> 1) & 1) * 2.0 - 1.0;
}

vec2 turned(vec2 point, vec2 forward) {
    return point.x * forward + point.y * vec2(-forward.y, forward.x);
}

float box_distance(vec2 point, vec2 half_size, float radius) {
    vec2 beyond = abs(point) - half_size + radius;
    return length(max(beyond, 0.0)) + min(max(beyond.x, beyond.y), 0.0) - radius;
}

// How much of a pixel lies inside a shape, from the distance to its edge in pixels.
float inside(float distance) {
    return clamp(0.5 - distance, 0.0, 1.0);
}

// A line keeps its energy when it is thinner than a pixel, so the bloom does not flicker.
float stroke(float distance, float width) {
    return inside(distance) - inside(distance + width);
}

float spring(float age) {
    return age > 1.0 ? 1.0 : 1.0 - exp(-7.0 * max(age, 0.0)) * cos(13.0 * max(age, 0.0));
}

// Mods choose their colours for a dark ground. On a light one, the pale ones are deepened.
vec3 legible(vec3 color) {
    const vec3 LUMA = vec3(0.3, 0.59, 0.11);
    return dot(ground, LUMA) > 0.55 ? color * min(0.5 / max(dot(color, LUMA), 0.01), 1.0) : color;
}

// Colours are premultiplied, so one with no alpha is light that adds.
vec4 finish(vec4 color, vec2 fragment) {
    vec2 off_middle = fragment * texel / resolution - 0.5;
    float cleared = clearing * (1.0 - smoothstep(0.06, 0.2, dot(off_middle, off_middle)));
    return vec4(mix(ground * color.a, color.rgb, visibility), color.a) * (1.0 - cleared);
}
