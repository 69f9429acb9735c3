#include "mesh/ear-clip.h"

#define NONE UINT32_MAX

/* A polygon that crosses itself can make every search a long one. Past this many steps a corner,
 * ears are cut unchecked. */
#define STEPS_A_CORNER 4096

/* Such a polygon also runs out of ears again and again. This is the charge, for each corner, of
 * looking at all anew. */
#define STEPS_TO_RESTART 256

typedef struct {
    uint32_t previous, next;
    uint32_t node;   /* its place in the tree */
    uint32_t ticket; /* of its latest entry in the queue */
    gboolean blocks; /* it is not convex, so an ear may not cover it */
} Corner;

/* A k-d tree in an array: the root of a range is its middle. */
typedef struct {
    SkPoint2 low, high;
    uint32_t corner;
    uint32_t blockers; /* in the whole subtree */
} Node;

typedef struct {
    const SkPoint2 *points;
    uint32_t count, left, any_corner;
    Corner *corners;
    Node *nodes;
    uint32_t *queue; /* a ring of 3 * count corners that may be ears */
    uint32_t head, tail;
    uint32_t *triangles;
    int64_t steps_left;
} Clipper;

typedef struct {
    SkPoint2 corners[3], low, high;
} Ear;

static gboolean same_point(SkPoint2 a, SkPoint2 b)
{
    return a.x == b.x && a.y == b.y;
}

static void enclose(SkPoint2 *low, SkPoint2 *high, SkPoint2 point)
{
    *low = (SkPoint2){MIN(low->x, point.x), MIN(low->y, point.y)};
    *high = (SkPoint2){MAX(high->x, point.x), MAX(high->y, point.y)};
}

static double key(const Clipper *clipper, int64_t node, gboolean by_x)
{
    const SkPoint2 point = clipper->points[clipper->nodes[node].corner];
    return by_x ? point.x : point.y;
}

/* Quickselect. Pivots are scattered, as outlines come in just the orders that defeat fixed ones. */
static void put_median(Clipper *clipper, int64_t first, int64_t last, int64_t middle, gboolean by_x)
{
    for (uint64_t luck = (uint64_t)middle; first < last;) {
        luck = luck * 6364136223846793005u + 1442695040888963407u;
        const double pivot = key(clipper, first + (int64_t)(luck >> 33) % (last - first + 1), by_x);
        int64_t i = first, j = last;
        while (i <= j) {
            while (key(clipper, i, by_x) < pivot)
                i++;
            while (key(clipper, j, by_x) > pivot)
                j--;
            if (i <= j) {
                const uint32_t corner = clipper->nodes[i].corner;
                clipper->nodes[i++].corner = clipper->nodes[j].corner;
                clipper->nodes[j--].corner = corner;
            }
        }
        first = middle > j ? i : first;
        last = middle < i ? j : last;
    }
}

static void build_tree(Clipper *clipper, uint32_t begin, uint32_t end)
{
    if (begin == end)
        return;
    SkPoint2 low = clipper->points[clipper->nodes[begin].corner], high = low;
    for (uint32_t i = begin + 1; i < end; i++)
        enclose(&low, &high, clipper->points[clipper->nodes[i].corner]);
    const uint32_t middle = (begin + end) / 2;
    put_median(clipper, begin, end - 1, middle, high.x - low.x > high.y - low.y);
    Node *node = &clipper->nodes[middle];
    *node = (Node){low, high, node->corner, 0};
    clipper->corners[node->corner].node = middle;
    build_tree(clipper, begin, middle);
    build_tree(clipper, middle + 1, end);
}

static void set_blocks(Clipper *clipper, uint32_t index, gboolean blocks)
{
    Corner *corner = &clipper->corners[index];
    if (corner->blocks == blocks)
        return;
    corner->blocks = blocks;
    for (uint32_t begin = 0, end = clipper->count, middle = NONE; middle != corner->node;) {
        middle = (begin + end) / 2;
        clipper->nodes[middle].blockers += blocks ? 1 : -1;
        if (corner->node < middle)
            end = middle;
        else
            begin = middle + 1;
    }
}

static gboolean touches_box(const Ear *ear, SkPoint2 low, SkPoint2 high)
{
    if (low.x > ear->high.x || low.y > ear->high.y || high.x < ear->low.x || high.y < ear->low.y)
        return FALSE;
    for (int i = 0; i < 3; i++) {
        const SkPoint2 a = ear->corners[i], b = ear->corners[(i + 1) % 3];
        const SkPoint2 leftmost = {b.y > a.y ? low.x : high.x, b.x > a.x ? high.y : low.y};
        if (sk_turn(a, b, leftmost) < 0)
            return FALSE;
    }
    return TRUE;
}

/* A bridge passes each of its ends twice, and the twin of an ear's corner is not in its way. */
static gboolean covers(const Ear *ear, SkPoint2 point)
{
    return touches_box(ear, point, point) && !same_point(point, ear->corners[0]) &&
           !same_point(point, ear->corners[1]) && !same_point(point, ear->corners[2]);
}

