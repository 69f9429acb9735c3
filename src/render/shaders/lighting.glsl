// Both lighting models, in the world's coordinates. Modern colours are linear.

// A software rasteriser fetches a uniform lane by lane unless its index is a constant, so the
// usual scene has a variant without loops. Lights that are not there are black.
#ifdef FEW_LIGHTS
#define LIGHT_COUNT 3
#define CASTER_COUNT 1
#else
#define LIGHT_COUNT light_count
#define CASTER_COUNT caster_count
#endif

struct Point {
    vec3 world;
    vec3 normal;
    vec3 diffuse;
    vec3 ambient;  // classic
    vec3 specular; // modern: the share reflected head-on
    float gloss;   // classic: the exponent; modern: the roughness
};

#ifdef MODERN
float roughness_from(float shininess)
{
    return clamp(sqrt(2.0 / (shininess + 2.0)), 0.04, 1.0);
}

// `strength` is 0.5 for an ordinary paint or plastic, as exporters write Ks.
Point modern_point(vec3 world, vec3 normal, vec3 color, float strength, float roughness, float metallic)
{
    return Point(world, normal, color * (1.0 - metallic), vec3(0.0),
                 mix(vec3(0.08 * strength), color, metallic), roughness);
}

float grazing(float cosine)
{
    float rest = 1.0 - clamp(cosine, 0.0, 1.0);
    return rest * rest * rest * rest * rest;
}

// What has no highlight at all gets none at grazing angles either.
vec3 fresnel(Point point, float amount)
{
    return mix(point.specular, vec3(min(25.0 * point.specular.g, 1.0)), amount);
}

vec3 direct_light(int index, Point point)
{
    vec3 to_light = toward(lights[index].position, point.world);
    vec3 to_eye = toward(eye, point.world);
    vec3 halfway = normalize(to_light + to_eye + 1e-6);
    float lit = max(dot(point.normal, to_light), 0.0);
    float seen = max(dot(point.normal, to_eye), 0.05);
    // GGX, with Smith's masking in its linear form.
    float squared = point.gloss * point.gloss;
    float aligned = max(dot(point.normal, halfway), 0.0);
    float spread = aligned * aligned * (squared - 1.0) + 1.0;
    float masking = 0.5 / mix(2.0 * lit * seen, lit + seen, point.gloss);
    vec3 highlight = fresnel(point, grazing(dot(to_eye, halfway))) * (squared / (spread * spread) * masking);
    return lit * (lights[index].diffuse.rgb * point.diffuse + lights[index].specular.rgb * highlight);
}

vec3 ambient_light(Point point)
{
    vec3 to_eye = toward(eye, point.world);
    vec3 mirrored = reflect(-to_eye, point.normal);
    float blur = 0.08 + 1.5 * point.gloss;
    // A mirror shows a sky that is brightest just above the horizon, as real ones are.
    vec3 sky = ambient.rgb * (2.6 - 1.1 * abs(mirrored.y));
    vec3 reflected = mix(ambient_below.rgb, sky, smoothstep(-blur, blur, mirrored.y));
    float edge = grazing(dot(point.normal, to_eye)) * (1.0 - point.gloss) * 0.5;
    return mix(ambient_below.rgb, ambient.rgb, 0.5 + 0.5 * point.normal.y) * point.diffuse +
           reflected * fresnel(point, edge);
}
#else
vec3 direct_light(int index, Point point)
{
    vec3 to_light = toward(lights[index].position, point.world);
    float lit = dot(point.normal, to_light);
    float aligned = dot(point.normal, normalize(to_light + world_from_eye[2].xyz));
    float highlight = point.gloss == 0.0 ? 1.0 : aligned > 0.0 ? pow(aligned, point.gloss) : 0.0;
    return lit > 0.0 ? lit * lights[index].diffuse.rgb * point.diffuse +
                           highlight * lights[index].specular.rgb * point.specular
                     : vec3(0.0);
}

vec3 ambient_light(Point point)
{
    vec3 sum = ambient.rgb;
    for (int i = 0; i < LIGHT_COUNT; i++)
        sum += lights[i].ambient.rgb;
    return sum * point.ambient;
}
#endif

vec3 direct_lights(int from, Point point)
{
    vec3 sum = vec3(0.0);
    for (int i = from; i < LIGHT_COUNT; i++)
        sum += direct_light(i, point);
    return sum;
}

#ifdef FRAGMENT
#ifdef SHADOW
#include "shadows.glsl"
#endif

#ifdef OCCLUSION
uniform sampler3D occlusion_volume;
#endif

// The share of the sky that a surface sees.
float open_sky(vec3 world, vec3 normal)
{
#ifdef OCCLUSION
    vec3 lifted = world + normal * (1.3 * volume_scale.w);
    vec4 seen = textureLod(occlusion_volume, lifted * volume_scale.xyz + volume_offset.xyz, 0.0);
    return mix(0.12, 1.0, clamp(seen.a + dot(seen.xyz - 0.5, normal), 0.0, 1.0));
#else
    return 1.0;
#endif
}

#ifdef SHADOW
vec3 shadowed_light(int slot, Point point, vec3 facet)
{
    float reaching = light_reaching(slot, point.world, point.normal, facet);
#ifdef MODERN
    // Coarse facets shade each other just where smooth normals say that light still grazes.
    reaching *= smoothstep(0.0, 0.2, dot(point.normal, toward(lights[slot].position, point.world)));
#endif
    return direct_light(slot, point) * reaching;
}
#endif

// Lights without a shadow map are held back in hollows instead.
vec3 shade(Point point, vec3 facet, float open)
{
#ifdef SHADOW
    vec3 sum = shadowed_light(0, point, facet);
    for (int i = 1; i < CASTER_COUNT; i++)
        sum += shadowed_light(i, point, facet);
    sum = sum * mix(open, 1.0, 0.7) + direct_lights(CASTER_COUNT, point) * open;
#else
    vec3 sum = direct_lights(0, point) * mix(open, 1.0, 0.5);
#endif
    return sum + ambient_light(point) * open;
}
#endif
