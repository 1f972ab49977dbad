// A string that grows in an arena, and small helpers for words.
#pragma once

#include <stdbool.h>
#include <stdint.h>

#include "base/arena.h"

// Start one with `Text text = {.arena = arena};`.
typedef struct {
  Arena *arena;
  char *bytes;
  int length, capacity;
} Text;

void text_append(Text *text, const char *string);
void text_append_bytes(Text *text, const char *bytes, size_t length);
void text_printf(Text *text, const char *format, ...) __attribute__((format(printf, 2, 3)));
const char *text_string(const Text *text);  // Never NULL.

bool text_equal(const char *a, const char *b);
bool text_starts_with(const char *string, const char *prefix);
bool text_ends_with(const char *string, const char *suffix);
// As strstr, but ignoring the case of ASCII letters.
const char *text_search(const char *string, const char *part);
// Whether `word` is one of `words`, which are separated by spaces.
bool text_is_among(const char *word, const char *words);
// The position of `name` in `names`, ignoring case, or -1.
int text_find_name(const char *name, const char *const *names, int count);
// "a, b or c".
const char *text_alternatives(Arena *arena, const char *const *names, int count);
// As strcmp, but "cuda-9" comes before "cuda-12".
int text_compare_numbered(const char *a, const char *b);
// "a, b and c".
const char *text_series(Arena *arena, const char *const *names, int count);
// The closest of `names` if `name` could be a slip for it, or NULL.
const char *text_suggest(const char *name, const char *const *names, int count);
// "1,048,576".
const char *text_grouped(Arena *arena, int64_t number);
// "" for one, "s" otherwise.
const char *text_plural(int64_t count);
// "one thread", "four threads", "1,024 threads".
const char *text_count(Arena *arena, int64_t count, const char *noun);
// With its first letter in upper case.
const char *text_capitalized(Arena *arena, const char *text);
