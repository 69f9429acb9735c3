#include "base/memory.h"

#include "base/error.h"

#include <sys/mman.h>
#include <unistd.h>

#define HUGE_PAGE ((size_t)2 << 20)

gboolean sk_fail_memory(GError **error)
{
    g_set_error_literal(error, SK_ERROR, SK_ERROR_FAILED, _("not enough memory"));
    return FALSE;
}

static void *allocate(gpointer (*allocator)(gsize, gsize), size_t count, size_t size,
                      GError **error)
{
    g_assert(error);
    if (*error)
        return NULL;
    char *block = allocator(MAX(count, 1), size);
    if (!block) {
        sk_fail_memory(error);
        return NULL;
    }
    /* Faulting in small pages costs more than parsing what goes into them. */
    if (count * size >= 2 * HUGE_PAGE) {
        const size_t into_page = (uintptr_t)block % (size_t)getpagesize();
        madvise(block - into_page, count * size + into_page, MADV_HUGEPAGE);
    }
    return block;
}

void *sk_alloc(size_t count, size_t size, GError **error)
{
    return allocate(g_try_malloc_n, count, size, error);
}

void *sk_alloc0(size_t count, size_t size, GError **error)
{
    return allocate(g_try_malloc0_n, count, size, error);
}
