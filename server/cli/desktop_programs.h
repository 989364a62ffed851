// The desktop's own programs, which open a browser and show a message to someone who has no terminal.
#pragma once

#include "base/error.h"

// Whether there is an X or Wayland display, or Windows' desktop around WSL.
bool desktop_is_present(void);

// A process that waits for one URL. It ends without a word if we end first.
struct browser_opener {
    int pipe;
};

// Call it before any thread starts, and before the server changes its signals, umask, limits and environment
// or opens any file. The browser would inherit those, and it outlives the server.
bool desktop_prepare_browser(struct browser_opener *opener, struct error *error);
// Once. It does not wait. If no browser opens, the person is shown the URL.
void desktop_open_browser(struct browser_opener *opener, const char *url);

// Shows a dialog, or failing that a notification, and waits until that program ends.
void desktop_show_message(const char *text);
