// Reading the views from all round that pass-occlusion.c draws.

const int COLUMNS = 9;
const int ROWS = 8;
const int DIRECTIONS = COLUMNS * ROWS;
const float VIEW_SIZE = 128.0;

uniform sampler2DShadow sky_views;
uniform vec4 sky_directions[DIRECTIONS]; // from the top down; w is 1 over the level length

float sky_seen(int index, vec3 world)
{
    vec4 direction = sky_directions[index];
    vec3 right = vec3(direction.z, 0.0, -direction.x) * direction.w;
    vec3 point = (world - ball.xyz) / ball.w;
    vec2 at = vec2(dot(point, right), dot(point, cross(direction.xyz, right)));
    float depth = min(0.5 - 0.5 * dot(point, direction.xyz), 0.9999);
    vec2 within = clamp(at * 0.5 + 0.5, 0.5 / VIEW_SIZE, 1.0 - 0.5 / VIEW_SIZE);
    vec2 place = (vec2(index % COLUMNS, index / COLUMNS) + within) / vec2(COLUMNS, ROWS);
    return max(texture(sky_views, vec3(place, depth)), step(1.0, dot(at, at)));
}
