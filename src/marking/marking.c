#include "marking/marking.h"

#include <math.h>

#include "base/file.h"
#include "base/integers.h"
#include "base/platform/thread.h"
#include "base/text.h"
#include "base/utf8.h"
#include "export/deck.h"
#include "export/svg.h"
#include "marking/sandbox.h"
#include "paint/fonts.h"

enum { MOST_REMARKS = 10, LONGEST_REMARK = 1000, MOST_WORKERS = 256 };
enum { FIGURE_WIDTH = 1280, FIGURE_HEIGHT = 720 };

typedef struct {
  Marks *marks;
  Answers answers;
  Sandbox sandbox;
  Progress *progress;
  atomic_int next, done;
  Mutex mutex;  // Of the arena.
  Arena *arena;
} Marking;

static bool judge_submission(Arena *arena, const Marking *marking, const Submission *submission,
                             Judgement *judgement, Error *error) {
  Solution solution = {.path = submission->file,
                       .runner = sandbox_runner(arena, &marking->sandbox, submission),
                       .answers = &marking->answers,
                       .is_marked = true};
  return judge_solution(arena, marking->marks->exercise, &solution, marking->progress, judgement,
                        error);
}

// At the step where the first finding shows. NULL if there is nothing to draw.
static const char *draw_failure(Arena *arena, const Judgement *judgement, int number) {
  const Analysis *analysis = judgement->analysis;
  if (!analysis || !judgement->findings.count) return NULL;
  ExportOptions options = {.width = FIGURE_WIDTH,
                           .height = FIGURE_HEIGHT,
                           .title = arena_printf(arena, "With %s", judgement->case_label),
                           .has_parts = true,
                           .parts = PART_TITLE | PART_KEY,
                           .figure.finding = 1};
  for (int i = 0; i < judgement->limits.count; i++) {
    const LimitResult *result = &judgement->limits.items[i];
    if (result->limit->measure == MEASURE_BANK_WAYS && result->measured > result->allowed)
      options.figure.overlay = OVERLAY_BANKS;
  }
  // A deck might continue on further slides, and a report has room for one.
  SlideOptions look;
  int steps = analysis->steps.count;
  if (!steps || !deck_slide_options(arena, &options, &look, &(Error){0})) return NULL;
  const Slide *slide = slide_new(arena, fonts_measure, analysis, NULL, &look);
  const Finding *first = judgement->findings.items;
  bool has_step = first->step >= 0 && first->step < steps && judgement->kind == JUDGED_FAULTY;
  Scene *scene = slide_scene(arena, slide, has_step ? first->step : steps - 1, 1);
  Text svg = {.arena = arena};
  svg_append(&svg, scene, (SvgOptions){FIGURE_WIDTH, FIGURE_HEIGHT, number, .fit_text = true});
  return text_string(&svg);
}

static Remark remark_of(Arena *arena, const Finding *finding) {
  const char *message = utf8_repaired(arena, finding->message);
  int length = utf8_skip(message, LONGEST_REMARK);
  Remark remark = {
      FINDING_NAMES[finding->kind],
      .message = arena_printf(arena, "%.*s%s", length, message, message[length] ? "…" : ""),
      .line = finding->line};
  SourceLine lines[FAULT_MOST_LINES] = {{0, finding->line}};
  for (int i = 0, count = finding->fault ? fault_sorted_lines(finding->fault, lines) : 1; i < count;
       i++)
    if (!lines[i].source && lines[i].line > 0) ARRAY_PUSH(arena, remark.lines, lines[i].line);
  return remark;
}

static void keep_row(Arena *arena, const Judgement *judgement, const char *figure, MarkRow *row) {
  row->has_passed = judgement->kind == JUDGED_PASSED;
  row->status = JUDGED_NAMES[judgement->kind];
  row->needs_a_person = judgement->kind == JUDGED_UNSUPPORTED;
  row->headline = arena_strdup(arena, judgement->headline);
  row->cases_right = judgement->cases_right;

  row->figure = arena_strdup(arena, figure);
  for (int i = 0; i < judgement->findings.count && i < MOST_REMARKS; i++)
    ARRAY_PUSH(arena, row->remarks, remark_of(arena, &judgement->findings.items[i]));
  const Cause *cause = judgement->analysis ? judgement->analysis->cause : NULL;
  if (cause) row->cause = utf8_repaired(arena, cause->message);
}

static void mark_row(Marking *marking, Arena *scratch, int number) {
  MarkRow *row = &marking->marks->rows.items[number];
  if (row->submission->problem) return;
  Judgement judgement;
  Error error;
  bool is_judged = judge_submission(scratch, marking, row->submission, &judgement, &error);
  const char *figure =
      is_judged && marking->marks->options.draws ? draw_failure(scratch, &judgement, number) : NULL;
  mutex_lock(&marking->mutex);
  if (is_judged)
    keep_row(marking->arena, &judgement, figure, row);
  else
    row->headline = arena_printf(marking->arena, "It could not be judged: %s.", error.message);
  mutex_unlock(&marking->mutex);
}

