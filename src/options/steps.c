#include "options/steps.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>

#include "base/integers.h"

enum { MOST_DIGITS = 9, NO_END = INT_MAX };

// Moves past a number and the spaces around it. -1 if there is none.
static int take_step(const char **at) {
  *at += strspn(*at, " ");
  size_t digits = strspn(*at, "0123456789");
  if (digits == 0 || digits > MOST_DIGITS) return -1;
  int step = (int)strtol(*at, NULL, 10);
  *at += digits + strspn(*at + digits, " ");
  return step;
}

static void take_range(const char **at, int *first, int *last) {
  *first = *last = take_step(at);
  if (**at != '-') return;
  ++*at;
  *last = take_step(at);
  if (*last < 0) *last = NO_END;
}

bool steps_are_valid(const char *list) {
  for (int first, last, before = -1;; before = last, list++) {
    take_range(&list, &first, &last);
    if (first <= before || last < first) return false;
    if (*list != ',') return !*list;
  }
}

bool steps_choose(Arena *arena, const char *list, int lowest, int highest, IntArray *steps,
                  Error *error) {
  *steps = (IntArray){0};
  do {
    int first = lowest, last = highest;
    if (list) take_range(&list, &first, &last);
    if (last == NO_END) last = int_max(first, highest);
    if (first < lowest || last > highest)
      return error_of_option(error, "steps", "--steps asks for step %d, but the steps are %d to %d",
                             first < lowest ? first : last, lowest, highest);
    for (int step = first; step <= last; step++) ARRAY_PUSH(arena, *steps, step);
  } while (list && *list++ == ',');
  return true;
}

int steps_of_caption(const char *caption) {
  int step = take_step(&caption);
  return *caption == '=' ? step : -1;
}

const char *steps_caption(NameArray captions, int step) {
  for (int i = captions.count - 1; i >= 0; i--) {
    if (steps_of_caption(captions.items[i]) != step) continue;
    const char *words = strchr(captions.items[i], '=') + 1;
    return words + strspn(words, " ");
  }
  return NULL;
}

bool steps_check_captions(NameArray captions, int highest, Error *error) {
  for (int i = 0; i < captions.count; i++)
    if (steps_of_caption(captions.items[i]) > highest)
      return error_of_option(error, "caption",
                             "--caption is for step %d, but the steps are 0 to %d",
                             steps_of_caption(captions.items[i]), highest);
  return true;
}
