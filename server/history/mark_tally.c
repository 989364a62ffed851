#include "history/mark_tally.h"

#include <search.h>
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"

struct mark {
    struct hand_tally *hand;
    uint32_t began, last;
    uint32_t object;
    bool on_sheet, at_spot, marker;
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
    uint32_t first = ((const struct hand_tally *)a)->who, second = ((const struct hand_tally *)b)->who;
    return (first > second) - (first < second);
}

struct hand_tally *tally_for_hand(struct tally *tally, uint32_t who)
{
    struct hand_tally blank = {who, .at_spot = TALLY_NOWHERE, .next = tally->hands};
    struct hand_tally **found = tfind(&blank, &tally->index, compare_hands);
    if (found)
        return *found;
    tally->hands = memory_copy(&blank, sizeof blank);
    if (!tsearch(tally->hands, &tally->index, compare_hands))
        abort();
    return tally->hands;
}

// ---- Marks

static void begin_mark(struct tally *tally, struct hand_tally *hand, const struct tally_event *event)
{
    hand->mark = count_of(tally);
    struct mark mark = {hand, event->tick, .object = event->object, .marker = event->marker};
    buffer_append(&tally->marks, &mark, sizeof mark);
}

static struct event_effect extend_mark(struct tally *tally, const struct hand_tally *hand,
                                       const struct tally_event *event)
{
    struct mark *mark = mark_at(tally, hand->mark);
    mark->last = event->tick;
    mark->on_sheet |= event->on_sheet;
    mark->at_spot |= event->at_spot;
    tally->painted |= event->on_sheet;
    return (struct event_effect){.kind = EFFECT_MARK, .since = mark->began, .on_sheet = event->on_sheet};
}

static void end_stroke(const struct tally *tally, struct hand_tally *hand)
{
    struct undo_stack *undo = &hand->undo;
    bool counts = hand->open && mark_at(tally, hand->mark)->on_sheet;
    hand->open = false;
    if (!counts)
        return;
    if (undo->done == TALLY_UNDO_DEPTH)
        memmove(undo->marks, undo->marks + 1, (size_t)--undo->done * sizeof *undo->marks);
    undo->marks[undo->done++] = hand->mark;
    undo->count = undo->done;
}

static struct event_effect add_to_stroke(struct tally *tally, struct hand_tally *hand,
                                         const struct tally_event *event)
{
    if (event->form->stroke == EVENT_STROKE_BEGINS) {
        end_stroke(tally, hand);
        begin_mark(tally, hand, event);
        hand->open = true;
    }
    if (!hand->open)
        return (struct event_effect){.kind = EFFECT_NONE};
    struct event_effect effect = extend_mark(tally, hand, event);
    if (event->form->stroke == EVENT_STROKE_ENDS && strcmp(event->form->op, "cancel") == 0) {
        mark_at(tally, hand->mark)->withdrawn = true;
        hand->open = false;
    } else if (event->form->stroke == EVENT_STROKE_ENDS) {
        end_stroke(tally, hand);
    }
    return effect;
}

static struct event_effect add_object_edit(struct tally *tally, struct hand_tally *hand,
                                           const struct tally_event *event)
{
    size_t stroke = hand->mark;
    begin_mark(tally, hand, event);
    struct event_effect effect = extend_mark(tally, hand, event);
    if (hand->open)
        hand->mark = stroke;
    return effect;
}

// Rubbing off masking fluid is undone as a stroke is.
static struct event_effect unmask(struct tally *tally, struct hand_tally *hand,
                                  const struct tally_event *event)
{
    end_stroke(tally, hand);
    begin_mark(tally, hand, event);
    hand->open = true;
    struct event_effect effect = extend_mark(tally, hand, event);
    end_stroke(tally, hand);
    return effect;
}

// ---- Clearing

static bool is_under_way(const struct tally *tally, size_t index)
{
    const struct hand_tally *hand = mark_at(tally, index)->hand;
    return hand->open && hand->mark == index;
}

static struct event_effect clear(struct tally *tally, struct hand_tally *hand,
                                 const struct tally_event *event)
{
    if (!tally->painted)
        return (struct event_effect){.kind = EFFECT_OTHER};
    for (size_t i = tally->oldest; i < count_of(tally); i++) {
        struct mark *mark = mark_at(tally, i);
        if (is_under_way(tally, i))
            mark->on_sheet = mark->at_spot = false; // only the rest of it will show
        else
            mark->clearing = mark->clearing == UNCLEARED ? CLEARED : CLEARED_FOR_GOOD;
    }
    while (tally->oldest < count_of(tally) && mark_at(tally, tally->oldest)->clearing == CLEARED_FOR_GOOD)
        tally->oldest++;
    for (struct hand_tally *each = tally->hands; each; each = each->next) {
        each->undo_before_clear = each->undo;
        each->undo.done = each->undo.count = 0;
    }
    tally->painted = false;
    tally->clear.undoable = true;
    tally->clear.who = hand->who;
    tally->clear.tick = event->tick;
    return (struct event_effect){.kind = EFFECT_CLEAR, .since = event->tick};
}

