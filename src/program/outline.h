// Where a file's functions are, and what their parameters are called. It is all that must be known
// before compiling, to instantiate a template or call a host function. Macros are not expanded and
// nothing is refused: the compiler judges the file, and gives the types.
#pragma once

#include "base/platform/filesystem.h"

typedef struct {
  const char *text;
  int offset, line;
  bool in_directive;
} OutlineWord;

typedef struct {
  const char *name;
  const char *first_word;  // "typename", "bool", "unsigned"...
  bool has_default;
} OutlineParameter;

typedef ARRAY(OutlineParameter) OutlineParameters;

// One that is defined outside any class.
typedef struct {
  const char *name, *qualified_name;
  int line;
  int first, last;  // In Outline.words.
  bool is_kernel, is_device, launches;
  OutlineParameters template_parameters, parameters;
} OutlineFunction;

typedef struct {
  Arena *arena;
  const char *text;
  ARRAY(OutlineWord) words;  // Names, numbers and single signs.
  ARRAY(OutlineFunction) functions;
} Outline;

Outline outline_read(Arena *arena, const char *text);
// By its plain or qualified name, which template arguments may follow. NULL if there is none.
const OutlineFunction *outline_find(const Outline *outline, const char *name);
// Whether `word` is in `function` or, if that is NULL, anywhere in the file.
bool outline_mentions(const Outline *outline, const OutlineFunction *function, const char *word);

typedef struct {
  int threads, line;  // Threads are 0 unless all launches of several blocks have one constant size.
  bool is_unclear;    // A launch of several blocks has a size that only running it can tell.
} WrittenBlock;

WrittenBlock outline_written_block(const Outline *outline, const char *kernel);

// These put spaces in `text`, which is a copy of the file's, so that every line stays where it is.
// The first returns the header's name, or NULL if the line has no #include.
const char *outline_blank_include(const Outline *outline, char *text, int line);
// Every function that `kept` does not need. Returns whether `line` was in one of them.
bool outline_blank_others(const Outline *outline, char *text, const OutlineFunction *kept,
                          int line);
