#include "app/editor/workbench.h"

#include <limits.h>

#include "app/stage/layouts.h"
#include "app/stage/threads/thread_screen.h"
#include "app/stage/view_controls.h"
#include "app/ui/overlays.h"
#include "base/hash.h"
#include "base/text.h"
#include "editor/lines.h"
#include "figure/paragraph.h"

static const char STALE[] = "This figure is of the last version that ran.";
static const float USUAL_SHARE = 0.45F;
enum { NARROWEST_EDITOR = 400, WIDEST_USUAL_EDITOR = 860, NARROWEST_FIGURE = 540, GRIP_WIDTH = 7 };
enum { HEADING_HEIGHT = 32, ROOMY_WIDTH = 1000, LEAST_TITLE_WIDTH = 150, LEAST_FIGURE = 470 };
enum { BAR_HEIGHT = 3 };

static void take_text(Workbench *bench) {
  arena_free(bench->text_arena);
  bench->text_arena = arena_new();
  bench->text = arena_strdup(bench->text_arena, editor_pane_text(&bench->editor));
}

static void forget_runs(Workbench *bench) {
  stage_destroy(&bench->stage);
  arena_free(bench->text_arena);
  arena_free(bench->outcome.arena);
  *bench = (Workbench){.editor = bench->editor, .share = bench->share};
}

bool workbench_open(Workbench *bench, const char *path, Error *error) {
  if (!editor_pane_open(&bench->editor, path, error)) return false;
  forget_runs(bench);
  take_text(bench);
  return true;
}

void workbench_close(Workbench *bench) {
  editor_pane_close(&bench->editor);
  forget_runs(bench);
}

bool workbench_update(Workbench *bench, Ui *ui) {
  if (!editor_pane_update(&bench->editor, ui)) return false;
  take_text(bench);
  return true;
}

const Job *workbench_take_failure(Workbench *bench) {
  if (bench->seen_failure == bench->stage.failed) return NULL;
  return bench->seen_failure = bench->stage.failed;
}

// `line` is from 1, and 0 for none.
static void add_mark(Outcome *outcome, int line, const char *message) {
  if (line > 0)
    ARRAY_PUSH(outcome->arena, outcome->marks, (CodeMark){line - 1, COLOR_FAULT, message});
}

static void mark_finding(Outcome *outcome, const Finding *finding) {
  // The line that last wrote a wrong cell is not marked if the cause is known.
  const Cause *cause = finding->fault && finding->fault->cause.kind ? &finding->fault->cause : NULL;
  for (int i = 0; cause && i < CAUSE_MOST_LINES; i++)
    if (cause->lines[i].source == 0)
      add_mark(outcome, cause->lines[i].line, arena_strdup(outcome->arena, cause->message));
  if (cause) return;
  const char *message = arena_strdup(outcome->arena, finding->message);
  if (!finding->fault) {
    add_mark(outcome, finding->line, message);
    add_mark(outcome, finding->other_line, message);
  }
  for (int i = 0; finding->fault && i < FAULT_MOST_LINES; i++)
    if (finding->fault->lines[i].source == 0)
      add_mark(outcome, finding->fault->lines[i].line, message);
}

void workbench_set_undrawn(Workbench *bench, VerdictCard verdict, FindingArray findings) {
  Arena *arena = arena_new();
  Outcome outcome = {.arena = arena,
                     .text = arena_strdup(arena, bench->text),
                     .verdict = {verdict.role, arena_strdup(arena, verdict.headline),
                                 arena_strdup(arena, verdict.detail)}};
  // A wrong result that has a cause is only its effect, and its line is innocent.
  for (int i = 0; i < findings.count; i++)
    if (i == 0 || findings.items[i].kind != FINDING_WRONG_RESULT)
      mark_finding(&outcome, &findings.items[i]);
  arena_free(bench->outcome.arena);
  bench->outcome = outcome;
}

// The last step has both the wrong cell and, above it, the first finding.
void workbench_set_drawn(Workbench *bench, VerdictCard verdict, FindingArray findings) {
  Stage *stage = &bench->stage;
  workbench_set_undrawn(bench, verdict, findings);
  bench->outcome.is_drawn = true;
  playback_jump(&stage->playback, INT_MAX);
  stage->figure.finding = stage->runs->analyses[0]->findings.count > 0;
  stage->finding_frame = stage->playback.frame + 1;
}

bool workbench_build_threads(Ui *ui, Rect area, Workbench *bench) {
  if (!thread_screen_is_open(&bench->stage)) return false;
  if (!bench->outcome.is_drawn) {
    Rect strip = layout_top(&area, HEADING_HEIGHT);
    ui_fill(ui, strip, ui_role(ui, COLOR_HIGHLIGHT)->tint);
    ui_text(ui, strip, STALE, ui_aligned(ui_body(ui), ALIGN_CENTER));
  }
  stage_build(ui, area, &bench->stage, STAGE_BESIDE_EDITOR);
  return true;
}

Rect workbench_split(Ui *ui, Rect *area, Workbench *bench) {
  float wanted = bench->share > 0 ? bench->share * area->width
                                  : fminf(USUAL_SHARE * area->width, WIDEST_USUAL_EDITOR);
  float width = roundf(float_clamp(wanted, NARROWEST_EDITOR, area->width - NARROWEST_FIGURE));
  Touch touch =
      ui_touch(ui, "divider", (Rect){area->x + width, area->y, GRIP_WIDTH, area->height}, 0);
  if (touch.hovered || touch.held) ui->pointer = POINTER_MOVE;
  if (touch.held && ui->input.kind == INPUT_MOVE)
    bench->share = fmaxf(1, ui->mouse.x - area->x) / area->width;
  Rect side = layout_left(area, width);
  ui_fill(ui, (Rect){area->x, area->y, touch.hovered ? 3 : 1, area->height},
          touch.hovered ? ui_role(ui, COLOR_ACCENT)->strong : ui->theme->border);
  layout_left(area, 1);
  return side;
}

