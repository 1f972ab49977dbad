// Lessons: the course, a lesson's pages, and review cards. The parts are in app/lessons.
#include "app/exercises/exercises_screen.h"
#include "app/lessons/carrying.h"
#include "app/lessons/lessons_screen.h"
#include "app/lessons/presented.h"
#include "app/screen.h"
#include "app/text_size.h"
#include "app/ui/overlays.h"
#include "base/file.h"
#include "base/shell.h"
#include "base/text.h"
#include "export/lesson_deck.h"

// The lesson last open or, if that is finished, the next that is not.
static int lesson_to_go_on_with(const LessonsScreen *screen) {
  const Course *course = &screen->course;
  int latest = 0;
  for (int i = 0; i < course->count; i++)
    if (study_last_visit(screen->study, course->items[i]) >
        study_last_visit(screen->study, course->items[latest]))
      latest = i;
  while (latest + 1 < course->count &&
         study_get(screen->study, course->items[latest], STUDY_FINISHED, ""))
    latest++;
  return latest;
}

static bool open_lessons(void *state, const AppStart *start, Error *error) {
  LessonsScreen *screen = state;
  screen->arena = arena_new();
  screen->backend = start->runs[0].backend;
  screen->upsweep = start->check.program;
  if (!course_read(screen->arena, &screen->course, error) ||
      !glossary_read(screen->arena, &screen->course, &screen->glossary, error))
    return false;
  screen->study = study_open(screen->arena);
  screen->chosen = lesson_to_go_on_with(screen);
  screen->scroll = INFINITY;
  if (!start->lesson) return true;
  const Lesson *lesson = course_open(screen->arena, start->lesson, error);
  if (!lesson) return false;
  lessons_open_lesson(screen, lesson, start->page - 1);
  screen->page_state.linked_step = start->page_step;
  if (start->varies_page) {
    RunOptions *options = arena_copy(screen->arena, &start->runs[0], sizeof *options);
    options_keep(screen->arena, OPTIONS(options));
    screen->page_state.linked_options = options;
  }
  if (start->window.present && !start->page_step) screen->presented = PRESENTED_TEXT;
  if (!lesson->built_in) watch_start(&screen->watch, lesson->path, screen->backend, true);
  return true;
}

static void close_lessons(void *state) {
  LessonsScreen *screen = state;
  job_free(screen->deck);
  page_state_close(&screen->page_state);
  watch_stop(&screen->watch);
  job_free(screen->version);
  text_edit_destroy(&screen->search);
  arena_free(screen->cards_arena);
  arena_free(screen->arena);
}

static bool make_lesson_deck(Arena *arena, const void *data, const ExportOptions *options,
                             Deck *deck, Error *error) {
  const LessonRun *run = data;
  return deck_of_lesson(arena, run->lesson, run->pages, options, deck, error);
}

static Subject offer_deck(Ui *ui, LessonsScreen *screen) {
  const Lesson *lesson = screen->lesson;
  const Error *error = job_error(screen->deck);
  screen->deck_offered = true;
  if (error) {
    ui_notify_fault(ui, error->message);
    return (Subject){0};
  }
  const char *name = lesson->built_in ? lesson->name : lesson->path;
  return (Subject){
      .name = lesson->built_in ? name : "lesson",
      .arguments = arena_printf(ui->arena, "--lesson %s", shell_quote(ui->arena, name)),
      .make_deck = make_lesson_deck,
      .data = job_data(screen->deck),
      .has_notes = true};
}

static void update(Ui *ui, void *state, bool presenting) {
  LessonsScreen *screen = state;
  if (screen->view == LESSONS_PAGE && presenting)
    presented_read_clicker(ui, screen);
  else
    screen->presented = PRESENTED_FIGURE;
  if (presenting) page_state_forget_answer(&screen->page_state);
  lessons_update(screen, ui);
}

