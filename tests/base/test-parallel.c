#include "base/parallel.h"
#include "base/progress.h"
#include "support/scratch.h"

static void visit(size_t begin, size_t end, void *data)
{
    g_assert_cmpuint(begin % 7, ==, 0);
    for (size_t i = begin; i < end; i++)
        ((int *)data)[i]++;
}

static void test_each_once(void)
{
    for (unsigned threads = 1; threads <= 5; threads++) {
        int visits[101] = {0};
        sk_parallel_set_threads(threads);
        sk_parallel_for(100, 7, visit, visits);
        for (int i = 0; i <= 100; i++)
            g_assert_cmpint(visits[i], ==, i < 100);
    }
}

static void test_stages(void)
{
    SkProgress progress = {0};
    sk_progress_stage(&progress, 0.5f);
    sk_progress_report(&progress, 0.5f);
    g_assert_cmpfloat(sk_progress_get(&progress), ==, 0.25f);
    sk_progress_stage(&progress, 0.5f);
    sk_progress_report(&progress, 1.0f);
    sk_progress_report(&progress, 0.0f);
    g_assert_cmpfloat(sk_progress_get(&progress), ==, 0.75f);
}

int main(int argc, char **argv)
{
    sk_test_init(&argc, &argv);
    g_test_add_func("/parallel/visits-each-index-once", test_each_once);
    g_test_add_func("/progress/stages-share-what-is-left", test_stages);
    return g_test_run();
}
