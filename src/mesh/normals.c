#include "mesh/normals.h"

#include "base/memory.h"
#include "base/parallel.h"

#include <stdatomic.h>
#include <string.h>

#define GRAIN 65536

typedef struct {
    double x, y, z;
} Exact;

static Exact between(vec3s from, vec3s to)
{
    return (Exact){(double)to.x - from.x, (double)to.y - from.y, (double)to.z - from.z};
}

static double dot(Exact a, Exact b)
{
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

/* Twice the area, along the normal. In double, as squares of tiny or huge sides leave float. */
static Exact area_vector(const float *positions, const uint32_t *corners)
{
    const vec3s first = sk_vec3_at(positions, corners[0]);
    const Exact a = between(first, sk_vec3_at(positions, corners[1]));
    const Exact b = between(first, sk_vec3_at(positions, corners[2]));
    return (Exact){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

vec3s sk_triangle_normal(const float *positions, const uint32_t *corners)
{
    const Exact area = area_vector(positions, corners);
    const double squared = dot(area, area), scale = squared > 0.0 ? 1.0 / sqrt(squared) : 0.0;
    return sk_vec3((float)(area.x * scale), (float)(area.y * scale), (float)(area.z * scale));
}

typedef struct {
    Exact opening, moment;
    double flux, area;
} Integrals;

static void add_scaled(Exact *sum, Exact value, double scale)
{
    *sum = (Exact){sum->x + value.x * scale, sum->y + value.y * scale, sum->z + value.z * scale};
}

typedef struct {
    const SkMesh *mesh;
    Integrals *ranges;
} Winding;

static void integrate(size_t begin, size_t end, void *data)
{
    const Winding *job = data;
    const float *positions = job->mesh->positions;
    const vec3s anchor = sk_vec3_at(positions, job->mesh->triangles[0]);
    Integrals sum = {0};
    for (size_t face = begin; face < end; face++) {
        const uint32_t *corners = job->mesh->triangles + 3 * face;
        const Exact normal = area_vector(positions, corners);
        const double area = sqrt(dot(normal, normal));
        Exact centre = {0};
        for (int k = 0; k < 3; k++)
            add_scaled(&centre, between(anchor, sk_vec3_at(positions, corners[k])), 1.0 / 3.0);
        add_scaled(&sum.opening, normal, 1.0);
        add_scaled(&sum.moment, centre, area);
        sum.flux += dot(normal, centre);
        sum.area += area;
    }
    job->ranges[begin / GRAIN] = sum;
}

gboolean sk_mesh_is_inside_out(const SkMesh *mesh)
{
    const size_t count = ((size_t)mesh->triangle_count + GRAIN - 1) / GRAIN;
    g_autofree Integrals *ranges = g_new(Integrals, count);
    sk_parallel_for(mesh->triangle_count, GRAIN, integrate, &(Winding){mesh, ranges});
    Integrals sum = {0};
    for (size_t i = 0; i < count; i++) {
        add_scaled(&sum.opening, ranges[i].opening, 1.0);
        add_scaled(&sum.moment, ranges[i].moment, 1.0);
        sum.flux += ranges[i].flux;
        sum.area += ranges[i].area;
    }
    if (sum.area <= 0.0)
        return FALSE;
    /* The flux of (point - centroid) is a closed shape's volume. The more open the shape, the more
     * clearly negative it must be: a nearly flat sheet has no inside, and is left as it is. */
    const double flux = sum.flux - dot(sum.opening, sum.moment) / sum.area;
    const double doubt = 0.02 * sqrt(dot(sum.opening, sum.opening)) + 1e-7 * sum.area;
    return flux < -doubt * sqrt(sum.area);
}

typedef struct {
    const SkMesh *mesh;
    const uint32_t *vertices;
    float min_cosine;      /* of an edge that is still smooth */
    float *faces;          /* unit normals */
    uint32_t *groups;      /* each face's smoothing group; NULL where all are in one */
    atomic_uchar *creased; /* for each vertex */
    SkAttribute *normals;
} Job;

static void compute_faces(size_t begin, size_t end, void *data)
{
    const Job *job = data;
    for (size_t face = begin; face < end; face++)
        sk_vec3_store(job->faces, face,
                      sk_triangle_normal(job->mesh->positions, job->mesh->triangles + 3 * face));
}

static void add_face(const Job *job, size_t normal, size_t face)
{
    for (size_t axis = 0; axis < 3; axis++)
        job->normals->values[3 * normal + axis] += job->faces[3 * face + axis];
}

static gboolean find_groups(Job *job, GError **error)
{
    const SkMesh *mesh = job->mesh;
    gboolean mixed = FALSE;
    for (uint32_t i = 0; i < mesh->run_count; i++)
        mixed |= mesh->runs[i].smoothing == 0 || mesh->runs[i].smoothing != mesh->runs[0].smoothing;
    if (!mixed)
        return TRUE;
    job->groups = sk_new0(uint32_t, mesh->triangle_count, error);
    for (uint32_t i = 0; job->groups && i < mesh->run_count; i++)
        for (uint32_t k = 0; k < mesh->runs[i].count; k++)
            job->groups[mesh->runs[i].first + k] = mesh->runs[i].smoothing;
    return job->groups != NULL;
}

/* Faces within half the crease angle of their mean are within the whole of each other, which
 * spares nearly every vertex of a scan a closer look. */
static void mark_creased(size_t begin, size_t end, void *data)
{
    const Job *job = data;
    const float half_squared = job->groups ? 2.0f : (1.0f + job->min_cosine) / 2.0f;
    for (size_t face = begin; face < end; face++) {
        const float *own = job->faces + 3 * face;
        for (size_t corner = 3 * face; corner < 3 * face + 3; corner++) {
            const size_t vertex = job->vertices[corner];
            const float *sum = job->normals->values + 3 * vertex;
            const float along = own[0] * sum[0] + own[1] * sum[1] + own[2] * sum[2];
            const float squared = sum[0] * sum[0] + sum[1] * sum[1] + sum[2] * sum[2];
            if (along * fabsf(along) <= half_squared * squared)
                atomic_store_explicit(&job->creased[vertex], TRUE, memory_order_relaxed);
        }
    }
}

static gboolean joined(const Job *job, uint32_t a, uint32_t b)
{
    if (job->groups && (job->groups[a] == 0 || job->groups[a] != job->groups[b]))
        return FALSE;
    return glms_vec3_dot(sk_vec3_at(job->faces, a), sk_vec3_at(job->faces, b)) >= job->min_cosine;
}

static uint32_t find_root(uint32_t *parents, uint32_t corner)
{
    while (parents[corner] != corner) {
        parents[corner] = parents[parents[corner]];
        corner = parents[corner];
    }
    return corner;
}

/* Joins the corners round one vertex, listed from `first` through `next`, into fans. `met` holds,
 * for the far end of each edge, the last corner that had it. */
static void join_fans(const Job *job, uint32_t first, const uint32_t *next, uint32_t *met,
                      uint32_t *parents)
{
    for (uint32_t corner = first; corner != SK_NO_INDEX; corner = next[corner]) {
        const uint32_t face = corner / 3;
        parents[corner] = corner;
        for (uint32_t side = 1; side <= 2; side++) {
            const uint32_t end = job->vertices[3 * face + (corner + side) % 3];
            const uint32_t other = met[end];
            if (other != SK_NO_INDEX && job->vertices[other] == job->vertices[corner] &&
                joined(job, face, other / 3))
                parents[find_root(parents, corner)] = find_root(parents, other);
            met[end] = corner;
        }
    }
}

/* Gives each fan round one vertex a normal of its own. Until then, `corners` holds each corner's
 * root. The roots are numbered first, and taken off the list. */
static void number_fans(const Job *job, uint32_t first, uint32_t *next)
{
    uint32_t *corners = job->normals->corners;
    for (uint32_t *link = &first; *link != SK_NO_INDEX;) {
        const uint32_t corner = *link;
        if (corners[corner] == corner) {
            corners[corner] = job->normals->count++;
            add_face(job, corners[corner], corner / 3);
            *link = next[corner];
        } else {
            link = &next[corner];
        }
    }
    for (uint32_t corner = first; corner != SK_NO_INDEX; corner = next[corner]) {
        corners[corner] = corners[corners[corner]];
        add_face(job, corners[corner], corner / 3);
    }
}

static gboolean split_creases(Job *job, GError **error)
{
    const uint32_t vertex_count = job->mesh->vertex_count;
    const size_t corner_count = (size_t)job->mesh->triangle_count * 3;
    SkAttribute *normals = job->normals;
    g_autofree atomic_uchar *creased = job->creased = sk_new0(atomic_uchar, vertex_count, error);
    g_autofree uint32_t *first = sk_new(uint32_t, vertex_count, error);
    g_autofree uint32_t *met = sk_new(uint32_t, vertex_count, error);
    g_autofree uint32_t *next = sk_new(uint32_t, corner_count, error);
    if (!next)
        return FALSE;
    sk_parallel_for(job->mesh->triangle_count, GRAIN, mark_creased, job);
    memset(first, 0xff, vertex_count * sizeof *first);
    memset(met, 0xff, vertex_count * sizeof *met);
    for (size_t corner = 0; corner < corner_count; corner++) {
        const uint32_t vertex = job->vertices[corner];
        if (atomic_load_explicit(&creased[vertex], memory_order_relaxed)) {
            next[corner] = first[vertex];
            first[vertex] = (uint32_t)corner;
        }
    }

    uint32_t *parents = normals->corners;
    size_t fans = 0;
    for (uint32_t vertex = 0; vertex < vertex_count; vertex++) {
        join_fans(job, first[vertex], next, met, parents);
        for (uint32_t corner = first[vertex]; corner != SK_NO_INDEX; corner = next[corner]) {
            parents[corner] = find_root(parents, corner);
            fans += parents[corner] == corner;
        }
    }
    float *grown = g_try_realloc_n(normals->values, vertex_count + fans, 3 * sizeof(float));
    if (!grown)
        return sk_fail_memory(error);
    normals->values = grown;
    memset(grown + (size_t)3 * vertex_count, 0, fans * 3 * sizeof(float));
    for (uint32_t vertex = 0; vertex < vertex_count; vertex++)
        number_fans(job, first[vertex], next);
    return TRUE;
}

gboolean sk_mesh_compute_normals(const SkMesh *mesh, const uint32_t *vertices,
                                 double crease_degrees, SkAttribute *normals, GError **error)
{
    const size_t corner_count = (size_t)mesh->triangle_count * 3;
    g_autofree float *faces = sk_new(float, corner_count, error);
    normals->count = mesh->vertex_count;
    normals->values = sk_alloc0(mesh->vertex_count, 3 * sizeof(float), error);
    normals->corners = sk_new(uint32_t, corner_count, error);
    if (!normals->corners)
        return FALSE;
    Job job = {.mesh = mesh, .vertices = vertices, .faces = faces, .normals = normals};
    job.min_cosine = crease_degrees < 180.0 ? cosf(glm_rad((float)crease_degrees)) - 1e-6f : -2.0f;
    sk_parallel_for(mesh->triangle_count, GRAIN, compute_faces, &job);
    memcpy(normals->corners, vertices, corner_count * sizeof *vertices);
    for (size_t face = 0; face < mesh->triangle_count; face++)
        for (size_t k = 0; k < 3; k++)
            add_face(&job, vertices[3 * face + k], face);

    const gboolean done = find_groups(&job, error) &&
                          ((crease_degrees >= 180.0 && !job.groups) || split_creases(&job, error));
    g_free(job.groups);
    return done;
}
