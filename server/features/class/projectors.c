#include "features/class/projectors.h"

#include <stdio.h>
#include <string.h>

#include "base/sentence.h"
#include "features/class/people.h"

static bool is_projector(const struct person *person)
{
    return person->record.role == ROLE_PROJECTOR;
}

static bool is_taken(const struct room *room, const char *name)
{
    for (const struct person *person = room->people; person; person = person->next)
        if (is_projector(person) && strcmp(person->record.name, name) == 0)
            return true;
    return false;
}

void projectors_new_name(const struct room *room, char name[NAME_SIZE])
{
    enum { LAST_NUMBER = 99 }; // bounds the search
    snprintf(name, NAME_SIZE, "Projector");
    for (int number = 2; number <= LAST_NUMBER && is_taken(room, name); number++)
        snprintf(name, NAME_SIZE, "Projector %d", number);
}

json_t *projectors_list(const struct room *room)
{
    json_t *list = json_array();
    for (const struct person *person = room->people; person; person = person->next)
        if (is_projector(person))
            json_array_insert_new(list, 0,
                                  json_pack("{si ss sb}", "person", person->record.id, "name",
                                            person->record.name, "here",
                                            room_find_session(room, person) != NULL));
    return list;
}

void projectors_remove(struct room *room, struct person *projector)
{
    room->record.rules[RULE_PROJECTOR_KEYS]++;
    people_end_token(room, projector, CLOSE_REMOVED, SENTENCE_CLOSED_PROJECTOR_REMOVED);
}

static bool lists(const json_t *ids, uint32_t id)
{
    for (size_t i = 0; i < json_array_size(ids); i++)
        if (json_number_value(json_array_get(ids, i)) == id)
            return true;
    return false;
}

void projectors_keep_only(struct room *room, const json_t *kept)
{
    for (struct person *person = room->people; person; person = person->next)
        if (is_projector(person) && !lists(kept, person->record.id))
            projectors_remove(room, person);
}
