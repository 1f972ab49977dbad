// What the tests of figures share: real runs, and checks on a finished scene.
#pragma once

#include <stdlib.h>
#include <string.h>

#include "catalog/catalog.h"
#include "figure/slide/slide.h"
#include "paint/fonts.h"
#include "support/testing.h"

// `settings` is like "n=8 op=max input=3,1,7". NULL if the algorithm refuses them.
static inline const Analysis *try_run(Arena *arena, const char *algorithm, const char *settings) {
  RunOptions options = {.algorithm = algorithm, .backend = BACKEND_CPU};
  Error error = {0};
  char *rest = arena_strdup(arena, settings);
  for (char *name; (name = strtok_r(rest, " ", &rest));) {
    char *value = strchr(name, '=');
    if (value) *value++ = '\0';
    if (!options_set(arena, OPTIONS(&options), name, value, &error)) fail_msg("%s", error.message);
  }
  RunResult result;
  return catalog_run(arena, &options, NULL, &result, &error) ? analysis_of(arena, result.trace)
                                                             : NULL;
}

static inline const Analysis *run(const char *algorithm, const char *settings) {
  const Analysis *analysis = try_run(test_arena(), algorithm, settings);
  if (!analysis) abort();
  return analysis;
}

static inline const Theme *light_theme(void) {
  return theme_find("light", &(Error){0});
}

// The text whose middle is inside `rect`, or "".
static inline const char *text_in(const Scene *scene, Rect rect) {
  const char *found = "";
  for (int i = 0; i < scene->shapes.count; i++) {
    const Shape *shape = &scene->shapes.items[i];
    if (shape->kind == SHAPE_TEXT && shape->text_style.align == ALIGN_CENTER &&
        rect_contains(rect, rect_center(shape->bounds)))
      found = shape->text;
  }
  return found;
}

static inline int count_texts(const Scene *scene, const char *part) {
  int count = 0;
  for (int i = 0; i < scene->shapes.count; i++)
    count += scene->shapes.items[i].kind == SHAPE_TEXT && strstr(scene->shapes.items[i].text, part);
  return count;
}
