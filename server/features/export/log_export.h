// A sheet's log as a download, with the hash that a replay of it must reach (protocol/history.md).
#pragma once

#include "api/body_pipe.h"
#include "room/background_task.h"

void export_log(struct room *room, struct http_request *request);
// For the `run` of a task that allows unsaved changes: writes its sheet's whole log, including the events
// that the server has been unable to save.
bool export_write_log(const struct background_task *task, const struct branch_reader *branch_reader,
                      FILE *out, struct error *error);
// Ends a download's pipe with a failure. If that cuts the connection, the caller's pages are told why.
void export_fail(const struct room *room, struct body_pipe *pipe, int status, const struct error *why);
