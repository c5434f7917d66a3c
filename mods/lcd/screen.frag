#version 330 core
// Coarse pixels with gaps between them, a shadow on the glass behind, and dark corners.

uniform sampler2D picture;
uniform vec2 resolution;
in vec2 uv;
out vec4 color;

void main() {
    float side = max(floor(resolution.y / 360.0), 2.0);
    vec2 pixel = uv * resolution / side;
    vec2 middle = (floor(pixel) + 0.5) * side / resolution;
    vec3 ink = texture(picture, middle).rgb;
    vec3 shadow = texture(picture, middle + vec2(-1.5, 1.5) * side / resolution).rgb;
    ink = mix(ink, min(ink, shadow), 0.22);

    vec2 gap = step(1.0 - 1.0 / side, fract(pixel));
    ink = mix(ink, vec3(0.66, 0.77, 0.55), 0.14 * max(gap.x, gap.y));
    color = vec4(ink * (1.0 - 0.35 * dot(uv - 0.5, uv - 0.5)), 1.0);
}
