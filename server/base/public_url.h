// Where this server is on the network, and so what a link to it starts with.
#pragma once

#include <stdbool.h>

#include "base/lan.h"

enum { PUBLIC_URL_SIZE = 256 };
#define LAN_ADDRESS "0.0.0.0"

struct public_address {
    const char *_Atomic address; // that it listens on. A host may change it to LAN_ADDRESS
    int port;
    bool tls;
    char public_url[PUBLIC_URL_SIZE]; // ends with a slash, or is empty
    struct lan_names own_names;
};

// Whether others can use a link, and if not why (protocol/http.md).
enum reach { REACH_OPEN, REACH_LOOPBACK, REACH_OFFLINE, REACH_WSL, REACH_CONTAINER };
extern const char *const REACH_NAMES[];

// The server's base URL, with its last slash. `seen` is that URL as some browser has it, or NULL.
enum reach public_url_base(const struct public_address *public_address, const char *seen,
                           char base_url[PUBLIC_URL_SIZE]);
// The base URL through loopback. False if the server does not listen there.
bool public_url_loopback(const struct public_address *public_address, char base_url[PUBLIC_URL_SIZE]);
bool public_address_is_any(const struct public_address *public_address);
// Whether it is meant for other computers than this one.
bool public_address_is_shared(const struct public_address *public_address);
// Whether a Host header names this server in a way that no stranger's domain can.
bool public_address_matches(const struct public_address *public_address, const char *authority);

// Copies an http or https URL that has no user, query or fragment, and ends it with a slash. False if the
// text is anything else.
bool public_url_read(const char *text, char url[PUBLIC_URL_SIZE]);
// The host of a URL or of a Host header, without its port or brackets.
void public_url_read_host(const char *text, char host[PUBLIC_URL_SIZE]);
bool host_is_loopback(const char *host);
