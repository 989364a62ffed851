#include "sheet/ink/records.h"

#include <string.h>

#include "base/memory.h"
#include "sheet/ink/grammar.h"
#include "sheet/ink/maths.h"

struct counters {
    int32_t last_serial;
    uint32_t hand_count, fixes, painted;
};

// A row of the plane "deeds". Its layers lie in the plane "patches", after those of the rows before.
struct saved_deed {
    struct deed_record record;
    uint32_t sizes[DEED_LAYERS];
};

static size_t visitor_bytes(const struct ink_history *history)
{
    return history_block_count(history) * sizeof *history->visitors;
}

// ---- Saving

static void save_words(struct snapshot *snapshot, const char *name, const void *words, size_t size)
{
    memcpy(snapshot_add(snapshot, name, size), words, size);
}

static void save_deeds(struct ink_deeds *deeds, struct snapshot *snapshot)
{
    struct saved_deed *saved = snapshot_add(snapshot, "deeds", (size_t)deeds->count * sizeof *saved);
    size_t total = 0;
    for (int i = 0; i < deeds->count; i++) {
        saved[i].record = deeds->all[i]->record;
        for (int layer = 0; layer < DEED_LAYERS; layer++) {
            shelf_await(deeds->shelf, &deeds->all[i]->layers[layer]);
            total += saved[i].sizes[layer] = (uint32_t)deeds->all[i]->layers[layer].packed.size;
        }
    }
    uint8_t *to = snapshot_add(snapshot, "patches", total);
    for (int i = 0; i < deeds->count; i++)
        for (int layer = 0; layer < DEED_LAYERS; layer++) {
            deeds->all[i]->layers[layer].owed_to = to;
            to += deeds->all[i]->layers[layer].owed_size = saved[i].sizes[layer];
        }
}

void records_save(struct ink *ink, struct snapshot *snapshot)
{
    struct ink_history *history = &ink->history;
    struct counters counters = {ink->hands.last_serial, ink->hands.count, history->shelf.fixes,
                                history->painted};
    save_words(snapshot, "counters", &counters, sizeof counters);
    save_words(snapshot, "settings", &ink->medium.settings, sizeof ink->medium.settings);
    save_words(snapshot, "hands", ink->hands.open, sizeof ink->hands.open);
    save_words(snapshot, "visitors", history->visitors, visitor_bytes(history));
    save_deeds(&history->deeds, snapshot);
}

bool records_pay(struct ink *ink, size_t *budget)
{
    const struct ink_deeds *deeds = &ink->history.deeds;
    for (int i = 0; i<deeds->count && * budget> 0; i++)
        for (int layer = 0; layer < DEED_LAYERS; layer++)
            *budget -= patches_pay(&deeds->all[i]->layers[layer], *budget);
    return *budget > 0;
}

// ---- Loading

#define ALL_WITHIN(least, most, ...) \
    maths_all_within((const float[]){__VA_ARGS__}, COUNT_OF(((const float[]){__VA_ARGS__})), least, most)

static bool load_words(const struct snapshot *snapshot, const char *name, void *words, size_t size,
                       struct error *error)
{
    const void *saved = snapshot_require(snapshot, name, size, error);
    if (saved)
        memcpy(words, saved, size);
    return saved != NULL;
}

static bool settings_are_sound(const struct ink_settings *s)
{
    return ALL_WITHIN(0, 1, s->flow, s->bleed, s->dry, s->chroma) && s->paper >= 0 &&
           s->paper < INK_PAPER_COUNT && s->fixing_ticks >= 0 && s->fixing_ticks <= INK_FIX_TICKS;
}

static bool hand_is_sound(const struct ink_hand *hand)
{
    const struct ink_charge *c = &hand->charge;
    const struct ink_stroke *s = &hand->stroke;
    return hand->author.stroke > 0 && hand->author.stroke < HANDS_SERIAL_LIMIT && c->tool >= 0 &&
           c->tool < INK_TOOL_COUNT && s->tool == c->tool &&
           ALL_WITHIN(-50, 50, c->paint.blue, c->paint.rose, c->paint.yellow, c->paint.body) &&
           ALL_WITHIN(0, 1.001f, c->dense, c->load, c->water, c->noise, s->last.pressure,
                      s->pressure + 1e-6f) &&
           ALL_WITHIN(0.001f, 12, s->scale, s->unit) &&
           ALL_WITHIN(-INK_FARTHEST, INK_FARTHEST, s->last.x, s->last.y, s->rest_x, s->rest_y) &&
           ALL_WITHIN(-1.1f, 1.1f, s->heading_x, s->heading_y, s->chord_x, s->chord_y) &&
           ALL_WITHIN(0, 1e18f, s->last.ms, s->rest_since_ms, s->speed + 1, s->untimed_length, s->travelled,
                      s->chord_length);
}

