#include "mesh/normals.h"

#include "base/disjoint-sets.h"
#include "base/memory.h"
#include "base/parallel.h"
#include "mesh/area-vector.h"

#include <stdatomic.h>
#include <string.h>

#define GRAIN 65536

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
    for (size_t face = begin; face < end; face++) {
        double area[3];
        sk_area_vector(job->mesh->positions, job->mesh->triangles + 3 * face, area);
        const double squared = sk_dot(area, area),
                     scale = squared > 0.0 ? 1.0 / sqrt(squared) : 0.0;
        for (size_t axis = 0; axis < 3; axis++)
            job->faces[3 * face + axis] = (float)(area[axis] * scale);
    }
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

/* The corners at creased vertices, in a list for each vertex. */
typedef struct {
    uint32_t count;
    uint32_t *corners, *next, *parents; /* for each entry */
    uint32_t *first, *met;              /* entries, for each vertex */
} Creases;

static void clear_creases(Creases *creases)
{
    g_free(creases->corners);
    g_free(creases->next);
    g_free(creases->parents);
    g_free(creases->first);
    g_free(creases->met);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Creases, clear_creases)

static gboolean list_creases(Job *job, Creases *creases, GError **error)
{
    const size_t vertex_count = job->mesh->vertex_count;
    const size_t corner_count = (size_t)job->mesh->triangle_count * 3;
    g_autofree atomic_uchar *creased = job->creased = sk_new0(atomic_uchar, vertex_count, error);
    creases->corners = sk_new(uint32_t, corner_count, error);
    creases->next = sk_new(uint32_t, corner_count, error);
    creases->parents = sk_new(uint32_t, corner_count, error);
    creases->first = sk_new(uint32_t, vertex_count, error);
    creases->met = sk_new(uint32_t, vertex_count, error);
    if (!creases->met)
        return FALSE;
    sk_parallel_for(job->mesh->triangle_count, GRAIN, mark_creased, job);
    memset(creases->first, 0xff, vertex_count * sizeof(uint32_t));
    memset(creases->met, 0xff, vertex_count * sizeof(uint32_t));
    const uint32_t *vertices = job->vertices;
    uint32_t count = 0;
    for (size_t corner = 0; corner < corner_count; corner++) {
        if (atomic_load_explicit(&creased[vertices[corner]], memory_order_relaxed)) {
            const uint32_t entry = count++;
            creases->corners[entry] = (uint32_t)corner;
            creases->parents[entry] = entry;
            creases->next[entry] = creases->first[vertices[corner]];
            creases->first[vertices[corner]] = entry;
        }
    }
    creases->count = count;
    return TRUE;
}

/* Joins the corners round one vertex into fans. `met` holds, for the far end of each edge, the
 * last entry that had it. */
static void join_fans(const Job *job, const Creases *creases, uint32_t vertex)
{
    for (uint32_t entry = creases->first[vertex]; entry != SK_NO_INDEX;
         entry = creases->next[entry]) {
        const uint32_t corner = creases->corners[entry], face = corner / 3;
        for (uint32_t side = 1; side <= 2; side++) {
            uint32_t *met = &creases->met[job->vertices[3 * face + (corner + side) % 3]];
            if (*met != SK_NO_INDEX && job->vertices[creases->corners[*met]] == vertex &&
                joined(job, face, creases->corners[*met] / 3))
                sk_sets_join(creases->parents, entry, *met);
            *met = entry;
        }
    }
}

static gboolean split_creases(Job *job, GError **error)
{
    g_auto(Creases) creases = {0};
    if (!list_creases(job, &creases, error))
        return FALSE;
    for (uint32_t vertex = 0; vertex < job->mesh->vertex_count; vertex++)
        join_fans(job, &creases, vertex);
    size_t fans = 0;
    for (uint32_t entry = 0; entry < creases.count; entry++)
        fans += creases.parents[entry] == entry;

    SkAttribute *normals = job->normals;
    float *grown = g_try_realloc_n(normals->values, normals->count + fans, 3 * sizeof(float));
    if (!grown)
        return sk_fail_memory(error);
    normals->values = grown;
    memset(grown + (size_t)3 * normals->count, 0, fans * 3 * sizeof(float));
    /* A fan's lowest entry stands for it, and so gets its number before the others ask. */
    for (uint32_t entry = 0; entry < creases.count; entry++) {
        const uint32_t corner = creases.corners[entry], fan = sk_sets_find(creases.parents, entry);
        normals->corners[corner] =
            fan == entry ? normals->count++ : normals->corners[creases.corners[fan]];
        add_face(job, normals->corners[corner], corner / 3);
    }
    return TRUE;
}

gboolean sk_mesh_compute_normals(const SkMesh *mesh, const uint32_t *vertices,
                                 double crease_degrees, SkAttribute *normals, GError **error)
{
    const size_t corner_count = (size_t)mesh->triangle_count * 3;
    g_autofree float *faces = sk_new(float, corner_count, error);
    normals->count = mesh->vertex_count;
    /* With room for a few creases, so that the array need not move when they come. */
    normals->values =
        sk_alloc0((size_t)mesh->vertex_count + mesh->vertex_count / 8, 3 * sizeof(float), error);
    if (!normals->values)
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
