// The socket on which libwebsockets listens. The library can neither change that socket's address nor close
// it and keep its connections, so another socket is put under the same descriptor.
#pragma once

#include "base/error.h"

// The descriptor of this process that listens on the port, or -1. It looks only below `limit`.
int listening_socket_find(int port, int limit);

// Makes the descriptor listen on every IPv4 interface, with no moment in which nothing listens. Returns a
// descriptor of the previous socket, in which connections may still wait to be accepted. On error it returns
// -1, and nothing has changed.
int listening_socket_widen(int descriptor, int port, struct error *error);
// Makes the previous socket ignore new clients, who try again within a second and then reach the next one.
void listening_socket_ignore_arrivals(int previous);