bool records_load(struct ink *ink, const struct snapshot *snapshot, struct error *error)
{
    struct ink_history *history = &ink->history;
    struct counters counters;
    if (!load_words(snapshot, "counters", &counters, sizeof counters, error) ||
        !load_words(snapshot, "settings", &ink->medium.settings, sizeof ink->medium.settings, error) ||
        !load_words(snapshot, "hands", ink->hands.open, sizeof ink->hands.open, error) ||
        !load_words(snapshot, "visitors", history->visitors, visitor_bytes(history), error))
        return false;
    if (!settings_are_sound(&ink->medium.settings))
        return error_set(error, "the sheet's settings are damaged");

    bool sound = counters.hand_count <= HANDS_MOST && counters.last_serial >= 0 &&
                 counters.last_serial < HANDS_SERIAL_LIMIT;
    for (uint32_t i = 0; sound && i < counters.hand_count; i++)
        sound = hand_is_sound(&ink->hands.open[i]);
    if (!sound)
        return error_set(error, "the strokes under way are damaged");
    ink->hands.last_serial = counters.last_serial;
    ink->hands.count = counters.hand_count;
    history->shelf.fixes = (uint16_t)counters.fixes;
    history->painted = counters.painted;
    return true;
}

static size_t bytes_of(const struct saved_deed *saved)
{
    return (size_t)saved->sizes[DEED_UNDER] + saved->sizes[DEED_AROUND] + saved->sizes[DEED_ITSELF];
}

static bool load_deed(struct ink_history *history, const struct saved_deed *saved, const uint8_t *bytes)
{
    struct ink_deed *deed = deeds_add(&history->deeds, saved->record);
    for (int layer = 0; layer < DEED_LAYERS; bytes += saved->sizes[layer++])
        if (!patches_load(&deed->layers[layer], bytes, saved->sizes[layer], history_block_count(history)))
            return false;
    return saved->record.standing < DEED_STANDINGS && saved->record.cleared <= 1 &&
           saved->record.author.stroke >= 0 && saved->record.author.stroke < HANDS_SERIAL_LIMIT;
}

// Each stroke under way has its deed, in the same order, and there is no more than one clear.
static bool deeds_are_sound(const struct ink *ink)
{
    const struct ink_deeds *deeds = &ink->history.deeds;
    uint32_t open = 0, clears = 0;
    for (int i = 0; i < deeds->count; i++) {
        const struct deed_record *record = &deeds->all[i]->record;
        clears += record->standing == DEED_CLEAR;
        if (record->standing == DEED_OPEN && (open == ink->hands.count || record->cleared ||
                                              record->author.who != ink->hands.open[open++].author.who))
            return false;
    }
    return open == ink->hands.count && clears <= 1;
}

bool records_load_deeds(struct ink *ink, const struct snapshot *snapshot, size_t budget, bool *done,
                        struct error *error)
{
    const struct snapshot_plane *rows = snapshot_find(snapshot, "deeds"),
                                *patches = snapshot_find(snapshot, "patches");
    bool sound = rows && patches && rows->size % sizeof(struct saved_deed) == 0 &&
                 rows->size <= DEEDS_MOST * sizeof(struct saved_deed);
    int count = sound ? (int)(rows->size / sizeof(struct saved_deed)) : 0;
    size_t at = 0, spent = 0;
    for (int i = 0; sound && i < count && spent < budget; i++) {
        const struct saved_deed *saved = (const struct saved_deed *)rows->bytes + i;
        if (i == ink->history.deeds.count) {
            sound = at + bytes_of(saved) <= patches->size &&
                    load_deed(&ink->history, saved, (uint8_t *)patches->bytes + at);
            spent += bytes_of(saved);
        }
        at += bytes_of(saved);
    }
    *done = ink->history.deeds.count == count;
    if (!sound || (*done && !deeds_are_sound(ink)))
        return error_set(error, "the history of strokes is damaged");
    if (*done)
        history_resume(&ink->history);
    return true;
}
