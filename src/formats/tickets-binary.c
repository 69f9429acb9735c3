/* Tickets for the points in GLB, binary FBX and 3MF's archive. Assimp has already read the file,
 * but no offset in it is trusted. */
#include "formats/tickets.h"

#include "base/bytes.h"

#include <zlib.h>

#define MOST_UNPACKED ((size_t)1 << 30)

static gboolean holds(const GString *file, size_t offset, size_t size)
{
    return offset <= file->len && size <= file->len - offset;
}

static size_t u32_at(const GString *file, size_t offset)
{
    return sk_load_u32(file->str + offset, FALSE);
}

static void put_u32(GString *file, size_t offset, size_t value)
{
    memcpy(file->str + offset, &(uint32_t){GUINT32_TO_LE((uint32_t)value)}, 4);
}

/* `window_bits` is negative for a stream without zlib's header. NULL unless it has that size. */
static GString *unpack(const char *packed, size_t packed_size, size_t size, int window_bits)
{
    z_stream stream = {.next_in = (Bytef *)packed, .avail_in = (uInt)packed_size};
    if (size > MOST_UNPACKED || inflateInit2(&stream, window_bits) != Z_OK)
        return NULL;
    g_autoptr(GString) bytes = g_string_set_size(g_string_new(NULL), size);
    stream.next_out = (Bytef *)bytes->str;
    stream.avail_out = (uInt)size;
    const gboolean whole = inflate(&stream, Z_FINISH) == Z_STREAM_END && stream.avail_out == 0;
    inflateEnd(&stream);
    return whole ? g_steal_pointer(&bytes) : NULL;
}

void sk_ticket_glb(GString *file, SkTickets *tickets)
{
    enum {
        FILE_SIZE = 8,
        JSON_SIZE = 12,
        JSON = 20
    };
    if (!holds(file, 0, JSON) || !holds(file, JSON, u32_at(file, JSON_SIZE)))
        return;
    g_autoptr(GString) json = g_string_new_len(file->str + JSON, (gssize)u32_at(file, JSON_SIZE));
    sk_ticket_gltf(json, tickets);
    while (json->len % 4 != 0)
        g_string_append_c(json, ' ');
    g_string_erase(file, JSON, (gssize)u32_at(file, JSON_SIZE));
    g_string_insert_len(file, JSON, json->str, (gssize)json->len);
    put_u32(file, JSON_SIZE, json->len);
    put_u32(file, FILE_SIZE, file->len);
}

/* Three little-endian doubles, `stride` bytes apart. */
static void issue_at(char *bytes, size_t stride, void (*issue)(SkTickets *, double *),
                     SkTickets *tickets)
{
    double point[3];
    for (size_t axis = 0; axis < 3; axis++)
        point[axis] = sk_load_double(bytes + axis * stride, FALSE);
    issue(tickets, point);
    for (size_t axis = 0; axis < 3; axis++) {
        const uint64_t bits = sk_load_u64(&point[axis], G_BYTE_ORDER == G_BIG_ENDIAN);
        memcpy(bytes + axis * stride, &(uint64_t){GUINT64_TO_LE(bits)}, 8);
    }
}

/* FBX holds absolute offsets, so a packed array has to fit in its old place. */
static void ticket_fbx_array(GString *file, size_t at, SkTickets *tickets)
{
    enum {
        COUNT = 0,
        IS_PACKED = 4,
        SIZE = 8,
        DATA = 12
    };
    if (!holds(file, at, DATA) || !holds(file, at + DATA, u32_at(file, at + SIZE)))
        return;
    char *data = file->str + at + DATA;
    const size_t size = u32_at(file, at + SIZE);
    const gboolean packed = u32_at(file, at + IS_PACKED) != 0;
    g_autoptr(GString) values = packed ? unpack(data, size, 8 * u32_at(file, at + COUNT), MAX_WBITS)
                                       : g_string_new_len(data, (gssize)size);
    if (!values)
        return;
    for (size_t i = 0; i + 24 <= values->len; i += 24)
        issue_at(values->str + i, 8, sk_tickets_issue, tickets);
    g_autofree Bytef *repacked = g_malloc0(size);
    if (!packed)
        memcpy(data, values->str, size);
    else if (compress2(repacked, &(uLongf){size}, (Bytef *)values->str, values->len, 6) == Z_OK)
        memcpy(data, repacked, size);
}

/* The name is also the property's type, which is followed by a label, flags and three doubles. */
static void ticket_fbx_move(GString *file, size_t at, SkTickets *tickets)
{
    for (int strings = 0; strings < 2 && holds(file, at, 5) && file->str[at] == 'S'; strings++)
        at += 5 + u32_at(file, at + 1);
    if (holds(file, at, 27) && file->str[at] == 'D')
        issue_at(file->str + at + 1, 9, sk_tickets_issue_if_far, tickets);
}

