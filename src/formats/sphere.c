/* A count of faces, and for each a count of corners and their positions. */
#include "base/lines.h"
#include "base/number.h"
#include "formats/draft.h"
#include "formats/readers.h"

static gboolean parse_count(SkText line, int64_t *count)
{
    return sk_parse_integer(sk_text_trim(line), count) && *count >= 0;
}

static gboolean read_triangle(SkLines *lines, SkText line, SkDraft *draft, GError **error)
{
    int64_t corners;
    if (!parse_count(line, &corners) || corners != 3)
        return sk_lines_fail(lines, error, _("“%s” was expected"), "3");
    const uint32_t first = (uint32_t)sk_draft_vertices(draft);
    for (int i = 0; i < 3; i++) {
        double point[3];
        g_autofree char *problem = NULL;
        if (!sk_lines_next_data(lines, &line))
            return sk_lines_fail(lines, error, _("the file ends too early"));
        if (sk_read_numbers(line, point, 3, 3, &problem) < 0)
            return sk_lines_fail(lines, error, "%s", problem);
        sk_draft_add_point(draft, point, lines->number);
    }
    sk_draft_add_face(draft, (uint32_t[]){first, first + 1, first + 2}, 3);
    return sk_draft_check(draft, error);
}

static gboolean read_triangles(SkLines *lines, SkDraft *draft, SkReading *reading, GError **error)
{
    SkText line;
    int64_t count;
    if (!sk_lines_next_data(lines, &line) || !parse_count(line, &count))
        return sk_lines_fail(lines, error, _("a count was expected"));
    while (sk_lines_next_data(lines, &line))
        if (!read_triangle(lines, line, draft, error))
            return FALSE;
    if (sk_draft_triangles(draft) < (uint64_t)count)
        return sk_lines_fail(lines, error, _("the file ends too early"));
    if (sk_draft_triangles(draft) > (uint64_t)count)
        sk_reading_warn(reading, lines->source->path, 0,
                        _("the count of triangles is wrong; all in the file were read"));
    return sk_lines_check(lines, error);
}

SkMesh *sk_sphere_read(SkSource *source, SkReading *reading, GError **error)
{
    g_auto(SkLines) lines = {.source = source, .progress = reading->progress};
    g_auto(SkDraft) draft = {0};
    if (!sk_source_trim(source, error) || !read_triangles(&lines, &draft, reading, error))
        return NULL;
    SkMesh *mesh = sk_draft_build(&draft, source->path, reading, error);
    if (mesh)
        mesh->unwelded = TRUE;
    return mesh;
}

gboolean sk_sphere_recognise(SkText head, uint64_t size)
{
    SkText first, second;
    int64_t count;
    return sk_text_data_line(&head, &first) && parse_count(first, &count) &&
           sk_text_data_line(&head, &second) && parse_count(second, &count) && count == 3;
}
