#include "mesh/merge.h"

#include "base/error.h"
#include "base/memory.h"

typedef struct {
    uint64_t count;    /* of values, with a place for each vertex of a mesh that has none */
    gboolean present;  /* in any mesh */
    gboolean cornered; /* in any mesh */
} AttributeTotal;

typedef struct {
    uint64_t vertices, listed, triangles, lines, runs;
    AttributeTotal normals, uvs;
    gboolean colored, unwelded;
} Totals;

/* The counts of `merged` say how much of it is filled. */
typedef struct {
    SkMesh *merged;
    const char *last_name;
    GHashTable *materials; /* SkMaterial * of a placed mesh, to its index in `merged` */
} Merger;

static void count_attribute(AttributeTotal *total, const SkAttribute *attribute, uint32_t vertices)
{
    total->count += attribute->values ? attribute->count : vertices;
    total->present |= attribute->values != NULL;
    total->cornered |= attribute->corners != NULL;
}

static Totals count_all(const SkPlacement *placements, size_t count)
{
    Totals totals = {0};
    for (size_t i = 0; i < count; i++) {
        const SkMesh *mesh = placements[i].mesh;
        totals.vertices += mesh->vertex_count;
        totals.listed += sk_mesh_listed_vertices(mesh);
        totals.triangles += mesh->triangle_count;
        totals.lines += mesh->line_count;
        totals.runs += mesh->run_count;
        totals.colored |= mesh->colors != NULL;
        totals.unwelded |= mesh->unwelded;
        count_attribute(&totals.normals, &mesh->normals, mesh->vertex_count);
        count_attribute(&totals.uvs, &mesh->uvs, mesh->vertex_count);
    }
    return totals;
}

static void allocate_attribute(SkAttribute *attribute, const AttributeTotal *total, size_t width,
                               uint64_t triangles, GError **error)
{
    if (total->present)
        attribute->values = sk_new0(float, total->count *width, error);
    if (total->cornered)
        attribute->corners = sk_new(uint32_t, triangles * 3, error);
}

static SkMesh *allocate(const Totals *totals, GError **error)
{
    const uint64_t values = MAX(totals->normals.count, totals->uvs.count);
    if (!sk_mesh_check_counts(MAX(totals->vertices, values), totals->triangles + totals->lines,
                              error))
        return NULL;
    g_autoptr(SkMesh) mesh = sk_mesh_new();
    mesh->listed_vertices = (uint32_t)MIN(totals->listed, UINT32_MAX);
    mesh->unwelded = totals->unwelded;
    if (totals->colored)
        mesh->colors = sk_new(uint8_t, totals->vertices * 4, error);
    if (totals->triangles > 0) {
        mesh->triangles = sk_new(uint32_t, totals->triangles * 3, error);
        mesh->runs = sk_new(SkRun, totals->runs, error);
    } else if (totals->lines > 0) {
        mesh->lines = sk_new(uint32_t, totals->lines * 2, error);
    }
    allocate_attribute(&mesh->normals, &totals->normals, 3, totals->triangles, error);
    allocate_attribute(&mesh->uvs, &totals->uvs, 2, totals->triangles, error);
    mesh->precise = sk_new(double, totals->vertices * 3, error);
    return mesh->precise ? g_steal_pointer(&mesh) : NULL;
}

static void copy_indices(uint32_t *to, const uint32_t *from, size_t count, uint32_t offset,
                         gboolean reverse)
{
    for (size_t i = 0; i < count; i++) {
        const uint32_t index = from[reverse ? i - i % 3 + (3 - i % 3) % 3 : i];
        to[i] = index == SK_NO_INDEX ? index : index + offset;
    }
}

static void add_attribute(SkAttribute *to, const SkAttribute *from, size_t width,
                          const SkMesh *merged, const SkPlacement *placement)
{
    const SkMesh *mesh = placement->mesh;
    if (!to->values)
        return;
    if (from->values)
        memcpy(to->values + to->count * width, from->values, from->count * width * sizeof(float));
    if (to->corners)
        copy_indices(to->corners + (size_t)merged->triangle_count * 3,
                     from->corners ? from->corners : mesh->triangles,
                     (size_t)mesh->triangle_count * 3, to->count,
                     sk_transform_mirrors(&placement->transform));
    to->count += from->values ? from->count : mesh->vertex_count;
}

static gboolean add_vertices(SkMesh *merged, const SkPlacement *placement, GError **error)
{
    const SkMesh *mesh = placement->mesh;
    for (size_t i = 0; i < mesh->vertex_count; i++) {
        double *point = merged->precise + 3 * (merged->vertex_count + i);
        sk_mesh_point(mesh, i, point);
        for (int axis = 0; axis < 3; axis++)
            point[axis] += mesh->origin[axis];
        sk_transform_point(&placement->transform, point);
        if (!(fabs(point[0]) + fabs(point[1]) + fabs(point[2]) <= 3 * SK_MAX_COORDINATE)) {
            g_set_error_literal(error, SK_ERROR, SK_ERROR_INPUT,
                                _("a position is not a number, or is too large"));
            return FALSE;
        }
    }
    uint8_t *colors = merged->colors ? merged->colors + (size_t)merged->vertex_count * 4 : NULL;
    if (colors && mesh->colors)
        memcpy(colors, mesh->colors, (size_t)mesh->vertex_count * 4);
    else if (colors)
        memset(colors, UINT8_MAX, (size_t)mesh->vertex_count * 4);

    const size_t first_normal = merged->normals.count;
    add_attribute(&merged->normals, &mesh->normals, 3, merged, placement);
    add_attribute(&merged->uvs, &mesh->uvs, 2, merged, placement);
    for (size_t i = 0; mesh->normals.values && i < mesh->normals.count; i++)
        sk_transform_normal(&placement->transform, merged->normals.values + 3 * (first_normal + i));
    return TRUE;
}

