layout(location = 0) in vec4 rect;    // middle, size
layout(location = 1) in vec4 color;
layout(location = 2) in vec4 shape;   // depends on the kind: see sprite.frag
layout(location = 3) in vec4 motion;  // kind, angle, turns a second, time of birth

out vec2 local;  // from the middle, in pixels of the target
out vec2 unit;   // from -1 to 1
out vec2 pixel;
out vec2 uv;
flat out vec2 half_size;
flat out vec4 tint;
flat out vec4 form;
flat out int kind;

void main() {
    kind = int(motion.x);
    form = shape;
    float age = time - motion.w;
    tint = vec4(color.rgb, color.a * clamp(age * 4.0, 0.0, 1.0));
    // White leaves a picture in its own colours, and boxes and shade may be the ground itself.
    bool inked = kind == GLYPH || kind == HAZARD || kind == FLOOR
        || (kind == ICON && color.rgb != vec3(1.0));
    if (inked && color.rgb != ground) tint.rgb = legible(color.rgb);
    vec2 reach = rect.zw * 0.5 * (kind == ICON ? mix(1.0, spring(age), lively) : 1.0);
    half_size = reach * space.z / texel;
    unit = corner_of(gl_VertexID);
    uv = mix(shape.xy, shape.zw, unit * 0.5 + 0.5);
    if (kind == BOX) reach += texel / space.z;  // room for a smooth edge
    local = unit * reach * space.z / texel;
    float angle = motion.y + fract(motion.z * time) * TAU * lively;
    vec2 point = rect.xy + turned(unit * reach, vec2(cos(angle), sin(angle)));
    pixel = space.xy + point * space.z;
    gl_Position = place(point);
}
