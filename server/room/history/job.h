// What a host asks of the past that takes a while and ends in a changed sheet or a new one: its start, its
// progress and its end (protocol/history.md). revision.h has the work itself.
#pragma once

#include "room/http/call.h"
#include "room/request.h"
#include "room/room.h"

void job_rewind(struct member *host, const struct request *request);
void job_remove_marks(struct member *host, const struct request *request);
void job_restore(struct member *host, const struct request *request);
void job_take_back(struct member *host, const struct request *request);
void job_continue(struct member *host, const struct request *request);
void job_cancel(struct member *host, const struct request *request);
void job_upload(struct room *room, struct call *call);

// Tells of progress, and ends the jobs that are over. After chores_stop and the last arrival, that is all.
void jobs_run(struct room *room);
