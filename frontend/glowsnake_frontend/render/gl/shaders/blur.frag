// One step down or up the bloom's levels of size.

uniform sampler2D picture;
uniform vec2 reach;
uniform float share;  // how much of the target this step replaces

in vec2 uv;
out vec4 result;

void main() {
    vec2 mirrored = vec2(reach.x, -reach.y);
    vec3 sum = textureLod(picture, uv + reach, 0.0).rgb + textureLod(picture, uv - reach, 0.0).rgb
        + textureLod(picture, uv + mirrored, 0.0).rgb + textureLod(picture, uv - mirrored, 0.0).rgb;
    result = vec4(sum * 0.25, 1.0) * share;
}
