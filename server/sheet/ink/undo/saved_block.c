// Keyframes store these bytes as they are. Numbers are little-endian.
//
// A block's header is u32 block, u32 tick, u16 fixes and u16 size. A pixel is sixteen channels of 16 bits.
// The packed pixels start with a bit for each channel that is not all zero, and the number of low bits
// dropped from the paint. Then each such channel has its first value, a nibble for each row, and each row's
// differences from the last in as many bits as that nibble says.
#include "sheet/ink/undo/saved_block.h"

#include <stdlib.h>
#include <string.h>

#include "base/memory.h"

typedef uint16_t line __attribute__((vector_size(2 * BLOCK_SIDE)));
typedef int16_t signed_line __attribute__((vector_size(2 * BLOCK_SIDE)));
typedef uint32_t word_line __attribute__((vector_size(4 * BLOCK_SIDE)));
typedef unsigned __int128 line_bits;

enum {
    CHANNELS = 2 * INK_PIXEL_FIELDS,
    WATER_CHANNEL = 1,           // the top half of a float. The other half is dropped
    MAX_WATER = 0x461c,          // that half of 10,000
    COLOUR_CHANNELS = 0x1ddc,    // blue, rose and yellow of the three layers
    FOLLOWING_CHANNELS = 0x1998, // rose and yellow, kept as the difference from the colour before
    WET_SHIFT = 5,
    WIDEST = 15, // a nibble that stands for 16 bits
    HEADER_SIZE = 12,
    PREFIX_SIZE = 3,
    CHANNEL_PREFIX_SIZE = 6,
    MAX_PACKED_SIZE = PREFIX_SIZE + CHANNELS * (CHANNEL_PREFIX_SIZE + BLOCK_SIDE * sizeof(line)),
};

_Static_assert(HEADER_SIZE + MAX_PACKED_SIZE <= BLOCK_MAX_BYTES, "the pool relies on this bound");

static const uint64_t EVEN_VALUES = 0x0000ffff0000ffff;

// ---- Eight values in `width` bits each, and so in `width` bytes

static uint64_t squeeze_four(uint64_t values, int width)
{
    uint64_t pairs = (values & EVEN_VALUES) | (values >> 16 & EVEN_VALUES) << width;
    return (pairs & UINT32_MAX) | pairs >> 32 << 2 * width;
}

static uint64_t spread_four(uint64_t bits, int width)
{
    uint64_t pair_mask = ((uint64_t)1 << 2 * width) - 1, mask = (((uint64_t)1 << width) - 1) * 0x100000001;
    uint64_t pairs = (bits & pair_mask) | (bits >> 2 * width & pair_mask) << 32;
    return (pairs & mask) | (pairs >> width & mask) << 16;
}

static int width_of(uint32_t nibble)
{
    return nibble == WIDEST ? 16 : (int)nibble;
}

// Returns the nibble. Writes a whole line's bytes, of which only the first count.
static uint32_t pack_line(line values, uint8_t *to)
{
    uint64_t halves[2];
    memcpy(halves, &values, sizeof halves);
    uint64_t any = halves[0] | halves[1];
    any |= any >> 32;
    uint32_t needed = 31 - (uint32_t)__builtin_clz((uint32_t)((any | any >> 16) & UINT16_MAX) << 1 | 1);
    uint32_t nibble = needed < WIDEST ? needed : WIDEST;
    int width = width_of(nibble);
    line_bits bits = squeeze_four(halves[0], width) | (line_bits)squeeze_four(halves[1], width) << 4 * width;
    memcpy(to, &bits, sizeof bits);
    return nibble;
}

static line unpack_line(const uint8_t *from, int width)
{
    line_bits bits;
    memcpy(&bits, from, sizeof bits);
    uint64_t halves[2] = {spread_four((uint64_t)bits, width),
                          spread_four((uint64_t)(bits >> 4 * width), width)};
    line values;
    memcpy(&values, halves, sizeof values);
    return values;
}

// ---- One channel

static bool is_blank(const line rows[BLOCK_SIDE])
{
    static const uint16_t BLANK[BLOCK_SIDE * BLOCK_SIDE];
    return memcmp((const uint16_t *)rows, BLANK, sizeof BLANK) == 0;
}