static ScreenWishes build(Ui *ui, void *state, Rect area) {
  LessonsScreen *screen = state;
  text_size_read_keys(ui, &screen->text_steps);
  watch_build_banner(ui, &area, &screen->watch, !screen->awaits_file, screen->upsweep);
  if (screen->glossary_open)
    glossary_view_build(ui, area, screen);
  else if (screen->view == LESSONS_LIST)
    list_build(ui, area, screen);
  else if (screen->view == LESSONS_CARDS)
    cards_build(ui, area, screen);
  else
    reader_build(ui, area, screen);
  ScreenWishes wishes = {.sample = screen->wanted_sample};
  if (screen->wanted_exercise) {
    Error error;
    wishes.item = course_exercise_item(ui->arena, screen->lesson, screen->wanted_exercise, &error);
    if (wishes.item)
      wishes.screen = "exercises";
    else
      ui_notify_fault(ui, error.message);
  }
  screen->wanted_sample = screen->wanted_exercise = NULL;
  if (screen->deck && !screen->deck_offered && job_done(screen->deck) && !ui->inert) {
    wishes.export = offer_deck(ui, screen);
    ui_wake_in(ui, 0);
  }
  return wishes;
}

static Stage *stage_of(void *state) {
  LessonsScreen *screen = state;
  return screen->presented == PRESENTED_FIGURE ? page_state_stage(&screen->page_state) : NULL;
}

// A page that is still running has a subject too, or a presentation would end on reaching it.
static bool subject_of(void *state, Arena *arena, Subject *subject) {
  LessonsScreen *screen = state;
  if (screen->view != LESSONS_PAGE) return false;
  const Stage *stage = stage_of(state);
  if (!stage || !stage_subject(stage, arena, subject))
    *subject = (Subject){.make_deck = presented_make_deck, .data = screen};
  subject->name = screen->lesson->built_in ? screen->lesson->name : "lesson";
  return true;
}

static void present_over(Ui *ui, void *state, Rect *area) {
  presented_build_question(ui, area, state);
}

static Badge badge(void *state, Arena *arena) {
  const LivePage *live = page_state_live(&((LessonsScreen *)state)->page_state);
  if (!live) return (Badge){0};
  const ExhibitResult *result = &live->runs.exhibit;
  if (live->page->exhibit.kind == &EXHIBIT_BENCH) return badge_of_timings(true);
  if (live->page->exhibit.kind == &EXHIBIT_COST) return badge_of_costs(result->data);
  return result->run_count ? badge_of_trace(arena, result->runs[0]->trace, NULL) : (Badge){0};
}

static const char *command(void *state, Arena *arena) {
  const LessonsScreen *screen = state;
  const Lesson *lesson = screen->lesson;
  if (screen->view != LESSONS_PAGE) return NULL;
  Text words = {.arena = arena};
  text_printf(&words, "upsweep lesson %s --page %d",
              shell_quote(arena, lesson->built_in ? lesson->name : lesson->path), screen->page + 1);
  if (screen->presented == PRESENTED_FIGURE) page_state_append_flags(&words, &screen->page_state);
  return text_string(&words);
}

static bool wants_file(const char *path) {
  return carrying_names_file(path) ||
         (course_names_file(file_base_name(path)) && !exercises_is_file(path));
}

static void open_file(void *state, Ui *ui, const char *path) {
  LessonsScreen *screen = state;
  if (carrying_names_file(path)) {
    carrying_take(ui, screen->study, path);
    lessons_show_list(screen);
    screen->chosen = lesson_to_go_on_with(screen);
    return;
  }
  watch_start(&screen->watch, path, screen->backend, false);
  screen->awaits_file = true;
}

// The way back from an exercise.
static void open_item(void *state, Ui *ui, const char *name) {
  (void)ui;
  LessonsScreen *screen = state;
  for (int i = 0; i < screen->course.count; i++)
    if (text_equal(screen->course.items[i]->name, name))
      lessons_open_lesson(screen, screen->course.items[i], -1);
}

const Screen LESSONS_SCREEN = {.name = "lessons",
                               .title = "Lessons",
                               .state_size = sizeof(LessonsScreen),
                               .open = open_lessons,
                               .close = close_lessons,
                               .build = build,
                               .update = update,
                               .stage = stage_of,
                               .subject = subject_of,
                               .command = command,
                               .badge = badge,
                               .present_over = present_over,
                               .wants_file = wants_file,
                               .open_file = open_file,
                               .open_item = open_item};
