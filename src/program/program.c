#include "program/program.h"

#include "base/ending.h"
#include "program/smallest.h"

bool program_run(Arena *arena, const ProgramOptions *options, Progress *progress, Trace **trace,
                 Error *error) {
  KeptInput kept = {.text = {.arena = arena}};
  bool runs_again = options->reference || options->seeks_smallest;
  PairedRun pair = {.input = runs_again && options->reads_input ? &kept : NULL};
  bool has_run = paired_run(arena, options, progress, &pair, error);
  if (has_run && options->seeks_smallest && !smallest_seek(arena, options, progress, &pair, error))
    pair.trace = NULL;
  *trace = pair.trace;
  return has_run && *trace;
}

bool program_is_source(const char *name) {
  return has_ending(name, ".cu");
}
