#include "app/stage/threads/moves.h"

#include "analysis/threads/thread_words.h"
#include "app/ui/buttons.h"
#include "app/ui/dropdown.h"
#include "app/ui/overlays.h"
#include "base/integers.h"
#include "options/words.h"

static const double SECONDS_A_STEP = 0.8;
enum { MOST_LISTED_BLOCKS = 64, LEAST_SLIDER = 80, MOST_LIST_WIDTH = 220 };

static const Action INTO = {"Next line, into calls", "Right PageDown F11", "Threads"};
static const Action BACK = {"Previous line, into calls", "Left PageUp", "Threads"};
static const Action OVER = {"Next line, over calls", "Down F10", "Threads"};
static const Action BACK_OVER = {"Previous line, over calls", "Up Shift+F10", "Threads"};
static const Action OUT = {"Out of this function", "Shift+Down Shift+F11", "Threads"};
static const Action PLAY = {"Play or pause", "Space", "Threads"};
static const Action FIRST = {"The block's start", "Home", "Threads"};
static const Action LAST = {"The block's end", "End", "Threads"};
static const Action NEXT_BARRIER = {"Next barrier", "]", "Threads"};
static const Action LAST_BARRIER = {"Previous barrier", "[", "Threads"};
static const Action NEXT_FINDING = {"Next finding", "F", "Threads"};
static const Action LAST_FINDING = {"Previous finding", "Shift+F", "Threads"};
static const Action RUN_TO = {"Run to a line, barrier, finding or cell", "Ctrl+G", "Threads"};
static const Action WARP = {"Move the whole block, or one warp", "Shift+J", "Threads"};

static void step(Inspector *inspector, Stride stride, Heading heading) {
  inspector->next_step_at = 0;
  if (cursor_step(inspector->history, &inspector->cursor, stride, heading))
    inspector_moved(inspector);
}

static void go_to_moment(Inspector *inspector, int moment) {
  inspector->next_step_at = 0;
  cursor_go_to_moment(inspector->history, &inspector->cursor, moment);
  inspector_moved(inspector);
}

static const char *goal_text(Arena *arena, const BlockHistory *history, Goal goal) {
  if (goal.kind == GOAL_BARRIER) return "barrier";
  return goal.kind == GOAL_LINE
             ? arena_printf(arena, "run of %s", thread_words_line(arena, history, goal.line))
             : arena_printf(arena, "write of %s",
                            thread_words_cell(arena, history->log, goal.cell));
}

static void pin_writer(Inspector *inspector, int cell) {
  for (int thread = 0; thread < inspector->history->threads; thread++) {
    AccessList accesses = inspector->view->accesses[thread];
    for (int i = 0; i < accesses.count; i++)
      if (accesses.items[i]->cell == cell && accesses.items[i]->use & CELL_WRITTEN)
        inspector->pinned_thread = thread + 1;
  }
}

void moves_run_to(Ui *ui, Inspector *inspector, Goal goal, Heading heading) {
  const BlockHistory *history = inspector->history;
  const char *what = goal_text(ui->arena, history, goal),
             *when = heading == GO_FORWARD ? "later" : "earlier";
  const char *where = inspector->cursor.by_warp && goal.kind != GOAL_WRITE ? "warp"
                      : history->log->is_cut                               ? "block's record"
                                                                           : "block";
  inspector->next_step_at = 0;
  if (!cursor_run(history, &inspector->cursor, goal, heading)) {
    bool has_turned =
        goal.kind != GOAL_BARRIER && cursor_run(history, &inspector->cursor, goal, -heading);
    ui_notify(ui, arena_printf(ui->arena, "This %s has no %s %s%s.", where, when, what,
                               !has_turned             ? ""
                               : heading == GO_FORWARD ? ", so this is the one before"
                                                       : ", so this is the next"));
    if (!has_turned) return;
  }
  inspector_moved(inspector);
  if (goal.kind == GOAL_WRITE) pin_writer(inspector, goal.cell);
}

static void go_to_finding(Ui *ui, Inspector *inspector, Heading heading) {
  const ThreadRecord *record = inspector->trace->threads;
  int count = record->findings.count;
  if (!count) {
    ui_notify(ui, "No thread of this run has a finding.");
    return;
  }
  int index = inspector->finding      ? (inspector->finding - 1 + heading + count) % count
              : heading == GO_FORWARD ? 0
                                      : count - 1;
  if (!inspector_go_to_finding(inspector, index))
    ui_notify_fault(ui, arena_printf(ui->arena, "The record does not reach this finding. %s",
                                     record->findings.items[index].message));
}

