// What a host asks of the past that takes a while and ends in a changed sheet or a new one: its start, its
// progress and its end (protocol/history.md). new_version.h has the work itself.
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

// Tells of progress, and ends the jobs that are over. After tasks_stop and the last state load, that is all.
void jobs_run(struct room *room);
