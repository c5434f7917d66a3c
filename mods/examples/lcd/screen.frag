#version 330 core
// A mesh of pixels, a shadow on the glass behind, and dark corners.

uniform sampler2D picture;
uniform vec2 resolution;
in vec2 uv;
out vec4 color;

void main() {
    float side = max(floor(resolution.y / 240.0), 3.0);
    vec3 ink = texture(picture, uv).rgb;
    vec3 shadow = texture(picture, uv + vec2(-0.7, 0.7) * side / resolution).rgb;
    ink = mix(ink, min(ink, shadow), 0.14);

    vec2 gap = step(1.0 - 1.0 / side, fract(uv * resolution / side));
    ink = mix(ink, vec3(0.72, 0.82, 0.6), 0.13 * max(gap.x, gap.y));
    color = vec4(ink * (1.0 - 0.35 * dot(uv - 0.5, uv - 0.5)), 1.0);
}
