// What process.c needs that POSIX leaves to each system.
#pragma once

#include <sys/types.h>

#include "base/platform/process.h"

const char *process_own_path(Arena *arena);
ProcessUsage process_usage_of(pid_t id);
// A pipe or a pair of sockets, which no other child inherits.
bool process_make_stream(int ends[2], bool is_socket);
