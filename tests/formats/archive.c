#include "formats/archive.h"

#include "formats/read-support.h"

#include <zlib.h>

/* What a part's header and its entry in the directory share. */
static void describe(GString *bytes, const SkTestPart *part)
{
    const size_t size = sk_text_size(part->content);
    sk_put_integer(bytes, 20, 2, FALSE); /* the version */
    sk_put_integer(bytes, 0, 8, FALSE);  /* flags, method and time */
    sk_put_integer(bytes, crc32(0, (const Bytef *)part->content.at, (uInt)size), 4, FALSE);
    sk_put_integer(bytes, size, 4, FALSE);
    sk_put_integer(bytes, size, 4, FALSE);
    sk_put_integer(bytes, strlen(part->name), 2, FALSE);
    sk_put_integer(bytes, 0, 2, FALSE);
}

GBytes *sk_test_archive(const SkTestPart *parts)
{
    GString *file = g_string_new(NULL);
    g_autoptr(GString) directory = g_string_new(NULL);
    size_t count = 0;
    for (const SkTestPart *part = parts; part->name; part++, count++) {
        g_string_append(directory, "PK\1\2");
        sk_put_integer(directory, 20, 2, FALSE);
        describe(directory, part);
        sk_put_integer(directory, 0, 4, FALSE); /* the comment's size and the disk */
        sk_put_integer(directory, 0, 6, FALSE); /* attributes */
        sk_put_integer(directory, file->len, 4, FALSE);
        g_string_append(directory, part->name);

        g_string_append(file, "PK\3\4");
        describe(file, part);
        g_string_append(file, part->name);
        g_string_append_len(file, part->content.at, (gssize)sk_text_size(part->content));
    }
    const size_t start = file->len;
    g_string_append_len(file, directory->str, (gssize)directory->len);
    g_string_append(file, "PK\5\6");
    sk_put_integer(file, 0, 4, FALSE);
    sk_put_integer(file, count, 2, FALSE);
    sk_put_integer(file, count, 2, FALSE);
    sk_put_integer(file, directory->len, 4, FALSE);
    sk_put_integer(file, start, 4, FALSE);
    sk_put_integer(file, 0, 2, FALSE);
    return g_string_free_to_bytes(file);
}
