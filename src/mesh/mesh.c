#include "mesh/mesh.h"

SkMesh *sk_mesh_new(void)
{
    SkMesh *mesh = g_atomic_rc_box_new0(SkMesh);
    mesh->materials = g_array_new(FALSE, FALSE, sizeof(SkMaterial));
    g_array_set_clear_func(mesh->materials, (GDestroyNotify)sk_material_clear);
    mesh->parts = g_ptr_array_new_with_free_func(g_free);
    return mesh;
}

SkMesh *sk_mesh_ref(SkMesh *mesh)
{
    return g_atomic_rc_box_acquire(mesh);
}

static void clear(void *data)
{
    SkMesh *mesh = data;
    g_free(mesh->positions);
    g_free(mesh->colors);
    g_free(mesh->normals.values);
    g_free(mesh->normals.corners);
    g_free(mesh->uvs.values);
    g_free(mesh->uvs.corners);
    g_free(mesh->triangles);
    g_free(mesh->lines);
    g_free(mesh->runs);
    g_array_unref(mesh->materials);
    g_ptr_array_unref(mesh->parts);
}

void sk_mesh_unref(SkMesh *mesh)
{
    g_atomic_rc_box_release_full(mesh, clear);
}

static void measure(SkMesh *mesh)
{
    const size_t corners = (size_t)mesh->triangle_count * 3;
    vec3s low = sk_grey(FLT_MAX), high = sk_grey(-FLT_MAX);
    for (size_t i = 0; i < (corners > 0 ? corners : mesh->vertex_count); i++) {
        const vec3s point = sk_vec3_at(mesh->positions, corners > 0 ? mesh->triangles[i] : i);
        low = glms_vec3_minv(low, point);
        high = glms_vec3_maxv(high, point);
    }
    for (int axis = 0; axis < 3; axis++) {
        mesh->bounds[0][axis] = mesh->origin[axis] + low.raw[axis];
        mesh->bounds[1][axis] = mesh->origin[axis] + high.raw[axis];
    }
    mesh->area = 0.0;
    for (size_t i = 0; i < corners; i += 3) {
        const vec3s a = sk_vec3_at(mesh->positions, mesh->triangles[i]);
        const vec3s ab = glms_vec3_sub(sk_vec3_at(mesh->positions, mesh->triangles[i + 1]), a);
        const vec3s ac = glms_vec3_sub(sk_vec3_at(mesh->positions, mesh->triangles[i + 2]), a);
        mesh->area += 0.5 * glms_vec3_norm(glms_vec3_cross(ab, ac));
    }
}

gboolean sk_mesh_finish(SkMesh *mesh, GError **error)
{
    if (mesh->materials->len == 0) {
        const SkMaterial material = sk_material_default();
        g_array_append_val(mesh->materials, material);
    }
    if (mesh->parts->len == 0)
        g_ptr_array_add(mesh->parts, g_strdup(""));
    if (!mesh->runs && mesh->triangle_count > 0) {
        mesh->runs = g_new(SkRun, 1);
        mesh->runs[0] = (SkRun){.count = mesh->triangle_count, .smoothing = 1};
        mesh->run_count = 1;
    }
    measure(mesh);
    return TRUE;
}

void sk_mesh_local_bounds(const SkMesh *mesh, vec3s *low, vec3s *high)
{
    for (int axis = 0; axis < 3; axis++) {
        low->raw[axis] = (float)(mesh->bounds[0][axis] - mesh->origin[axis]);
        high->raw[axis] = (float)(mesh->bounds[1][axis] - mesh->origin[axis]);
    }
}
