// Shades the ground that terrain-mesh.glsl recorded. With GOURAUD, the mesh has already been lit.
#include "screen.glsl"
#include "landscape.glsl"

#ifdef FRAGMENT
uniform usampler2D source;

const float CANOPY_TILES = 6.7;
const vec3 SNOW = vec3(0.8, 0.82, 0.85);

struct Ground {
    vec3 albedo, normal;
    float sun, sky; // the shares that reach it past nearby trees and stones
};

vec3 tilted(vec3 normal, vec2 tilt)
{
    return normalize(normal + vec3(tilt.x, 0.0, tilt.y));
}

// Each tree has its own number, and stands where the forest is denser than that.
float tree_cover(vec4 tree, float density)
{
    return smoothstep(-0.12, 0.12, density * 1.24 - 0.12 - tree.a);
}

void add_forest(inout Ground ground, vec3 world, float density, vec4 grain, vec4 fine, float level)
{
    vec2 place = world.xz * CANOPY_TILES + 0.012 * (fine.xy - 0.5);
    level += log2(CANOPY_TILES * 512.0);
    vec4 tree = textureLod(CANOPY_MAP, place, level - 0.5);
    float cover = tree_cover(tree, density);
#ifndef QUICK
    vec4 neighbour = textureLod(CANOPY_MAP, place + TOWARD_LIGHT.xz * 0.012, level - 0.5);
    float over = neighbour.b * tree_cover(neighbour, density) - tree.b * cover;
    ground.sun *= 1.0 - 0.85 * SHADOW_ON * smoothstep(0.0, 0.45, over);
#endif
    float kind = fract(tree.a * 3.0) - 0.5 + 2.2 * (grain.b - 0.5);
    vec3 leaves = FOREST * (1.0 + kind * vec3(0.75, 0.5, 0.15)) * (0.3 + 1.2 * tree.b + 1.3 * (fine.a - 0.42));
    ground.albedo = mix(ground.albedo * (1.0 - 0.3 * density), leaves, cover);
    ground.normal = tilted(ground.normal, (tree.xy - 0.5) * (1.2 * cover));
}

void add_rock(inout Ground ground, vec3 world, float share, vec4 grain, vec4 fine)
{
    float relief = grain.a + 0.7 * fine.a - 0.85;
    float bare = smoothstep(-0.07, 0.07, share - 0.5 + relief * 1.1 * min(4.0 * share, 1.0));
    float strata = abs(fract(world.y * 41.0 + world.x * 9.0 + grain.b * 2.5) - 0.5);
    vec3 stone = mix(ROCK, SCREE, clamp(0.1 + 2.3 * relief + 1.2 * (grain.b - 0.5) + 0.6 * strata, -0.15, 1.2));
    stone *= mix(0.35, 1.0, smoothstep(0.0005, 0.004, world.y));
    ground.albedo = mix(ground.albedo, stone, bare);
    ground.normal = tilted(ground.normal, (grain.xy + 0.8 * fine.yx - 0.9) * (2.4 * bare));
}

Ground ground_at(vec3 world, float level)
{
    vec2 place = map_place(world.xz);
    vec4 marks = textureLod(MARKS_MAP, place, map_level(level));
    vec4 form = textureLod(FORM_MAP, place, map_level(level));
    vec3 normal = map_normal(form);
    // Sheared by height, so that cliffs are not streaked.
    vec4 grain = textureLod(GRAIN_MAP, (world.xz + world.y * vec2(0.5, 0.6)) * 3.7, level + 9.9);
    vec4 fine = vec4(0.5);
#ifndef QUICK
    fine = textureLod(GRAIN_MAP, (world.zx - world.y * vec2(0.7, 0.5)) * 13.0, level + 11.7);
    // Stirring the map by about a texel hides its texels in a close view.
    place += (fine.ba - 0.5) * (3.0 * (1.0 - marks.b) / float(textureSize(COLOR_MAP, 0).x));
#endif
    vec4 color = textureLod(COLOR_MAP, place, map_level(level));

    float speckle = grain.a + fine.a - 1.0, rough = marks.g * marks.g * marks.g;
    Ground ground = Ground(color.rgb * color.rgb * (1.0 + speckle * rough * vec3(1.35, 1.05, 1.0)),
                           tilted(normal, (grain.xy + fine.yx - 1.0) * (0.7 * rough)), 1.0,
                           mix(1.0, form.b, OCCLUSION_ON));
    add_rock(ground, world, form.a, grain, fine);

    float snow = smoothstep(-0.015, 0.015, marks.a - SNOW_LINE - max(0.3 * speckle, -0.04) * (0.3 + form.a));
    add_forest(ground, world, color.a * (1.0 - snow), grain, fine, level);
    ground.albedo = mix(ground.albedo, SNOW, snow);
    ground.normal = normalize(mix(ground.normal, normal, 0.7 * snow));

    float stream = smoothstep(0.28, 0.55, marks.b + 0.2 * speckle) * (1.0 - snow);
    float rapids = smoothstep(0.97, 0.65, normal.y + 0.7 * speckle);
    ground.albedo = mix(ground.albedo, mix(vec3(0.04, 0.1, 0.11), vec3(0.36, 0.42, 0.44), rapids), stream);
    return ground;
}

void main()
{
    uvec4 recorded = texelFetch(source, ivec2(gl_FragCoord.xy), 0);
    vec3 world = uintBitsToFloat(recorded.xyz);
    vec3 fields = vec3(uvec3(recorded.w, recorded.w >> 10, recorded.w >> 20) & 1023u) / 1023.0;
    Ground ground = ground_at(world, -24.0 * fields.z);
#ifdef GOURAUD
    ground.normal = vec3(0.0, 1.0, 0.0);
    vec2 shares = fields.xy;
#else
    vec2 shares = facing(ground.normal);
#endif
    vec3 direct = DIRECT * (shares.x * ground.sun * sunlight(world.xz) * (0.7 + 0.3 * ground.sky));
    vec3 sky = AMBIENT * shares.y + GLOW * (0.2 * max(dot(ground.normal.xz, TOWARD_SUN.xz) + 0.3, 0.0));
    vec3 bounce = DIRECT * vec3(0.06, 0.07, 0.04) * (TOWARD_LIGHT.y * (1.15 - ground.normal.y));
    // Eyes see little colour at night.
    vec3 albedo = mix(ground.albedo, vec3(dot(ground.albedo, vec3(0.3, 0.6, 0.1))), 0.5 * NIGHT);
    vec3 lit = albedo * (direct + (sky + bounce) * ground.sky);

    vec3 sight = world * eye.w - eye.xyz;
    float reach = length(sight);
    result = vec4(shown(ground.albedo, through_air(lit, sight / reach, reach)), 1.0);
}
#endif
