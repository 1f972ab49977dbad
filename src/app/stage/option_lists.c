// A list for each option whose row has a control, shown when the option applies.
#include "app/stage/option_lists.h"

#include <inttypes.h>

#include "app/ui/dropdown.h"
#include "app/ui/overlays.h"
#include "base/text.h"
#include "catalog/schedules.h"

enum { LIST_NARROWEST = 60 };

static const Option *list_of_rank(int rank) {
  for (int i = 0; i < option_count(); i++)
    if (option_at(i)->control.rank == rank) return option_at(i);
  return NULL;
}

// The list of keys holds on to it.
static const Action *action_of(const Option *list) {
  static Action actions[MOST_OPTIONS];
  Action *action = &actions[list->control.rank];
  *action = (Action){list->control.title, list->control.key, list->control.key ? "Run" : NULL};
  return action;
}

static bool is(const Option *list, const char *names) {
  return text_is_among(list->name, names);
}

static const char *count_text(Arena *arena, int64_t count, const char *unset) {
  return count ? arena_printf(arena, "%" PRId64, count) : unset;
}

// A GPU orders its threads itself, and without a fault every order gives the same.
static bool offers_schedules(const Stage *stage) {
  const RunOptions *options = &stage->request.options;
  if (schedules_given(options)) return true;
  const Analysis *analysis = stage->runs ? stage->runs->analyses[0] : NULL;
  bool may_differ = options->drop_barrier;
  for (int i = 0; analysis && i < analysis->findings.count; i++)
    may_differ |= analysis->findings.items[i].other_event != 0;
  return may_differ && analysis && analysis->trace->backend == BACKEND_CPU;
}

// NULL when it was not given.
static const char *current_value(Arena *arena, const Stage *stage, const Option *list) {
  InputSize size = stage_input_size(stage);
  if (is(list, "n")) return count_text(arena, size.n, "");
  if (is(list, "rows")) return count_text(arena, size.rows, "");
  if (is(list, "cols")) return count_text(arena, size.cols, "");
  return option_text(arena, OPTIONS(&stage->request.options), list);
}

static bool is_offered(Ui *ui, const Stage *stage, const Option *list) {
  const RunRequest *request = &stage->request;
  bool is_given = current_value(ui->arena, stage, list);
  if (is(list, "column")) return is_given || stage_error_at(stage, "column");
  if (is(list, "schedule")) return offers_schedules(stage);
  if (stage->is_in_lesson && !is_given && !is(list, "op")) return false;
  if (is(list, "drop-barrier")) return is_given;
  if (is(list, "processors")) return is_given || request->side_count > 1;
  if (is(list, "warp")) return is_given || stage->figure.overlay;
  if (is(list, "banks")) return is_given || stage->figure.overlay == OVERLAY_BANKS;
  if (list->needs == TAKES_SHAPE) return request_has_shape(request);
  if (is(list, "n")) return !request_has_shape(request);
  if (is(list, "type")) return is_given || !request_has_shape(request);
  return !list->needs || (list->needs & request_takes(request));
}

const char *option_lists_auto_value(Arena *arena, const Trace *trace, const char *option) {
  const RunDescription *run = &trace->run;
  if (text_equal(option, "schedule")) {
    RunOptions used = {.schedule = run->schedule ? run->schedule : SCHEDULE_FORWARD,
                       .schedule_seed = run->schedule_seed};
    return option_text(arena, OPTIONS(&used), option_with_control(option));
  }
  if (text_equal(option, "warp")) return count_text(arena, trace_warp_lanes(trace), NULL);
  if (text_equal(option, "banks")) return count_text(arena, trace_banks(trace), NULL);
  if (!trace->launches.count) return NULL;
  if (text_equal(option, "tile")) return count_text(arena, trace->launches.items[0].block.x, NULL);
  // A design for tables may begin with a launch of any size.
  if (text_equal(option, "threads") || (text_equal(option, "block") && !trace->input.rows))
    return count_text(arena, trace->launches.items[0].threads, NULL);
  if (text_equal(option, "bins")) return count_text(arena, trace->output.count, NULL);
  if (text_equal(option, "keep")) return trace->with.count ? "flags" : "odd";
  return NULL;
}

