// The only pass over every pixel, so it makes do with one texture read, and none without bloom.
// A theme's picture takes one more.

uniform sampler2D picture;
uniform vec3 floor_color;
uniform vec3 grid_color;
uniform float grid_step;  // in pixels
uniform vec2 scroll;      // how far a camera has the board's corner beyond `board`

#if TILED
uniform sampler2D tile;
uniform vec4 tile_box;  // in pixels from the board's corner
#endif

in vec2 uv;
out vec4 result;

void main() {
    vec2 point = vec2(uv.x, 1.0 - uv.y) * resolution - board.xy;
    vec2 inset = min(point, board.zw - point);
    float on_board = step(0.0, min(inset.x, inset.y));
    point += scroll;
    // A pixel is on a line if the pixel before it lies in another cell.
    vec2 crossed = floor(point / grid_step) - floor((point - 1.0) / grid_step);
    float line = max(crossed.x, crossed.y) * step(1.0, min(inset.x, inset.y));
    vec3 surface = floor_color;
#if TILED
    vec4 paint = texture(tile, (point - tile_box.xy) / tile_box.zw) * visibility;
    surface = surface * (1.0 - paint.a) + paint.rgb;
#endif
    vec3 color = mix(ground, mix(surface, grid_color, line), on_board);
#if BLOOM
    // Grid lines reflect the glow.
    vec3 light = textureLod(picture, uv, 0.0).rgb * (1.0 + 1.5 * line);
    light /= max(1.0, max(light.r, max(light.g, light.b)));
    color += light * (1.0 - color);
#endif
    result = vec4(color, 1.0);
}
