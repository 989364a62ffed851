// What the system says about memory: how much this process may have, and how much it has. For any thread.
#pragma once

#include <stdbool.h>
#include <stdint.h>

int64_t system_memory_of_machine(void);
// The lowest limit of the process's cgroup and of those above it, or INT64_MAX. `root` is put before the
// paths in /proc and /sys, and is "" except in tests.
int64_t system_memory_of_cgroup(const char *root);
// The process's own pages, without those of files or those that copies of a sheet share. 0 if it is unknown.
int64_t system_memory_resident(void);
// Whether the kernel would map so many more bytes. It refuses under `ulimit -v` or strict overcommit.
bool system_memory_can_map(int64_t bytes);
