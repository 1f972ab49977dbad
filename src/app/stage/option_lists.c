// One table says which options have a list, for which algorithms, and what it offers.
#include "app/stage/option_lists.h"

#include <inttypes.h>

#include "app/ui/dropdown.h"
#include "app/ui/overlays.h"
#include "base/integers.h"
#include "base/text.h"
#include "catalog/schedules.h"

enum { LIST_NARROWEST = 60 };

// NOLINTNEXTLINE(clang-analyzer-optin.performance.Padding): in the order that rows read best.
typedef struct {
  const char *option;
  const char *label;
  OptionSet needs;
  const Choice *choices;  // Ended by a zeroed one.
  bool open_ended;
  Action action;
} OptionList;

static const Choice SIZES[] = {{.value = "4"},   {.value = "8"},    {.value = "13"},
                               {.value = "16"},  {.value = "32"},   {.value = "64"},
                               {.value = "256"}, {.value = "1024"}, {0}};
static const Choice SIDES[] = {{.value = "2"},
                               {.value = "3"},
                               {.value = "4"},
                               {.value = "8"},
                               {.value = "16"},
                               {.value = "32"},
                               {0}};
static const Choice RANGES[] = {{.value = "auto", .detail = "twice a row's length"},
                                {.value = "4"},
                                {.value = "16"},
                                {.value = "64"},
                                {.value = "1024"},
                                {0}};
static const Choice BUDGETS[] = {{.value = "auto", .detail = "enough for a few rows"},
                                 {.value = "256", .detail = "bytes"},
                                 {.value = "512"},
                                 {.value = "1024"},
                                 {.value = "4096"},
                                 {0}};
static const Choice ORDERS[] = {
    {.value = "row-major", .detail = "a row's cells are neighbours"},
    {.value = "column-major", .detail = "a value's cells are neighbours"},
    {0}};
static const Choice OPERATORS[] = {
    {.value = "add", .detail = "a + b"},
    {.value = "mul", .detail = "a × b"},
    {.value = "max", .detail = "the larger"},
    {.value = "min", .detail = "the smaller"},
    {.value = "last", .detail = "the latest that is not 0: not commutative"},
    {.value = "sub", .detail = "a − b: not associative"},
    {0}};
static const Choice SCANS[] = {
    {.value = "auto", .label = "native", .detail = "the algorithm's own kind"},
    {.value = "inclusive", .detail = "output i includes input i"},
    {.value = "exclusive", .detail = "output i stops before input i"},
    {0}};
static const Choice TYPES[] = {{.value = "auto", .detail = "i32, unless there are fractions"},
                               {.value = "i32", .detail = "integers, which wrap"},
                               {.value = "f32", .detail = "floats, which round"},
                               {0}};
static const Choice COUNTS[] = {{.value = "auto"}, {.value = "2"},   {.value = "4"},
                                {.value = "8"},    {.value = "16"},  {.value = "32"},
                                {.value = "64"},   {.value = "256"}, {0}};
static const Choice TESTS[] = {
    {.value = "auto", .detail = "by the flags; with none, the odd numbers"},
    {.value = "odd"},
    {.value = "even"},
    {.value = "nonzero"},
    {.value = "above:4", .detail = "or type above:V"},
    {0}};
static const Choice PROCESSORS[] = {{.value = "unlimited"}, {.value = "512"}, {.value = "64"},
                                    {.value = "16"},        {.value = "8"},   {.value = "4"},
                                    {.value = "2"},         {.value = "1"},   {0}};
static const Choice COLUMNS[] = {{0}};  // They come from the data.
static const Choice BARRIERS[] = {{.value = "auto", .label = "none"}, {0}};
static const Choice SCHEDULES[] = {
    {.value = "auto", .detail = "seek one that gives a wrong answer"},
    {.value = "forward", .detail = "thread 0 first"},
    {.value = "reverse", .detail = "the last thread first"},
    {.value = "random 1", .detail = "or type random S"},
    {.value = "random 2"},
    {.value = "random 3"},
    {0}};

