#include "app/exercises/exercises_screen.h"

#include <string.h>

#include "app/exercises/passed.h"
#include "app/stage/findings.h"
#include "base/platform/host.h"
#include "base/text.h"
#include "compile/compiler.h"
#include "editor/work_folder.h"

static const char SOLUTION[] = "solution";  // The control that an edit is blamed on.

typedef struct {
  const Exercise *exercise;
  RunnerOptions runner;
  Answers answers;
  bool lacks_compiler;
} Answering;

typedef struct {
  Judgement judgement;  // First, so that RunSet.made is a Judgement.
  const Exercise *exercise;
  Solution solution;
  bool is_judged;
} Judging;

bool exercises_is_file(const char *path) {
  Arena *arena = arena_new();
  FileContents contents;
  bool is_exercise = course_names_file(file_base_name(path)) &&
                     file_read_plain(arena, path, EXERCISE_MOST_BYTES, &contents, &(Error){0}) &&
                     text_search(contents.bytes, "\n## Starter") &&
                     text_search(contents.bytes, "\n## Launch");
  arena_free(arena);
  return is_exercise;
}

const char *exercises_key(Arena *arena, const Exercise *exercise) {
  return exercise->is_built_in ? exercise->name : passed_own_name(arena, exercise->name);
}

static const char *work_name(Arena *arena, const Exercise *exercise) {
  return arena_printf(arena, "exercises/%s.cu", exercises_key(arena, exercise));
}

static bool is_started(const Exercise *exercise) {
  Arena *arena = arena_new();
  const char *path = work_path(arena, work_name(arena, exercise), &(Error){0});
  FileContents contents;
  bool differs = path &&
                 file_read_plain(arena, path, SOLUTION_MOST_BYTES, &contents, &(Error){0}) &&
                 !text_equal(contents.bytes, exercise->starter.text);
  arena_free(arena);
  return differs;
}

static const Lesson *lesson_offering(const Course *course, const char *name) {
  for (int i = 0; i < course->count; i++)
    for (int page = 0; page < course->items[i]->pages.count; page++) {
      const char *offered = course->items[i]->pages.items[page].exercise;
      if (offered && text_equal(offered, name)) return course->items[i];
    }
  return NULL;
}

int exercises_next_to_do(const ExercisesScreen *screen, int from) {
  for (int i = 0; i < screen->entries.count; i++) {
    int index = (from + i) % screen->entries.count;
    if (!passed_has(screen->entries.items[index].exercise->name)) return index;
  }
  return -1;
}

bool exercises_read_list(ExercisesScreen *screen, Error *error) {
  Course course = {0};
  if (!course_read(screen->arena, &course, error)) return false;
  NameArray names = exercise_names(screen->arena);
  for (int i = 0; i < names.count; i++) {
    const Exercise *exercise = exercise_open(screen->arena, names.items[i], error);
    if (!exercise) return false;
    ARRAY_PUSH(screen->arena, screen->entries,
               (ExerciseEntry){exercise, lesson_offering(&course, exercise->name),
                               .is_started = is_started(exercise)});
  }
  int next = exercises_next_to_do(screen, 0);
  screen->chosen = next < 0 ? 0 : next;
  return true;
}

static bool make_answers(Arena *arena, void *data, Progress *progress, Error *error) {
  Answering *answering = data;
  answering->lacks_compiler =
      !compiler_find(arena, COMPILER_AUTO, &(Compiler){0}, error) && error->kind == ERROR_MACHINE;
  return !answering->lacks_compiler &&
         answers_make(arena, answering->exercise, USUAL_SEED, &answering->runner, progress,
                      &answering->answers, error);
}

static void start_answers(ExercisesScreen *screen) {
  Arena *arena = arena_new();
  Answering *answering = ARENA_NEW(arena, Answering);
  *answering = (Answering){.exercise = screen->open->exercise, .runner.upsweep = screen->program};
  job_free(screen->answers);
  screen->answers = job_start(arena, make_answers, answering);
  screen->awaits_answers = true;
}

static bool judge(Arena *arena, void *data, Progress *progress, RunSet *runs, Error *error) {
  Judging *judging = data;
  Judgement *judgement = &judging->judgement;
  judging->is_judged =
      judge_solution(arena, judging->exercise, &judging->solution, progress, judgement, error);
  if (!judging->is_judged) return false;
  runs->analyses[0] = judgement->analysis;
  return judgement->analysis || error_set(error, ERROR_INPUT, "%s", judgement->headline);
}

