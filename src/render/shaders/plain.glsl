// One colour, premultiplied; with PATTERN, in the diagonal stripes of a section drawing.
#include "drawable.glsl"

#ifdef VERTEX
void main()
{
    place_vertex();
}
#else
out vec4 result;

void main()
{
    result = vec4(DIFFUSE, 1.0) * OPACITY;
#ifdef PATTERN
    vec2 pixel = gl_FragCoord.xy / resolution_scale + tile_origin;
    result.rgb *= 0.8 + 0.2 * clamp(abs(mod(pixel.x - pixel.y, 10.0) - 5.0) - 0.5, 0.0, 1.0);
#endif
}
#endif
