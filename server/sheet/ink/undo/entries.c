#include "sheet/ink/deeds.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"

enum {
    BYTES_PER_PIXEL = 28,
    LEAST_BYTES = 4 << 20,
    MOST_BYTES = 64 << 20,
    IDLE_TICKS = 5 * 60 * 60, // a page that is reloaded paints as someone new, and leaves its strokes behind
};

void deeds_init(struct ink_deeds *deeds, struct ink_shelf *shelf)
{
    const struct ink_medium *medium = shelf->batch->medium;
    size_t bytes = BYTES_PER_PIXEL * (size_t)medium->width * (size_t)medium->height;
    deeds->shelf = shelf;
    deeds->budget = bytes < LEAST_BYTES ? LEAST_BYTES : bytes > MOST_BYTES ? MOST_BYTES : bytes;
}

struct ink_deed *deeds_add(struct ink_deeds *deeds, struct deed_record record)
{
    assert(deeds->count < DEEDS_MOST);
    struct ink_deed *deed = memory_new(1, sizeof *deed);
    deed->record = record;
    return deeds->all[deeds->count++] = deed;
}

void deeds_remove(struct ink_deeds *deeds, struct ink_deed *deed)
{
    assert(deed);
    int at = --deeds->count;
    for (struct ink_deed *moved = NULL; moved != deed; at--) { // closes the gap from the newest down
        struct ink_deed *next = deeds->all[at];
        deeds->all[at] = moved;
        moved = next;
    }
    for (int layer = 0; layer < DEED_LAYERS; layer++)
        shelf_discard(deeds->shelf, &deed->layers[layer]);
    free(deed->held);
    free(deed);
}

void deeds_remove_if(struct ink_deeds *deeds, bool (*test)(const struct deed_record *record))
{
    for (int i = deeds->count - 1; i >= 0; i--)
        if (test(&deeds->all[i]->record))
            deeds_remove(deeds, deeds->all[i]);
}

static bool matches(const struct ink_deed *deed, uint32_t who, enum deed_standing standing)
{
    return deed->record.author.who == who && deed->record.standing == standing && !deed->record.cleared;
}

struct ink_deed *deeds_newest(const struct ink_deeds *deeds, uint32_t who, enum deed_standing standing)
{
    for (int i = deeds->count - 1; i >= 0; i--)
        if (matches(deeds->all[i], who, standing))
            return deeds->all[i];
    return NULL;
}

struct ink_deed *deeds_oldest(const struct ink_deeds *deeds, uint32_t who, enum deed_standing standing)
{
    for (int i = 0; i < deeds->count; i++)
        if (matches(deeds->all[i], who, standing))
            return deeds->all[i];
    return NULL;
}

void deeds_limit(struct ink_deeds *deeds, uint32_t who, int most)
{
    int seen = 0;
    for (int i = deeds->count - 1; i >= 0; i--) {
        struct ink_deed *deed = deeds->all[i];
        bool done = matches(deed, who, DEED_DONE);
        seen += done;
        if (seen > most && (done || matches(deed, who, DEED_ABANDONED)))
            deeds_remove(deeds, deed);
    }
}

// ---- Making room

// What one painter holds, or what the last clear has put out of everyone's reach.
struct holding {
    uint32_t who, cleared;
    uint32_t last_tick;
    size_t bytes;
    struct ink_deed *first_to_go;
};

static bool counts(const struct ink_deed *deed)
{
    return deed->record.standing != DEED_OPEN && deed->record.standing != DEED_CLEAR;
}

static size_t bytes_of(const struct ink_deeds *deeds, struct ink_deed *deed)
{
    size_t bytes = 0;
    for (struct ink_patches *layer = deed->layers; layer < deed->layers + DEED_LAYERS; layer++) {
        shelf_await(deeds->shelf, layer);
        patches_trim(layer);
        bytes += layer->packed.size;
    }
    return bytes;
}

static bool is_full(const struct ink_deeds *deeds)
{
    size_t bytes = 0;
    for (int i = 0; i < deeds->count; i++)
        bytes += counts(deeds->all[i]) ? bytes_of(deeds, deeds->all[i]) : 0;
    return bytes > deeds->budget || deeds->count == DEEDS_MOST;
}

// Returns how many there are.
static int find_holdings(const struct ink_deeds *deeds, struct holding *holdings)
{
    struct holding *end = holdings;
    for (int i = 0; i < deeds->count; i++) {
        struct ink_deed *deed = deeds->all[i];
        const struct deed_record *record = &deed->record;
        if (!counts(deed))
            continue;
        struct holding *holding = holdings;
        while (holding < end && (holding->who != record->author.who || holding->cleared != record->cleared))
            holding++;
        if (holding == end)
            *end++ = (struct holding){record->author.who, record->cleared, .first_to_go = deed};
        if (holding->first_to_go->record.standing == DEED_UNDONE) // strokes are redone from the oldest
            holding->first_to_go = deed;
        holding->bytes += bytes_of(deeds, deed);
        holding->last_tick = record->tick > holding->last_tick ? record->tick : holding->last_tick;
    }
    return (int)(end - holdings);
}

// The highest gives way.
static uint64_t rank_of(const struct holding *holding, uint32_t tick)
{
    uint64_t idle = tick - holding->last_tick > IDLE_TICKS;
    return (uint64_t)holding->cleared << 63 | idle << 62 | holding->bytes;
}

void deeds_make_room(struct ink_deeds *deeds, uint32_t tick)
{
    while (is_full(deeds)) {
        struct holding *holdings = memory_new((size_t)deeds->count, sizeof *holdings), *loser = holdings;
        int count = find_holdings(deeds, holdings);
        assert(count > 0); // there are fewer hands than DEEDS_MOST
        for (int i = 1; i < count; i++)
            if (rank_of(&holdings[i], tick) > rank_of(loser, tick))
                loser = &holdings[i];
        deeds_remove(deeds, loser->first_to_go);
        free(holdings);
    }
}
