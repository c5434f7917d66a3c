// Turns blurred light into the glow that is added to the floor.

uniform sampler2D picture;
uniform float strength;
uniform vec3 ambient;

in vec2 uv;
out vec4 result;

void main() {
    vec3 light = textureLod(picture, uv, 0.0).rgb * strength;
    // All channels are scaled alike, by the strongest: clipping each turns orange into yellow.
    float peak = max(light.r, max(light.g, light.b));
    light /= 1.0 + peak * 1.5;
    vec2 off_middle = uv - 0.5;
    result = vec4(light + ambient * max(1.0 - 2.4 * dot(off_middle, off_middle), 0.0), 1.0);
}