static const OptionList LISTS[] = {
    {"column", "column", 0, COLUMNS, true, {"Which column of the data", "Shift+L", "Run"}},
    {"n", "n", 0, SIZES, true, {"Number of inputs", "N", "Run"}},
    {"rows", "rows", TAKES_SHAPE, SIDES, true, {"Rows of a generated table", "Shift+R", "Run"}},
    {"cols", "columns", TAKES_SHAPE, SIDES, true, {"Numbers in each row", "Shift+C", "Run"}},
    {"range", "range", TAKES_SHAPE, RANGES, true, {"Range of the values", "Shift+V", "Run"}},
    {"budget", "budget", TAKES_BUDGET, BUDGETS, true, {"Bytes of device memory", "Shift+M", "Run"}},
    {"order", "order", TAKES_ORDER, ORDERS, false, {"Index order of the table", "Shift+O", "Run"}},
    {"op", "operator", TAKES_OP, OPERATORS, false, {"Operator", "O", "Run"}},
    {"scan", "scan", TAKES_SCAN_KIND, SCANS, false, {"Inclusive or exclusive", "X", "Run"}},
    {"block", "block", TAKES_BLOCK, COUNTS, true, {"Threads a block", "Shift+B", "Run"}},
    {"threads", "threads", TAKES_THREADS, COUNTS, true, {"Threads in all", "Shift+T", "Run"}},
    {"items", "items", TAKES_ITEMS, COUNTS, true, {"Items a thread", "Shift+I", "Run"}},
    {"bins", "bins", TAKES_BINS, COUNTS, true, {"Bins", "Shift+N", "Run"}},
    {"keep", "keep", TAKES_KEEP, TESTS, true, {"What to keep", "Shift+K", "Run"}},
    {"type", "type", 0, TYPES, false, {"Type of the numbers", "Y", "Run"}},
    {"processors", "processors", 0, PROCESSORS, true, {"Processors in the model", "P", "Run"}},
    {"drop-barrier",
     "dropped barrier",
     0,
     BARRIERS,
     false,
     {"Which barrier is dropped", NULL, NULL}},
    {"schedule", "schedule", 0, SCHEDULES, true, {"The CPU's order of threads", "H", "Run"}},
};

static const char *count_text(Arena *arena, int64_t count, const char *unset) {
  return count ? arena_printf(arena, "%" PRId64, count) : unset;
}

static const char *keep_text(Arena *arena, const RunOptions *options) {
  if (options->keep != KEEP_ABOVE) return TESTS[options->keep].value;
  return arena_printf(arena, "above:%d", options->keep_above);
}

