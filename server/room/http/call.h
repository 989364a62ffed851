// One HTTP request, from when its headers arrive until it is answered (protocol/http.md).
// Whoever holds a call may pass it to another thread, and must answer it exactly once.
// Until then it keeps its room in memory (room/hub/berth.h).
#pragma once

#include <jansson.h>
#include <stdatomic.h>
#include <stdio.h>

#include "base/buffer.h"
#include "store/records.h"

struct body_pipe;
struct room;
struct services;

enum method { METHOD_GET, METHOD_PUT, METHOD_POST, METHOD_DELETE }; // HEAD arrives as GET
enum { CALL_PATH_SIZE = 128, CALL_SECRET_SIZE = 128 };
enum { CALL_VISITORS = 4096 }; // network addresses are hashed to this many, so that limits take fixed memory

// Everything is optional. The answer takes `body`, `file` and `pipe`, and copies the texts.
struct answer {
    int status;             // 200 if left out
    const char *media_type; // a literal
    struct buffer body;
    FILE *file;             // instead of a body: sent from its first byte, then closed. It must be flushed
    struct body_pipe *pipe; // instead of either: the body is still being made (pipe.h)
    const char *name;       // to save it under, in any script. What a file name cannot hold is replaced
    const char *state;      // "tick N hash HEX", for the header Inkpond-State
    int retry_s;            // for the header Retry-After
};

// Only while it is submitted is a call not the network's.
enum call_stage { CALL_ARRIVING, CALL_SUBMITTED, CALL_WANTS_BODY, CALL_ANSWERED };

struct call {
    // For handlers:
    uint32_t number; // what the route's '#' matched
    enum role role;
    uint32_t person; // the caller's id, or 0 for the bearer of the host key
    // An unlinked temporary file, rewound; NULL if no body came. It is closed with the call, unless the
    // handler takes it and leaves NULL.
    FILE *body;
    size_t body_bytes;

    // From the network:
    uint64_t connection; // 0 while the network answers it by itself
    enum method method;
    char room_id[ROOM_ID_SIZE]; // empty unless the URL names a room
    char path[CALL_PATH_SIZE];  // what follows "/r/ROOM/", or else "/"
    char secret[CALL_SECRET_SIZE];
    json_t *query;
    int visitor; // below CALL_VISITORS

    // Its own:
    struct services *services;
    struct room *room; // that it holds, if any
    _Atomic enum call_stage stage;
    atomic_int owners;
    struct answer answer;
    size_t weight_bytes; // what the answer counts for, until it has been sent
};

// The value of a key in the URL's query, which is valid UTF-8; or NULL.
const char *call_query(const struct call *call, const char *key);
// Leaves `value` alone if the query lacks the key. False if it is not a whole number in that range, and then
// the call has been refused.
bool call_query_integer(struct call *call, const char *key, int64_t least, int64_t most, int64_t *value);
// Whether the answer is no longer wanted: the caller has left, the room is deleted or the server is stopping.
// Long work asks now and then, and if so refuses the call at once.
bool call_is_abandoned(const struct call *call);

// Each of these ends the call, from any thread.
void call_answer(struct call *call, struct answer answer);
// These two take the JSON.
void call_answer_json(struct call *call, json_t *json);
struct answer answer_of_json(int status, json_t *json);
// One line of plain words, which a page shows as it is.
void call_refuse(struct call *call, int status, const char *format, ...)
    __attribute__((format(printf, 3, 4)));
struct answer answer_of_text(int status, const char *text);
size_t answer_size(const struct answer *answer);

// ---- For those who carry calls to their handlers

// It has two owners: the connection, which calls call_release, and whoever is to answer.
struct call *call_create(struct services *services);
void call_release(struct call *call);
// False, with the call refused, while too much that was asked for earlier is still unread.
bool call_may_download(struct call *call);
// Counts the call as that much unread, from now until it has been sent or is weighed again.
void call_weigh(struct call *call, size_t bytes);
// False, with the call refused, if that much more would leave the disk less than --keep-free.
bool call_fits_disk(struct call *call, size_t bytes);
// True once all of the body is here. Otherwise the call has been refused for its size, or has gone back to
// the network, which will submit it again.
bool call_has_body(struct call *call, size_t max_bytes);
