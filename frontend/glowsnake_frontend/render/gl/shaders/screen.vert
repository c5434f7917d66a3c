// A quad over the whole target, or over the part of it that `area` names in texture coordinates.

uniform vec4 area;
out vec2 uv;

void main() {
    uv = mix(area.xy, area.zw, corner_of(gl_VertexID) * 0.5 + 0.5);
    gl_Position = vec4(uv * 2.0 - 1.0, 0.0, 1.0);
}