static void add_step_marks(Ui *ui, const Stage *stage, CodeMarks *marks) {
  const Analysis *analysis = stage->runs->analyses[0];
  const Step *step = &analysis->steps.items[stage->playback.frame];
  int dropped = analysis->trace->run.dropped_line;
  for (int i = 0; step->source == 0 && i < step->lines.count; i++)
    ARRAY_PUSH(
        ui->arena, *marks,
        (CodeMark){step->lines.items[i] - 1, theme_phase_role(ui->theme, step->phase), NULL});
  if (dropped)
    ARRAY_PUSH(ui->arena, *marks, (CodeMark){dropped - 1, COLOR_HIGHLIGHT, "dropped in this run"});
}

// To the finding in focus, or else to the step's first line. -1 for neither.
static int line_to_follow(const Workbench *bench, CodeMarks marks) {
  const Stage *stage = &bench->stage;
  int faults = bench->outcome.marks.count, chosen = stage->figure.finding;
  const FindingArray *findings =
      bench->outcome.is_drawn && stage->runs ? &stage->runs->analyses[0]->findings : NULL;
  if (findings && chosen > 0 && chosen <= findings->count)
    return findings->items[chosen - 1].line - 1;
  int index = findings ? faults : 0;
  return marks.items && index < marks.count ? marks.items[index].line : -1;
}

// The view follows the figure, but never while the user is typing in it.
static void follow_figure(Ui *ui, Workbench *bench, int line) {
  uint64_t key = hash_word(hash_word(HASH_START, (uintptr_t)bench->outcome.arena),
                           (uint64_t)bench->stage.playback.frame);
  key = hash_word(key, (uint64_t)bench->stage.figure.finding);
  if (key != bench->followed && !ui_has_focus(ui, CODE_VIEW_NAME))
    bench->editor.view.wanted_line = line + 1;
  bench->followed = key;
}

void workbench_build_editor(Ui *ui, Rect area, Workbench *bench) {
  static const Action FORWARD = {"Next step, while editing", "Alt+Right", "Editor"};
  static const Action BACK = {"Previous step, while editing", "Alt+Left", NULL};
  const Outcome *outcome = &bench->outcome;
  Stage *stage = &bench->stage;
  if (ui_action(ui, &FORWARD) && stage->runs) playback_forward(&stage->playback, ui->now);
  if (ui_action(ui, &BACK) && stage->runs) playback_back(&stage->playback);
  CodeMarks marks = {0};
  for (int i = 0; i < outcome->marks.count; i++)
    ARRAY_PUSH(ui->arena, marks, outcome->marks.items[i]);
  if (outcome->is_drawn && stage->runs) add_step_marks(ui, stage, &marks);
  // Typing since then has moved some lines, and made what was said of others stale.
  LineShift shift =
      lines_shift(outcome->text ? outcome->text : "", editor_pane_text(&bench->editor));
  follow_figure(ui, bench, lines_follow(shift, line_to_follow(bench, marks)));
  int count = marks.count;
  marks.count = 0;
  for (int i = 0; i < count; i++) {
    CodeMark mark = marks.items[i];
    mark.line = lines_follow(shift, mark.line);
    if (mark.line >= 0) marks.items[marks.count++] = mark;
  }
  editor_pane_build(ui, area, &bench->editor, marks);
}

void workbench_build_verdict(Ui *ui, Rect *area, Workbench *bench) {
  const Outcome *outcome = &bench->outcome;
  const Job *job = bench->stage.running;
  VerdictCard verdict = outcome->text
                            ? outcome->verdict
                            : (VerdictCard){.headline = "Compiling and running…", .detail = ""};
  if (!outcome->text || !text_equal(outcome->text, editor_pane_text(&bench->editor)))
    verdict.role = COLOR_PLAIN;
  if (job)
    ui_progress_bar(ui, (Rect){area->x, area->y, area->width, BAR_HEIGHT}, job_fraction(job));
  verdict_card_build(ui, area, verdict.role, verdict.headline, verdict.detail,
                     bench->stage.runs ? LEAST_FIGURE : LEAST_FIGURE / 2);
}

void workbench_build_figure(Ui *ui, Rect area, Workbench *bench, const char *title) {
  Stage *stage = &bench->stage;
  if (!stage->runs) {
    ui_text(ui, area, bench->outcome.text ? "The figure appears here once the code runs." : "",
            ui_aligned(ui_muted(ui), ALIGN_CENTER));
    return;
  }
  Rect row = rect_inset(layout_top(&area, HEADING_HEIGHT), PAGE_MARGIN - 8, 0);
  bool compact = row.width < ROOMY_WIDTH;
  float width = view_controls_width(ui, stage, compact);
  TextStyle style = text_style(FONT_MEDIUM, TEXT_SMALL, ui->theme->text, ALIGN_LEFT);
  if (!bench->outcome.is_drawn) {
    title = STALE;
    style.color = ui_role(ui, COLOR_HIGHLIGHT)->text;
  }
  // Where both cannot be had, what the figure is of matters more. The keys still work.
  if (row.width - width >= LEAST_TITLE_WIDTH)
    view_controls_build(ui, layout_right(&row, width), stage, compact);
  else
    view_controls_read_keys(ui, stage);
  paragraph_draw_fitted(ui->scene, rect_inset(row, CONTROL_GAP, -2), title, style);
  stage_build(ui, area, stage, STAGE_BESIDE_EDITOR);
}
