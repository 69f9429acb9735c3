// The sky, with its sun, moon, stars and clouds.
#include "screen.glsl"
#include "landscape.glsl"

#ifdef FRAGMENT
float stars(vec3 ray)
{
    vec3 place = ray * 260.0;
    uvec3 cell = uvec3(ivec3(floor(place)) + 512);
    uint bits = cell.x * 0x8da6b343u ^ cell.y * 0xd8163841u ^ cell.z * 0xcb1ab31fu;
    bits = (bits ^ bits >> 15) * 0x2c1b3c6du;
    float brightness = max(float(bits >> 20) / 60.0 - 67.0, 0.0);
    return brightness * brightness * smoothstep(0.4, 0.1, length(fract(place) - 0.5));
}

// A thin layer that curves down to the horizon.
vec3 add_clouds(vec3 sky, vec3 ray)
{
    vec2 place = ray.xz / (max(ray.y, 0.0) + 0.07) * 0.045;
    float level = footprint(dFdx(place), dFdy(place)) + 8.5;
    float density = textureLod(GRAIN_MAP, place, level).b;
    float sunward = textureLod(GRAIN_MAP, place + 0.006 * TOWARD_LIGHT.xz - 0.006 * ray.xz, level).b;
    float cover = smoothstep(0.52, 0.72, density) * smoothstep(0.0, 0.05, ray.y);
    float lit = clamp(0.55 + 5.0 * (density - sunward), 0.0, 1.0);
    vec3 cloud = 0.55 * sky_color(vec3(ray.x, 0.0, ray.z)) + 0.2 * AMBIENT + (0.26 * DIRECT + 0.25 * GLOW) * lit;
    return mix(sky, cloud, 0.85 * cover);
}

void main()
{
    vec3 start, way;
    pixel_ray(start, way);
    vec3 ray = normalize(way);
    float off = distance(ray, TOWARD_LIGHT);
    vec3 sky = sky_color(ray) + NIGHT * 0.5 * stars(ray) * smoothstep(0.0, 0.1, ray.y);
    sky += DIRECT * (12.0 * smoothstep(0.015, 0.012, off) + 0.5 / (1.0 + 900.0 * off * off));
    result = vec4(develop(add_clouds(sky, ray)), 1.0);
}
#endif
