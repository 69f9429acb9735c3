#include "base/triples.h"
#include "support/scratch.h"

#include <math.h>

static void assert_reads(const char *text, double expected)
{
    double value = NAN;
    g_assert_true(sk_parse_number(sk_text(text), &value));
    g_assert_cmpfloat(value, ==, expected);
    char line[256] = {0};
    g_snprintf(line, sizeof line, "%s\n", text);
    const char *end = sk_scan_number(line, &value);
    g_assert_true(end ? *end == '\n' && value == expected : strchr(text, ',') != NULL);
}

static void test_rounds_as_strtod(void)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    for (int i = 0; i < 50000; i++) {
        char text[96];
        const double value =
            g_rand_double_range(random, -1, 1) * pow(10, g_rand_int_range(random, -25, 25));
        g_snprintf(text, sizeof text, i % 2 ? "%.*f" : "%.*e", g_rand_int_range(random, 0, 22),
                   value);
        assert_reads(text, g_ascii_strtod(text, NULL));
    }
    assert_reads("9007199254740993", 9007199254740992.0);
}

static void test_spellings(void)
{
    assert_reads("+.5", 0.5);
    assert_reads("5.", 5);
    assert_reads("-1,25", -1.25);
    assert_reads("1.5D+002", 150);
    assert_reads("000000000000000000000012.50000000000000000000001", 12.5);
    static const char *const words[] = {"",      "-",    ".",   "1e",  "1.2.3",
                                        "1,2.3", "0x10", "1-2", "--1", "1m"};
    for (size_t i = 0; i < G_N_ELEMENTS(words); i++) {
        double value;
        char line[128] = {0};
        g_snprintf(line, sizeof line, "%s\n", words[i]);
        g_assert_false(sk_parse_number(sk_text(words[i]), &value));
        g_assert_null(sk_scan_number(line, &value));
    }
}

/* A line is either declined, or read as the general parser reads it. */
static void test_triples(void)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    for (int i = 0; i < 50000; i++) {
        char line[256] = {0};
        int size = 0;
        for (int j = 0; j < 3; j++) {
            const double value =
                g_rand_double_range(random, -(i % 2), 1) * pow(10, g_rand_int_range(random, 0, 10));
            size += g_snprintf(line + size, 64, "%.*f%c", i % 2 * g_rand_int_range(random, 0, 10),
                               value, j < 2 ? ' ' : '\n');
        }
        if (i % 3 == 0)
            line[g_rand_int_range(random, 0, size - 1)] = "-. /:e\xb5"[i % 7];
        double expected[3], decimals[3] = {0};
        uint32_t integers[3] = {0};
        SkText bad;
        const int count = sk_parse_numbers(sk_text(line), expected, 3, &bad);
        const gboolean has_decimals = sk_scan_three_decimals(line, decimals) != NULL;
        const gboolean has_integers = sk_scan_three_integers(line, integers) != NULL;
        for (int j = 0; j < 3 && (has_decimals || has_integers); j++)
            g_assert_true(count == 3 && expected[j] == (has_decimals ? decimals[j] : integers[j]));
    }
}

static void test_widening(void)
{
    g_assert_cmpfloat(sk_widen(0.1f), ==, 0.1);
    g_assert_cmpfloat(sk_widen(612345.4375f), ==, 612345.4375);
}

int main(int argc, char **argv)
{
    sk_test_init(&argc, &argv);
    g_test_add_func("/number/rounds-as-strtod", test_rounds_as_strtod);
    g_test_add_func("/number/spellings", test_spellings);
    g_test_add_func("/number/triples", test_triples);
    g_test_add_func("/number/widening", test_widening);
    return g_test_run();
}
