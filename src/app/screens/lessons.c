// Lessons: the course, a lesson's pages, and review cards. The parts are in app/lessons.
#include "app/lessons/classroom.h"
#include "app/lessons/hall.h"
#include "app/screens/kernel.h"
#include "app/text_size.h"
#include "app/ui/overlays.h"
#include "base/file.h"
#include "base/shell.h"
#include "base/text.h"
#include "export/lesson_deck.h"
#include "figure/paragraph.h"

// The lesson last open or, if that is finished, the next that is not.
static int lesson_to_go_on_with(const Classroom *classroom) {
  const Course *course = &classroom->course;
  int latest = 0;
  for (int i = 0; i < course->count; i++)
    if (study_last_visit(classroom->study, course->items[i]) >
        study_last_visit(classroom->study, course->items[latest]))
      latest = i;
  while (latest + 1 < course->count &&
         study_get(classroom->study, course->items[latest], STUDY_FINISHED, ""))
    latest++;
  return latest;
}

static bool open_lessons(void *state, const AppStart *start, Error *error) {
  Classroom *classroom = state;
  classroom->arena = arena_new();
  classroom->backend = start->runs[0].backend;
  if (!course_read(classroom->arena, &classroom->course, error)) return false;
  classroom->study = study_open(classroom->arena);
  classroom->chosen = lesson_to_go_on_with(classroom);
  if (!start->lesson) return true;
  const Lesson *lesson = course_open(classroom->arena, start->lesson, error);
  if (!lesson) return false;
  classroom_open_lesson(classroom, lesson, start->page - 1);
  if (start->present) classroom->hall_slide = HALL_TEXT;
  if (!lesson->number) watch_start(&classroom->watch, lesson->path, classroom->backend, true);
  return true;
}

static void close_lessons(void *state) {
  Classroom *classroom = state;
  job_free(classroom->deck);
  visit_close(&classroom->visit);
  watch_stop(&classroom->watch);
  job_free(classroom->version);
  arena_free(classroom->cards_arena);
  arena_free(classroom->arena);
}

static bool make_lesson_deck(Arena *arena, const void *data, const ExportOptions *options,
                             Deck *deck, Error *error) {
  const LessonRun *run = data;
  return deck_of_lesson(arena, run->lesson, run->pages, options, deck, error);
}

static void offer_deck(Shell *shell, Ui *ui, Classroom *classroom) {
  const Lesson *lesson = classroom->lesson;
  const Error *error = job_error(classroom->deck);
  classroom->deck_offered = true;
  if (error) {
    ui_notify_fault(ui, error->message);
    return;
  }
  const char *name = lesson->number ? lesson->name : lesson->path;
  shell_export(shell, &(Subject){.name = lesson->number ? name : "lesson",
                                 .arguments = arena_printf(ui->arena, "--lesson %s",
                                                           shell_quote(ui->arena, name)),
                                 .make_deck = make_lesson_deck,
                                 .data = job_data(classroom->deck)});
}

static void update(Shell *shell, Ui *ui, void *state) {
  Classroom *classroom = state;
  if (classroom->room == ROOM_PAGE && shell_presenting(shell))
    hall_read_clicker(ui, classroom);
  else
    classroom->hall_slide = HALL_FIGURE;
  classroom_update(classroom, ui);
}

// It stays until the file is mended.
static void build_mistake(Ui *ui, Rect *area, const Classroom *classroom) {
  const Shades *fault = ui_role(ui, COLOR_FAULT);
  TextStyle style = text_style(FONT_MEDIUM, TEXT_BODY, ui->theme->text, ALIGN_LEFT);
  const char *words =
      arena_printf(ui->arena, "%s. %s", classroom->watch.mistake.message,
                   classroom->awaits_file ? "It will open once it is mended and saved."
                                          : "Mend it and save; nothing here changes until then.");
  Rect banner =
      layout_top(area, ui_paragraph_size(ui, words, style, area->width - 2 * PAGE_MARGIN).y + 18);
  ui_fill(ui, banner, fault->tint);
  paragraph_draw(ui->scene, rect_inset(banner, PAGE_MARGIN, 9), words, style);
}

static void build(Shell *shell, Ui *ui, void *state, Rect area) {
  Classroom *classroom = state;
  text_size_read_keys(ui, &classroom->text_steps);
  if (classroom->watch.mistake.kind) build_mistake(ui, &area, classroom);
  if (classroom->room == ROOM_LIST)
    list_build(ui, area, classroom);
  else if (classroom->room == ROOM_CARDS)
    cards_build(ui, area, classroom);
  else
    reader_build(ui, area, classroom);
  if (classroom->wanted_sample) kernel_screen_open_sample(shell, ui, classroom->wanted_sample);
  classroom->wanted_sample = NULL;
  if (classroom->deck && !classroom->deck_offered && job_done(classroom->deck) && !ui->inert) {
    offer_deck(shell, ui, classroom);
    ui_wake_in(ui, 0);
  }
}

static Stage *stage_of(void *state) {
  Classroom *classroom = state;
  return classroom->hall_slide == HALL_FIGURE ? visit_stage(&classroom->visit) : NULL;
}

// A page that is still running has a subject too, or a presentation would end on reaching it.
static bool subject_of(void *state, Arena *arena, Subject *subject) {
  Classroom *classroom = state;
  if (classroom->room != ROOM_PAGE) return false;
  const Stage *stage = stage_of(state);
  if (!stage || !stage_subject(stage, arena, subject))
    *subject = (Subject){.make_deck = hall_make_deck, .data = classroom};
  subject->name = classroom->lesson->number ? classroom->lesson->name : "lesson";
  return true;
}

static void present_over(Ui *ui, void *state, Rect *area) {
  hall_build_question(ui, area, state);
}

static Badge badge(void *state, Arena *arena) {
  const LivePage *live = visit_live(&((Classroom *)state)->visit);
  if (!live) return (Badge){0};
  const ExhibitResult *result = &live->runs.exhibit;
  if (live->page->exhibit.kind == &EXHIBIT_BENCH) return badge_of_timings(true);
  if (live->page->exhibit.kind == &EXHIBIT_COST) return badge_of_costs(result->data);
  return result->run_count ? badge_of_trace(arena, result->runs[0]->trace, NULL) : (Badge){0};
}

static bool is_markdown(const char *path) {
  return course_names_file(file_base_name(path));
}

static void open_file(void *state, Ui *ui, const char *path) {
  (void)ui;
  Classroom *classroom = state;
  watch_start(&classroom->watch, path, classroom->backend, false);
  classroom->awaits_file = true;
}

const Screen LESSONS_SCREEN = {.name = "lessons",
                               .title = "Lessons",
                               .state_size = sizeof(Classroom),
                               .open = open_lessons,
                               .close = close_lessons,
                               .build = build,
                               .update = update,
                               .stage = stage_of,
                               .subject = subject_of,
                               .badge = badge,
                               .present_over = present_over,
                               .wants_file = is_markdown,
                               .open_file = open_file};
