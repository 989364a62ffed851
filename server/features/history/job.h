// Starts, reports on and finishes jobs: slow history work that a host asks for, and that ends in a changed
// sheet or a new one (protocol/history.md). history/new_version.h does the work itself.
#pragma once

#include "api/client_message.h"
#include "api/http_request.h"
#include "room/room.h"

void job_rewind(struct session *host, const struct client_message *message);
void job_remove_marks(struct session *host, const struct client_message *message);
void job_restore(struct session *host, const struct client_message *message);
void job_take_back(struct session *host, const struct client_message *message);
void job_continue(struct session *host, const struct client_message *message);
void job_cancel(struct session *host, const struct client_message *message);
void job_upload(struct room *room, struct http_request *request);

// Reports progress, and ends the jobs that are over. After tasks_stop and the last state load, every job is
// over.
void jobs_run(struct room *room);
