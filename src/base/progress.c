#include "base/progress.h"

#include "base/error.h"

void sk_progress_stage(SkProgress *progress, float share)
{
    if (!progress)
        return;
    const float begin = progress->stage_begin + progress->stage_size;
    progress->stage_begin = begin;
    progress->stage_size = (1.0f - begin) * share;
    sk_progress_report(progress, 0.0f);
}

SkProgressStage sk_progress_narrow(SkProgress *progress, float from, float share)
{
    if (!progress)
        return (SkProgressStage){0};
    const SkProgressStage whole = {progress->stage_begin, progress->stage_size};
    const float size = whole.size > 0.0f ? whole.size : 1.0f - whole.begin;
    progress->stage_begin = whole.begin + size * from;
    progress->stage_size = MAX(size * share, G_MINFLOAT);
    return whole;
}

void sk_progress_widen(SkProgress *progress, SkProgressStage whole)
{
    if (!progress)
        return;
    progress->stage_begin = whole.begin;
    progress->stage_size = whole.size;
}

void sk_progress_report(SkProgress *progress, float fraction)
{
    if (!progress)
        return;
    const float begin = progress->stage_begin;
    const float size = progress->stage_size > 0.0f ? progress->stage_size : 1.0f - begin;
    const float done = begin + size * fraction;
    if (done > progress->done)
        progress->done = done;
}

float sk_progress_get(const SkProgress *progress)
{
    return progress ? progress->done : 0.0f;
}

void sk_progress_cancel(SkProgress *progress)
{
    if (progress)
        progress->cancelled = TRUE;
}

gboolean sk_progress_cancelled(const SkProgress *progress, GError **error)
{
    if (!progress || !progress->cancelled)
        return FALSE;
    g_set_error_literal(error, G_IO_ERROR, G_IO_ERROR_CANCELLED, _("cancelled"));
    return TRUE;
}
