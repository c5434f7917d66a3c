// One instance is one bead. It finds its own place on its snake's path, so Python touches a body
// only when the snake moves. Its second quad is its twin on the far side of an edge or a portal.

uniform usamplerBuffer path;  // a row for each cell, head first: see snake_path.py
uniform vec4 spans[8];        // last instance + 1, first cell in the path, cells, progress
uniform vec4 states[8];       // whether the tail glides, shimmer, opacity, size
uniform vec4 faces[8];        // angle of the head, where the eyes look, how open they are
uniform vec4 waves[8];        // cells travelled, and where three swallowed meals are
uniform vec4 skins[8];        // shape, pattern, head; the spacing of the beads, in cells
uniform vec4 accents[8];      // the skin's second colour, and the length of its pattern
uniform vec4 shifts[8];       // from its cells to where a falling body is drawn

out vec2 local;    // in radii; x points forward
out float beyond;  // 0 to 1 as the bead sinks into an edge or a portal
flat out vec4 tint;  // of the rim, and the opacity
flat out vec3 filling;
flat out vec2 icon;  // its corner in the texture, or 0 for none
flat out vec4 bead;  // radius in pixels of the target, brightness, shimmer, whether it is the head
flat out vec3 eyes;
flat out ivec3 skin;
flat out vec4 accent;
flat out vec3 stretch;  // in cells: from the head, the bead's radius, and the body's length

const int CORNERS[6] = int[](0, 1, 2, 2, 1, 3);

vec2 cell_of(uvec2 entry) {
    return vec2(entry.x & 0xffffu, entry.x >> 16);
}

vec2 direction_of(uvec2 entry) {
    uint letter = entry.y >> 24;
    return vec2(letter == 82u, letter == 68u) - vec2(letter == 76u, letter == 85u);  // RD, LU
}

vec3 color_of(uint word) {
    return legible(vec3(uvec3(word, word >> 8, word >> 16) & 0xffu) / 255.0);
}