// "s[3]", "tile[1][2]" or "tile[1,2]", with any spaces. -1 if the block has no such cell.
static int cell_named(Arena *arena, const ThreadLog *log, const char *typed) {
  Text text = {.arena = arena};
  for (; *typed; typed++)
    if (*typed != ' ')
      text_append_bytes(&text, *typed == ',' ? "][" : typed, *typed == ',' ? 2 : 1);
  const char *name = text_string(&text);
  for (int i = 0; i < log->cells.count; i++) {
    const char *array = log->arrays.items[log->cells.items[i].array].name;
    if (text_starts_with(name, array) &&
        text_equal(name + strlen(array), log->cells.items[i].index))
      return i;
  }
  return -1;
}

static void run_to_typed(Ui *ui, Inspector *inspector, const char *typed) {
  const ThreadLog *log = inspector->history->log;
  int stop = inspector->view->stop, cell = cell_named(ui->arena, log, typed);
  SourceLine line = {
      stop < 0 ? log->launch.source : thread_log_site(log, stop)->line.source,
      words_count(text_starts_with(typed, "line ") ? typed + strlen("line ") : typed)};
  if (line.line > 0)
    moves_run_to(ui, inspector, (Goal){.kind = GOAL_LINE, .line = line}, GO_FORWARD);
  else if (cell >= 0)
    moves_run_to(ui, inspector, (Goal){.kind = GOAL_WRITE, .cell = cell}, GO_FORWARD);
  else
    ui_notify_fault(
        ui,
        arena_printf(ui->arena, "“%s” is neither a line's number nor a cell that this block uses.",
                     typed));
}

typedef enum {
  TO_NEXT_BARRIER,
  TO_LAST_BARRIER,
  TO_FINDING,
  TO_START,
  TO_END,
  TO_NOWHERE
} Destination;

// Findings come last, since they may let go of this block for another.
static void run_by_key(Ui *ui, Inspector *inspector, Destination chosen) {
  if (chosen == TO_NEXT_BARRIER || ui_action(ui, &NEXT_BARRIER))
    moves_run_to(ui, inspector, (Goal){.kind = GOAL_BARRIER}, GO_FORWARD);
  if (chosen == TO_LAST_BARRIER || ui_action(ui, &LAST_BARRIER))
    moves_run_to(ui, inspector, (Goal){.kind = GOAL_BARRIER}, GO_BACK);
  if (chosen == TO_START || ui_action(ui, &FIRST)) go_to_moment(inspector, 0);
  if (chosen == TO_END || ui_action(ui, &LAST))
    go_to_moment(inspector, inspector->history->moment_count);
  if (chosen == TO_FINDING || ui_action(ui, &NEXT_FINDING))
    go_to_finding(ui, inspector, GO_FORWARD);
  else if (ui_action(ui, &LAST_FINDING))
    go_to_finding(ui, inspector, GO_BACK);
}

static void build_run_to(Ui *ui, Rect *row, Inspector *inspector) {
  static const Choice PLACES[TO_NOWHERE] = {
      {"next barrier", .detail = "or type a line, or a cell: s[3]"},
      {.value = "previous barrier"},
      {.value = "next finding"},
      {.value = "start"},
      {.value = "end"}};
  Dropdown list = {"Run to", PLACES, TO_NOWHERE, "", "Run to", &RUN_TO, .open_ended = true};
  Rect area = layout_left(row, ui_dropdown_width(ui, &list));
  const char *chosen = ui_dropdown(ui, layout_center(area, area.width, CONTROL_HEIGHT), &list);
  Destination place = chosen ? TO_NEXT_BARRIER : TO_NOWHERE;
  while (place < TO_NOWHERE && !text_equal(chosen, PLACES[place].value)) place++;
  if (chosen && place == TO_NOWHERE) run_to_typed(ui, inspector, chosen);
  run_by_key(ui, inspector, place);
}

