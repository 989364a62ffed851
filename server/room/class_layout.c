#include "room/class_layout.h"

const char *layout_name(const struct room *room)
{
    uint32_t layout = room->record.rules[RULE_LAYOUT];
    return layout == LAYOUT_EACH ? "each" : layout == LAYOUT_GROUPS ? "groups" : "together";
}

uint32_t layout_after(const struct room *room)
{
    const uint32_t *rules = room->record.rules;
    return rules[RULE_LAYOUT] == LAYOUT_EACH     ? rules[RULE_OWN_AFTER]
           : rules[RULE_LAYOUT] == LAYOUT_GROUPS ? rules[RULE_GROUPS_AFTER]
                                                 : 0;
}

struct live_sheet *layout_class_sheet(const struct room *room)
{
    struct live_sheet *live = room_find_sheet(room, room->record.rules[RULE_CLASS_SHEET]);
    return live ? live : room->live_sheets;
}

bool layout_is_gathered_on(const struct room *room, const struct live_sheet *live)
{
    const uint32_t *rules = room->record.rules;
    return rules[RULE_LAYOUT] == LAYOUT_TOGETHER && layout_class_sheet(room) == live;
}

bool layout_is_template(const struct room *room, const struct live_sheet *live)
{
    const uint32_t *rules = room->record.rules;
    return rules[RULE_LAYOUT] == LAYOUT_EACH && !rules[RULE_OWN_WIDTH] && !live->record.owner &&
           rules[RULE_CLASS_SHEET] == live->record.id;
}

struct live_sheet *layout_own_sheet(const struct room *room, const struct person *person, uint32_t after)
{
    struct live_sheet *own = NULL;
    for (struct live_sheet *live = room_first_sheet_after(room, after); live; live = live->next)
        if (live->record.owner == person->record.id)
            own = live;
    return own;
}

struct live_sheet *layout_home(const struct room *room, const struct person *person)
{
    const uint32_t *rules = room->record.rules;
    struct live_sheet *home = NULL;
    if (person->record.role == ROLE_PROJECTOR)
        home = room_find_sheet(room, rules[RULE_PROJECTED] ? rules[RULE_PROJECTED] : room->host_sheet);
    else if (person_is_pupil(person) && rules[RULE_LAYOUT] == LAYOUT_GROUPS)
        home = room_find_sheet(room, person->record.group_sheet);
    else if (person_is_pupil(person) && rules[RULE_LAYOUT] == LAYOUT_EACH)
        home = layout_own_sheet(room, person, rules[RULE_OWN_AFTER]);
    return home ? home : layout_class_sheet(room);
}

uint32_t layout_current_handout(const struct room *room)
{
    uint32_t layout = room->record.rules[RULE_LAYOUT], newest = 0;
    for (const struct live_sheet *live = room_first_sheet_after(room, layout_after(room)); live;
         live = live->next)
        if (live->record.handout > newest &&
            (layout == LAYOUT_TOGETHER || live->record.group == (layout == LAYOUT_GROUPS)))
            newest = live->record.handout;
    return newest;
}
