// The `program` figure: a lecturer's own source. What it shows is always a saved run, which lies
// beside the source, so that opening a lesson never compiles or runs anybody's code.
#pragma once

#include "lesson/exhibit.h"
#include "options/program.h"

typedef enum {
  PROGRAM_SAVED,  // Also for any other kind of figure.
  PROGRAM_NOT_RUN,
  PROGRAM_CHANGED,  // Since its run was saved.
} OwnProgramState;

OwnProgramState own_program_state(const Exhibit *exhibit);
const char *own_program_name(const Exhibit *exhibit);  // As the lesson has it.
// Compiles and runs it with the back end and the child of `how`, and saves the run. Returns a
// sentence on what was saved and found, or NULL on failure.
const char *own_program_run(Arena *arena, const Exhibit *exhibit, const ProgramOptions *how,
                            Progress *progress, Error *error);
