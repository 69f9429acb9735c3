#include "scene/setting-table.h"
#include "scene/shape-scenes.h"

#include <glib/gi18n.h>

#define CLASSIC_FOVY 45.0f
#define CLASSIC_DISTANCE 2.3f
#define CLASSIC_LIGHT_DISTANCE 6.0f
#define MODERN_FOVY 28.0f

static const vec3s world_up = {{0.0f, 1.0f, 0.0f}};

SkStart sk_model_scene_start(const SkDocument *document)
{
    return (SkStart){.kind = SK_SCENE_MODEL,
                     .up = document->z_up ? SK_UP_PLUS_Z : SK_UP_PLUS_Y,
                     .key_azimuth = -22.0,
                     .key_elevation = 48.0};
}

/* Turns the model's up axis to +y. The columns are where its x, y and z go. */
static mat4s upright(SkUp up)
{
    static const mat3s turns[] = {
        [SK_UP_PLUS_X] = {{{0, 1, 0}, {-1, 0, 0}, {0, 0, 1}}},
        [SK_UP_MINUS_X] = {{{0, -1, 0}, {1, 0, 0}, {0, 0, 1}}},
        [SK_UP_PLUS_Y] = {{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}},
        [SK_UP_MINUS_Y] = {{{-1, 0, 0}, {0, -1, 0}, {0, 0, 1}}},
        [SK_UP_PLUS_Z] = {{{1, 0, 0}, {0, 0, -1}, {0, 1, 0}}},
        [SK_UP_MINUS_Z] = {{{1, 0, 0}, {0, 0, 1}, {0, -1, 0}}},
    };
    mat4s turn = glms_mat4_identity();
    for (int column = 0; column < 3; column++)
        turn.col[column] = glms_vec4(turns[up].col[column], 0.0f);
    return turn;
}

typedef struct {
    double azimuth, elevation;
    float fill; /* the share of the frame that the model may take */
} Framing;

static float distance_to_fit(const SkShape *shape, mat4s transform, float aspect,
                             const Framing *framing)
{
    const vec3s back = sk_direction_from_angles(world_up, framing->azimuth, framing->elevation);
    const vec3s up =
        sk_direction_from_angles(world_up, framing->azimuth, framing->elevation + 90.0);
    const mat4s to_eye =
        glms_mat4_mul(glms_lookat(glms_vec3_zero(), glms_vec3_negate(back), up), transform);
    const float slope = framing->fill * tanf(glm_rad(MODERN_FOVY) / 2.0f);
    float distance = 0.0f;
    for (size_t i = 0; i < SK_OUTLINE; i++) {
        const vec3s at = glms_mat4_mulv3(to_eye, shape->outline[i], 1.0f);
        distance = MAX(distance, at.z + MAX(fabsf(at.x) / aspect, fabsf(at.y)) / slope);
    }
    return distance;
}

/* The starting view fills the frame, and the front and side views fit. The distance is the same
 * all the way round, so that the model does not swell and shrink as it turns; it only grows as the
 * eye rises, where a flat model would otherwise overflow. */
static float modern_distance(const SkShape *shape, mat4s transform, float aspect, double elevation)
{
    const double starting_elevation = sk_setting_find("elevation")->initial;
    const Framing framings[] = {
        {sk_setting_find("azimuth")->initial, starting_elevation, 0.88f},
        {0.0, 0.0, 0.98f},
        {90.0, 0.0, 0.98f},
    };
    float distance = 0.5f;
    for (size_t i = 0; i < G_N_ELEMENTS(framings); i++)
        distance = MAX(distance, distance_to_fit(shape, transform, aspect, &framings[i]));
    const float from_above =
        distance_to_fit(shape, transform, aspect, &(Framing){0.0, 90.0, 0.92f});
    const float lowest = sinf(glm_rad((float)starting_elevation));
    const float risen = (fabsf(sinf(glm_rad((float)elevation))) - lowest) / (1.0f - lowest);
    return glm_lerpc(distance, MAX(distance, from_above), risen);
}