static Job *start_judging(void *owner, const RunRequest *request) {
  const ExercisesScreen *screen = owner;
  const Answering *answering = job_data(screen->answers);
  Arena *arena = arena_new();
  Judging *judging = ARENA_NEW(arena, Judging);
  judging->exercise = screen->open->exercise;
  judging->solution = (Solution){.path = arena_strdup(arena, screen->bench.editor.document.path),
                                 .text = arena_strdup(arena, screen->bench.text),
                                 .runner = answering->runner,
                                 .answers = &answering->answers};
  return runs_start_with(arena, request, judge, judging);
}

const Judgement *exercises_judgement(const ExercisesScreen *screen) {
  return screen->bench.stage.runs ? screen->bench.stage.runs->made : NULL;
}

static void append_limits(Text *text, const Judgement *judgement) {
  for (int i = 0; i < judgement->limits.count; i++) {
    const LimitResult *result = &judgement->limits.items[i];
    bool is_new_case = i == 0 || !text_equal(result->case_label, result[-1].case_label);
    if (is_new_case) text_printf(text, "%sWith %s:", i ? ". " : "", result->case_label);
    text_printf(text, "%s %s %s (limit %s)", is_new_case ? "" : ",",
                MEASURES[result->limit->measure].name, text_grouped(text->arena, result->measured),
                text_grouped(text->arena, result->allowed));
  }
  if (judgement->limits.count) text_append(text, ". ");
}

static bool is_starter(const ExercisesScreen *screen) {
  return text_equal(screen->bench.text, screen->open->exercise->starter.text);
}

// A figure tells its own findings.
static VerdictCard verdict_of_judgement(Arena *arena, const ExercisesScreen *screen,
                                        const Judgement *judgement, bool is_drawn) {
  VerdictCard verdict = {COLOR_FAULT, judgement->headline, ""};
  Text detail = {.arena = arena};
  const FindingArray *findings = &judgement->findings;
  if (!is_drawn && findings->count) {
    if (findings->items->line) text_printf(&detail, "Line %d: ", findings->items->line);
    text_append(&detail, findings->items->message);
    if (findings->count > 1)
      text_printf(&detail, "\nAfter it, the compiler gives %s.",
                  text_count(arena, findings->count - 1, "more error"));
  }
  append_limits(&detail, judgement);
  if (judgement->kind == JUDGED_PASSED) text_append(&detail, judgement->checked);
  verdict.detail = text_string(&detail);
  if (judgement->kind == JUDGED_PASSED) verdict.role = COLOR_RIGHT;
  if (judgement->kind == JUDGED_OVER_LIMIT || judgement->kind == JUDGED_UNSUPPORTED)
    verdict.role = COLOR_HIGHLIGHT;
  if (judgement->kind != JUDGED_PASSED && is_starter(screen))
    verdict = (VerdictCard){COLOR_HIGHLIGHT,
                            arena_printf(arena, "This is the starter. %s", verdict.headline),
                            verdict.detail};
  return verdict;
}

static void take_judgement(ExercisesScreen *screen, const Judgement *judgement, bool is_drawn) {
  Arena *arena = arena_new();
  VerdictCard verdict = verdict_of_judgement(arena, screen, judgement, is_drawn);
  Error error;
  screen->is_passing = judgement->kind == JUDGED_PASSED;
  if (screen->is_passing &&
      !passed_record(exercises_key(arena, screen->open->exercise), screen->bench.text, &error))
    verdict.detail = arena_printf(arena, "The pass could not be recorded: %s. %s", error.message,
                                  verdict.detail);
  // No line is at fault for code that has yet to be written.
  bool is_unwritten = is_starter(screen) && judgement->kind == JUDGED_WRONG;
  (is_drawn ? workbench_set_drawn : workbench_set_undrawn)(
      &screen->bench, verdict, is_unwritten ? (FindingArray){0} : judgement->findings);
  arena_free(arena);
}

