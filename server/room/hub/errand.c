#include "room/hub/errand.h"

#include "room/class/door.h"
#include "room/http/route.h"
#include "room/inbox.h"
#include "room/member.h"
#include "room/tell.h"

const struct rebuff_words REBUFFS[] = {
    [REBUFF_NO_ROOM] = {404, CLOSE_NO_ROOM, "There is no such room.", "there is no such room", 0},
    [REBUFF_DELETED] = {404, CLOSE_NO_ROOM, "The room has been deleted.", "the room has been deleted", 0},
    [REBUFF_DAMAGED] = {500, CLOSE_DAMAGED, "The room's file cannot be read. The server's log says why.",
                        "the room's file cannot be read", 0},
    [REBUFF_THROTTLED] = {429, CLOSE_THROTTLED,
                          "Too many wrong codes have come from your network. Try again in a moment.",
                          "too many wrong codes have come from this address", 5},
    [REBUFF_FOREIGN] = {403, CLOSE_FORBIDDEN, "The page's Origin does not match the Host.",
                        "the page's Origin does not match the Host", 0},
    [REBUFF_MISDIRECTED] = {421, CLOSE_FORBIDDEN,
                            "This server is not known by that name. Use its IP address, or start it with "
                            "that name in --public-url.",
                            "the server is not known by that name, which --public-url must give", 0},
    [REBUFF_BUSY] = {503, CLOSE_OVERLOADED, "The server is busy. Try again in a moment.",
                     "the server cannot take more just now", 2},
    [REBUFF_CROWDED] = {503, CLOSE_OVERLOADED, "The server has as many connections as it holds.",
                        "the server has as many connections as it holds", 2},
    [REBUFF_GREEDY] = {429, CLOSE_OVERLOADED,
                       "Your network has as many connections to this server as one may.",
                       "your network has as many connections as one may", 2},
    [REBUFF_HASTY] = {.code = CLOSE_OVERLOADED, .reason = "your network is connecting too often"},
    [REBUFF_STOPPING] = {503, CLOSE_STOPPING, "The server is stopping.", "the server is stopping", 0},
    [REBUFF_NO_ROUTE] = {404, .text = "There is nothing at this address."},
    [REBUFF_METHOD] = {405, .text = "This address does not take that method."},
};

const char *errand_room_id(const struct errand *errand)
{
    return errand->call ? errand->call->room_id : errand->request.room_id;
}

bool errand_is_arrival(const struct errand *errand)
{
    return errand->call || errand->request.type == REQUEST_HELLO;
}

void errand_end(struct errand *errand)
{
    json_decref(errand->request.message);
    backlog_remove(errand->backlog, errand->weight);
}

static struct member *find_member(const struct room *room, uint64_t connection)
{
    struct member *member = room->members;
    while (member && member->connection != connection)
        member = member->next;
    return member;
}

// Each new connection brings a new backlog. A host must still get in, to put a stop to it.
static void greet(struct room *room, const struct request *hello)
{
    door_answer(room, hello);
    struct member *member = find_member(room, hello->connection);
    if (member && member->person->record.role != ROLE_HOST && inboxes_are_crowded(room))
        member_expel(member, REBUFFS[REBUFF_BUSY].code, REBUFFS[REBUFF_BUSY].reason);
}

void errand_run(struct errand *errand, struct room *room)
{
    struct member *member = errand_is_arrival(errand) ? NULL : find_member(room, errand->request.connection);
    if (member) {
        inbox_add(member, errand);
        return;
    }
    if (errand->call)
        route_call(room, errand->call);
    else if (errand->request.type == REQUEST_HELLO)
        greet(room, &errand->request);
    errand_end(errand); // any other is from someone who has been sent away
}

void errand_rebuff_call(struct call *call, enum rebuff rebuff)
{
    struct answer answer = answer_of_text(REBUFFS[rebuff].status, REBUFFS[rebuff].text);
    answer.retry_s = REBUFFS[rebuff].retry_s;
    call_answer(call, answer);
}

void errand_rebuff(struct errand *errand, const struct services *services, enum rebuff rebuff)
{
    if (errand->call)
        errand_rebuff_call(errand->call, rebuff);
    else if (errand_is_arrival(errand))
        tell_close(services, errand->request.connection, REBUFFS[rebuff].code, REBUFFS[rebuff].reason);
    errand_end(errand);
}
