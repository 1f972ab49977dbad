// What the host did, in order, with enough of what each step left in memory to draw it.
#pragma once

#include "interpreter/state.h"

// All of an array up to this size is kept; of a larger one, only what drawn blocks wrote.
enum { SMALL_ARRAY_BYTES = 16 << 10 };

// Steps that are not drawn are joined into one, and so are a library's launches from one line.
// When the timeline is full, any kind becomes LAUNCH_UNDRAWN.
int timeline_add(Machine *machine, LaunchKind kind, const char *name, SourceLine line);
// Keeps what the array now holds from `first` to `end`.
void timeline_keep(Machine *machine, int activity, const Area *area, int64_t first, int64_t end);
// After a drawn launch: notes which parts of large arrays its events wrote.
void timeline_note_drawn(Machine *machine, int activity);
// With an array, the event gets the name that it has in the end.
void timeline_host_event(Machine *machine, const Area *area, HostEvent event);
