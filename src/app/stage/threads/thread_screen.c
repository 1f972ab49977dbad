#include "app/stage/threads/thread_screen.h"

#include "analysis/threads/thread_words.h"
#include "app/stage/picker.h"
#include "app/stage/threads/inspector.h"
#include "app/stage/threads/moves.h"
#include "app/stage/threads/panels.h"
#include "app/stage/transport.h"
#include "app/ui/overlays.h"
#include "app/waiting.h"
#include "base/file.h"
#include "base/integers.h"
#include "figure/paragraph.h"
#include "figure/threads/thread_slide.h"
#include "paint/fonts.h"

enum {
  HEADING_HEIGHT = 46,
  CAPTION_HEIGHT = 52,
  FILE_HEIGHT = 30,
  LEAST_TABLE_WIDTH = 430,
  CODE_ABOVE_HEIGHT = 90
};

static Inspector *inspector_of(Stage *stage) {
  if (!stage->inspector) stage->inspector = inspector_new();
  return stage->inspector;
}

// Not the stage's own account of it, which may hide an answer.
static const Analysis *run_of(const Stage *stage) {
  return ((const RunSet *)job_data(stage->shown))->analyses[0];
}

static bool has_one_run(const Stage *stage) {
  return stage->runs && stage->shown && stage->runs->side_count == 1;
}

static bool is_offered(const Stage *stage) {
  bool hides_answer =
      stage->playback.withheld || stage->hides_outcome || stage->runs->analyses[0] != run_of(stage);
  return !hides_answer && (run_of(stage)->trace->threads || !run_of(stage)->trace->program);
}

static bool choices_equal(const ThreadChoice *a, const ThreadChoice *b) {
  return a->launch == b->launch && !memcmp(a->block, b->block, sizeof a->block) &&
         a->line == b->line && a->pass == b->pass && text_equal(a->file, b->file);
}

bool thread_screen_is_open(Stage *stage) {
  if (!has_one_run(stage)) return false;
  Inspector *inspector = inspector_of(stage);
  FigureOptions *figure = &stage->figure;
  if (!choices_equal(&inspector->told, &figure->threads) ||
      (*figure->variables && !inspector->is_open)) {
    inspector_choose(inspector, figure->threads, (Opening){0});
    inspector->told = figure->threads;
    memcpy(inspector->names, figure->variables, sizeof inspector->names);
  }
  return inspector->is_open;
}

// The cell that the user chose, or else the step's first that was computed.
static int write_in_focus(const Stage *stage) {
  const Analysis *analysis = run_of(stage);
  Spot spot = pane_spot_of_interest(&stage->panes[0]);
  if (spot.found && spot.write >= 0) return spot.write;
  const Step *step = &analysis->steps.items[stage->playback.frame];
  for (int i = step->first_write; i < step->first_write + step->write_count; i++)
    if (analysis->writes.items[i].kind == WRITE_COMPUTED) return i;
  return step->write_count ? step->first_write : -1;
}

static void toggle(Stage *stage) {
  Inspector *inspector = stage->inspector;
  stage->playback.playing = false;
  stage->figure.threads = inspector->told = (ThreadChoice){0};
  *stage->figure.variables = '\0';
  if (inspector->is_open) {
    inspector_forget(inspector);
    inspector->is_open = false;
    return;
  }
  inspector_choose_write(inspector, run_of(stage), write_in_focus(stage));
  inspector->opening.is_finding =
      stage->figure.finding && !pane_spot_of_interest(&stage->panes[0]).found;
}

// NULL if the run has no threads to show.
static const Action *toggle_action(Stage *stage) {
  static const Action OPEN = {"See inside the threads, line by line", "J", "Threads"};
  static const Action CLOSE = {"Back to the figure", "J", "Threads"};
  if (!has_one_run(stage)) return NULL;
  return inspector_of(stage)->is_open ? &CLOSE : is_offered(stage) ? &OPEN : NULL;
}

static Button button_of(Stage *stage) {
  return (Button){"threads", stage->inspector->is_open ? "Figure" : "Threads",
                  .action = toggle_action(stage)};
}

Rect thread_screen_cut_button(Rect *row, Stage *stage) {
  if (!toggle_action(stage)) return (Rect){0};
  Rect area = layout_right(row, ui_button_width((Button){.label = "Threads"}));
  layout_right(row, CONTROL_GAP);
  return layout_center(area, area.width, CONTROL_HEIGHT);
}

void thread_screen_build_button(Ui *ui, Rect area, Stage *stage) {
  if (area.width > 0 && toggle_action(stage) && ui_button(ui, area, button_of(stage)))
    toggle(stage);
}

void thread_screen_read_key(Ui *ui, Stage *stage) {
  if (ui_action(ui, toggle_action(stage))) toggle(stage);
}

// A program keeps only the start of the blocks that are drawn, unless it is asked for one.
static void ask_for_more(Stage *stage, Inspector *inspector) {
  if (!inspector->wants_more || stage->request.saved_path || stage->start ||
      !request_program_count(&stage->request))
    return;
  ProgramOptions program = stage->request.programs[0];
  ThreadChoice block = {.launch = int_max(inspector->choice.launch, 1)};
  memcpy(block.block, inspector->choice.block, sizeof block.block);
  if (choices_equal(&block, &program.watch.choice)) return;
  program.watch.choice = block;
  stage_set_program(stage, 0, &program);
}

