// The sea, out to the horizon.
#include "screen.glsl"
#include "landscape.glsl"

#ifdef FRAGMENT
const mat2 WIND = mat2(0.8, 0.6, -0.6, 0.8);

// The share of the surface that is white: a wash at the shore, and broken lines before it.
float surf(vec4 marks, float patches, float lace)
{
    float nearness = sqrt(marks.g);
    float rough = smoothstep(0.35, 0.62, patches);
    float crest = fract(nearness * 3.0 + 5.0 * patches - WAVE_PHASE * 90.0);
    float lines = crest * crest * smoothstep(1.0, 0.85, crest) * smoothstep(0.05, 0.3, nearness);
    float wash = smoothstep(0.2, 0.8, nearness) * 0.5 + 0.3 * smoothstep(0.4, 0.5, marks.r);
    float foam = wash * (0.45 + 0.65 * rough) + 0.55 * lines * rough;
    return smoothstep(0.25, 0.95, foam + 1.7 * (lace - 0.5)) *
           smoothstep(0.02, 0.3, nearness) * smoothstep(0.92, 0.7, nearness) * (1.0 - marks.b);
}

// Sun on facets whose slopes spread by `roughness` round the normal's.
float glitter(vec3 ray, vec3 normal, float roughness)
{
    vec3 between = normalize(TOWARD_LIGHT - ray);
    float aligned = dot(between, normal);
    float off = (1.0 - aligned * aligned) / (roughness * roughness);
    float grazing = 1.0 + dot(between, ray), square = grazing * grazing;
    float reflected = 0.02 + 0.98 * square * square * grazing;
    return exp2(-1.44 * off) * reflected / (4.0 * roughness * roughness * (0.25 - ray.y));
}

void main()
{
    vec3 start, way;
    pixel_ray(start, way);
    way.y = min(way.y, -5e-4);
    float reach = start.y / -way.y;
    vec2 place = start.xz + way.xz * reach;
    vec3 ray = normalize(way);
    float distance = reach * length(way);
    float level = footprint(dFdx(place), dFdy(place));

    vec2 blown = WIND * place;
    vec4 swell = textureLod(GRAIN_MAP, blown * vec2(0.5, 1.2) + WAVE_PHASE * vec2(0.0, 2.0), level + 8.0);
    vec4 ripple = textureLod(GRAIN_MAP, blown.yx * vec2(5.3, 2.7) + WAVE_PHASE * vec2(19.0, 3.0), level + 9.8);
    vec4 gust = textureLod(GRAIN_MAP, place * vec2(0.043, 0.07) + 0.3, level + 4.5);
    vec4 lace = ripple;
#ifndef QUICK
    lace = textureLod(GRAIN_MAP, place * 9.0 - WAVE_PHASE * vec2(13.0, 17.0), level + 11.0);
#endif
    float inside = FILLED * smoothstep(1.0, 0.97, max(abs(place.x), abs(place.y)));
    vec4 marks = textureLod(MARKS_MAP, map_place(place), map_level(level)) * inside;
    vec3 bed = textureLod(COLOR_MAP, map_place(place + 0.004 * (ripple.xy - 0.5)), map_level(level)).rgb;
    bed = mix(DEEP, bed * bed * (1.0 + 1.5 * marks.r * (lace.a - 0.5)), inside);

    float wind = (0.55 + 0.9 * smoothstep(0.3, 0.7, 0.7 * gust.b + 0.3 * swell.b)) * (1.0 - 0.9 * marks.r);
    vec2 slope = ((swell.xy - 0.5) * vec2(0.06, 0.11) + (ripple.yx - 0.5) * vec2(0.18, 0.28)) * WIND + (lace.xy - 0.5) * 0.45;
    vec3 normal = normalize(vec3(slope.x * wind, 1.0, slope.y * wind));

    float sun = max(sunlight(place), 1.0 - FILLED);
    vec3 light = DIRECT * (sun * max(mix(TOWARD_LIGHT.y, dot(normal, TOWARD_LIGHT), 0.7), 0.0)) + AMBIENT * (1.0 - 0.5 * OCCLUSION_ON * marks.g);
    // Facets that lean toward the eye fill most of a low view, so a rough sea is no mirror.
    float lean = 0.16 * wind * (1.0 + ray.y);
    float grazing = 1.0 - clamp(lean - dot(ray, normal), 0.0, 1.0), square = grazing * grazing;
    float mirror = 0.02 + 0.9 * square * square * grazing;
    vec3 mirrored = reflect(ray, normal);
    mirrored.y = abs(mirrored.y) + 1.2 * lean;
    vec3 lit = mix(bed * light, sky_color(normalize(mirrored)), mirror);
    // Ripples too small to see widen the highlight instead.
    float roughness = mix(0.17, 0.26, smoothstep(-11.0, -7.0, level)) * (0.55 + 0.42 * wind);
    float glint = 0.38 * glitter(ray, normal, roughness) * max(4.0 * swell.a + 4.0 * gust.a - 2.9, 0.2);
    lit += DIRECT * vec3(0.9, 1.0, 1.05) * (sun * glint / (1.0 + 1.2 * glint));

    float foam = surf(marks, swell.b * 0.4 + ripple.b * 0.6, lace.a);
    foam += 0.3 * smoothstep(0.84, 1.0, lace.a + 0.5 * (ripple.a - 0.5) + 0.1 * (wind - 1.0));
    lit = mix(lit, 0.72 * (light + 0.2 * sun * DIRECT), foam);
    result = vec4(shown(mix(bed, vec3(0.8), foam), through_air(lit, ray, distance)), 1.0);
}
#endif
