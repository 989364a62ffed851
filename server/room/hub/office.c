#include "room/hub/office.h"

#include <stdlib.h>
#include <string.h>

#include "base/clock.h"
#include "base/log.h"
#include "base/memory.h"
#include "base/rate_limiter.h"
#include "room/hub/berth.h"
#include "room/hub/keys.h"
#include "room/hub/listing.h"
#include "room/hub/opening.h"

// For each address, when anyone may make rooms. The teachers of one school may all start in the same minute.
static const struct rate NEW_ROOMS = {.burst = 30, .gap_us = 120 * US_PER_S};

struct office {
    struct services *services;
    struct rate_limiter new_rooms[CALL_VISITORS];
};

// Work for the storage thread.
struct job {
    struct call *call;
    struct listing listing;
    json_t *json; // the entries of all rooms, or of the new one
};

struct office *office_create(struct services *services)
{
    struct office *office = memory_new(1, sizeof *office);
    office->services = services;
    return office;
}

void office_destroy(struct office *office)
{
    free(office);
}

static bool is_owner(const struct call *call)
{
    return keys_match_owner(call->services->data_dir, call->secret);
}

static void answer_list(void *argument)
{
    struct job *job = argument;
    const struct services *services = job->call->services;
    for (size_t i = 0; i < json_array_size(job->json); i++)
        listing_measure(services->data_dir, json_array_get(job->json, i));
    char front[PUBLIC_URL_SIZE];
    enum reach reach = public_url_of(&services->policy.public_address, call_query(job->call, "from"), front);
    call_answer_json(job->call,
                     json_pack("{so si ss ss}", "rooms", job->json, "most", services->policy.max_rooms,
                               "front", front, "reach", REACH_NAMES[reach]));
    free(job);
}

static void list_rooms(struct office *office, struct call *call)
{
    if (!is_owner(call)) {
        call_refuse(call, 403, "That is not the owner's key.");
        return;
    }
    struct job job = {call, .json = json_array()};
    struct buffer all = directory_list(office->services->directory);
    const struct listing *listings = (const struct listing *)all.bytes;
    for (size_t i = 0; i < all.size / sizeof *listings; i++)
        json_array_append_new(job.json, listing_describe(office->services, &listings[i]));
    buffer_free(&all);
    worker_post(office->services->storage, answer_list, memory_copy(&job, sizeof job));
}

static void make_file(void *argument)
{
    struct job *job = argument;
    const struct services *services = job->call->services;
    struct error error;
    if (room_create_file(services->data_dir, &job->listing, &error)) {
        log_info("room.created", "%s", job->listing.id);
        listing_measure(services->data_dir, job->json);
        call_answer(job->call, answer_of_json(201, job->json));
    } else {
        directory_remove(services->directory, job->listing.id);
        json_decref(job->json);
        call_refuse(job->call, 500, "The room's file cannot be made: %s.", error.text);
    }
    free(job);
}

// False, with the call refused, if not.
static bool may_create(const struct office *office, struct call *call)
{
    const struct policy *policy = &office->services->policy;
    int64_t wait_us = rate_limiter_wait_us(office->new_rooms[call->visitor], NEW_ROOMS, clock_now_us());
    if (!is_owner(call) && !policy->open) {
        call_refuse(call, 403, "Only the server's owner can make a room.");
    } else if (directory_count(office->services->directory) >= policy->max_rooms) {
        call_refuse(call, 507, "This server holds as many rooms as it may, which is %d.", policy->max_rooms);
    } else if (!is_owner(call) && wait_us > 0) {
        struct answer answer = answer_of_text(
            429, "Many rooms have just been made from your network. Try again in two minutes.");
        answer.retry_s = (int)(wait_us / US_PER_S) + 1;
        call_answer(call, answer);
    } else {
        return true;
    }
    return false;
}

static void create_room(struct office *office, struct call *call)
{
    struct services *services = office->services;
    char name[NAME_SIZE];
    if (!may_create(office, call) || !call_has_body(call, LISTING_BODY_BYTES) ||
        !listing_read_name(call, name))
        return;
    if (!is_owner(call))
        rate_limiter_take(&office->new_rooms[call->visitor], NEW_ROOMS, clock_now_us());
    struct job job = {call, .listing = directory_add(services->directory, services->policy.node, name)};
    job.json = listing_describe(services, &job.listing);
    worker_post(services->storage, make_file, memory_copy(&job, sizeof job));
}

// A token will not do: a co-host may run a lesson, but not destroy it.
static void delete_room(struct office *office, struct call *call)
{
    struct listing listing;
    if (!directory_find(office->services->directory, call->room_id, &listing))
        errand_rebuff_call(call, REBUFF_DELETED);
    else if (!keys_match_host(office->services->data_dir, listing.id, listing.host_keys, call->secret))
        call_refuse(call, 403, "Deleting a room needs its host key.");
    else if (call_has_body(call, 0))
        berth_delete(office->services, call);
}

bool office_takes(const struct call *call)
{
    return call->room_id[0] == '\0' || call->path[0] == '\0';
}

void office_handle(struct office *office, struct call *call)
{
    bool in_room = call->room_id[0] != '\0';
    if (!in_room && strcmp(call->path, "rooms") != 0)
        errand_rebuff_call(call, call->method == METHOD_GET ? REBUFF_NO_ROUTE : REBUFF_METHOD);
    else if (!in_room && call->method == METHOD_GET)
        list_rooms(office, call);
    else if (!in_room && call->method == METHOD_POST)
        create_room(office, call);
    else if (in_room && call->method == METHOD_DELETE)
        delete_room(office, call);
    else
        errand_rebuff_call(call, REBUFF_METHOD);
}
