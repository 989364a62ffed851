#include "room/room.h"

#include <stdio.h>
#include <string.h>

#include "api/keys.h"
#include "base/memory.h"
#include "room/autosave.h"

static struct live_sheet *find_in(struct live_sheet *live, uint32_t id)
{
    while (live && live->record.id != id)
        live = live->next;
    return live;
}

int room_sheet_count(const struct room *room)
{
    return (int)(room->sheet_index.size / sizeof(struct live_sheet *));
}

struct live_sheet *room_first_sheet_after(const struct room *room, uint32_t id)
{
    struct live_sheet *const *sheets = (const void *)room->sheet_index.bytes;
    int low = 0, high = room_sheet_count(room);
    while (low < high) {
        int middle = (low + high) / 2;
        if (sheets[middle]->record.id > id)
            high = middle;
        else
            low = middle + 1;
    }
    return low < room_sheet_count(room) ? sheets[low] : NULL;
}

struct live_sheet *room_find_stored_sheet(const struct room *room, uint32_t id)
{
    struct live_sheet *live = room_first_sheet_after(room, id - 1);
    return live && live->record.id == id ? live : NULL;
}

struct live_sheet *room_find_sheet(const struct room *room, uint32_t id)
{
    struct live_sheet *live = room_find_stored_sheet(room, id);
    return live ? live : find_in(room->replay_sheets, id);
}

struct person *room_find_person(const struct room *room, uint32_t id)
{
    struct person *person = room->people;
    while (person && person->record.id != id)
        person = person->next;
    return person;
}

struct session *room_find_session(const struct room *room, const struct person *person)
{
    struct session *session = room->sessions;
    while (session && session->person != person)
        session = session->next;
    return session;
}

struct person *room_find_person_by_token(const struct room *room, const char *token)
{
    char hash[TOKEN_HASH_SIZE];
    keys_hash_token(token, hash);
    struct person *person = room->people;
    while (person && strcmp(person->record.token_hash, hash) != 0)
        person = person->next;
    return person;
}

struct hand *room_find_or_add_hand(struct room *room, uint32_t person, const char *key)
{
    for (struct hand *hand = room->hands; hand; hand = hand->next)
        if (hand->record.person == person && strcmp(hand->record.key, key) == 0)
            return hand;

    struct hand hand = {{.who = room->hands ? room->hands->record.who + 1 : 1, .person = person},
                        .unsaved = true,
                        .next = room->hands};
    snprintf(hand.record.key, sizeof hand.record.key, "%s", key);
    autosave_schedule(room);
    return room->hands = memory_copy(&hand, sizeof hand);
}

bool room_is_watching(const struct room *room, const struct live_sheet *live)
{
    for (const struct session *session = room->sessions; session; session = session->next)
        if (session->live == live)
            return true;
    return false;
}

bool room_offers_demo(const struct room *room, const struct live_sheet *live)
{
    const struct sheet_spec *spec = &live->record.spec, *demo = &room->server->demo_spec;
    return live->fresh && !live->event_source && spec->kind == demo->kind && spec->width == demo->width &&
           spec->height == demo->height;
}
