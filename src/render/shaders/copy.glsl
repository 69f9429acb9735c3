// With RESAMPLE, from a source of another size.
#include "screen.glsl"

#ifdef FRAGMENT
uniform sampler2D source;

void main()
{
#ifdef RESAMPLE
    result = textureLod(source, screen, 0.0);
#else
    result = texelFetch(source, ivec2(gl_FragCoord.xy), 0);
#endif
}
#endif
