// The life of one HTTP request (protocol/http.md): its headers become a request, its body is taken in if the
// hub asks for it, and response_writer.h sends the response. Functions that return int return it to
// libwebsockets, and only a negative one drops the connection.
#pragma once

#include "net/connection.h"

// Before anything else, if the request has an Upgrade header.
int http_check_upgrade(struct lws *wsi, char *header);
void http_begin(struct connection *connection, struct lws *wsi, const char *path);
void http_receive(struct connection *connection, const void *bytes, size_t size);
// The request may have changed its stage, or have more of its response.
void http_on_request_changed(struct connection *connection);
int http_write(struct connection *connection);
int http_on_timer(struct connection *connection);
