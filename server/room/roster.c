#include "room/roster.h"

#include "base/clock.h"
#include "room/autosave.h"
#include "room/send.h"

static const int64_t ROSTER_DELAY_US = 50 * US_PER_MS, ROSTER_DELAY_EACH_US = 4 * US_PER_MS,
                     LINK_CHECK_US = US_PER_S;

void roster_person_changed(struct room *room, struct person *person)
{
    person->unsaved = true;
    autosave_schedule(room);
    roster_send_soon(room);
}

static json_t *describe_session(const struct session *session)
{
    json_t *entry = person_describe(session->person);
    const char *link = session->away ? "away" : session->poor_link ? "poor" : "good";
    json_object_update_new(entry, json_pack("{si si ss}", "who", session->hand->record.who, "sheet",
                                            session->live->record.id, "link", link));
    return entry;
}

// Takes the list.
static void send_list(const struct room *room, struct audience audience, json_t *people)
{
    audience.type = OUT_NEWEST_TEXT;
    audience.topic = TOPIC_PEOPLE;
    send_to(room, audience,
            json_pack("{ss so si}", "type", "people", "people", people, "count", room->session_count));
}

static bool is_prominent(const struct session *session)
{
    return session->person->record.role == ROLE_HOST || session->hand->record.applied > 0;
}

// Sending everyone the whole list would cost the square of a large room's size. So those who are not hosts
// hear only of themselves and of the first who are hosts or have painted.
static void send_short_lists(const struct room *room)
{
    json_t *prominent = json_array();
    const struct session *unlisted = room->sessions; // the first whom the list has no room for
    for (; unlisted && json_array_size(prominent) < ROOM_LARGE_SESSIONS; unlisted = unlisted->next)
        if (is_prominent(unlisted))
            json_array_append_new(prominent, describe_session(unlisted));
    bool past_the_list = false;
    for (const struct session *session = room->sessions; session; session = session->next) {
        past_the_list |= session == unlisted;
        if (session->person->record.role == ROLE_HOST)
            continue;
        json_t *people = json_copy(prominent);
        if (past_the_list || !is_prominent(session))
            json_array_append_new(people, describe_session(session));
        send_list(room, (struct audience){.session = session}, people);
    }
    json_decref(prominent);
}

static void send_people(const struct room *room)
{
    bool large = room->session_count > ROOM_LARGE_SESSIONS;
    json_t *people = json_array();
    for (const struct session *session = room->sessions; session; session = session->next)
        json_array_append_new(people, describe_session(session));
    send_list(room, (struct audience){.hosts = large}, people);
    if (large)
        send_short_lists(room);
}

void roster_send_soon(struct room *room)
{
    int64_t delay_us = ROSTER_DELAY_US + room->session_count * ROSTER_DELAY_EACH_US;
    room->roster_us = clock_earlier(room->roster_us, clock_now_us() + delay_us);
}

void roster_set_away(struct session *session, bool away)
{
    session->away = away;
    session->room->link_check_us = clock_now_us() + LINK_CHECK_US; // time to acknowledge what it held back
    roster_send_soon(session->room);
}

static void check_links(struct room *room, int64_t now_us)
{
    room->link_check_us = now_us + LINK_CHECK_US;
    for (struct session *session = room->sessions; session; session = session->next) {
        bool poor_link = !session->away && link_stats_is_poor(session->link_stats, now_us);
        if (poor_link != session->poor_link)
            roster_send_soon(room);
        session->poor_link = poor_link;
    }
}

int64_t roster_run(struct room *room, int64_t now_us)
{
    if (now_us >= room->link_check_us)
        check_links(room, now_us);
    if (now_us >= room->roster_us) {
        room->roster_us = CLOCK_NEVER;
        send_people(room);
    }
    return room->sessions ? clock_earlier(room->roster_us, room->link_check_us) : room->roster_us;
}
