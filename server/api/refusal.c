#include "api/refusal.h"

const struct refusal_def REFUSALS[] = {
    [REFUSAL_NO_ROOM] = {404, CLOSE_NO_ROOM, "There is no such room.", "there is no such room", 0},
    [REFUSAL_DELETED] = {404, CLOSE_NO_ROOM, "The room has been deleted.", "the room has been deleted", 0},
    [REFUSAL_DAMAGED] = {500, CLOSE_DAMAGED, "The room's file cannot be read. The server's log says why.",
                         "the room's file cannot be read", 0},
    [REFUSAL_TOO_MANY_GUESSES] = {429, CLOSE_THROTTLED,
                                  "Too many wrong codes have come from your network. Try again in a moment.",
                                  "too many wrong codes have come from this address", 5},
    [REFUSAL_WRONG_ORIGIN] = {403, CLOSE_FORBIDDEN, "The page's Origin does not match the Host.",
                              "the page's Origin does not match the Host", 0},
    [REFUSAL_WRONG_HOST] = {421, CLOSE_FORBIDDEN,
                            "This server is not known by that name. Use its IP address, or start it with "
                            "that name in --public-url.",
                            "the server is not known by that name, which --public-url must give", 0},
    [REFUSAL_BUSY] = {503, CLOSE_OVERLOADED, "The server is busy. Try again in a moment.",
                      "the server cannot take more just now", 2},
    [REFUSAL_SERVER_FULL] = {503, CLOSE_OVERLOADED, "The server has as many connections as it holds.",
                             "the server has as many connections as it holds", 2},
    [REFUSAL_ADDRESS_FULL] = {429, CLOSE_OVERLOADED,
                              "Your network has as many connections to this server as one may.",
                              "your network has as many connections as one may", 2},
    [REFUSAL_CONNECT_RATE] = {.code = CLOSE_OVERLOADED, .reason = "your network is connecting too often"},
    [REFUSAL_STOPPING] = {503, CLOSE_STOPPING, "The server is stopping.", "the server is stopping", 0},
    [REFUSAL_NO_ROUTE] = {404, .text = "There is nothing at this address."},
    [REFUSAL_METHOD] = {405, .text = "This address does not take that method."},
};
