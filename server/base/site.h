// Where this server is on the network, and so what a link to it starts with.
#pragma once

#include <stdbool.h>

#include "base/lan.h"

enum { SITE_URL_SIZE = 256 };

struct site {
    const char *address; // that it listens on
    int port;
    bool tls;
    char public_url[SITE_URL_SIZE]; // ends with a slash, or is empty
    struct lan_names own_names;
};

// Whether others can use a link, and if not why (protocol/http.md).
enum reach { REACH_OPEN, REACH_LOOPBACK, REACH_OFFLINE, REACH_WSL, REACH_CONTAINER };
extern const char *const REACH_NAMES[];

// The front page's URL, with its last slash. `seen` is that URL as some browser has it, or NULL.
enum reach site_front(const struct site *site, const char *seen, char front[SITE_URL_SIZE]);
bool site_listens_everywhere(const struct site *site);
// Whether it is meant for other computers than this one.
bool site_is_shared(const struct site *site);
// Whether a Host header names this server in a way that no stranger's domain can.
bool site_answers_to(const struct site *site, const char *authority);

// Copies an http or https URL that has no user, query or fragment, and ends it with a slash. False if the
// text is anything else.
bool site_read_url(const char *text, char url[SITE_URL_SIZE]);
// The host of a URL or of a Host header, without its port or brackets.
void site_read_host(const char *text, char host[SITE_URL_SIZE]);
bool site_is_loopback(const char *host);