static void play(Ui *ui, Inspector *inspector, bool is_pressed) {
  bool is_playing = inspector->next_step_at > 0;
  if (is_pressed && is_playing) inspector->next_step_at = 0;
  if (is_pressed ? !is_playing : is_playing && ui->now >= inspector->next_step_at) {
    if (inspector->view->stop < 0)
      go_to_moment(inspector, 0);
    else
      step(inspector, STRIDE_INTO, GO_FORWARD);
    if (inspector->view->stop >= 0) inspector->next_step_at = ui->now + SECONDS_A_STEP;
  }
  if (inspector->next_step_at > 0) ui_wake_in(ui, inspector->next_step_at - ui->now);
}

void moves_read_clicker(Ui *ui, Inspector *inspector) {
  static const Action ONWARD = {"Next line", "Return", NULL};
  static const Action BACKWARD = {"Previous line", "Backspace", NULL};
  bool is_clicked = !ui->inert && ui->input.kind == INPUT_RELEASE;
  if (ui_action(ui, &INTO) || ui_action(ui, &ONWARD) || is_clicked)
    step(inspector, STRIDE_INTO, GO_FORWARD);
  if (ui_action(ui, &BACK) || ui_action(ui, &BACKWARD)) step(inspector, STRIDE_INTO, GO_BACK);
  if (ui_action(ui, &OVER)) step(inspector, STRIDE_OVER, GO_FORWARD);
  if (ui_action(ui, &BACK_OVER)) step(inspector, STRIDE_OVER, GO_BACK);
  if (ui_action(ui, &OUT)) step(inspector, STRIDE_OUT, GO_FORWARD);
  play(ui, inspector, ui_action(ui, &PLAY));
  run_by_key(ui, inspector, TO_NOWHERE);
}

static void build_steps(Ui *ui, Rect *row, Inspector *inspector) {
  const ThreadLog *log = inspector->history->log;
  bool has_calls = false;
  for (int i = 0; i < log->sites.count; i++) has_calls |= log->sites.items[i].depth > 0;
  if (ui_button_left(ui, row, (Button){.icon = ICON_BACK, .action = &BACK, .look = LOOK_QUIET}))
    step(inspector, STRIDE_INTO, GO_BACK);
  Button player = {.icon = inspector->next_step_at > 0 ? ICON_PAUSE : ICON_PLAY,
                   .action = &PLAY,
                   .look = LOOK_ROUND};
  play(ui, inspector, ui_button(ui, layout_center(layout_left(row, 44), 36, 36), player));
  Button forward = {.icon = ICON_FORWARD,
                    .action = &INTO,
                    .look = LOOK_QUIET,
                    .disabled = inspector->view->stop < 0};
  if (ui_button_left(ui, row, forward)) step(inspector, STRIDE_INTO, GO_FORWARD);
  Button over = {.label = "Over", .action = &OVER, .disabled = forward.disabled};
  if (has_calls ? ui_button_left(ui, row, over) : ui_action(ui, &OVER))
    step(inspector, STRIDE_OVER, GO_FORWARD);
  Button out = {
      .label = "Out",
      .action = &OUT,
      .disabled = inspector->view->stop < 0 || !thread_log_site(log, inspector->view->stop)->depth};
  if (has_calls && ui_button_left(ui, row, out)) step(inspector, STRIDE_OUT, GO_FORWARD);
  if (ui_action(ui, &BACK_OVER)) step(inspector, STRIDE_OVER, GO_BACK);
}

void moves_build_transport(Ui *ui, Rect row, Inspector *inspector) {
  build_steps(ui, &row, inspector);
  build_run_to(ui, &row, inspector);
  const BlockHistory *history = inspector->history;
  if (!history) return;
  int moment = cursor_moment(history, &inspector->cursor);
  const char *count = text_grouped(ui->arena, history->moment_count);
  float width =
      ui_text_width(arena_printf(ui->arena, "%s of %s", count, count), ui_muted(ui)) + GROUP_GAP;
  if (row.width < width + LEAST_SLIDER) return;
  Rect position = layout_right(&row, width);
  if (ui_slider(ui, layout_center(row, row.width - 2 * GROUP_GAP, 24), "lines",
                int_max(history->moment_count, 1), &moment, NULL, NULL))
    go_to_moment(inspector, moment);
  ui_text(ui, position, arena_printf(ui->arena, "%s of %s", text_grouped(ui->arena, moment), count),
          ui_muted(ui));
}

static const char *list_at_right(Ui *ui, Rect *row, const Dropdown *list) {
  Rect area = layout_right(row, fminf(ui_dropdown_width(ui, list), MOST_LIST_WIDTH));
  layout_right(row, CONTROL_GAP);
  return ui_dropdown(ui, area, list);
}

