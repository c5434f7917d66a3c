// A particle's whole life follows from its record and the time, so Python writes it only once.

layout(location = 0) in vec4 flight;  // start, and the distance that it flies
layout(location = 1) in vec4 color;
layout(location = 2) in vec4 life;    // time of birth, seconds, size, kind

out vec2 local;  // in cells
flat out vec2 half_size;
flat out vec4 tint;
flat out int kind;

void main() {
    kind = int(life.w);
    float age = (time - life.x) / life.y;
    float left = 1.0 - clamp(age, 0.0, 1.0);
    float flown = 1.0 - left * left * left;
    vec2 forward = vec2(1.0, 0.0);
    tint = color;
    half_size = vec2(life.z);

    if (kind == SPARK) {
        forward = normalize(flight.zw);
        half_size = vec2(life.z + length(flight.zw) * left * left * 0.14, life.z * sqrt(left));
        tint.rgb = mix(color.rgb, vec3(1.0), left * left * left * 0.7 * neon);
        tint.a *= min(left * 2.5, 1.0);
    } else if (kind == RING) {
        half_size *= 0.15 + 0.85 * flown;
        tint.a *= left * left;
    } else if (kind == BEAD) {
        // It waits in the body until the burst reaches it.
        half_size *= left * (1.0 + 1.6 * flown * left);
        tint.rgb = mix(color.rgb, vec3(1.0), exp(-abs(age) * 12.0) * 0.85 * neon);
    } else {
        tint.a *= left * left * clamp((time - life.x) * 12.0, 0.0, 1.0);
    }
    if (age >= 1.0 || (age < 0.0 && kind != BEAD)) {
        gl_Position = vec4(2.0, 2.0, 2.0, 1.0);
        return;
    }
    local = corner_of(gl_VertexID) * (half_size + texel / space.z);
    gl_Position = place(flight.xy + flight.zw * flown + turned(local, forward));
}