static uint8_t *pack_channel(const line rows[BLOCK_SIDE], uint8_t *head)
{
    uint8_t *to = head + CHANNEL_PREFIX_SIZE;
    uint16_t first = rows[0][0];
    uint32_t nibbles = 0;
    line last = first + (line){0};
    for (int y = 0; y < BLOCK_SIDE; y++) {
        line change = rows[y] - last;
        uint32_t nibble = pack_line(change << 1 ^ (line)((signed_line)change >> 15), to); // sign last
        nibbles |= nibble << 4 * y;
        to += width_of(nibble);
        last += change;
    }
    memcpy(head, &first, sizeof first);
    memcpy(head + sizeof first, &nibbles, sizeof nibbles);
    return to;
}

static const uint8_t *unpack_channel(const uint8_t *from, line rows[BLOCK_SIDE])
{
    uint16_t first;
    uint32_t nibbles;
    memcpy(&first, from, sizeof first);
    memcpy(&nibbles, from + sizeof first, sizeof nibbles);
    from += CHANNEL_PREFIX_SIZE;
    line last = first + (line){0};
    for (int y = 0; y < BLOCK_SIDE; y++, nibbles >>= 4) {
        line change = unpack_line(from, width_of(nibbles & 15));
        from += width_of(nibbles & 15);
        last += change >> 1 ^ -(change & 1);
        rows[y] = last;
    }
    return from;
}

// ---- One block

static bool is_all_wet(const line water[BLOCK_SIDE])
{
    line dry[BLOCK_SIDE];
    for (int y = 0; y < BLOCK_SIDE; y++)
        dry[y] = (line)(water[y] == 0);
    return is_blank(dry);
}

// Makes the colours smaller numbers. Yellow goes first, since it needs rose as it was.
static void reduce_colours(line channels[CHANNELS][BLOCK_SIDE], int shift)
{
    for (int channel = CHANNELS - 1; channel > WATER_CHANNEL; channel--)
        for (int y = 0; y < BLOCK_SIDE && COLOUR_CHANNELS >> channel & 1; y++) {
            channels[channel][y] >>= shift;
            if (FOLLOWING_CHANNELS >> channel & 1)
                channels[channel][y] -= channels[channel - 1][y] >> shift;
        }
}

static void restore_colours(line channels[CHANNELS][BLOCK_SIDE], int shift)
{
    uint16_t half_step = (uint16_t)(1 << shift >> 1);
    for (int channel = WATER_CHANNEL + 1; channel < CHANNELS; channel++)
        for (int y = 0; y < BLOCK_SIDE && COLOUR_CHANNELS >> channel & 1; y++) {
            line steps = channels[channel][y];
            if (FOLLOWING_CHANNELS >> channel & 1)
                steps += channels[channel - 1][y] >> shift;
            channels[channel][y] = steps << shift | ((line)(steps != 0) & half_step);
        }
}

static void release_bytes(struct block_list *list)
{
    if (!list->owners || --*list->owners == 0) {
        buffer_free(&list->packed);
        free(list->owners);
    }
    list->owners = NULL;
}

static void unshare_bytes(struct block_list *list)
{
    size_t size = list->packed.size;
    struct buffer own = {memory_copy(list->packed.bytes, size), size, size};
    release_bytes(list);
    list->packed = own;
}

void block_list_add(struct block_list *list, struct block_header header, const uint32_t *words, size_t stride)
{
    line channels[CHANNELS][BLOCK_SIDE];
    for (int y = 0; y < BLOCK_ROWS; y++, words += stride) {
        word_line row;
        memcpy(&row, words, sizeof row);
        int low = y / BLOCK_SIDE * 2;
        channels[low][y % BLOCK_SIDE] = __builtin_convertvector(row, line);
        channels[low + 1][y % BLOCK_SIDE] = __builtin_convertvector(row >> 16, line);
    }

    uint8_t bytes[MAX_PACKED_SIZE], *end = bytes + PREFIX_SIZE;
    uint16_t present = 0;
    int shift = is_all_wet(channels[WATER_CHANNEL]) ? WET_SHIFT : 0;
    reduce_colours(channels, shift);
    for (int channel = WATER_CHANNEL; channel < CHANNELS; channel++)
        if (!is_blank(channels[channel])) {
            present |= 1 << channel;
            end = pack_channel(channels[channel], end);
        }
    memcpy(bytes, &present, sizeof present);
    bytes[sizeof present] = (uint8_t)shift;
    header.size = (uint16_t)(end - bytes);
    if (list->owners)
        unshare_bytes(list);
    buffer_append_uint(&list->packed, header.block, 4);
    buffer_append_uint(&list->packed, header.tick, 4);
    buffer_append_uint(&list->packed, header.fixes, 2);
    buffer_append_uint(&list->packed, header.size, 2);
    buffer_append(&list->packed, bytes, header.size);
}

