#include "cli/info.h"

#include "base/number.h"

#include <json-glib/json-glib.h>

static JsonBuilder *member(JsonBuilder *builder, const char *name)
{
    return json_builder_set_member_name(builder, name);
}

static void add_triple(JsonBuilder *builder, const double values[3])
{
    json_builder_begin_array(builder);
    /* Adding 0 takes the sign off a zero. */
    for (int i = 0; i < 3; i++)
        json_builder_add_double_value(builder, values[i] + 0.0);
    json_builder_end_array(builder);
}

static void add_material(JsonBuilder *builder, const SkMaterial *material)
{
    const vec3s color = material->diffuse;
    json_builder_begin_object(builder);
    json_builder_add_string_value(member(builder, "name"), material->name);
    add_triple(member(builder, "diffuse"),
               (double[]){sk_widen(color.r), sk_widen(color.g), sk_widen(color.b)});
    json_builder_add_double_value(member(builder, "opacity"), sk_widen(material->opacity));
    json_builder_add_boolean_value(member(builder, "textured"), material->texture != NULL);
    json_builder_end_object(builder);
}

static JsonBuilder *describe(const SkDocument *document)
{
    const SkMesh *mesh = document->mesh;
    JsonBuilder *builder = json_builder_begin_object(json_builder_new());
    json_builder_add_int_value(member(builder, "triangles"), mesh->triangle_count);
    json_builder_add_int_value(member(builder, "vertices"), sk_mesh_listed_vertices(mesh));
    json_builder_begin_array(member(builder, "bounds"));
    add_triple(builder, mesh->bounds[0]);
    add_triple(builder, mesh->bounds[1]);
    json_builder_end_array(builder);
    json_builder_add_double_value(member(builder, "area"), mesh->area);
    json_builder_add_boolean_value(member(builder, "vertex_colors"), mesh->colors != NULL);

    json_builder_begin_array(member(builder, "materials"));
    for (guint i = 0; i < mesh->materials->len; i++)
        if (g_array_index(mesh->materials, SkMaterial, i).name)
            add_material(builder, &g_array_index(mesh->materials, SkMaterial, i));
    json_builder_end_array(builder);

    json_builder_begin_array(member(builder, "warnings"));
    for (guint i = 0; i < document->warnings->len; i++)
        json_builder_add_string_value(builder, document->warnings->pdata[i]);
    return json_builder_end_array(builder);
}

/* json-glib prints 17 digits, which shows 0.1 as 0.10000000000000001. */
static gboolean shorten(const GMatchInfo *match, GString *result, void *data)
{
    g_autofree char *token = g_match_info_fetch(match, 0);
    char shorter[G_ASCII_DTOSTR_BUF_SIZE];
    const double value = g_ascii_strtod(token, NULL);
    g_ascii_formatd(shorter, sizeof shorter, "%.15g", value);
    if (g_ascii_strtod(shorter, NULL) != value)
        g_ascii_formatd(shorter, sizeof shorter, "%.16g", value);
    g_string_append(result, g_ascii_strtod(shorter, NULL) == value ? shorter : token);
    return FALSE;
}

static char *print(JsonBuilder *builder)
{
    g_autoptr(JsonNode) root = json_builder_get_root(json_builder_end_object(builder));
    g_autofree char *text = json_to_string(root, TRUE);
    /* A value ends its line, and a string would have its quotation mark there. */
    g_autoptr(GRegex) numbers =
        g_regex_new("(?<= )-?\\d+\\.\\d+(e[-+]?\\d+)?(?=,?\\n)", G_REGEX_RAW, 0, NULL);
    return g_regex_replace_eval(numbers, text, -1, 0, 0, shorten, NULL, NULL);
}

char *sk_info_json(const SkDocument *document)
{
    g_autoptr(JsonBuilder) builder = describe(document);
    return print(builder);
}

char *sk_check_json(const SkDocument *document, const SkHealth *health)
{
    const SkMesh *mesh = document->mesh;
    g_autoptr(JsonBuilder) builder = describe(document);
    double size[3];
    for (int axis = 0; axis < 3; axis++)
        size[axis] = mesh->bounds[1][axis] - mesh->bounds[0][axis];
    add_triple(member(builder, "size"), size);
    json_builder_add_double_value(member(builder, "volume"), health->volume);
    json_builder_add_boolean_value(member(builder, "watertight"), health->watertight);
    json_builder_add_int_value(member(builder, "open_edges"), health->open_edges);
    json_builder_add_int_value(member(builder, "holes"), health->holes);
    json_builder_add_int_value(member(builder, "non_manifold_edges"), health->non_manifold_edges);
    json_builder_add_int_value(member(builder, "flipped_faces"), health->flipped_faces);
    json_builder_add_int_value(member(builder, "degenerate_faces"), health->degenerate_faces);
    json_builder_add_int_value(member(builder, "shells"), health->shells);
    return print(builder);
}
