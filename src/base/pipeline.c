#include "base/pipeline.h"

#include "base/parallel.h"

#include <pthread.h>

/* How far preparing may run ahead, so that one stalled thread does not hold up the rest. */
#define PIECES_A_THREAD 4

typedef struct {
    void *workspace; /* NULL until the piece is prepared */
    GError *error;
} Piece;

typedef struct {
    const SkPipeline *pipeline;
    void *data;
    SkProgress *progress;
    size_t count, window;

    pthread_mutex_t lock; /* over all that follows */
    pthread_cond_t advanced;
    size_t started, committed;
    gboolean committing;
    Piece *pieces;   /* by index modulo `window` */
    GPtrArray *idle; /* workspaces; the last is the likeliest to be in a cache */
    GError *error;
} Run;

/* Called with the lock held. */
static void commit_ready_pieces(Run *run)
{
    while (!run->committing && !run->error) {
        const size_t index = run->committed;
        Piece *piece = &run->pieces[index % run->window];
        if (!piece->workspace)
            return;
        run->committing = TRUE;
        pthread_mutex_unlock(&run->lock);
        if (!piece->error && !sk_progress_cancelled(run->progress, &piece->error) &&
            run->pipeline->commit)
            run->pipeline->commit(index, piece->workspace, run->data, &piece->error);
        sk_progress_report(run->progress, (float)(index + 1) / (float)run->count);
        pthread_mutex_lock(&run->lock);
        run->committing = FALSE;
        run->committed++;
        run->error = g_steal_pointer(&piece->error);
        g_ptr_array_add(run->idle, g_steal_pointer(&piece->workspace));
        pthread_cond_broadcast(&run->advanced);
    }
}

static void work(size_t begin, size_t end, void *data)
{
    Run *run = data;
    pthread_mutex_lock(&run->lock);
    while (!run->error && run->started < run->count) {
        if (run->started - run->committed == run->window) {
            pthread_cond_wait(&run->advanced, &run->lock);
            continue;
        }
        const size_t index = run->started++;
        Piece piece = {run->idle->len > 0 ? g_ptr_array_steal_index(run->idle, run->idle->len - 1)
                                          : g_malloc0(run->pipeline->workspace_size),
                       NULL};
        pthread_mutex_unlock(&run->lock);
        run->pipeline->prepare(index, piece.workspace, run->data, &piece.error);
        pthread_mutex_lock(&run->lock);
        run->pieces[index % run->window] = piece;
        commit_ready_pieces(run);
        if (run->pipeline->between) {
            pthread_mutex_unlock(&run->lock);
            run->pipeline->between(run->data);
            pthread_mutex_lock(&run->lock);
        }
    }
    pthread_mutex_unlock(&run->lock);
}

gboolean sk_pipeline_run(const SkPipeline *pipeline, size_t count, void *data, SkProgress *progress,
                         GError **error)
{
    const size_t threads = MIN(sk_parallel_threads(), count);
    g_autofree Piece *pieces = g_new0(Piece, threads * PIECES_A_THREAD);
    g_autoptr(GPtrArray) idle = g_ptr_array_new_full(threads * PIECES_A_THREAD, g_free);
    Run run = {
        .pipeline = pipeline,
        .data = data,
        .progress = progress,
        .count = count,
        .window = threads * PIECES_A_THREAD,
        .lock = PTHREAD_MUTEX_INITIALIZER,
        .advanced = PTHREAD_COND_INITIALIZER,
        .pieces = pieces,
        .idle = idle,
    };
    sk_parallel_for(threads, 1, work, &run);

    for (size_t i = 0; i < run.window; i++) {
        g_clear_error(&pieces[i].error);
        if (pieces[i].workspace)
            g_ptr_array_add(idle, pieces[i].workspace);
    }
    for (guint i = 0; i < idle->len; i++)
        pipeline->clear(idle->pdata[i]);
    if (run.error)
        g_propagate_error(error, run.error);
    return !run.error;
}
