#include "formats/archive.h"

#include <stdint.h>
#include <zlib.h>

static void put(GString *bytes, uint64_t value, size_t size)
{
    g_string_append_len(bytes, (const char *)&(uint64_t){GUINT64_TO_LE(value)}, (gssize)size);
}

/* What a part's header and its entry in the directory share. */
static void describe(GString *bytes, const SkTestPart *part)
{
    const size_t size = sk_text_size(part->content);
    put(bytes, 20, 2); /* the version */
    put(bytes, 0, 8);  /* flags, method and time */
    put(bytes, crc32(0, (const Bytef *)part->content.at, (uInt)size), 4);
    put(bytes, size, 4);
    put(bytes, size, 4);
    put(bytes, strlen(part->name), 2);
    put(bytes, 0, 2);
}

GBytes *sk_test_archive(const SkTestPart *parts)
{
    GString *file = g_string_new(NULL);
    g_autoptr(GString) directory = g_string_new(NULL);
    size_t count = 0;
    for (const SkTestPart *part = parts; part->name; part++, count++) {
        g_string_append(directory, "PK\1\2");
        put(directory, 20, 2);
        describe(directory, part);
        put(directory, 0, 4); /* the comment's size and the disk */
        put(directory, 0, 6); /* attributes */
        put(directory, file->len, 4);
        g_string_append(directory, part->name);

        g_string_append(file, "PK\3\4");
        describe(file, part);
        g_string_append(file, part->name);
        g_string_append_len(file, part->content.at, (gssize)sk_text_size(part->content));
    }
    const size_t start = file->len;
    g_string_append_len(file, directory->str, (gssize)directory->len);
    g_string_append(file, "PK\5\6");
    put(file, 0, 4);
    put(file, count, 2);
    put(file, count, 2);
    put(file, directory->len, 4);
    put(file, start, 4);
    put(file, 0, 2);
    return g_string_free_to_bytes(file);
}