static void build_warps(Ui *ui, Rect *row, Inspector *inspector) {
  const BlockHistory *history = inspector->history;
  ThreadCursor *cursor = &inspector->cursor;
  Choice *choices = ARENA_ARRAY(ui->arena, Choice, history->warps + 1);
  choices[0] = (Choice){"block", "step the block", .detail = "its warps together"};
  for (int warp = 0; warp < history->warps; warp++)
    choices[warp + 1] =
        (Choice){arena_printf(ui->arena, "%d", warp), arena_printf(ui->arena, "step warp %d", warp),
                 .detail = arena_printf(ui->arena, "threads %d–%d", warp * WARP_LANES,
                                        int_min((warp + 1) * WARP_LANES, history->threads) - 1)};
  Dropdown list = {"warp", choices, history->warps + 1,
                   choices[cursor->by_warp ? cursor->warp + 1 : 0].value, .action = &WARP};
  const char *chosen = list_at_right(ui, row, &list);
  if (!chosen) return;
  cursor->by_warp = words_count(chosen) >= 0;
  cursor->warp = int_max(0, words_count(chosen));
  inspector_moved(inspector);
}

static void build_blocks(Ui *ui, Rect *row, Inspector *inspector, Dim3 grid) {
  static const Action BLOCK = {"Which block: pick one, or type its index", NULL, NULL};
  int count = dim3_count(grid) < MOST_LISTED_BLOCKS ? (int)dim3_count(grid) : MOST_LISTED_BLOCKS;
  Choice *choices = ARENA_ARRAY(ui->arena, Choice, count);
  for (int i = 0; i < count; i++)
    choices[i].value =
        thread_words_index(ui->arena, grid, i == count - 1 ? dim3_count(grid) - 1 : i);
  const char *value = thread_words_index(ui->arena, grid, inspector->history->log->block);
  Dropdown list = {
      "block of threads", choices, count, value, arena_printf(ui->arena, "block %s", value), &BLOCK,
      .open_ended = true};
  const char *chosen = list_at_right(ui, row, &list);
  FigureOptions look = {.threads = inspector->choice};
  Error error;
  if (!chosen) return;
  if (options_set(ui->arena, OPTIONS(&look), "in-block", chosen, &error) &&
      thread_choice_block(&look.threads, grid) >= 0)
    inspector_choose(inspector, look.threads, (Opening){0});
  else
    ui_notify_fault(ui, arena_printf(ui->arena, "This launch has no block %s. Its last is %s.",
                                     chosen, choices[count - 1].value));
}

static void build_launches(Ui *ui, Rect *row, Inspector *inspector) {
  static const Action LAUNCH = {"Which launch", NULL, NULL};
  const ThreadRecord *record = inspector->trace->threads;
  ARRAY(Choice) choices = {0};
  for (int i = 0; i < record->launches.count; i++) {
    const ThreadLaunch *launch = &record->launches.items[i];
    if (launch->source >= 0)
      ARRAY_PUSH(
          ui->arena, choices,
          (Choice){.value = arena_printf(ui->arena, "%d", i + 1),
                   .label = arena_printf(ui->arena, "launch %d: %s", i + 1, launch->kernel)});
  }
  Dropdown list = {"launch", choices.items, choices.count,
                   arena_printf(ui->arena, "%d", int_max(inspector->choice.launch, 1)),
                   .action = &LAUNCH};
  const char *chosen = list_at_right(ui, row, &list);
  if (chosen)
    inspector_choose(inspector, (ThreadChoice){.launch = words_count(chosen)}, (Opening){0});
}

bool moves_has_choices(const Inspector *inspector) {
  const BlockHistory *history = inspector->history;
  return (inspector->trace && inspector->trace->threads->launch_count > 1) ||
         (history && (history->warps > 1 || dim3_count(history->log->launch.grid) > 1));
}

void moves_build_choices(Ui *ui, Rect *row, Inspector *inspector) {
  const BlockHistory *history = inspector->history;
  if (history && history->warps > 1) build_warps(ui, row, inspector);
  if (history && dim3_count(history->log->launch.grid) > 1)
    build_blocks(ui, row, inspector, history->log->launch.grid);
  if (inspector->trace && inspector->trace->threads->launch_count > 1)
    build_launches(ui, row, inspector);
}
