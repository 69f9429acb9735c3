// The floor's bakes spend most of their texels near the middle, where the model stands.

const float FLOOR_WARP = 0.3;

vec2 bake_from_floor(vec2 place)
{
    return place * (1.0 + FLOOR_WARP) / (abs(place) + FLOOR_WARP) * 0.5 + 0.5;
}

vec2 floor_from_bake(vec2 uv)
{
    vec2 warped = uv * 2.0 - 1.0;
    return FLOOR_WARP * warped / (1.0 + FLOOR_WARP - abs(warped));
}
