/* Work in numbered pieces that are prepared on all cores and then taken up one by one, in order. */
#pragma once

#include "base/progress.h"

typedef struct {
    /* A piece's workspace starts zeroed, and is used again for later pieces. */
    size_t workspace_size;
    gboolean (*prepare)(size_t index, void *workspace, void *data, GError **error);
    gboolean (*commit)(size_t index, void *workspace, void *data, GError **error); /* or NULL */
    void (*clear)(void *workspace);
    void (*between)(void *data); /* or NULL: for work that no piece should wait for */
} SkPipeline;

/* Stops at the first piece that fails in either step, and gives its error. */
gboolean sk_pipeline_run(const SkPipeline *pipeline, size_t count, void *data, SkProgress *progress,
                         GError **error);
