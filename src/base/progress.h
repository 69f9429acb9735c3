/* The link between a worker and whoever waits for it. Every function takes NULL for "nobody
 * is watching", and may be called from any thread. */
#pragma once

#include <glib.h>
#include <stdatomic.h>

/* Starts zeroed. */
typedef struct {
    _Atomic float done, stage_begin, stage_size;
    atomic_bool cancelled;
} SkProgress;

/* Starts a stage that takes this share of the work that is left. Without one, a report covers
 * the whole. */
void sk_progress_stage(SkProgress *progress, float share);

typedef struct {
    float begin, size;
} SkProgressStage;

/* Confines reports to a share of the current stage, until sk_progress_widen() gets the result. */
SkProgressStage sk_progress_narrow(SkProgress *progress, float from, float share);
void sk_progress_widen(SkProgress *progress, SkProgressStage whole);

/* Says how much of the current stage is done, from 0 to 1. Progress never goes back. */
void sk_progress_report(SkProgress *progress, float fraction);

float sk_progress_get(const SkProgress *progress);

void sk_progress_cancel(SkProgress *progress);

/* TRUE, with G_IO_ERROR_CANCELLED, once the work should stop. `error` may be NULL. */
gboolean sk_progress_cancelled(const SkProgress *progress, GError **error);

/* For each turn of a long loop: now and then reports, and gives FALSE once cancelled. */
static inline gboolean sk_progress_step(SkProgress *progress, size_t turn, size_t turns,
                                        GError **error)
{
    if (turn % 65536 != 0)
        return TRUE;
    sk_progress_report(progress, (float)turn / (float)turns);
    return !sk_progress_cancelled(progress, error);
}