static void build_heading(Ui *ui, Rect *area, Stage *stage, bool has_title) {
  Inspector *inspector = stage->inspector;
  Rect row = layout_center(
      layout_top(area, has_title || moves_has_choices(inspector) ? HEADING_HEIGHT : CONTROL_GAP),
      area->width, CONTROL_HEIGHT);
  moves_build_choices(ui, &row, inspector);
  const ThreadLog *log = inspector->history ? inspector->history->log : NULL;
  const char *subtitle = !log || inspector->trace->threads->launch_count > 1 ? ""
                         : moves_has_choices(inspector)                      ? log->launch.kernel
                                                                             : "inside its threads";
  if (has_title) picker_build(ui, row, stage, 0, subtitle);
}

// With the file's name, and what ran it: the figure may be of a GPU's run, but this never is.
static Rect frame_code(Ui *ui, Rect area, const Inspector *inspector) {
  const BlockView *view = inspector->view;
  const ThreadLog *log = view->history->log;
  ui_fill(ui, layout_left(&area, 1), ui->theme->border);
  Rect row = rect_inset(layout_top(&area, FILE_HEIGHT), CONTROL_GAP + 4, 0);
  layout_right(
      &row, CONTROL_GAP + ui_text(ui, row, "CPU emulation", ui_aligned(ui_muted(ui), ALIGN_RIGHT)));
  int source = view->stop < 0 ? log->launch.source : thread_log_site(log, view->stop)->line.source;
  ui_text(ui, row, file_base_name(view->history->trace->sources.items[source].path), ui_muted(ui));
  layout_left(&area, 3);
  return area;
}

static void build_wait(Ui *ui, Rect area, const Stage *stage) {
  const Inspector *inspector = stage->inspector;
  if (stage->running || stage->stale) return;
  if (inspector->error.kind)
    paragraph_draw_caption(
        ui_figure(ui), ui->theme, rect_inset(area, 2 * PAGE_MARGIN, 0),
        arena_printf(ui->arena, "%s.", text_capitalized(ui->arena, inspector->error.message)),
        TEXT_BODY + 2);
  else if (inspector->job)
    waiting_card(ui, area, inspector->job, "Following the threads…", NULL);
}

static void update(Ui *ui, Stage *stage) {
  const char *absence = inspector_update(stage->inspector, run_of(stage)->trace, ui->arena);
  ask_for_more(stage, stage->inspector);
  if (absence && !stage->stale)
    ui_notify(ui, arena_printf(ui->arena, "%s.", text_capitalized(ui->arena, absence)));
}

// An export, and the command that is copied, then have this place.
static void tell_figure(Ui *ui, Stage *stage) {
  Inspector *inspector = stage->inspector;
  if (!inspector->is_open) return;
  stage->figure.threads = inspector->told = inspector->choice;
  memcpy(stage->figure.variables, inspector->names, sizeof inspector->names);
  if (!inspector->job) ui_wake_in(ui, 0);
}

const Scene *thread_screen_present(Ui *ui, Rect area, Stage *stage, SlideOptions options) {
  Inspector *inspector = stage->inspector;
  update(ui, stage);
  if (inspector->history) moves_read_clicker(ui, inspector);
  tell_figure(ui, stage);
  if (!inspector->history) build_wait(ui, area, stage);
  if (!inspector->history || !ui->painting) return NULL;
  options.figure = stage->figure;
  return thread_slide_of_view(ui->arena, fonts_measure, run_of(stage)->trace, inspector->view, NULL,
                              &options);
}

void thread_screen_build(Ui *ui, Rect area, Stage *stage, bool has_heading) {
  Inspector *inspector = stage->inspector;
  update(ui, stage);
  float width = inspector->view && !(stage->hidden & PART_CODE)
                    ? panels_code_width(inspector, ui->bounds.width) + 4
                    : 0;
  bool is_beside = area.width - width >= LEAST_TABLE_WIDTH,
       spans = area.width - width < 2 * LEAST_TABLE_WIDTH;
  PanelAreas areas = {0};
  // In a narrow stage the caption and the controls also go under the code.
  Rect foot = spans ? layout_bottom(&area, TRANSPORT_HEIGHT + CAPTION_HEIGHT) : (Rect){0};
  if (inspector->view && width > 0 && is_beside)
    areas.code = frame_code(ui, layout_right(&area, width), inspector);
  if (!spans) foot = layout_bottom(&area, TRANSPORT_HEIGHT + CAPTION_HEIGHT);
  areas.caption = rect_inset(layout_top(&foot, CAPTION_HEIGHT), PAGE_MARGIN, 2);
  area = rect_inset(area, spans ? PAGE_MARGIN / 2.0F : PAGE_MARGIN, 0);
  build_heading(ui, &area, stage, has_heading);
  if (width > 0 && !is_beside) areas.code = layout_top(&area, CODE_ABOVE_HEIGHT);
  areas.table = area;
  if (inspector->history)
    panels_build(ui, &areas, inspector);
  else
    build_wait(ui, area, stage);
  foot = rect_inset(foot, PAGE_MARGIN - 8, 0);
  foot.y -= 4;
  Rect button = thread_screen_cut_button(&foot, stage);
  if (inspector->history) moves_build_transport(ui, foot, inspector);
  thread_screen_build_button(ui, button, stage);
  tell_figure(ui, stage);
}
