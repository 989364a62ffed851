#include "room/supply.h"

#include "room/member.h"

// With no limit set, a few friends get a lavish picture and a class still fits a school's Wi-Fi. The screens
// that everyone looks at get more, and for waves enough for whole frames at full size. In kbit/s.
enum {
    USUAL_ROOM_KBIT = 40000,
    USUAL_LEAST_KBIT = 1800,
    USUAL_FRONT_KBIT = 12000,
    USUAL_FRONT_WAVES_KBIT = 24000
};

static int ration_of(const struct member *member)
{
    const struct room *room = member->room;
    int limit = (int)room->record.rules[RULE_KBIT], share = USUAL_ROOM_KBIT / room->member_count;
    if (limit)
        return (limit + room->member_count - 1) / room->member_count;
    int front = member->easel->record.spec.kind->moves_everywhere ? USUAL_FRONT_WAVES_KBIT : USUAL_FRONT_KBIT;
    int least = member_is_in_front(member) ? front : USUAL_LEAST_KBIT;
    return share > least ? share : least;
}

static bool has_overview(const struct member *member)
{
    enum role role = member->person->record.role;
    return role == ROLE_PROJECTOR ? member->room->record.rules[RULE_OVERVIEW]
                                  : role == ROLE_HOST && member->wants_overview;
}

static void update_overview(struct member *member)
{
    struct room *room = member->room;
    uint32_t wanted = has_overview(member) ? room->last_sheet_id : 0;
    if (wanted < member->glanced)
        streamer_glance(room->services->streamer, member->connection, NULL);
    for (struct easel *easel = room->easels; easel && wanted > member->glanced; easel = easel->next) {
        if (easel->record.id > member->glanced && !easel->replay) {
            streamer_glance(room->services->streamer, member->connection, easel->feed);
            easel->frame_us = 0;
        }
    }
    member->glanced = wanted;
}

void supply_review(struct room *room)
{
    room->overviewed = false;
    for (struct member *member = room->members; member; member = member->next) {
        int ration = ration_of(member);
        if (ration != member->ration_kbit)
            streamer_ration(room->services->streamer, member->connection, ration);
        member->ration_kbit = ration;
        update_overview(member);
        room->overviewed |= member->glanced > 0;
    }
}
