// A pixel of the geometry buffer: depth; colour and metalness; the shading normal; and the
// facet's normal, highlight strength and roughness. For a point, the last two words are 0.

// The sphere, unfolded through an octahedron onto the unit square.
vec2 fold_normal(vec3 normal)
{
    vec2 flattened = normal.xy / (abs(normal.x) + abs(normal.y) + abs(normal.z));
    vec2 side = step(0.0, flattened) * 2.0 - 1.0;
    return (normal.z < 0.0 ? (1.0 - abs(flattened.yx)) * side : flattened) * 0.5 + 0.5;
}

vec3 unfold_normal(vec2 folded)
{
    vec2 flattened = folded * 2.0 - 1.0;
    float z = 1.0 - abs(flattened.x) - abs(flattened.y);
    return normalize(vec3(flattened + (step(0.0, flattened) * 2.0 - 1.0) * min(z, 0.0), z));
}

uint pack_bytes(vec4 values)
{
    ivec4 bytes = ivec4(clamp(values, 0.0, 1.0) * 255.0 + 0.5);
    return uint(bytes.x | bytes.y << 8 | bytes.z << 16 | bytes.w << 24);
}

vec4 unpack_bytes(uint word)
{
    return vec4(ivec4(word, word >> 8, word >> 16, word >> 24) & 255) / 255.0;
}

uint pack_normal(vec3 normal)
{
    ivec2 halves = ivec2(fold_normal(normal) * 65535.0 + 0.5);
    return uint(halves.x | halves.y << 16);
}

vec3 unpack_normal(uint word)
{
    return unfold_normal(vec2(ivec2(word, word >> 16) & 65535) / 65535.0);
}