void block_unpack(const uint8_t *packed_block, uint32_t *words, size_t stride)
{
    uint8_t bytes[MAX_PACKED_SIZE] = {0}; // a full-size copy, so damage cannot cause a read out of bounds
    memcpy(bytes, packed_block + HEADER_SIZE, block_header(packed_block).size);
    uint16_t present;
    memcpy(&present, bytes, sizeof present);
    int shift = bytes[sizeof present] ? WET_SHIFT : 0;

    line channels[CHANNELS][BLOCK_SIDE] = {0};
    const uint8_t *from = bytes + PREFIX_SIZE;
    for (int channel = WATER_CHANNEL; channel < CHANNELS; channel++)
        if (present >> channel & 1)
            from = unpack_channel(from, channels[channel]);
    restore_colours(channels, shift);
    for (int y = 0; y < BLOCK_SIDE; y++)
        channels[WATER_CHANNEL][y] &= (line)(channels[WATER_CHANNEL][y] <= MAX_WATER);

    for (int y = 0; y < BLOCK_ROWS; y++, words += stride) {
        int low = y / BLOCK_SIDE * 2;
        word_line row = __builtin_convertvector(channels[low][y % BLOCK_SIDE], word_line) |
                        __builtin_convertvector(channels[low + 1][y % BLOCK_SIDE], word_line) << 16;
        memcpy(words, &row, sizeof row);
    }
}

// ---- Lists

struct block_header block_header(const uint8_t *packed_block)
{
    struct block_header header;
    memcpy(&header.block, packed_block, 4);
    memcpy(&header.tick, packed_block + 4, 4);
    memcpy(&header.fixes, packed_block + 8, 2);
    memcpy(&header.size, packed_block + 10, 2);
    return header;
}

const uint8_t *block_next(const uint8_t *packed_block)
{
    return packed_block + HEADER_SIZE + block_header(packed_block).size;
}

bool block_list_load(struct block_list *list, const uint8_t *bytes, size_t size, uint32_t block_limit)
{
    uint32_t count = 0;
    size_t at = 0;
    for (; at + HEADER_SIZE <= size; count++) {
        struct block_header header = block_header(bytes + at);
        if (header.block >= block_limit || header.size > MAX_PACKED_SIZE)
            return false;
        at += HEADER_SIZE + header.size;
    }
    if (at == size && size > 0)
        *list = (struct block_list){{memory_copy(bytes, size), size, size}, .count = count};
    return at == size;
}

size_t block_list_copy_pending(struct block_list *list, size_t budget)
{
    size_t size = list->pending_size < budget ? list->pending_size : budget;
    list->pending_size -= size;
    if (size > 0)
        memcpy(list->pending_to + list->pending_size, list->packed.bytes + list->pending_size, size);
    return size;
}

void block_list_trim(struct block_list *list)
{
    struct buffer *packed = &list->packed;
    if (packed->capacity > packed->size && packed->size > 0)
        *packed = (struct buffer){memory_resize(packed->bytes, packed->size), packed->size, packed->size};
}

void block_list_free(struct block_list *list)
{
    block_list_copy_pending(list, SIZE_MAX);
    release_bytes(list);
    *list = (struct block_list){0};
}

void block_list_share(struct block_list *list, struct block_list *other)
{
    size_t size = list->packed.size;
    if (size == 0 || other->packed.size != size || memcmp(list->packed.bytes, other->packed.bytes, size) != 0)
        return;
    if (!other->owners) {
        block_list_trim(other);
        other->owners = memory_new(1, sizeof *other->owners);
        *other->owners = 1;
    }
    ++*other->owners;
    release_bytes(list);
    list->packed = other->packed;
    list->owners = other->owners;
}