static struct event_effect unclear(struct tally *tally, struct hand_tally *hand,
                                   const struct tally_event *event)
{
    (void)hand, (void)event;
    if (!tally->clear.undoable)
        return (struct event_effect){.kind = EFFECT_NONE};
    for (size_t i = tally->oldest; i < count_of(tally); i++)
        if (mark_at(tally, i)->clearing == CLEARED)
            mark_at(tally, i)->clearing = UNCLEARED;
    for (struct hand_tally *each = tally->hands; each; each = each->next)
        each->undo = each->undo_before_clear;
    tally->painted = true;
    tally->clear.undoable = false;
    return (struct event_effect){.kind = EFFECT_UNCLEAR, .since = tally->clear.tick};
}

static struct event_effect seal(struct tally *tally, struct hand_tally *hand, const struct tally_event *event)
{
    (void)hand, (void)event;
    for (struct hand_tally *each = tally->hands; each; each = each->next)
        each->undo.done = each->undo.count = 0;
    tally->clear.undoable = false;
    return (struct event_effect){.kind = EFFECT_OTHER};
}

static struct event_effect wipe(struct tally *tally, struct hand_tally *hand, const struct tally_event *event)
{
    (void)hand, (void)event;
    for (size_t i = tally->oldest; i < count_of(tally); i++)
        mark_at(tally, i)->withdrawn |= mark_at(tally, i)->marker;
    return (struct event_effect){.kind = EFFECT_OTHER};
}

// Removing an object counts as a mark of the hand that removed it.
static struct event_effect remove_object(struct tally *tally, struct hand_tally *hand,
                                         const struct tally_event *event)
{
    for (size_t i = tally->oldest; event->object && i < count_of(tally); i++)
        mark_at(tally, i)->withdrawn |= mark_at(tally, i)->object == event->object;
    return add_object_edit(tally, hand, event);
}

// ---- Undo and redo

static struct event_effect withdraw(struct mark *mark, bool withdrawn)
{
    mark->withdrawn = withdrawn;
    return (struct event_effect){.kind = EFFECT_UNDO, .since = mark->began};
}

static struct event_effect undo(struct tally *tally, struct hand_tally *hand, const struct tally_event *event)
{
    end_stroke(tally, hand);
    if (hand->undo.done > 0)
        return withdraw(mark_at(tally, hand->undo.marks[--hand->undo.done]), true);
    return tally->clear.who == hand->who ? unclear(tally, hand, event)
                                         : (struct event_effect){.kind = EFFECT_NONE};
}

static struct event_effect redo(struct tally *tally, struct hand_tally *hand, const struct tally_event *event)
{
    (void)event;
    end_stroke(tally, hand);
    if (hand->undo.done == hand->undo.count)
        return (struct event_effect){.kind = EFFECT_NONE};
    return withdraw(mark_at(tally, hand->undo.marks[hand->undo.done++]), false);
}

// ---- Events

// An op means the same in every kind that has it.
static const struct {
    const char *op;
    struct event_effect (*add)(struct tally *tally, struct hand_tally *hand, const struct tally_event *event);
} OPS[] = {
    {"undo", undo}, {"redo", redo}, {"clear", clear},          {"reset", clear},   {"unclear", unclear},
    {"seal", seal}, {"wipe", wipe}, {"remove", remove_object}, {"unmask", unmask}, {"unmask_all", unmask},
};

static struct event_effect add(struct tally *tally, struct hand_tally *hand, const struct tally_event *event)
{
    if (event->form->stroke != EVENT_NO_STROKE)
        return add_to_stroke(tally, hand, event);
    for (int i = 0; i < COUNT_OF(OPS); i++)
        if (strcmp(OPS[i].op, event->form->op) == 0)
            return OPS[i].add(tally, hand, event);
    bool has_position = event_find_key(event->form, "x") >= 0;
    return has_position ? add_object_edit(tally, hand, event) : (struct event_effect){.kind = EFFECT_OTHER};
}

struct event_effect tally_add(struct tally *tally, struct hand_tally *hand, const struct tally_event *event)
{
    struct event_effect effect = add(tally, hand, event);
    effect.who = hand->who;
    effect.tick = event->tick;
    hand->events++;
    hand->other_actions += effect.kind == EFFECT_OTHER || effect.kind == EFFECT_CLEAR;
    return effect;
}

void tally_sum(struct tally *tally)
{
    for (size_t i = tally->oldest; i < count_of(tally); i++) {
        const struct mark *mark = mark_at(tally, i);
        struct hand_tally *hand = mark->hand;
        if (!mark->on_sheet || mark->withdrawn || mark->clearing != UNCLEARED)
            continue;
        if (hand->marks++ == 0)
            hand->first = mark->began;
        if (mark->last > hand->last)
            hand->last = mark->last;
        if (mark->at_spot)
            hand->at_spot = mark->began;
    }
}

void tally_free(struct tally *tally)
{
    tdestroy(tally->index, free);
    buffer_free(&tally->marks);
    *tally = (struct tally){0};
}
