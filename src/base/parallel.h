/* Loops over all cores. */
#pragma once

#include <glib.h>

typedef void (*SkRangeFunc)(size_t begin, size_t end, void *data);

/* Calls func for [0, grain), [grain, 2 grain) ... up to count, and returns when all have ended.
 * Ranges start in rising order and do not depend on the number of threads, so results kept by
 * begin / grain are reproducible. Any thread may call it; it works where no thread can start. */
void sk_parallel_for(size_t count, size_t grain, SkRangeFunc func, void *data);

/* The cores that this process may run on, unless overridden. */
unsigned sk_parallel_threads(void);

/* Overrides the number of threads; 0 ends the override. */
void sk_parallel_set_threads(unsigned count);
