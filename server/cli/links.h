// The links that lead into a server, as `serve` and `links` print them.
#pragma once

#include "room/server.h"

// Takes the current option. Empty means none. Exits if it is no URL.
void links_take_public_url(char url[PUBLIC_URL_SIZE]);

// What a server prints once it listens: the oldest room's links, the owner's, and how others get in.
// They hold keys, so no QR is among them to tempt anyone into showing the class.
void links_announce(const struct server *server);
