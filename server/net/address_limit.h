// Keeps one machine from taking all the connections. A whole school may be at one address, so an address may
// hold most of each kind, and the rest stay free for others. A declared proxy is held to nothing.
#pragma once

#include "net/connection.h"

// TCP connections, which count from before their first byte.
bool share_admits_connection(struct network *network, int descriptor);
void share_add_connection(struct lws *wsi);
void share_remove_connection(struct lws *wsi);

// WebSockets and requests under way, which count for the client whom the proxy names.
enum refusal share_check_link(struct network *network, const struct link *link);
