// The listening socket and the network's thread, which owns every connection.
#pragma once

#include "room/hub.h"

struct listener;

// Binds an IPv4 or IPv6 address, and accepts nobody yet. Port 0 takes any that is free.
struct listener *listener_open(const char *address, int port, struct error *error);
int listener_port(const struct listener *listener);
// Usable from any thread, until listener_close.
struct outlet listener_outlet(struct listener *listener);

void listener_start(struct listener *listener, struct hub *hub);
// Gives last words a moment to leave, ends the thread and drops every connection. The hub is not used again.
void listener_stop(struct listener *listener);
void listener_close(struct listener *listener);
