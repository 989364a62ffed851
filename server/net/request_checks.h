// What is asked of every request and every WebSocket handshake, while its headers exist: where it comes from,
// and which room it is for.
#pragma once

#include "net/connection.h"

// Refuses a page of another site, which may be acting for somebody unawares.
enum refusal gate_check_origin(struct lws *wsi);
// The address at the other end of a connection, which may be the proxy's.
struct in6_addr gate_peer(int descriptor);
// Where an address is counted, below ADDRESS_BUCKETS.
int gate_slot(const struct network *network, struct in6_addr address);
// The slot of the client's own address.
int gate_visitor(struct lws *wsi);

// Copies ROOM from a path "/r/ROOM...", and returns the rest. NULL if the path is not of that form.
const char *gate_take_room(struct link *link, const char *path);
// Fills in the link's room_id, unless there is no such room or its visitor has tried too many codes.
enum refusal gate_find_room(struct link *link, struct lws *wsi);

// An IP address, with IPv4 mapped into IPv6. False if the text is not one.
bool gate_read_address(const char *text, struct in6_addr *address);
