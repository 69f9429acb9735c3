// A shadow's caster. A transparent one is drawn as a fine sieve, which the filter evens out.
#include "drawable.glsl"

#ifdef VERTEX
#ifdef TEXTURE
out vec2 uv;
#endif

void main()
{
    place_vertex();
#ifdef TEXTURE
    uv = texture_place();
#endif
}
#else
#ifdef TEXTURE
in vec2 uv;
#endif

void main()
{
#if defined(TEXTURE) || defined(BLENDED)
    float opacity = OPACITY;
#ifdef TEXTURE
    opacity *= texture(material_texture, uv).a;
#endif
    ivec2 texel = ivec2(gl_FragCoord.xy);
    int fine = ((texel.x ^ texel.y) & 1) * 2 + (texel.y & 1);
    int coarse = ((texel.x ^ texel.y) & 2) + ((texel.y & 2) >> 1);
    if (opacity * 16.0 < float(fine * 4 + coarse) + 0.5)
        discard;
#endif
}
#endif