static void list_barriers(Arena *arena, const Stage *stage, Dropdown *dropdown) {
  IntArray lines = runs_barrier_lines(arena, stage->runs);
  Choice *choices = ARENA_ARRAY(arena, Choice, lines.count + 1);
  choices[0] = dropdown->choices[0];
  for (int i = 0; i < lines.count; i++)
    choices[i + 1] = (Choice){count_text(arena, i + 1, NULL),
                              .label = arena_printf(arena, "line %d", lines.items[i])};
  dropdown->choices = choices;
  dropdown->count = lines.count + 1;
}

static void list_columns(Arena *arena, const Stage *stage, Dropdown *dropdown) {
  const RunSet *runs = stage->error.kind && stage->failed ? job_data(stage->failed) : stage->runs;
  if (!runs) return;
  Choice *choices = ARENA_ARRAY(arena, Choice, runs->columns.count + 1);
  for (int i = 0; i < runs->columns.count; i++) {
    const SheetColumn *column = &runs->columns.items[i];
    choices[i] = (Choice){count_text(arena, column->number, NULL), .detail = column->heading,
                          .other_names = column->heading};
  }
  dropdown->choices = choices;
  dropdown->count = runs->columns.count;
}

static Dropdown dropdown_of(Ui *ui, const Stage *stage, const Option *list) {
  Dropdown dropdown = ui_option_list(list, current_value(ui->arena, stage, list), action_of(list));
  dropdown.at_fault = stage_error_at(stage, list->name);
  if (is(list, "drop-barrier") && stage->runs) list_barriers(ui->arena, stage, &dropdown);
  if (is(list, "column")) list_columns(ui->arena, stage, &dropdown);
  // The sides of a comparison may each mean something else, but they share a schedule.
  const RunSet *runs = stage->runs;
  bool explains = runs && text_equal(dropdown.value, "auto") &&
                  (runs->request.side_count == 1 || is(list, "schedule"));
  const char *meant =
      explains ? option_lists_auto_value(ui->arena, runs->analyses[0]->trace, list->name) : NULL;
  if (meant) dropdown.face = arena_printf(ui->arena, "auto: %s", meant);
  return dropdown;
}

static float list_width(Ui *ui, const Stage *stage, const Option *list) {
  Dropdown dropdown = dropdown_of(ui, stage, list);
  return fmaxf(LIST_NARROWEST, ui_dropdown_width(ui, &dropdown));
}

static void build_list(Ui *ui, Flow *flow, Stage *stage, const Option *list) {
  Rect area = ui_labelled_place(ui, flow, list->control.label, list_width(ui, stage, list));
  Dropdown dropdown = dropdown_of(ui, stage, list);
  const char *chosen = ui_dropdown(ui, area, &dropdown);
  if (chosen) stage_set(stage, list->name, chosen);
  if (dropdown.at_fault) ui_complaint(ui, area, stage->error.message);
}

void option_lists_build_one(Ui *ui, Flow *flow, Stage *stage, const char *option) {
  const Option *list = option_with_control(option);
  if (!is(list, "drop-barrier schedule") || is_offered(ui, stage, list))
    build_list(ui, flow, stage, list);
}

float option_lists_width(Ui *ui, const Stage *stage) {
  float width = 0;
  const Option *list;
  for (int rank = 1; (list = list_of_rank(rank)); rank++)
    if (is_offered(ui, stage, list))
      width += GROUP_GAP + ui_label_width(ui, list->control.label) + list_width(ui, stage, list);
  return width;
}

void option_lists_build(Ui *ui, Flow *flow, Stage *stage) {
  const Option *list;
  for (int rank = 1; (list = list_of_rank(rank)); rank++)
    if (is_offered(ui, stage, list)) build_list(ui, flow, stage, list);
}
