// A sheet's log as a download, with the hash that a replay of it must reach (protocol/history.md).
#pragma once

#include "room/http/call.h"

void export_log(struct room *room, struct call *call);