static const char *schedule_text(Arena *arena, Schedule schedule, int seed) {
  if (schedule == SCHEDULE_RANDOM || seed)
    return arena_printf(arena, "random %d", int_max(seed, 1));
  return SCHEDULES[schedule].value;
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

static const char *current_value(Arena *arena, const Stage *stage, const char *option) {
  const RunOptions *options = &stage->request.options;
  InputSize size = stage_input_size(stage);
  if (text_equal(option, "n")) return count_text(arena, size.n, "");
  if (text_equal(option, "column")) return options->column ? options->column : "";
  if (text_equal(option, "rows")) return count_text(arena, size.rows, "");
  if (text_equal(option, "cols")) return count_text(arena, size.cols, "");
  if (text_equal(option, "range")) return count_text(arena, options->range, "auto");
  if (text_equal(option, "budget")) return count_text(arena, options->budget, "auto");
  if (text_equal(option, "order")) return ORDERS[options->order].value;
  if (text_equal(option, "op")) return OP_NAMES[options->op];
  if (text_equal(option, "scan")) return SCANS[options->scan].value;
  if (text_equal(option, "block")) return count_text(arena, options->block, "auto");
  if (text_equal(option, "threads")) return count_text(arena, options->threads, "auto");
  if (text_equal(option, "items")) return count_text(arena, options->items, "auto");
  if (text_equal(option, "bins")) return count_text(arena, options->bins, "auto");
  if (text_equal(option, "keep")) return keep_text(arena, options);
  if (text_equal(option, "type")) return TYPES[options->type].value;
  if (text_equal(option, "processors")) return count_text(arena, options->processors, "unlimited");
  if (text_equal(option, "schedule"))
    return schedule_text(arena, options->schedule, options->schedule_seed);
  return count_text(arena, options->drop_barrier, "auto");
}

static bool is_offered(Ui *ui, const Stage *stage, const OptionList *list) {
  const RunRequest *request = &stage->request;
  bool is_basic = list->choices == SIZES || list->choices == SIDES || list->choices == OPERATORS;
  if (list->choices == COLUMNS) return request->options.column || stage_error_at(stage, "column");
  if (list->choices == SCHEDULES) return offers_schedules(stage);
  if (stage->is_in_lesson && !is_basic &&
      text_equal(current_value(ui->arena, stage, list->option), list->choices[0].value))
    return false;
  if (list->choices == BARRIERS) return request->options.drop_barrier != 0;
  if (list->choices == PROCESSORS) return request->side_count > 1 || request->options.processors;
  if (list->needs == TAKES_SHAPE) return request_has_shape(request);
  if (list->choices == SIZES) return !request_has_shape(request);
  if (list->choices == TYPES) return !request_has_shape(request) || request->options.type;
  return !list->needs || (list->needs & request_takes(request));
}

const char *option_lists_auto_value(Arena *arena, const Trace *trace, const char *option) {
  const RunDescription *run = &trace->run;
  if (text_equal(option, "schedule"))
    return schedule_text(arena, run->schedule ? run->schedule : SCHEDULE_FORWARD,
                         run->schedule_seed);
  if (!trace->launches.count) return NULL;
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
  choices[0] = BARRIERS[0];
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

static Dropdown dropdown_of(Ui *ui, const Stage *stage, const OptionList *list) {
  Dropdown dropdown = {.name = list->option,
                       .choices = list->choices,
                       .value = current_value(ui->arena, stage, list->option),
                       .action = &list->action,
                       .open_ended = list->open_ended,
                       .at_fault = stage_error_at(stage, list->option)};
  while (list->choices[dropdown.count].value) dropdown.count++;
  if (list->choices == BARRIERS && stage->runs) list_barriers(ui->arena, stage, &dropdown);
  if (list->choices == COLUMNS) list_columns(ui->arena, stage, &dropdown);
  // The sides of a comparison may each mean something else, but they share a schedule.
  const RunSet *runs = stage->runs;
  bool explains = runs && text_equal(dropdown.value, "auto") &&
                  (runs->request.side_count == 1 || list->choices == SCHEDULES);
  const char *meant =
      explains ? option_lists_auto_value(ui->arena, runs->analyses[0]->trace, list->option) : NULL;
  if (meant) dropdown.face = arena_printf(ui->arena, "auto: %s", meant);
  return dropdown;
}

static float list_width(Ui *ui, const Stage *stage, const OptionList *list) {
  Dropdown dropdown = dropdown_of(ui, stage, list);
  return fmaxf(LIST_NARROWEST, ui_dropdown_width(ui, &dropdown));
}

static void build_list(Ui *ui, Flow *flow, Stage *stage, const OptionList *list) {
  Rect area = ui_labelled_place(ui, flow, list->label, list_width(ui, stage, list));
  Dropdown dropdown = dropdown_of(ui, stage, list);
  const char *chosen = ui_dropdown(ui, area, &dropdown);
  if (chosen) stage_set(stage, list->option, chosen);
  if (dropdown.at_fault) ui_complaint(ui, area, stage->error.message);
}

void option_lists_build_one(Ui *ui, Flow *flow, Stage *stage, const char *option) {
  for (const OptionList *list = LISTS; list < LISTS + COUNT_OF(LISTS); list++) {
    bool is_occasional = list->choices == BARRIERS || list->choices == SCHEDULES;
    if (text_equal(list->option, option) && (!is_occasional || is_offered(ui, stage, list)))
      build_list(ui, flow, stage, list);
  }
}

float option_lists_width(Ui *ui, const Stage *stage) {
  float width = 0;
  for (const OptionList *list = LISTS; list < LISTS + COUNT_OF(LISTS); list++)
    if (is_offered(ui, stage, list))
      width += GROUP_GAP + ui_label_width(ui, list->label) + list_width(ui, stage, list);
  return width;
}

void option_lists_build(Ui *ui, Flow *flow, Stage *stage) {
  for (const OptionList *list = LISTS; list < LISTS + COUNT_OF(LISTS); list++)
    if (is_offered(ui, stage, list)) build_list(ui, flow, stage, list);
}
