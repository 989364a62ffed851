// The state of one HTTP request and its response, on the network's thread.
#pragma once

#include "api/http_request.h"

struct http_exchange {
    struct http_request *request; // NULL between requests
    char host[96];
    bool head_only;
    bool takes_chunks; // HTTP/1.0 does not
    bool is_last;      // on its connection
    bool has_etag;     // the response is one of the client's files
    bool gzipped, paused, storing, responding, headers_sent, body_sent;
    size_t unread_bytes, sent_bytes;
    int64_t active_us; // when it last made progress
};
