#include "figure/options.h"

#include <stdlib.h>

#include "base/text.h"

const char *const VIEW_NAMES[VIEW_COUNT] = {"rows", "tree", "step"};
const char *const LABEL_NAMES[LABELS_COUNT] = {"values", "ranges", "letters"};
const char *const OVERLAY_NAMES[OVERLAY_COUNT] = {"none", "banks", "sectors", "divergence"};

enum {
  OPTION_VIEW,
  OPTION_SHOW,
  OPTION_OVERLAY,
  OPTION_CRITICAL_PATH,
  OPTION_FINDING,
  OPTION_ZOOM,
  OPTION_COUNT
};
enum { LARGEST_ZOOM = 1000, LAST_FINDING = 999 };

static const OptionInfo OPTIONS[OPTION_COUNT] = {
    {"view", "rows|tree|step", "a row a step, only the values made, or one step large"},
    {"show", "values|ranges|letters", "what a cell shows: its value, or the inputs that it covers"},
    {"overlay", "none|banks|sectors|divergence",
     "colour cells by bank conflicts, sectors a request or divergent warps"},
    {"critical-path", NULL, "light one longest chain of dependent operations"},
    {"finding", "K", "draw the K-th finding in full, from 1"},
    {"zoom", "FACTOR", "magnify a large figure"},
};

int figure_option_count(void) {
  return OPTION_COUNT;
}

const OptionInfo *figure_option_at(int index) {
  return &OPTIONS[index];
}

const OptionInfo *figure_option_find(const char *name) {
  for (int i = 0; i < OPTION_COUNT; i++)
    if (text_equal(name, OPTIONS[i].name)) return &OPTIONS[i];
  return NULL;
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
  const OptionInfo *option = figure_option_find(name);
  if (!option) return error_set(error, ERROR_INPUT, "a figure has no option --%s", name);
  if (option == &OPTIONS[OPTION_CRITICAL_PATH]) {
    options->critical_path = true;
    return true;
  }
  if (!value) return error_set(error, ERROR_INPUT, "--%s needs a value: %s", name, option->value);
  if (option == &OPTIONS[OPTION_ZOOM]) return set_zoom(options, value, error);
  if (option == &OPTIONS[OPTION_FINDING])
    return option_read_integer(name, value, 1, LAST_FINDING, &options->finding, error);
  if (option == &OPTIONS[OPTION_VIEW])
    return option_read_choice(name, value, VIEW_NAMES, VIEW_COUNT, &options->view, error);
  if (option == &OPTIONS[OPTION_SHOW])
    return option_read_choice(name, value, LABEL_NAMES, LABELS_COUNT, &options->labels, error);
  return option_read_choice(name, value, OVERLAY_NAMES, OVERLAY_COUNT, &options->overlay, error);
}

const char *figure_options_flags(Arena *arena, const FigureOptions *options) {
  Text flags = {.arena = arena};
  if (options->view != VIEW_ROWS) text_printf(&flags, " --view %s", VIEW_NAMES[options->view]);
  if (options->labels != LABELS_VALUES)
    text_printf(&flags, " --show %s", LABEL_NAMES[options->labels]);
  if (options->overlay) text_printf(&flags, " --overlay %s", OVERLAY_NAMES[options->overlay]);
  if (options->critical_path) text_append(&flags, " --critical-path");
  if (options->finding) text_printf(&flags, " --finding %d", options->finding);
  if (options->zoom > 1) text_printf(&flags, " --zoom %.4g", (double)options->zoom);
  return text_string(&flags);
}