void main() {
    int snake = 0;
    for (int other = 0; other < 7; other++) snake += int(gl_InstanceID >= int(spans[other].x));
    vec4 span = spans[snake];
    vec4 state = states[snake];
    vec4 wave = waves[snake];
    float spacing = skins[snake].w;
    skin = ivec3(skins[snake].xyz);
    accent = vec4(legible(accents[snake].rgb), accents[snake].w);
    int number = int(span.x) - 1 - gl_InstanceID;  // the head is 0 and is drawn last
    bool head = number == 0;

    float lag = 1.0 - span.w;
    float body = max(span.z - 1.0 - lag * (1.0 - state.x), 0.0);
    float back = min(float(number) * spacing, body);
    int last = int(span.z + state.x) - 1;
    int index = min(int(back + lag + 0.5), last);
    float ahead = min(float(index) - back - lag, 0.5);
    ahead = max(ahead, -0.5);

    int first = int(span.y);
    uvec2 here = texelFetch(path, first + index).xy;
    uvec2 front = texelFetch(path, first + max(index - 1, 0)).xy;
    uvec2 rear = texelFetch(path, first + min(index + 1, last)).xy;
    vec2 direction_in = direction_of(here);
    vec2 direction_out = direction_of(front);
    vec2 direction = ahead > 0.0 ? direction_out : direction_in;

    // The body rounds a corner. Its ends cannot: the turn at an end is not known yet.
    float supple = smoothstep(0.0, 1.0, min(back, body - back)) * roundness;
    float t = ahead + 0.5;
    vec2 curve = 0.5 * (t * t * direction_out - (1.0 - t) * (1.0 - t) * direction_in);
    vec2 middle = cell_of(here) + mix(direction * ahead, curve, supple);
    middle += shifts[snake].xy;
    vec2 tangent = mix(direction_in, direction_out, t);
    float sway = sin((back - wave.x) * TAU / 5.0) * smoothstep(0.3, 3.0, back) * roundness;
    middle += vec2(-tangent.y, tangent.x) * sway * 0.055 * lively;

    vec3 meals = max(1.0 - abs(back - wave.yzw) / 1.4, 0.0);
    float meal = smoothstep(0.0, 1.0, max(meals.x, max(meals.y, meals.z)));
    float to_tail = clamp((body - back) / clamp(body, 1.0, 9.0), 0.0, 1.0);
    float radius = mix(0.22, 0.42, to_tail * (2.0 - to_tail));
    radius = head ? 0.54 : mix(0.44, radius, roundness);

    // A bead between two segments is as faint as the fainter, so a hidden one leaves a clear gap.
    int final = int(span.z) - 1;
    int owner = min(int(float(number) * spacing + 0.5), final);
    uvec4 look = texelFetch(path, first + owner);
    uint before = texelFetch(path, first + min(int(float(number) * spacing), final)).w;
    float opacity = float(min(look.w >> 24, before >> 24)) / 255.0;
    icon = vec2(look.z & 0xffffu, look.z >> 16);
    bool upright = ICONS == 1 && icon.x < 32768.0;
    if (upright) radius = 0.46;
    else if (SKINS == 1 && !head && spacing == 1.0) radius = min(radius * 1.15 + 0.04, 0.48);
    else if (SKINS == 1 && !head && skin.x == TUBE) radius = radius * 1.2 - 0.11;
    radius = (radius + 0.1 * meal) * state.w;
    radius = max(radius, (head ? 2.6 : 1.0) / space.z);

    vec2 outward = ahead > 0.0 ? direction_out : -direction_in;
    vec2 expected = cell_of(here) + outward;
    vec2 jump = cell_of(ahead > 0.0 ? front : rear) - expected;
    bool jumps = jump != vec2(0.0) && (ahead > 0.0 ? index > 0 : index < last);
    bool twin = gl_VertexID >= 6;

    float angle = faces[snake].x;
    vec2 facing = vec2(cos(angle), sin(angle));
    vec2 forward = head && roundness > 0.5 ? facing : direction;
    // A shape that is not round must turn with the curve.
    if (SKINS == 1 && !head && supple > 0.0 && tangent != vec2(0.0)) {
        forward = normalize(mix(direction, normalize(tangent), supple));
    }
    if (upright) forward = vec2(1.0, 0.0);
    float room = SKINS == 1 && (head || skin.x > TUBE) ? 1.4 : 1.0;  // for ears and spikes
    float reach = radius * room + texel / space.z;
    vec2 corner = corner_of(CORNERS[gl_VertexID % 6]);
    if (head && corner.x > 0.0) corner.x = 1.8 / room;  // room for the tongue
    // A tube is thin slices, so that its pattern follows a bend. Near the ends bends are sharp.
    if (SKINS == 1 && ICONS == 0 && skin.x == TUBE && supple > 0.6) corner.x *= min(0.14 / reach, 1.0);
    local = corner * reach / radius;
    vec2 point = middle + turned(corner * reach, forward);

    vec2 cells = board.zw / space.z;
    bool at_edge = any(greaterThan(abs(expected + 0.5 - cells * 0.5), cells * 0.5));
    float past = dot(point - shifts[snake].xy - cell_of(here), outward) - 0.5;
    beyond = jumps ? (twin ? -past : past) / (at_edge ? 0.1 : 0.5) : 0.0;
    gl_Position = place(twin ? point + jump : point);
    bool unseen = opacity == 0.0 || (ICONS == 1 && look.z == 0u);
    if (unseen || (twin && !jumps)) gl_Position = vec4(2.0, 2.0, 2.0, 1.0);

    tint = vec4(color_of(look.w), state.z * opacity);
    stretch = vec3(back, radius, body);
    filling = color_of(look.y);
    // A GPU's sine may dip below -1, and a power of a negative number is undefined.
    float pulse = pow(max(0.5 + 0.5 * sin(back * 0.45 - time * 4.0), 0.0), 6.0) * lively * flashing;
    float glitter = 0.5 + 0.5 * sin(back * 1.7 + time * 14.0);
    float shimmer = state.y * mix(0.8, glitter, flashing) * (head ? 0.4 : 1.0);
    float brightness = 0.42 * exp(-back * 0.4) + 0.2 * pulse + 0.7 * meal;
    bead = vec4(radius * space.z / texel, brightness, shimmer, head);
    eyes = vec3(turned(faces[snake].yz, forward * vec2(1.0, -1.0)), faces[snake].w);
}
