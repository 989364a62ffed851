// HTTP routes (protocol/wire.md). Functions that return int give libwebsockets' verdict: nonzero drops the
// connection.
#pragma once

#include "net/link.h"

// Computes the ETag of the client's files.
void http_init(struct network *network);
int http_begin(struct link *link, struct lws *wsi, const char *path);
// Takes the parcel's body.
void http_answer(struct link *link, struct parcel parcel);
int http_write(struct link *link, struct lws *wsi);
