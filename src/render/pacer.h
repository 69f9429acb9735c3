/* Picks the quality of moving frames from how long recent ones took. */
#pragma once

#include "render/frame.h"

typedef struct {
    int level;
    int streak;   /* frames in a row that were slow (above 0) or had time to spare (below) */
    int patience; /* how many with time to spare it takes to try more detail */
} SkPacer;

/* For a zeroed pacer, and for a new subject: starts from no more than modest detail. */
void sk_pacer_restart(SkPacer *pacer);
SkQuality sk_pacer_quality(const SkPacer *pacer);
void sk_pacer_record(SkPacer *pacer, double milliseconds);