static void *mark_rows(void *data) {
  Marking *marking = data;
  int count = marking->marks->rows.count;
  for (int number; !progress_cancelled(marking->progress) && (number = marking->next++) < count;) {
    Arena *scratch = arena_new();
    mark_row(marking, scratch, number);
    arena_free(scratch);
    progress_report(marking->progress, (double)++marking->done / count);
  }
  return NULL;
}

static void mark_on_all_cores(Marking *marking) {
  Thread threads[MOST_WORKERS] = {0};
  int count = int_min(int_min(thread_processors(), MOST_WORKERS), marking->marks->rows.count);
  for (int i = 1; i < count; i++) thread_start(&threads[i], mark_rows, marking);
  mark_rows(marking);
  for (int i = 1; i < count; i++) thread_join(&threads[i]);
}

// The starter is marked as a submission is, which also shows that the compiler works where
// submissions are compiled. If it did not, the whole class would fail.
static bool judge_starter(Marking *marking, Judgement *judgement, Error *error) {
  Arena *arena = marking->arena;
  const Exercise *exercise = marking->marks->exercise;
  const char *folder = folder_make_temporary(arena, "upsweep-starter", error);
  if (!folder) return false;
  Submission starter = {.root = folder, .is_folder = true, .file = "starter.cu"};
  bool is_judged = file_write(arena_printf(arena, "%s/%s", folder, starter.file),
                              exercise->starter.text, strlen(exercise->starter.text), error) &&
                   judge_submission(arena, marking, &starter, judgement, error);
  folder_remove(folder);
  if (!is_judged) return false;
  return judgement->analysis ||
         error_set(error, ERROR_MACHINE,
                   "the exercise's own starter cannot be run as a submission, so nothing was "
                   "marked: %s; try \"upsweep exercise %s --check\"",
                   judgement->findings.items->message,
                   exercise->is_built_in ? exercise->name : exercise->path);
}

// Half the points are for the cases that are right, and half for passing. A case that the starter
// gets right is no achievement.
static void give_scores(Marks *marks, const Judgement *starter) {
  int open = marks->cases - starter->cases_right;
  for (MarkRow *row = marks->rows.items; row < marks->rows.items + marks->rows.count; row++) {
    int gained = int_max(row->cases_right - starter->cases_right, 0);
    double share = row->has_passed ? 1 : gained ? 0.5 * gained / open : 0;
    row->score = round(share * marks->options.points * 10) / 10;
    marks->passed += row->has_passed;
  }
}

static void begin_rows(Arena *arena, Marks *marks) {
  for (int i = 0; i < marks->roster->submissions.count; i++) {
    const Submission *submission = &marks->roster->submissions.items[i];
    ARRAY_PUSH(arena, marks->rows,
               (MarkRow){.submission = submission,
                         .status = "unmarked",
                         .needs_a_person = true,
                         .headline = submission->problem});
  }
}

static bool mark_class(Marking *marking, Error *error) {
  Arena *arena = marking->arena;
  Marks *marks = marking->marks;
  Judgement starter;
  if (!answers_make(arena, marks->exercise, marks->options.seed, &marks->options.runner,
                    marking->progress, &marking->answers, error) ||
      !judge_starter(marking, &starter, error))
    return false;
  marks->compiler = starter.analysis->trace->program->compiler;
  marks->cases = marking->answers.cases.count;
  begin_rows(arena, marks);
  mark_on_all_cores(marking);
  give_scores(marks, &starter);
  return !progress_cancelled(marking->progress) || error_cancelled(error);
}

bool marking_run(Arena *arena, const Exercise *exercise, const char *folder, const Roster *roster,
                 const MarkingOptions *options, Progress *progress, Marks *marks, Error *error) {
  *marks = (Marks){.exercise = exercise, .roster = roster, .options = *options};
  Marking marking = {
      .marks = marks, .progress = progress, .mutex = MUTEX_INITIALIZER, .arena = arena};
  NameArray secrets = {0};
  ARRAY_PUSH(arena, secrets, folder);
  if (!exercise->is_built_in) ARRAY_PUSH(arena, secrets, exercise->path);
  bool is_marked = sandbox_open(arena, &options->runner, !options->is_unconfined, secrets,
                                &marking.sandbox, error) &&
                   mark_class(&marking, error);
  sandbox_close(&marking.sandbox);
  return is_marked;
}

const char *marking_verdict(Arena *arena, const MarkRow *row) {
  const Remark *first = row->remarks.items;
  if (!row->remarks.count) return row->headline;
  return arena_printf(arena, "%s %s%s", row->headline,
                      first->line ? arena_printf(arena, "Line %d: ", first->line) : "",
                      first->message);
}

const char *marking_summary(Arena *arena, const Marks *marks) {
  int left = 0;
  for (int i = 0; i < marks->rows.count; i++) left += marks->rows.items[i].needs_a_person;
  return arena_printf(
      arena, "%d of %d passed, in CPU emulation.%s", marks->passed, marks->rows.count,
      left ? arena_printf(arena, " %d could not be judged, and should be marked by hand.", left)
           : "");
}
