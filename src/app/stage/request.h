// What a stage has been asked to show: one algorithm or user's program, two, or a saved run.
#pragma once

#include "catalog/catalog.h"
#include "program/program.h"
#include "trace/saved_run.h"

typedef struct {
  int side_count;
  const Algorithm *algorithms[MAX_SIDES];
  ProgramOptions programs[MAX_SIDES];  // One with a path takes its side's place.
  const char *upsweep;                 // As ProgramOptions has it. It is not copied.
  // For all sides. It remembers options that they do not take, for the next algorithm that does.
  RunOptions options;
  const char *numbers_path;     // A file for the worker to read as the input, or NULL.
  const char *saved_path;       // Not NULL to show a saved run in place of all that.
  const SavedBytes *recording;  // The same for one that a lesson holds.
} RunRequest;

// From one RunOptions, or those that catalog_match made. Keeps pointers to their strings.
bool request_from_options(const RunOptions *runs, int count, RunRequest *request, Error *error);
RunRequest request_copy(Arena *arena, const RunRequest *request);
bool request_is_program(const RunRequest *request, int side);
// The sides that are programs, of those that would be run.
int request_program_count(const RunRequest *request);
// The first of them, or 0.
int request_first_program(const RunRequest *request);
// With the options that it shares with an algorithm.
ProgramOptions request_program(const RunRequest *request, int side);
// Keeps a pointer to the path, in an array taken from `arena`.
void request_set_program(Arena *arena, RunRequest *request, int side, const char *path);
// The options that any side takes.
OptionSet request_takes(const RunRequest *request);
// Whether every side generates its table by rows, columns and range.
bool request_has_shape(const RunRequest *request);
// The options that apply, for running and for the command line.
RunOptions request_options(const RunRequest *request);

// Sets an option as its list or field in the window does. "auto" leaves it out.
bool request_set(Arena *arena, RunRequest *request, const char *name, const char *value,
                 Error *error);
// Keeps the settings that still make sense. A list and a table are no one input, so the other
// sides may change too.
void request_set_algorithm(RunRequest *request, int side, const Algorithm *algorithm);
// Adds another of the last side's family, after it.
void request_add_side(RunRequest *request);
void request_remove_side(RunRequest *request, int side);
