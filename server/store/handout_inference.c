#include "store/handout_inference.h"

#include <string.h>

static bool has_same_recipient(const struct sheet_record *a, const struct sheet_record *b)
{
    return a->group ? strcmp(a->name, b->name) == 0 : a->owner == b->owner;
}

// The rules say exactly where the latest hand-out begins. An earlier one is taken to end where the kind or
// the size changes, or where a pupil or a group would get a second sheet.
static bool continues(const struct sheet_record *first, const struct sheet_record *sheet,
                      uint32_t latest_after)
{
    if (sheet->id > latest_after)
        return first->id > latest_after;
    for (const struct sheet_record *earlier = first; earlier < sheet; earlier++)
        if (earlier->handout == first->id && has_same_recipient(earlier, sheet))
            return false;
    return sheet->spec.kind == first->spec.kind && sheet->spec.width == first->spec.width &&
           sheet->spec.height == first->spec.height;
}

void handouts_infer(const struct room_record *room, struct sheet_record *sheets, size_t count)
{
    const struct sheet_record *first_own = NULL, *first_group = NULL;
    for (size_t i = 0; i < count; i++) {
        struct sheet_record *sheet = &sheets[i];
        if (sheet->handout || !(sheet->owner || sheet->group))
            continue;
        const struct sheet_record **first = sheet->group ? &first_group : &first_own;
        if (!*first ||
            !continues(*first, sheet, room->rules[sheet->group ? RULE_GROUPS_AFTER : RULE_OWN_AFTER]))
            *first = sheet;
        sheet->handout = (*first)->id;
    }
}
