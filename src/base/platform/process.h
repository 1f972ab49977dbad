// Starting other programs: from an argument vector, never through a shell. A child gets a process
// group of its own, so Ctrl-C reaches only this program, which then stops the child and whatever
// the child started. Safe on any thread.
#pragma once

#include "base/error.h"
#include "base/progress.h"
#include "base/text.h"

typedef struct {
  Text output, errors;  // What it has written to stdout and stderr.
  int exit_status;      // -1 if it did not exit by itself.
  int signal;           // The one that ended it, or 0.
  bool timed_out;
  bool overflowed;  // It was stopped for writing more than `most_bytes`.
} ProcessResult;

typedef struct {
  const char *const *arguments;  // Ended by NULL. The first is looked up on PATH.
  const char *folder;            // Where it starts; NULL for here.
  double seconds;                // It is stopped after this long; 0 for no limit.
  int most_bytes;                // Of output and errors together; 0 for 512 MiB.
  const Progress *progress;      // It is stopped when this is cancelled.
  bool shares_input;             // It reads our standard input, even a terminal, and is not fed.
} ProcessOptions;

typedef struct Process Process;

// A path that starts this program again, even if its file has been replaced since.
#define PROCESS_THIS_PROGRAM "/proc/self/exe"

long process_own_id(void);
bool process_exists(long id);
// Has `hook` called with the status that this program exits with.
void process_on_exit(void (*hook)(int status, void *unused));
const char *process_signal_name(int signal);  // "Segmentation fault"

// The path of the program `name`, or NULL. A name with a slash is not looked up on PATH.
const char *process_find(Arena *arena, const char *name);

// Runs a program on an empty standard input. Fails only if it cannot start or is cancelled: how it
// ended is in `result`.
bool process_run(Arena *arena, ProcessOptions options, ProcessResult *result, Error *error);

// The same in three steps, for a program that is fed. Every process started must be finished.
Process *process_start(Arena *arena, ProcessOptions options, Error *error);  // NULL on failure.
// False once the program has stopped reading or has been stopped.
bool process_feed(Process *process, const void *bytes, size_t size);
bool process_finish(Process *process, ProcessResult *result, Error *error);
void process_stop(Process *process);  // Kills it, so that process_finish returns at once.

// For a caller that watches the program between process_start and process_finish. It waits for a
// moment, and returns what has been written so far; NULL once the program has ended.
const ProcessResult *process_watch(Process *process);
// Feeds as much as the program has room for, without waiting, and returns how much that was.
size_t process_offer(Process *process, const void *bytes, size_t size);
void process_end_input(Process *process);
void process_interrupt(Process *process);  // It gets a TRAP_INTERRUPT.

typedef struct {
  int64_t resident_bytes;
  double processor_seconds;
} ProcessUsage;

ProcessUsage process_usage(const Process *process);
int64_t process_machine_memory(void);  // In bytes.
