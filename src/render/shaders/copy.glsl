#include "screen.glsl"

#ifdef FRAGMENT
uniform sampler2D source;

void main()
{
    result = texelFetch(source, ivec2(gl_FragCoord.xy), 0);
}
#endif
