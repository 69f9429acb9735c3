#include "render/pacer.h"

/* Of a thirtieth of a second, the window needs the rest to put the frame on screen. */
#define BUDGET_MS 18.0
#define FIRST_LEVEL 3
#define MOST_PATIENCE 256

static const struct {
    uint32_t primitives;
    float scale;
    double spare_ms; /* below this, the level above is likely to fit the budget */
} levels[] = {
    {UINT32_MAX, 1.0f, 0.0}, {600000, 1.0f, 3.0}, {160000, 1.0f, 5.0}, {40000, 1.0f, 9.0},
    {40000, 0.8f, 11.0},     {40000, 0.6f, 10.0}, {10000, 0.5f, 10.0}, {10000, 0.35f, 9.0},
};

void sk_pacer_restart(SkPacer *pacer)
{
    *pacer = (SkPacer){.level = MAX(pacer->level, FIRST_LEVEL), .patience = 2};
}

SkQuality sk_pacer_quality(const SkPacer *pacer)
{
    return (SkQuality){.primitives = levels[pacer->level].primitives,
                       .scale = levels[pacer->level].scale,
                       .samples = 1,
                       .moving = TRUE};
}

void sk_pacer_record(SkPacer *pacer, double milliseconds)
{
    if (milliseconds > BUDGET_MS)
        pacer->streak = MAX(pacer->streak, 0) + (milliseconds > 3.0 * BUDGET_MS ? 2 : 1);
    else if (milliseconds < levels[pacer->level].spare_ms)
        pacer->streak = MIN(pacer->streak, 0) - 1;
    else
        pacer->streak = 0;

    if (pacer->streak >= 2 && pacer->level + 1 < (int)G_N_ELEMENTS(levels)) {
        /* A level that proved too slow is tried again ever more rarely, so nothing flickers. */
        *pacer = (SkPacer){.level = pacer->level + 1,
                           .patience = MIN(2 * pacer->patience, MOST_PATIENCE)};
    } else if (-pacer->streak >= pacer->patience) {
        *pacer = (SkPacer){.level = pacer->level - 1, .patience = pacer->patience};
    }
}
