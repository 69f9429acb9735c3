// A finished frame on its background. RESAMPLE stretches it; BLENDED has no background, and with
// PATTERN shows a chequerboard instead.
#include "screen.glsl"

#ifdef FRAGMENT
uniform sampler2D source;
uniform vec4 viewport;
uniform vec3 middle;
uniform vec3 rim;

void main()
{
#ifdef RESAMPLE
    vec4 drawn = textureLod(source, screen, 0.0);
#else
    vec4 drawn = texelFetch(source, ivec2(gl_FragCoord.xy), 0);
#endif
    vec2 place = (gl_FragCoord.xy - viewport.xy) / viewport.zw * 2.0 - 1.0;
    float inside = step(max(abs(place.x), abs(place.y)), 1.0);
    drawn *= inside;

#if defined(PATTERN)
    ivec2 square = ivec2(gl_FragCoord.xy) >> 3;
    float chequer = 0.62 + 0.16 * float((square.x ^ square.y) & 1);
    result = vec4(drawn.rgb + chequer * (1.0 - drawn.a), 1.0);
#elif defined(BLENDED)
    result = vec4(drawn.rgb / max(drawn.a, 1e-4), drawn.a);
#else
    vec3 background = mix(middle, rim, 0.5 * dot(place, place)) * inside;
    result = vec4(drawn.rgb + background * (1.0 - drawn.a), 1.0);
#endif
}
#endif
