#include "cli/window.h"

#include <limits.h>
#include <stdlib.h>

#include "base/text.h"
#include "cli/arguments.h"
#include "cli/programs.h"
#include "cli/running.h"

static const OptionInfo FLAGS[] = {
    {"theme", "light|dark|print", "The colours"},
    {"present", NULL, "Begin in full screen, with the figure and its caption only"},
    {"size", "WxH", "The size of the window, before scaling"},
    {"scale", "FACTOR", "Pixels to a unit of the interface, such as 1.5 or 2"},
    // From here on, they are about a run's figure.
    {"view", "rows|tree|step", "The view to begin with"},
    {"show", "values|ranges|letters", "What a cell shows: its value, or the inputs that it covers"},
    {"overlay", "none|banks|sectors|divergence", "The memory overlay to begin with"},
    {"critical-path", NULL, "Light a longest chain of dependent operations"},
    {"step", "K", "The step to begin on; 0 is the input"},
};

static int flag_count(void) {
  return COUNT_OF(FLAGS);
}

static int frame_flag_count(void) {
  int count = 0;
  while (!text_equal(FLAGS[count].name, "view")) count++;
  return count;
}

static const OptionInfo *flag_at(int index) {
  return &FLAGS[index];
}

const FlagGroup WINDOW_FLAGS = {"The window", flag_count, flag_at};
const FlagGroup WINDOW_FRAME_FLAGS = {"The window", frame_flag_count, flag_at};

static bool read_size(const char *text, AppStart *start, Error *error) {
  enum { SHORTEST_SIDE = 320, LONGEST_SIDE = 8192 };
  if (!text) return true;
  char *end;
  long width = strtol(text, &end, 10);
  long height = *end == 'x' || *end == 'X' ? strtol(end + 1, &end, 10) : 0;
  if (*end || width < SHORTEST_SIDE || height < SHORTEST_SIDE || width > LONGEST_SIDE ||
      height > LONGEST_SIDE)
    return error_set(error, ERROR_INPUT,
                     "--size takes a width and a height from %d to %d, as in 1280x720, not \"%s\"",
                     SHORTEST_SIDE, LONGEST_SIDE, text);
  start->width = (int)width;
  start->height = (int)height;
  return true;
}

static bool read_scale(const char *text, AppStart *start, Error *error) {
  if (!text) return true;
  char *end;
  start->scale = strtof(text, &end);
  if (!*end && start->scale >= 0.5F && start->scale <= 4) return true;
  return error_set(error, ERROR_INPUT, "--scale takes a number from 0.5 to 4, not \"%s\"", text);
}

bool window_open(Invocation *invocation, AppStart start, Error *error) {
  start.theme = arguments_flag(invocation, "theme");
  start.view = arguments_flag(invocation, "view");
  // A command may have a switch of the same name.
  const char *cells = arguments_flag(invocation, "show");
  start.cells = cells && *cells ? cells : NULL;
  start.overlay = arguments_flag(invocation, "overlay");
  start.critical_path = arguments_flag(invocation, "critical-path") != NULL;
  start.present = arguments_flag(invocation, "present") != NULL;
  return arguments_integer(invocation, "step", 0, INT_MAX, &start.step, error) &&
         read_size(arguments_flag(invocation, "size"), &start, error) &&
         read_scale(arguments_flag(invocation, "scale"), &start, error) && app_run(&start, error);
}

// A program that does not compile opens all the same, to be mended.
static bool open_programs(Invocation *invocation, const char *screen, Error *error) {
  RunRequest request;
  if (!running_refuse_counts_only(invocation, error) ||
      !programs_request(invocation, &request, error))
    return false;
  AppStart start = {
      .screen = screen, .runs[0].backend = request.options.backend, .request = &request};
  return window_open(invocation, start, error);
}

bool window_open_operands(Invocation *invocation, const char *screen, Error *error) {
  if (programs_named(invocation)) return open_programs(invocation, screen, error);
  AppStart start = {.screen = screen, .run_count = invocation->operands.count};
  return running_refuse_counts_only(invocation, error) &&
         running_options_of_operands(invocation, start.runs, error) &&
         window_open(invocation, start, error);
}
