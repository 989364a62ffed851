// The listening socket and the network's thread, which owns every connection.
#pragma once

#include "hub/hub.h"

struct listener;

struct listener_options {
    const char *address;           // IPv4 or IPv6
    int port;                      // 0 takes any that is free
    int spare_ports;               // how many of the ports after it will do if it is in use
    const char *proxy;             // the address whose X-Forwarded-For is believed, or NULL
    const char *certificate, *key; // PEM files, for TLS; or both NULL
    int share_percent;             // of all connections, for any one address but the proxy's
};

// Binds the address, and accepts nobody yet.
struct listener *listener_open(const struct listener_options *options, struct error *error);
int listener_port(const struct listener *listener);
// Usable from any thread, until listener_close.
struct sender listener_sender(struct listener *listener);

void listener_start(struct listener *listener, struct hub *hub);
// Makes a listener on an IPv4 address listen on LAN_ADDRESS instead, and keeps every connection. From any one
// thread, until it has succeeded. It does not block.
bool listener_widen(struct listener *listener, struct error *error);
// Gives queued messages a moment to leave, ends the thread and drops every connection. The hub is not used
// again.
void listener_stop(struct listener *listener);
void listener_close(struct listener *listener);
