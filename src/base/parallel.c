#include "base/parallel.h"

#include "base/memory.h"

#include <pthread.h>
#include <sched.h>
#include <stdatomic.h>

#define MAX_THREADS 64u

/* The address space that glibc takes for a thread: its stack, and a heap of its own. */
#define THREAD_SPACE ((size_t)136 << 20)

typedef struct {
    atomic_size_t next;
    size_t count, grain;
    SkRangeFunc func;
    void *data;
} Loop;

static atomic_uint thread_override;

void sk_parallel_set_threads(unsigned count)
{
    thread_override = count;
}

unsigned sk_parallel_threads(void)
{
    unsigned count = thread_override;
    cpu_set_t cores;
    if (count == 0 && sched_getaffinity(0, sizeof cores, &cores) == 0)
        count = (unsigned)CPU_COUNT(&cores);
    return CLAMP(count, 1, MAX_THREADS);
}

static void *take_ranges(void *data)
{
    Loop *loop = data;
    for (;;) {
        const size_t begin = atomic_fetch_add(&loop->next, loop->grain);
        if (begin >= loop->count)
            return NULL;
        loop->func(begin, MIN(begin + loop->grain, loop->count), loop->data);
    }
}

void sk_parallel_for(size_t count, size_t grain, SkRangeFunc func, void *data)
{
    g_assert(grain > 0);
    Loop loop = {.count = count, .grain = grain, .func = func, .data = data};
    const size_t wanted = MIN((count + grain - 1) / grain, sk_parallel_threads());
    pthread_t helpers[MAX_THREADS];
    size_t started = 0;
    while (started + 1 < wanted && sk_memory_has_room((started + 1) * THREAD_SPACE) &&
           pthread_create(&helpers[started], NULL, take_ranges, &loop) == 0)
        started++;
    take_ranges(&loop);
    while (started > 0)
        pthread_join(helpers[--started], NULL);
}
