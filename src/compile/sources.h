// The compiler never sees the user's files, only copies with plain names in one folder. So any
// encoding and any path will do (nvcc passes paths through a shell), a place that a tool reports
// is known by its name alone, and the copies are all that the cache must depend on.
#pragma once

#include "compile/compile.h"

#define COPY_PREFIX "upsweep-source-"
// The name given to the lines of the prelude and the epilogue.
#define ADDED_LINES_NAME "upsweep-added"

typedef enum { LANGUAGE_HEADER, LANGUAGE_CUDA, LANGUAGE_CPP, LANGUAGE_C } Language;

typedef struct {
  SourceFile file;
  const char *identity;  // Its absolute path.
  const char *folder;    // As the user wrote it.
  Language language;
  const char *copy_name, *copy_text;  // The copy's #include lines name other copies.
} GatheredSource;

typedef struct {
  ARRAY(GatheredSource) files;  // Those given, then the headers that they reach.
  NameArray include_folders;    // Absolute, and without the system's and the Toolkit's.
  bool has_computed_include;    // As in #include NAME, which only the compiler can follow.
  bool may_mark_lambda;         // As in [=] __device__ (int i).
} Sources;

bool sources_gather(Arena *arena, const CompileOptions *options, Sources *sources, Error *error);
// Which source the first copy's name in `text` stands for, or -1. `end` is put after the name.
int sources_find_copy(const char *text, const char **end);
// The first line that has `word` as a whole name, outside comments and strings.
SourceLine sources_find_word(Arena *arena, const Sources *sources, const char *word);