static SkLight distant_light(vec3s toward, vec3s color)
{
    return (SkLight){.position = glms_vec4(glms_vec3_normalize(toward), 0.0f),
                     .diffuse = color,
                     .specular = color};
}

static void stage_modern(SkScene *scene, const SkOptions *options)
{
    SkLight key = distant_light(sk_key_direction(options, world_up), sk_vec3(0.86f, 0.83f, 0.76f));
    key.casts_shadow = TRUE;
    /* These two turn with the camera, and the fill grows as the eye goes round to the shaded side,
     * so that no side of the model is ever left flat and dark. */
    const vec3s back = glms_vec3_normalize(glms_vec3_sub(scene->camera.eye, scene->camera.target));
    const float shaded = glm_smoothstep(-0.5f, 0.4f, -glms_vec3_dot(back, glms_vec3(key.position)));
    SkLight fill =
        distant_light(sk_vec3(0.5f, 0.15f + 0.3f * shaded, 0.85f),
                      glms_vec3_scale(sk_vec3(0.14f, 0.15f, 0.165f), 1.0f + 1.6f * shaded));
    SkLight rim = distant_light(sk_vec3(0.75f, 0.45f, -0.65f), sk_vec3(0.36f, 0.40f, 0.47f));
    fill.follows_camera = rim.follows_camera = TRUE;
    sk_scene_add_light(scene, options, _("Key light"), key);
    sk_scene_add_light(scene, options, _("Fill light"), fill);
    sk_scene_add_light(scene, options, _("Rim light"), rim);
    scene->ambient = sk_vec3(0.30f, 0.325f, 0.375f);
    scene->ambient_below = sk_vec3(0.17f, 0.155f, 0.14f);
    sk_scene_add_floor(scene, options, TRUE);
}

static void stage_classic(SkScene *scene, const SkOptions *options, const SkDrawable *model)
{
    sk_scene_add_eye_light(scene, options);
    const float height = scene->low.y - 0.002f;
    sk_scene_add_floor(scene, options, FALSE);
    if (!scene->shadow || scene->camera.eye.y <= height)
        return;
    const mat4s place = glms_scale_uni(glms_translate_make(sk_vec3(0.0f, height, 0.0f)), 1.2f);
    SkDrawable *ground = sk_scene_add(scene, options, SK_KIND_SURFACE, sk_unit_square(), place);
    ground->shading = SK_SHADING_SMOOTH;
    ground->takes_decals = TRUE;
    /* The eye's light only grazes it, which would leave it too dark to show a shadow. */
    ground->material.diffuse = sk_grey(0.35f);
    ground->material.emission = sk_grey(0.2f);
    const vec3s light =
        glms_vec3_scale(sk_key_direction(options, world_up), CLASSIC_LIGHT_DISTANCE);
    sk_scene_add_projected_shadow(scene, model, light, height, (vec4s){{0.0f, 0.0f, 0.0f, 0.65f}});
}

void sk_model_scene_build(SkScene *scene, const SkShape *shape, const SkOptions *options)
{
    const float side = glms_vec3_max(glms_vec3_sub(shape->surface->high, shape->surface->low));
    scene->file_units = side >= FLT_MIN ? side : 1.0;
    const mat4s transform =
        glms_translate(glms_scale_uni(upright(options->up), (float)(1.0 / scene->file_units)),
                       glms_vec3_negate(sk_shape_middle(shape)));
    const SkDrawable model =
        sk_scene_add_shape(scene, options, shape, transform, sk_plain_material(scene, options));
    if (scene->style == SK_STYLE_MODERN) {
        const float distance =
            modern_distance(shape, transform, scene->camera.aspect, options->elevation);
        sk_scene_orbit(scene, options, glms_vec3_zero(), world_up, distance, MODERN_FOVY);
        stage_modern(scene, options);
    } else {
        sk_scene_orbit(scene, options, glms_vec3_zero(), world_up, CLASSIC_DISTANCE, CLASSIC_FOVY);
        stage_classic(scene, options, &model);
    }
}
