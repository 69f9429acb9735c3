/* A mesh while it is being read. Starts zeroed. Running out of memory is found at the end. */
#pragma once

#include "base/buffer.h"
#include "formats/reading.h"
#include "mesh/mesh.h"
#include "mesh/triangulate.h"

typedef enum {
    SK_DRAFT_POINTS,         /* double x y z */
    SK_DRAFT_POSITIONS,      /* float x y z instead, where the file has no more */
    SK_DRAFT_DAMAGED,        /* SkDamage */
    SK_DRAFT_SHADES,         /* SkShade for each vertex */
    SK_DRAFT_COLORS,         /* four bytes instead, where the range is known */
    SK_DRAFT_NORMALS,        /* float x y z */
    SK_DRAFT_UVS,            /* float u v */
    SK_DRAFT_CORNERS,        /* vertices of triangles */
    SK_DRAFT_NORMAL_CORNERS, /* may end early; with none at all, normals go by vertex */
    SK_DRAFT_UV_CORNERS,     /* the same */
    SK_DRAFT_FACE_SHADES,    /* SkShade for each triangle; may end early */
    SK_DRAFT_POLYGONS,       /* SkPolygon */
    SK_DRAFT_LINES,          /* vertices of lines */
    SK_DRAFT_RUNS,           /* SkRun */
    SK_DRAFT_ARRAYS,
} SkDraftArray;

/* A byte that fills an index with SK_NO_INDEX, and a float with not-a-number. */
#define SK_DRAFT_NONE 0xff

/* A colour in the file's own range, which is up to 1, 255 or 65535. NAN is full. */
typedef struct {
    float rgba[4];
} SkShade;

/* A position that is not a number: an error if anything uses it. */
typedef struct {
    uint64_t vertex, line;
} SkDamage;

typedef struct {
    SkBuffer arrays[SK_DRAFT_ARRAYS];
    void *_Atomic page_ahead;
} SkDraft;

static inline size_t sk_draft_vertices(const SkDraft *draft)
{
    return sk_buffer_count(&draft->arrays[SK_DRAFT_POINTS], double[3]) +
           sk_buffer_count(&draft->arrays[SK_DRAFT_POSITIONS], float[3]);
}

static inline size_t sk_draft_triangles(const SkDraft *draft)
{
    return sk_buffer_count(&draft->arrays[SK_DRAFT_CORNERS], uint32_t[3]);
}

static inline gboolean sk_is_position(double x, double y, double z)
{
    return (fabs(x) <= SK_MAX_COORDINATE) & (fabs(y) <= SK_MAX_COORDINATE) &
           (fabs(z) <= SK_MAX_COORDINATE);
}

/* Marks the vertex that is added next. */
void sk_draft_add_damage(SkDraft *draft, uint64_t line);

static inline void sk_draft_add_point(SkDraft *draft, const double point[3], uint64_t line)
{
    if (G_UNLIKELY(!sk_is_position(point[0], point[1], point[2])))
        sk_draft_add_damage(draft, line);
    sk_buffer_append(&draft->arrays[SK_DRAFT_POINTS], point, sizeof(double[3]));
}

/* Adds a normal or texture coordinates. Where one is not finite all become 0, and it is FALSE. */
static inline gboolean sk_draft_add_values(SkDraft *draft, SkDraftArray array, const double *values)
{
    const size_t width = array == SK_DRAFT_NORMALS ? 3 : 2;
    const gboolean sound = sk_is_position(values[0], values[1], values[width - 1]);
    float *room = sk_buffer_extend(&draft->arrays[array], width * sizeof(float));
    for (size_t i = 0; room && i < width; i++)
        room[i] = sound ? (float)values[i] : 0.0f;
    return sound;
}

static inline void sk_draft_add_fan(SkBuffer *buffer, const uint32_t *corners, size_t count)
{
    uint32_t *room = sk_buffer_extend(buffer, (count - 2) * sizeof(uint32_t[3]));
    for (size_t i = 2; room && i < count; i++, room += 3) {
        room[0] = corners[0];
        room[1] = corners[i - 1];
        room[2] = corners[i];
    }
}

/* A face of three corners or more. Its normals and texture coordinates come first. */
static inline void sk_draft_add_face(SkDraft *draft, const uint32_t *vertices, size_t count)
{
    if (count > 3)
        sk_buffer_append(&draft->arrays[SK_DRAFT_POLYGONS],
                         &(SkPolygon){(uint32_t)sk_draft_triangles(draft), (uint32_t)count},
                         sizeof(SkPolygon));
    sk_draft_add_fan(&draft->arrays[SK_DRAFT_CORNERS], vertices, count);
}

/* The normals or texture coordinates of the face that is added next. */
static inline void sk_draft_add_corners(SkDraft *draft, SkDraftArray array, const uint32_t *indices,
                                        size_t count)
{
    if (G_UNLIKELY(draft->arrays[array].size < draft->arrays[SK_DRAFT_CORNERS].size))
        sk_buffer_pad(&draft->arrays[array], draft->arrays[SK_DRAFT_CORNERS].size, SK_DRAFT_NONE);
    sk_draft_add_fan(&draft->arrays[array], indices, count);
}

/* Gives the triangles after the last run a material. */
void sk_draft_add_to_run(SkDraft *draft, uint32_t material, size_t triangles);

void sk_draft_add_polyline(SkDraft *draft, const uint32_t *vertices, size_t count);

/* Gives `count` vertices or triangles from `first` on a colour of three or four values. */
void sk_draft_shade(SkDraft *draft, SkDraftArray array, size_t first, size_t count,
                    const double *values, int channels);

/* Adds a draft of the next piece of the file, whose lines count from `line`. Its indices are left
 * as they are, and so are its runs. `ahead` is how many such pieces may follow. */
void sk_draft_append(SkDraft *draft, SkDraft *piece, uint64_t line, size_t ahead);

/* Takes from `other` each array that the draft has nothing in. */
void sk_draft_fill_gaps(SkDraft *draft, SkDraft *other);

/* Readies memory that later pieces will fill, so that adding them, which only one thread can do,
 * does not wait for the kernel. It may run while a piece is being added. */
void sk_draft_prepare_room(SkDraft *draft);

/* FALSE where memory ran out or a limit is passed. */
gboolean sk_draft_check(const SkDraft *draft, GError **error);

/* Empties the draft but keeps its memory. */
void sk_draft_reset(SkDraft *draft);

void sk_draft_clear(SkDraft *draft);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(SkDraft, sk_draft_clear)

/* The place of the first of `count` indices that is `limit` or more, or `count`. */
size_t sk_find_index_past(const uint32_t *indices, size_t count, uint32_t limit);

/* Takes the arrays into a triangulated mesh that is yet to be finished. The vertices of triangles
 * and lines must exist; other indices are mended. */
SkMesh *sk_draft_build(SkDraft *draft, const char *path, SkReading *reading, GError **error);
