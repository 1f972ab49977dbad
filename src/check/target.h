// The function that is checked: which one it is, and the file compiled so that it can be called.
#pragma once

#include "check/check.h"
#include "interpreter/machine.h"
#include "program/outline.h"

// extern "C" void NAME(void *const *arguments) calls a launcher. The last is for what it returns.
#define TARGET_LAUNCHER_ENTRY "upsweep_launcher"

typedef ARRAY(const char *) Notes;

// Start one with an arena and a progress.
typedef struct {
  Arena *arena;
  Progress *progress;
  Outline outline;
  Numbers input, with;  // Those given, or empty.
  int dropped_line;
  Notes notes;  // What was assumed, whichever way the function is read.

  const OutlineFunction *function;  // NULL for a kernel that a header or a macro defines.
  const char *name, *callee;        // The second has any template arguments.
  SourceLine line;
  bool is_kernel;
  int template_block;  // The block size that its template was given, or 0.

  Compiled compiled;
  Machine *machine;  // Runs nothing: it knows the kernels. The caller frees it.
  // For a launcher, an empty kernel with its parameters, and then a pointer to its result.
  const Kernel *kernel;
  bool uses_y;  // In its own code. Cooperative groups read it in any launch.
  // For each parameter, the cells that the file's own main() gave it, if those are not as many as
  // its input has: a histogram's bins, or a filter. NULL if main() was not seen.
  int *own_lengths;
} CheckTarget;

// Reads the file and the numbers given, which may settle the type in `options`.
bool target_read(CheckTarget *target, CheckOptions *options, Error *error);
// Finds the function that the options name or else the only one, as far as the outline can.
bool target_choose(CheckTarget *target, const CheckOptions *options, Error *error);
// `instance` is a template's that the file itself launches, or NULL. If the compiler's complaint is
// of a function that is not needed, that is left out, unless `wants_whole`.
bool target_compile(CheckTarget *target, const CheckOptions *options, const char *instance,
                    bool wants_whole, Error *error);

void notes_add(Arena *arena, Notes *notes, const char *format, ...)
    __attribute__((format(printf, 3, 4)));
// An input error at the function's line. Returns false.
bool target_refuse(const CheckTarget *target, Error *error, const char *format, ...)
    __attribute__((format(printf, 3, 4)));
// In lower case, without underscores or a prefix such as d_ or g_.
const char *name_plain(Arena *arena, const char *name);
// "sum" for "course::sum<int>".
const char *name_bare(Arena *arena, const char *name);
// `parts` are separated by spaces.
bool name_contains(const char *name, const char *parts);