// A limit on how memory is used is shown at the step that passes it, under its overlay.
static void show_outcome(void *owner) {
  ExercisesScreen *screen = owner;
  const Judgement *judgement = exercises_judgement(screen);
  take_judgement(screen, judgement, true);
  for (int i = 0; i < judgement->limits.count && judgement->analysis->findings.count; i++) {
    const LimitResult *result = &judgement->limits.items[i];
    Measure measure = result->limit->measure;
    if (result->measured <= result->allowed ||
        (measure != MEASURE_BANK_WAYS && measure != MEASURE_SECTORS))
      continue;
    screen->bench.stage.figure.overlay =
        measure == MEASURE_SECTORS ? OVERLAY_SECTORS : OVERLAY_BANKS;
    findings_show(&screen->bench.stage, 0, 1);
    return;
  }
}

static void take_error(ExercisesScreen *screen, const char *headline, const Error *error) {
  Arena *arena = arena_new();
  const char *detail = arena_printf(arena, "%s.", error->message);
  screen->is_passing = false;
  workbench_set_undrawn(&screen->bench,
                        (VerdictCard){COLOR_HIGHLIGHT, headline,
                                      *error->file ? detail : text_capitalized(arena, detail)},
                        (FindingArray){0});
  arena_free(arena);
}

void exercises_take_failure(ExercisesScreen *screen) {
  const Job *job = workbench_take_failure(&screen->bench);
  if (!job) return;
  const Judging *judging = ((const RunSet *)job_data(job))->made;
  if (judging->is_judged)
    take_judgement(screen, &judging->judgement, false);
  else
    take_error(screen, "It could not be checked.", job_error(job));
}

// A judgement under way reads the answers, so it is freed first.
static void forget_open(ExercisesScreen *screen) {
  if (screen->open) screen->open->is_started = is_started(screen->open->exercise);
  job_free(screen->answers);
  screen->answers = NULL;
  screen->open = NULL;
  screen->awaits_answers = screen->lacks_compiler = screen->is_passing = false;
  screen->came_from_lesson = screen->hides_task = false;
  screen->task_scroll = 0;
}

void exercises_show_list(ExercisesScreen *screen) {
  workbench_close(&screen->bench);
  forget_open(screen);
}

static bool open_work(ExercisesScreen *screen, const Exercise *exercise, Error *error) {
  Arena *arena = arena_new();
  const char *path = work_provide(arena, work_name(arena, exercise), exercise->starter.text, error);
  bool is_open = path && workbench_open(&screen->bench, path, error);
  arena_free(arena);
  return is_open;
}

bool exercises_open(ExercisesScreen *screen, ExerciseEntry *entry, Error *error) {
  if (!host_is_browser() && !open_work(screen, entry->exercise, error)) return false;
  forget_open(screen);
  screen->open = entry;
  if (entry != &screen->own) screen->chosen = (int)(entry - screen->entries.items);
  if (host_is_browser()) return true;
  screen->bench.stage = (Stage){.start = start_judging, .on_run = show_outcome, .owner = screen};
  editor_pane_begin_typing(&screen->bench.editor);
  start_answers(screen);
  return true;
}

bool exercises_open_named(ExercisesScreen *screen, const char *name_or_path, Error *error) {
  for (int i = 0; i < screen->entries.count; i++) {
    ExerciseEntry *entry = &screen->entries.items[i];
    if (text_equal(entry->exercise->name, name_or_path))
      return entry == screen->open || exercises_open(screen, entry, error);
  }
  const Exercise *exercise = exercise_open(screen->arena, name_or_path, error);
  if (!exercise) return false;
  exercises_show_list(screen);
  screen->own = (ExerciseEntry){.exercise = exercise};
  return exercises_open(screen, &screen->own, error);
}

void exercises_update(ExercisesScreen *screen, Ui *ui) {
  if (!screen->answers) return;
  exercises_take_failure(screen);
  bool runs = workbench_update(&screen->bench, ui);
  if (!job_done(screen->answers)) return;
  const Error *error = job_error(screen->answers);
  bool are_new = screen->awaits_answers;
  screen->awaits_answers = false;
  screen->lacks_compiler = ((const Answering *)job_data(screen->answers))->lacks_compiler;
  if (error && are_new)
    take_error(screen,
               screen->lacks_compiler ? "There is no compiler here to run your code."
                                      : "This exercise cannot be run.",
               error);
  else if (error && runs)
    start_answers(screen);
  else if (are_new || runs)
    stage_rerun(&screen->bench.stage, SOLUTION);
}