static guint hash_material(const void *key)
{
    const SkMaterial *material = key;
    const double shade =
        material->diffuse.r + 3.1 * material->diffuse.g + 9.7 * material->diffuse.b;
    return (material->name ? g_str_hash(material->name) : 0) ^ g_double_hash(&shade) ^
           g_direct_hash(material->texture);
}

static gboolean same_material(const void *first, const void *second)
{
    const SkMaterial *a = first, *b = second;
    return g_strcmp0(a->name, b->name) == 0 && glms_vec3_eqv(a->ambient, b->ambient) &&
           glms_vec3_eqv(a->diffuse, b->diffuse) && glms_vec3_eqv(a->specular, b->specular) &&
           glms_vec3_eqv(a->emission, b->emission) && a->shininess == b->shininess &&
           a->opacity == b->opacity && a->metallic == b->metallic && a->linear == b->linear &&
           a->unlit == b->unlit && a->texture == b->texture && a->clamp == b->clamp &&
           glms_vec2_eqv(a->uv_scale, b->uv_scale) && glms_vec2_eqv(a->uv_offset, b->uv_offset);
}

static uint32_t add_material(Merger *merger, const SkMesh *mesh, uint32_t index)
{
    SkMaterial *material = &g_array_index(mesh->materials, SkMaterial, index);
    gpointer found = NULL;
    if (g_hash_table_lookup_extended(merger->materials, material, NULL, &found))
        return GPOINTER_TO_UINT(found);
    GArray *materials = merger->merged->materials;
    g_hash_table_insert(merger->materials, material, GUINT_TO_POINTER(materials->len));
    const SkMaterial copy = sk_material_copy(material);
    g_array_append_val(materials, copy);
    return materials->len - 1;
}

static void add_runs(Merger *merger, const SkPlacement *placement)
{
    const SkMesh *mesh = placement->mesh;
    SkMesh *merged = merger->merged;
    const gboolean joins = placement->name == merger->last_name && mesh->parts->len == 1;
    merger->last_name = placement->name;
    for (uint32_t i = 0; i < mesh->run_count; i++) {
        SkRun run = mesh->runs[i];
        run.first += merged->triangle_count;
        run.material = add_material(merger, mesh, run.material);
        run.part += merged->parts->len - joins;
        merged->runs[merged->run_count++] = run;
    }
    for (guint i = 0; !joins && i < mesh->parts->len; i++) {
        const char *part = mesh->parts->pdata[i];
        g_ptr_array_add(merged->parts, mesh->parts->len > 1 && *part
                                           ? g_strdup_printf("%s: %s", placement->name, part)
                                           : g_strdup(placement->name));
    }
}

static gboolean add_placement(Merger *merger, const SkPlacement *placement, GError **error)
{
    const SkMesh *mesh = placement->mesh;
    SkMesh *merged = merger->merged;
    if (!add_vertices(merged, placement, error))
        return FALSE;
    if (mesh->triangle_count > 0) {
        copy_indices(merged->triangles + (size_t)merged->triangle_count * 3, mesh->triangles,
                     (size_t)mesh->triangle_count * 3, merged->vertex_count,
                     sk_transform_mirrors(&placement->transform));
        add_runs(merger, placement);
        merged->triangle_count += mesh->triangle_count;
    } else if (merged->lines) {
        copy_indices(merged->lines + (size_t)merged->line_count * 2, mesh->lines,
                     (size_t)mesh->line_count * 2, merged->vertex_count, FALSE);
        merged->line_count += mesh->line_count;
    }
    if (!merged->triangles && merged->materials->len == 0)
        add_material(merger, mesh, 0);
    merged->vertex_count += mesh->vertex_count;
    return TRUE;
}

SkMesh *sk_mesh_merge(const SkPlacement *placements, size_t count, SkProgress *progress,
                      GError **error)
{
    const Totals totals = count_all(placements, count);
    g_autoptr(SkMesh) merged = allocate(&totals, error);
    if (!merged)
        return NULL;
    g_autoptr(GHashTable) materials = g_hash_table_new(hash_material, same_material);
    Merger merger = {merged, NULL, materials};
    for (size_t i = 0; i < count; i++)
        if (sk_progress_cancelled(progress, error) ||
            !add_placement(&merger, &placements[i], error))
            return NULL;
    return g_steal_pointer(&merged);
}
