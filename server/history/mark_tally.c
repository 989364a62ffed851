#include "history/mark_tally.h"

#include <search.h>
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"

struct mark {
    struct trace *trace;
    uint32_t began, last;
    uint32_t object;
    bool lands, here, marker;
    bool withdrawn; // cancelled, undone or removed
    enum { UNCLEARED, CLEARED, CLEARED_FOR_GOOD } clearing;
};

static size_t count_of(const struct tally *tally)
{
    return tally->marks.size / sizeof(struct mark);
}

static struct mark *mark_at(const struct tally *tally, size_t index)
{
    return (struct mark *)tally->marks.bytes + index;
}

static int compare_hands(const void *a, const void *b)
{
    uint32_t first = ((const struct trace *)a)->who, second = ((const struct trace *)b)->who;
    return (first > second) - (first < second);
}

struct trace *tally_trace(struct tally *tally, uint32_t who)
{
    struct trace fresh = {who, .here = TALLY_NOWHERE, .next = tally->traces};
    struct trace **found = tfind(&fresh, &tally->index, compare_hands);
    if (found)
        return *found;
    tally->traces = memory_copy(&fresh, sizeof fresh);
    if (!tsearch(tally->traces, &tally->index, compare_hands))
        abort();
    return tally->traces;
}

// ---- Marks

static void begin_mark(struct tally *tally, struct trace *trace, const struct tally_event *event)
{
    trace->mark = count_of(tally);
    struct mark mark = {trace, event->tick, .object = event->object, .marker = event->marker};
    buffer_append(&tally->marks, &mark, sizeof mark);
}

static struct effect extend_mark(struct tally *tally, const struct trace *trace,
                                 const struct tally_event *event)
{
    struct mark *mark = mark_at(tally, trace->mark);
    mark->last = event->tick;
    mark->lands |= event->lands;
    mark->here |= event->here;
    tally->painted |= event->lands;
    return (struct effect){.kind = EFFECT_MARK, .since = mark->began, .lands = event->lands};
}

static void end_stroke(const struct tally *tally, struct trace *trace)
{
    struct undo_stack *undo = &trace->undo;
    bool counts = trace->open && mark_at(tally, trace->mark)->lands;
    trace->open = false;
    if (!counts)
        return;
    if (undo->done == TALLY_UNDO_DEPTH)
        memmove(undo->marks, undo->marks + 1, (size_t)--undo->done * sizeof *undo->marks);
    undo->marks[undo->done++] = trace->mark;
    undo->count = undo->done;
}

static struct effect add_to_stroke(struct tally *tally, struct trace *trace, const struct tally_event *event)
{
    if (event->form->stroke == EVENT_STROKE_BEGINS) {
        end_stroke(tally, trace);
        begin_mark(tally, trace, event);
        trace->open = true;
    }
    if (!trace->open)
        return (struct effect){.kind = EFFECT_NONE};
    struct effect effect = extend_mark(tally, trace, event);
    if (event->form->stroke == EVENT_STROKE_ENDS && strcmp(event->form->op, "cancel") == 0) {
        mark_at(tally, trace->mark)->withdrawn = true;
        trace->open = false;
    } else if (event->form->stroke == EVENT_STROKE_ENDS) {
        end_stroke(tally, trace);
    }
    return effect;
}

static struct effect add_act(struct tally *tally, struct trace *trace, const struct tally_event *event)
{
    size_t stroke = trace->mark;
    begin_mark(tally, trace, event);
    struct effect effect = extend_mark(tally, trace, event);
    if (trace->open)
        trace->mark = stroke;
    return effect;
}

// ---- Clearing

static bool is_under_way(const struct tally *tally, size_t index)
{
    const struct trace *trace = mark_at(tally, index)->trace;
    return trace->open && trace->mark == index;
}

static struct effect clear(struct tally *tally, struct trace *trace, const struct tally_event *event)
{
    if (!tally->painted)
        return (struct effect){.kind = EFFECT_OTHER};
    for (size_t i = tally->oldest; i < count_of(tally); i++) {
        struct mark *mark = mark_at(tally, i);
        if (is_under_way(tally, i))
            mark->lands = mark->here = false; // only the rest of it will show
        else
            mark->clearing = mark->clearing == UNCLEARED ? CLEARED : CLEARED_FOR_GOOD;
    }
    while (tally->oldest < count_of(tally) && mark_at(tally, tally->oldest)->clearing == CLEARED_FOR_GOOD)
        tally->oldest++;
    for (struct trace *each = tally->traces; each; each = each->next) {
        each->undo_before_clear = each->undo;
        each->undo.done = each->undo.count = 0;
    }
    tally->painted = false;
    tally->clear.stands = true;
    tally->clear.who = trace->who;
    tally->clear.tick = event->tick;
    return (struct effect){.kind = EFFECT_CLEAR, .since = event->tick};
}

