// The records are those of PKWARE's APPNOTE.TXT, section 4.3. ZIP64 is used only where a number needs it.
#include "codec/zip_writer.h"

#include <stdbool.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#define ZLIB_CONST
#include <zlib.h>

#include "base/buffer.h"
#include "base/memory.h"

enum {
    LOCAL_HEADER = 0x04034b50,
    DATA_DESCRIPTOR = 0x08074b50,
    CENTRAL_HEADER = 0x02014b50,
    ZIP64_END = 0x06064b50,
    ZIP64_LOCATOR = 0x07064b50,
    END = 0x06054b50,
};
enum { VERSION = 20, VERSION_ZIP64 = 45, MADE_ON_UNIX = 3 << 8 | VERSION_ZIP64, FILE_MODE = 0100644 };
enum { SIZES_FOLLOW = 1 << 3, NAME_IS_UTF8 = 1 << 11 };
enum { STORED = 0, DEFLATED = 8 };
enum { ZIP64_EXTRA_ID = 1, ZIP64_EXTRA_BYTES = 24, ZIP64_END_BYTES = 44 };
enum { DEFLATE_MEMORY_LEVEL = 8, DEFLATE_BYTES = 32 << 10 };

struct entry {
    char *name;
    int method;
    uint32_t crc;
    uint64_t offset, size, compressed_size;
};

struct zip {
    FILE *out;
    uint64_t offset; // of the next byte
    uint32_t dos_time;
    struct entry entry; // the one being written
    z_stream deflater;
    struct buffer directory;
    uint64_t count;
};

struct zip *zip_create(FILE *out)
{
    struct tm now;
    localtime_r(&(time_t){time(NULL)}, &now);
    struct zip *zip = memory_new(1, sizeof *zip);
    zip->out = out;
    zip->dos_time = (uint32_t)(now.tm_year - 80) << 25 | (now.tm_mon + 1) << 21 | now.tm_mday << 16 |
                    now.tm_hour << 11 | now.tm_min << 5 | now.tm_sec / 2;
    return zip;
}

void zip_destroy(struct zip *zip)
{
    buffer_free(&zip->directory);
    free(zip);
}

static void write_bytes(struct zip *zip, const void *bytes, size_t size)
{
    zip->offset += fwrite(bytes, 1, size, zip->out);
}

static void write_record(struct zip *zip, struct buffer *record)
{
    write_bytes(zip, record->bytes, record->size);
    buffer_free(record);
}

// Little-endian. A number that does not fit is all ones, which sends a reader to the ZIP64 records.
static void put(struct buffer *record, uint64_t value, int size)
{
    bool fits = size == sizeof value || value >> 8 * size == 0;
    for (int i = 0; i < size; i++)
        buffer_append_uint(record, fits ? value >> 8 * i & 0xff : 0xff, 1);
}

static bool is_large(const struct entry *entry)
{
    return entry->size >= UINT32_MAX || entry->compressed_size >= UINT32_MAX;
}

// What an entry's two headers share.
static void put_common_fields(struct buffer *record, const struct zip *zip, bool zip64)
{
    const struct entry *entry = &zip->entry;
    put(record, zip64 ? VERSION_ZIP64 : VERSION, 2);
    put(record, NAME_IS_UTF8 | (entry->method == DEFLATED ? SIZES_FOLLOW : 0), 2);
    put(record, entry->method, 2);
    put(record, zip->dos_time, 4);
    put(record, entry->crc, 4);
    put(record, zip64 ? UINT32_MAX : entry->compressed_size, 4);
    put(record, zip64 ? UINT32_MAX : entry->size, 4);
    put(record, strlen(entry->name), 2);
    put(record, zip64 ? 4 + ZIP64_EXTRA_BYTES : 0, 2);
}

static void begin_entry(struct zip *zip, const char *name, struct entry entry)
{
    zip->entry = entry;
    zip->entry.name = memory_copy_text(name);
    zip->entry.offset = zip->offset;
    struct buffer header = {0};
    put(&header, LOCAL_HEADER, 4);
    put_common_fields(&header, zip, false);
    buffer_append_text(&header, name);
    write_record(zip, &header);
}

