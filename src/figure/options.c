#include "figure/options.h"

#include <stdlib.h>

#include "base/text.h"

const char *const VIEW_NAMES[VIEW_COUNT] = {"rows", "tree", "step"};
const char *const LABEL_NAMES[LABELS_COUNT] = {"values", "ranges", "letters"};

enum { OPTION_VIEW, OPTION_SHOW, OPTION_CRITICAL_PATH, OPTION_ZOOM, OPTION_COUNT };
enum { LARGEST_ZOOM = 1000 };

static const FigureOptionInfo OPTIONS[OPTION_COUNT] = {
    {"view", "rows|tree|step", "a row a step, only the values made, or one step large"},
    {"show", "values|ranges|letters", "what a cell shows: its value, or the inputs that it covers"},
    {"critical-path", NULL, "light one longest chain of dependent operations"},
    {"zoom", "FACTOR", "magnify a large figure"},
};

int figure_option_count(void) {
  return OPTION_COUNT;
}

const FigureOptionInfo *figure_option_at(int index) {
  return &OPTIONS[index];
}

const FigureOptionInfo *figure_option_find(const char *name) {
  for (int i = 0; i < OPTION_COUNT; i++)
    if (text_equal(name, OPTIONS[i].name)) return &OPTIONS[i];
  return NULL;
}

static int choose(const char *flag, const char *value, const char *const names[3], Error *error) {
  int choice = text_find_name(value, names, 3);
  if (choice < 0)
    error_set(error, ERROR_INPUT, "--%s takes %s, %s or %s, not \"%s\"", flag, names[0], names[1],
              names[2], value);
  return choice;
}

static bool set_zoom(FigureOptions *options, const char *value, Error *error) {
  char *end;
  float zoom = strtof(value, &end);
  if (*end || !(zoom >= 1 && zoom <= LARGEST_ZOOM))
    return error_set(error, ERROR_INPUT, "--zoom takes a number from 1 to %d, not \"%s\"",
                     LARGEST_ZOOM, value);
  options->zoom = zoom;
  return true;
}

bool figure_options_set(FigureOptions *options, const char *name, const char *value, Error *error) {
  const FigureOptionInfo *option = figure_option_find(name);
  if (!option) return error_set(error, ERROR_INPUT, "a figure has no option --%s", name);
  if (option == &OPTIONS[OPTION_CRITICAL_PATH]) {
    options->critical_path = true;
    return true;
  }
  if (!value) return error_set(error, ERROR_INPUT, "--%s needs a value: %s", name, option->value);
  if (option == &OPTIONS[OPTION_ZOOM]) return set_zoom(options, value, error);
  bool is_view = option == &OPTIONS[OPTION_VIEW];
  int choice = choose(name, value, is_view ? VIEW_NAMES : LABEL_NAMES, error);
  if (choice < 0) return false;
  if (is_view)
    options->view = (FigureView)choice;
  else
    options->labels = (CellLabels)choice;
  return true;
}

const char *figure_options_flags(Arena *arena, const FigureOptions *options) {
  Text flags = {.arena = arena};
  if (options->view != VIEW_ROWS) text_printf(&flags, " --view %s", VIEW_NAMES[options->view]);
  if (options->labels != LABELS_VALUES)
    text_printf(&flags, " --show %s", LABEL_NAMES[options->labels]);
  if (options->critical_path) text_append(&flags, " --critical-path");
  if (options->zoom > 1) text_printf(&flags, " --zoom %.4g", (double)options->zoom);
  return text_string(&flags);
}