static struct effect unclear(struct tally *tally, struct trace *trace, const struct tally_event *event)
{
    (void)trace, (void)event;
    if (!tally->clear.stands)
        return (struct effect){.kind = EFFECT_NONE};
    for (size_t i = tally->oldest; i < count_of(tally); i++)
        if (mark_at(tally, i)->clearing == CLEARED)
            mark_at(tally, i)->clearing = UNCLEARED;
    for (struct trace *each = tally->traces; each; each = each->next)
        each->undo = each->undo_before_clear;
    tally->painted = true;
    tally->clear.stands = false;
    return (struct effect){.kind = EFFECT_UNCLEAR, .since = tally->clear.tick};
}

static struct effect seal(struct tally *tally, struct trace *trace, const struct tally_event *event)
{
    (void)trace, (void)event;
    for (struct trace *each = tally->traces; each; each = each->next)
        each->undo.done = each->undo.count = 0;
    tally->clear.stands = false;
    return (struct effect){.kind = EFFECT_OTHER};
}

static struct effect wipe(struct tally *tally, struct trace *trace, const struct tally_event *event)
{
    (void)trace, (void)event;
    for (size_t i = tally->oldest; i < count_of(tally); i++)
        mark_at(tally, i)->withdrawn |= mark_at(tally, i)->marker;
    return (struct effect){.kind = EFFECT_OTHER};
}

// The gap that it leaves is a mark of whoever made it.
static struct effect remove_object(struct tally *tally, struct trace *trace, const struct tally_event *event)
{
    for (size_t i = tally->oldest; event->object && i < count_of(tally); i++)
        mark_at(tally, i)->withdrawn |= mark_at(tally, i)->object == event->object;
    return add_act(tally, trace, event);
}

// ---- Undo and redo

static struct effect withdraw(struct mark *mark, bool withdrawn)
{
    mark->withdrawn = withdrawn;
    return (struct effect){.kind = EFFECT_UNDO, .since = mark->began};
}

static struct effect undo(struct tally *tally, struct trace *trace, const struct tally_event *event)
{
    end_stroke(tally, trace);
    if (trace->undo.done > 0)
        return withdraw(mark_at(tally, trace->undo.marks[--trace->undo.done]), true);
    return tally->clear.who == trace->who ? unclear(tally, trace, event)
                                          : (struct effect){.kind = EFFECT_NONE};
}

static struct effect redo(struct tally *tally, struct trace *trace, const struct tally_event *event)
{
    (void)event;
    end_stroke(tally, trace);
    if (trace->undo.done == trace->undo.count)
        return (struct effect){.kind = EFFECT_NONE};
    return withdraw(mark_at(tally, trace->undo.marks[trace->undo.done++]), false);
}

// ---- Events

// An op means the same in every kind that has it.
static const struct {
    const char *op;
    struct effect (*add)(struct tally *tally, struct trace *trace, const struct tally_event *event);
} OPS[] = {
    {"undo", undo},       {"redo", redo}, {"clear", clear}, {"reset", clear},
    {"unclear", unclear}, {"seal", seal}, {"wipe", wipe},   {"remove", remove_object},
};

static struct effect add(struct tally *tally, struct trace *trace, const struct tally_event *event)
{
    if (event->form->stroke != EVENT_NO_STROKE)
        return add_to_stroke(tally, trace, event);
    for (int i = 0; i < COUNT_OF(OPS); i++)
        if (strcmp(OPS[i].op, event->form->op) == 0)
            return OPS[i].add(tally, trace, event);
    bool has_place = event_find_key(event->form, "x") >= 0;
    return has_place ? add_act(tally, trace, event) : (struct effect){.kind = EFFECT_OTHER};
}

struct effect tally_add(struct tally *tally, struct trace *trace, const struct tally_event *event)
{
    struct effect effect = add(tally, trace, event);
    effect.who = trace->who;
    effect.tick = event->tick;
    trace->events++;
    trace->acts += effect.kind == EFFECT_OTHER || effect.kind == EFFECT_CLEAR;
    return effect;
}

void tally_sum(struct tally *tally)
{
    for (size_t i = tally->oldest; i < count_of(tally); i++) {
        const struct mark *mark = mark_at(tally, i);
        struct trace *trace = mark->trace;
        if (!mark->lands || mark->withdrawn || mark->clearing != UNCLEARED)
            continue;
        if (trace->marks++ == 0)
            trace->first = mark->began;
        if (mark->last > trace->last)
            trace->last = mark->last;
        if (mark->here)
            trace->here = mark->began;
    }
}

void tally_free(struct tally *tally)
{
    tdestroy(tally->index, free);
    buffer_free(&tally->marks);
    *tally = (struct tally){0};
}
