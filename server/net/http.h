// The life of one HTTP request (protocol/http.md): its headers become a request, its body is taken in if the
// hub asks for it, and reply.h sends the answer. Functions that return int give libwebsockets' verdict, and
// only a negative one drops the connection.
#pragma once

#include "net/connection.h"

// Before anything else, if the request has an Upgrade header.
int http_check_upgrade(struct lws *wsi, char *header);
void http_begin(struct link *link, struct lws *wsi, const char *path);
void http_receive(struct link *link, const void *bytes, size_t size);
// The request may have changed its stage, or have more of its answer.
void http_follow_request(struct link *link);
int http_write(struct link *link);
int http_on_timer(struct link *link);
