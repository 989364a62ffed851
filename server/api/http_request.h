// One HTTP request, from when its headers arrive until it is answered (protocol/http.md).
// Whoever holds a request may pass it to another thread, and must answer it exactly once.
// Until then it keeps its room in memory (hold.h).
#pragma once

#include <jansson.h>
#include <stdatomic.h>
#include <stdio.h>

#include "api/hold.h"
#include "api/refusal.h"
#include "base/buffer.h"
#include "base/out_message.h"
#include "store/data_dir.h"
#include "store/records.h"

struct body_pipe;
struct route;

enum method { METHOD_GET, METHOD_PUT, METHOD_POST, METHOD_DELETE }; // HEAD arrives as GET
enum { REQUEST_PATH_SIZE = 128, REQUEST_SECRET_SIZE = 128 };
// Network addresses are hashed to this many, so that limits for each address take fixed memory.
enum { ADDRESS_BUCKETS = 4096 };

// What all the requests of one server share.
struct http_context {
    struct sender sender;
    const struct data_dir *data_dir;
    int64_t keep_free_bytes; // of the disk, which uploads may not use
    atomic_uint_least64_t request_count;
    // Of responses that have not yet been sent, in all and for each address.
    atomic_size_t unsent_bytes, unsent_bytes_by_address[ADDRESS_BUCKETS];
};

// Everything is optional. The response takes `body`, `file`, `pipe` and `sentence`, and copies the texts.
struct http_response {
    int status;             // 200 if left out
    const char *media_type; // a literal
    struct buffer body;
    FILE *file;             // instead of a body: sent from its first byte, then closed. It must be flushed
    struct body_pipe *pipe; // instead of either: the body is still being made (body_pipe.h)
    const char *name;       // to save it under, in any script. What a file name cannot hold is replaced
    const char *state;      // "tick N hash HEX", for the header Inkpond-State
    const char *location;   // set by http_redirect
    int retry_s;            // for the header Retry-After
    json_t *sentence;       // of a refusal, for the headers Inkpond-Code and Inkpond-Args
};

// A request belongs to the network's thread at every stage but REQUEST_SUBMITTED.
enum http_request_stage { REQUEST_ARRIVING, REQUEST_SUBMITTED, REQUEST_WANTS_BODY, REQUEST_ANSWERED };

struct http_request {
    // For handlers:
    uint32_t number; // what the route's '#' matched
    enum role role;
    uint32_t person; // the caller's id, or 0 for the bearer of the host key
    // An unlinked temporary file, rewound; NULL if no body came. It is closed with the request, unless the
    // handler takes it and leaves NULL.
    FILE *body;
    size_t body_bytes;

    // From the network:
    uint64_t connection; // 0 while the network answers it by itself
    enum method method;
    bool in_room;                 // the URL begins with "/r/ROOM/"
    char room_id[ROOM_ID_SIZE];   // of that room, if it exists
    char path[REQUEST_PATH_SIZE]; // what follows "/r/ROOM/", or else "/"
    char secret[REQUEST_SECRET_SIZE];
    json_t *query;
    int address_bucket; // below ADDRESS_BUCKETS
    bool is_local;      // it comes from this machine to a loopback address, with no sign of a proxy

    // Its own:
    struct http_context *context;
    const struct route *route; // once it has been matched
    struct hold *hold;         // on its room, once a room's handler has it
    _Atomic enum http_request_stage stage;
    atomic_int owners;
    struct http_response response;
    size_t counted_bytes; // its share of the context's `unsent_bytes`
};

// The value of a key in the URL's query, which is valid UTF-8; or NULL.
const char *http_request_query(const struct http_request *request, const char *key);
// Leaves `value` alone if the query lacks the key. False if it is not a whole number in that range, and then
// the request has been refused.
bool http_request_query_integer(struct http_request *request, const char *key, int64_t least, int64_t most,
                                int64_t *value);
// The same for one of a list of words, which ends with NULL.
bool http_request_query_word(struct http_request *request, const char *key, const char *const *words,
                             int *index);
// Whether the response is no longer wanted: the caller has left, the room is deleted or the server is
// stopping. Long work asks now and then, and if so refuses the request at once.
bool http_request_is_abandoned(const struct http_request *request);

// Each of these ends the request, from any thread.
void http_respond(struct http_request *request, struct http_response response);
void http_redirect(struct http_request *request, const char *location);
// These two take the JSON.
void http_respond_json(struct http_request *request, json_t *json);
struct http_response http_json_response(int status, json_t *json);
// The sentence becomes the body, and its code and arguments become headers.
void http_refuse(struct http_request *request, int status, const struct error *why);
void http_refuse_with(struct http_request *request, enum refusal refusal);
struct http_response http_refusal_response(int status, const struct error *why);
struct http_response http_text_response(int status, const char *text);
size_t http_response_size(const struct http_response *response);

// ---- For the code that brings requests to their handlers

// It has two owners: the connection, which calls http_request_release, and whoever is to answer.
struct http_request *http_request_create(struct http_context *context);
void http_request_release(struct http_request *request);
// False, with the request refused, while too much that was asked for earlier is still unread.
bool http_request_may_download(struct http_request *request);
// Counts the request as that much unread, from now until it has been sent or is counted again.
void http_request_count_unsent(struct http_request *request, size_t bytes);
// False, with the request refused, if that much more would leave the disk less than --keep-free.
bool http_request_fits_disk(struct http_request *request, size_t bytes);
// True once all of the body is here. Otherwise the request has been refused for its size, or has gone back to
// the network, which will submit it again.
bool http_request_has_body(struct http_request *request, size_t max_bytes);