static gboolean is_blocked(Clipper *clipper, const Ear *ear, uint32_t begin, uint32_t end)
{
    const uint32_t middle = (begin + end) / 2;
    const Node *node = &clipper->nodes[middle];
    if (begin == end || node->blockers == 0 || --clipper->steps_left < 0 ||
        !touches_box(ear, node->low, node->high))
        return FALSE;
    return (clipper->corners[node->corner].blocks && covers(ear, clipper->points[node->corner])) ||
           is_blocked(clipper, ear, begin, middle) || is_blocked(clipper, ear, middle + 1, end);
}

static Ear ear_at(const Clipper *clipper, uint32_t index)
{
    const Corner *corner = &clipper->corners[index];
    const SkPoint2 a = clipper->points[corner->previous], b = clipper->points[index],
                   c = clipper->points[corner->next];
    Ear ear = {{a, b, c}, a, a};
    enclose(&ear.low, &ear.high, b);
    enclose(&ear.low, &ear.high, c);
    return ear;
}

static gboolean is_ear(Clipper *clipper, uint32_t index)
{
    const Ear ear = ear_at(clipper, index);
    const SkPoint2 a = ear.corners[0], b = ear.corners[1], c = ear.corners[2];
    const double turn = sk_turn(a, b, c);
    /* A repeated corner or a spike of no width can go, but a corner on a straight edge stays. */
    if (turn == 0)
        return (b.x - a.x) * (c.x - b.x) + (b.y - a.y) * (c.y - b.y) <= 0;
    return turn > 0 && !is_blocked(clipper, &ear, 0, clipper->count);
}

/* Sends a corner to the back of the queue, which keeps triangles small and searches short. */
static void reconsider(Clipper *clipper, uint32_t index)
{
    const Ear ear = ear_at(clipper, index);
    set_blocks(clipper, index, sk_turn(ear.corners[0], ear.corners[1], ear.corners[2]) <= 0);
    clipper->corners[index].ticket = clipper->tail;
    clipper->queue[clipper->tail++ % (3 * clipper->count)] = index;
}

static void reconsider_all(Clipper *clipper)
{
    clipper->head = clipper->tail = 0;
    for (uint32_t i = 0, index = clipper->any_corner; i < clipper->left; i++) {
        reconsider(clipper, index);
        index = clipper->corners[index].next;
    }
    clipper->steps_left -= (int64_t)clipper->left * STEPS_TO_RESTART;
}

static void cut(Clipper *clipper, uint32_t index)
{
    Corner *corner = &clipper->corners[index];
    *clipper->triangles++ = corner->previous;
    *clipper->triangles++ = index;
    *clipper->triangles++ = corner->next;
    set_blocks(clipper, index, FALSE);
    corner->ticket = NONE;
    clipper->corners[corner->previous].next = corner->next;
    clipper->corners[corner->next].previous = corner->previous;
    clipper->any_corner = corner->next;
    clipper->left--;
    reconsider(clipper, corner->previous);
    reconsider(clipper, corner->next);
}

static void cut_queued_ears(Clipper *clipper, const SkProgress *progress)
{
    while (clipper->left > 2 && clipper->head != clipper->tail) {
        if (sk_progress_cancelled(progress, NULL))
            clipper->steps_left = 0;
        const uint32_t ticket = clipper->head++;
        const uint32_t index = clipper->queue[ticket % (3 * clipper->count)];
        if (clipper->corners[index].ticket == ticket && is_ear(clipper, index))
            cut(clipper, index);
    }
}

/* Where no corner is an ear: a straight one if there is any, as its triangle adds no area. */
static uint32_t least_bad_corner(const Clipper *clipper)
{
    uint32_t best = clipper->any_corner;
    double least = G_MAXDOUBLE;
    for (uint32_t i = 0, index = best; clipper->steps_left > 0 && i < clipper->left; i++) {
        const Ear ear = ear_at(clipper, index);
        const double size = ABS(sk_turn(ear.corners[0], ear.corners[1], ear.corners[2]));
        if (size < least) {
            least = size;
            best = index;
        }
        index = clipper->corners[index].next;
    }
    return best;
}

gboolean sk_ear_clip(const SkPoint2 *points, uint32_t count, uint32_t *triangles, SkBuffer *scratch,
                     const SkProgress *progress)
{
    g_assert(count >= 3);
    if (!sk_buffer_reserve(scratch, count * (sizeof(Node) + sizeof(Corner) + 3 * sizeof(uint32_t))))
        return FALSE;
    Clipper clipper = {.points = points, .count = count, .left = count, .nodes = scratch->data};
    clipper.corners = (Corner *)(clipper.nodes + count);
    clipper.queue = (uint32_t *)(clipper.corners + count);
    clipper.triangles = triangles;
    clipper.steps_left = (int64_t)MAX(count, 256) * STEPS_A_CORNER;
    for (uint32_t i = 0; i < count; i++) {
        clipper.corners[i] = (Corner){.previous = (i + count - 1) % count, .next = (i + 1) % count};
        clipper.nodes[i].corner = i;
    }
    build_tree(&clipper, 0, count);

    while (clipper.left > 2) {
        const uint32_t before = clipper.left;
        if (clipper.steps_left > 0)
            reconsider_all(&clipper);
        cut_queued_ears(&clipper, progress);
        if (clipper.left == before)
            cut(&clipper, least_bad_corner(&clipper));
    }
    return TRUE;
}