static void add_to_directory(struct zip *zip)
{
    const struct entry *entry = &zip->entry;
    struct buffer *header = &zip->directory;
    bool zip64 = is_large(entry) || entry->offset >= UINT32_MAX;
    put(header, CENTRAL_HEADER, 4);
    put(header, MADE_ON_UNIX, 2);
    put_common_fields(header, zip, zip64);
    put(header, 0, 6); // no comment, the first disk, and no internal attributes
    put(header, (uint32_t)FILE_MODE << 16, 4);
    put(header, zip64 ? UINT32_MAX : entry->offset, 4);
    buffer_append_text(header, entry->name);
    if (zip64) {
        put(header, ZIP64_EXTRA_ID, 2);
        put(header, ZIP64_EXTRA_BYTES, 2);
        put(header, entry->size, 8);
        put(header, entry->compressed_size, 8);
        put(header, entry->offset, 8);
    }
    free(entry->name);
    zip->count++;
}

void zip_add(struct zip *zip, const char *name, const void *bytes, size_t size)
{
    begin_entry(zip, name,
                (struct entry){
                    .method = STORED, .crc = crc32_z(0, bytes, size), .size = size, .compressed_size = size});
    write_bytes(zip, bytes, size);
    add_to_directory(zip);
}

// ---- Compressed entries

static void write_deflated(struct zip *zip, const void *bytes, size_t size, int flush)
{
    uint8_t compressed[DEFLATE_BYTES];
    zip->deflater.next_in = bytes;
    zip->deflater.avail_in = size;
    do {
        zip->deflater.next_out = compressed;
        zip->deflater.avail_out = sizeof compressed;
        deflate(&zip->deflater, flush);
        write_bytes(zip, compressed, sizeof compressed - zip->deflater.avail_out);
        zip->entry.compressed_size += sizeof compressed - zip->deflater.avail_out;
    } while (zip->deflater.avail_out == 0);
}

static ssize_t write_entry(void *cookie, const char *bytes, size_t size)
{
    struct zip *zip = cookie;
    zip->entry.crc = crc32_z(zip->entry.crc, (const uint8_t *)bytes, size);
    zip->entry.size += size;
    write_deflated(zip, bytes, size, Z_NO_FLUSH);
    return ferror(zip->out) ? 0 : (ssize_t)size;
}

static int close_entry(void *cookie)
{
    struct zip *zip = cookie;
    write_deflated(zip, NULL, 0, Z_FINISH);
    deflateEnd(&zip->deflater);
    struct buffer descriptor = {0};
    int width = is_large(&zip->entry) ? 8 : 4;
    put(&descriptor, DATA_DESCRIPTOR, 4);
    put(&descriptor, zip->entry.crc, 4);
    put(&descriptor, zip->entry.compressed_size, width);
    put(&descriptor, zip->entry.size, width);
    write_record(zip, &descriptor);
    add_to_directory(zip);
    return ferror(zip->out) ? EOF : 0;
}

FILE *zip_open_entry(struct zip *zip, const char *name)
{
    begin_entry(zip, name, (struct entry){.method = DEFLATED});
    FILE *entry = fopencookie(zip, "w", (cookie_io_functions_t){.write = write_entry, .close = close_entry});
    if (!entry || deflateInit2(&zip->deflater, Z_BEST_SPEED, Z_DEFLATED, -MAX_WBITS, DEFLATE_MEMORY_LEVEL,
                               Z_DEFAULT_STRATEGY) != Z_OK)
        abort(); // memory has run out
    return entry;
}

// ---- The end

static void put_zip64_end(struct buffer *end, const struct zip *zip)
{
    put(end, ZIP64_END, 4);
    put(end, ZIP64_END_BYTES, 8);
    put(end, MADE_ON_UNIX, 2);
    put(end, VERSION_ZIP64, 2);
    put(end, 0, 8);          // this disk and the directory's are both the first
    put(end, zip->count, 8); // on this disk
    put(end, zip->count, 8);
    put(end, zip->directory.size, 8);
    put(end, zip->offset, 8);

    put(end, ZIP64_LOCATOR, 4);
    put(end, 0, 4); // on the first disk
    put(end, zip->offset + zip->directory.size, 8);
    put(end, 1, 4); // of one
}

void zip_finish(struct zip *zip)
{
    struct buffer end = {0};
    if (zip->offset >= UINT32_MAX || zip->count >= UINT16_MAX)
        put_zip64_end(&end, zip);
    put(&end, END, 4);
    put(&end, 0, 4);          // this disk and the directory's are both the first
    put(&end, zip->count, 2); // on this disk
    put(&end, zip->count, 2);
    put(&end, zip->directory.size, 4);
    put(&end, zip->offset, 4);
    put(&end, 0, 2); // no comment
    buffer_append(&zip->directory, end.bytes, end.size);
    buffer_free(&end);
    write_record(zip, &zip->directory);
}
