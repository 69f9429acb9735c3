#include "mesh/sphere.h"

static vec3s halfway(vec3s a, vec3s b)
{
    return glms_vec3_normalize(glms_vec3_add(a, b));
}

static void add_triangle(SkMesh *mesh, vec3s a, vec3s b, vec3s c, unsigned splits)
{
    if (splits > 0) {
        const vec3s ab = halfway(a, b), bc = halfway(b, c), ca = halfway(c, a);
        add_triangle(mesh, a, ab, ca, splits - 1);
        add_triangle(mesh, b, bc, ab, splits - 1);
        add_triangle(mesh, c, ca, bc, splits - 1);
        add_triangle(mesh, ab, bc, ca, splits - 1);
        return;
    }
    const vec3s corners[] = {a, b, c};
    for (int k = 0; k < 3; k++) {
        mesh->triangles[mesh->vertex_count] = mesh->vertex_count;
        sk_vec3_store(mesh->positions, mesh->vertex_count++, corners[k]);
    }
}

static vec3s on_equator(unsigned side, unsigned sides)
{
    const double angle = 2.0 * G_PI * (side % sides) / sides;
    return sk_vec3((float)sin(angle), 0.0f, (float)cos(angle));
}

SkMesh *sk_sphere_new(unsigned sides, unsigned splits)
{
    SkMesh *mesh = sk_mesh_new();
    mesh->unwelded = TRUE;
    mesh->triangle_count = 2 * sides << 2 * splits;
    mesh->triangles = g_new(uint32_t, (size_t)3 * mesh->triangle_count);
    mesh->positions = g_new(float, (size_t)9 * mesh->triangle_count);
    for (unsigned side = 0; side < sides; side++) {
        const vec3s from = on_equator(side, sides), to = on_equator(side + 1, sides);
        add_triangle(mesh, sk_vec3(0.0f, 1.0f, 0.0f), from, to, splits);
        add_triangle(mesh, sk_vec3(0.0f, -1.0f, 0.0f), to, from, splits);
    }
    sk_mesh_finish(mesh);
    return mesh;
}