static void after_each(GString *file, const char *key, void (*edit)(GString *, size_t, SkTickets *),
                       SkTickets *tickets)
{
    for (const char *at = file->str;
         (at = memmem(at, file->str + file->len - at, key, strlen(key)));) {
        at += strlen(key);
        edit(file, at - file->str, tickets);
    }
}

void sk_ticket_fbx(GString *file, SkTickets *tickets)
{
    if (!g_str_has_prefix(file->str, "Kaydara FBX Binary")) {
        sk_ticket_text_fbx(file, tickets);
        return;
    }
    after_each(file, "\010Verticesd", ticket_fbx_array, tickets);
    after_each(file, "Lcl Translation", ticket_fbx_move, tickets);
}

/* Offsets in a zip file's records. */
enum {
    END_DIRECTORY = 16,
    END_SIZE = 22
};
enum {
    ENTRY_METHOD = 10,
    ENTRY_NAME_SIZE = 28,
    ENTRY_LOCAL = 42,
    ENTRY_NAME = 46
};
enum {
    LOCAL_METHOD = 8,
    LOCAL_NAME_SIZE = 26,
    LOCAL_NAME = 30
};
/* From the method on, an entry and its local header agree. */
enum {
    FLAGS = -2,
    CHECKSUM = 6,
    PACKED_SIZE = 10,
    UNPACKED_SIZE = 14,
    SHARED_SIZE = 18
};

static size_t u16_at(const GString *file, size_t offset)
{
    return sk_load_u16(file->str + offset, FALSE);
}

/* Appends an unpacked copy with tickets to `parts`, and points the directory's entry at it. */
static void ticket_3mf_part(GString *parts, GString *directory, size_t entry, SkTickets *tickets)
{
    const size_t local = u32_at(directory, entry + ENTRY_LOCAL), method = entry + ENTRY_METHOD;
    if (!holds(parts, local, LOCAL_NAME))
        return;
    const size_t header_size = LOCAL_NAME + u16_at(parts, local + LOCAL_NAME_SIZE) +
                               u16_at(parts, local + LOCAL_NAME_SIZE + 2);
    const size_t size = u32_at(directory, method + PACKED_SIZE);
    if (!holds(parts, local, header_size + size))
        return;
    const char *data = parts->str + local + header_size;
    g_autoptr(GString) xml =
        u16_at(directory, method) == 0
            ? g_string_new_len(data, (gssize)size)
            : unpack(data, size, u32_at(directory, method + UNPACKED_SIZE), -MAX_WBITS);
    if (!xml)
        return;
    sk_ticket_3mf_model(xml, tickets);
    put_u32(directory, method + FLAGS, 0);
    put_u32(directory, method + CHECKSUM, crc32(0, (Bytef *)xml->str, (uInt)xml->len));
    put_u32(directory, method + PACKED_SIZE, xml->len);
    put_u32(directory, method + UNPACKED_SIZE, xml->len);
    put_u32(directory, entry + ENTRY_LOCAL, parts->len);
    g_autoptr(GString) header = g_string_new_len(parts->str + local, (gssize)header_size);
    memcpy(header->str + LOCAL_METHOD + FLAGS, directory->str + method + FLAGS,
           SHARED_SIZE - FLAGS);
    g_string_append_len(parts, header->str, (gssize)header->len);
    g_string_append_len(parts, xml->str, (gssize)xml->len);
}

void sk_ticket_3mf(GString *file, SkTickets *tickets)
{
    size_t end = file->len - MIN(file->len, END_SIZE);
    while (end > 0 && memcmp(file->str + end, "PK\005\006", 4) != 0)
        end--;
    const size_t start = end > 0 ? u32_at(file, end + END_DIRECTORY) : 0;
    if (start >= end)
        return;
    g_autoptr(GString) directory = g_string_new_len(file->str + start, (gssize)(file->len - start));
    g_string_truncate(file, start);
    for (size_t entry = 0; holds(directory, entry, ENTRY_NAME) &&
                           memcmp(directory->str + entry, "PK\001\002", 4) == 0;) {
        const size_t sizes = entry + ENTRY_NAME_SIZE;
        const size_t name_end = entry + ENTRY_NAME + u16_at(directory, sizes);
        if (name_end <= directory->len && memcmp(directory->str + name_end - 6, ".model", 6) == 0)
            ticket_3mf_part(file, directory, entry, tickets);
        entry = name_end + u16_at(directory, sizes + 2) + u16_at(directory, sizes + 4);
    }
    put_u32(directory, end - start + END_DIRECTORY, file->len);
    g_string_append_len(file, directory->str, (gssize)directory->len);
}
