// Lessons: the course, a lesson's pages, and review cards. The parts are in app/lessons.
#include "app/lessons/classroom.h"
#include "app/screens/kernel.h"
#include "app/text_size.h"
#include "app/ui/overlays.h"
#include "base/file.h"
#include "base/shell.h"
#include "base/text.h"
#include "export/lesson_deck.h"
#include "figure/paragraph.h"
#include "paint/fonts.h"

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

// Past the figure's last step, a clicker reveals the answer and then turns the page.
static void read_clicker(Ui *ui, Classroom *classroom) {
  static const Action ONWARD = {"Next page", "Right PageDown Down Return", NULL};
  static const Action BACKWARD = {"Previous page", "Left PageUp Up Backspace", NULL};
  Visit *visit = &classroom->visit;
  const Stage *stage = visit_stage(visit);
  if (visit->loading || (stage && !stage->runs)) return;
  if ((!stage || stage->playback.frame == 0) && ui_action(ui, &BACKWARD)) {
    ui_focus(ui, NULL);
    classroom_turn_to(classroom, classroom->page - 1);
    return;
  }
  // Once answered, the steps that are left belong to the pages to come.
  bool done = !stage || playback_at_end(&stage->playback) || visit->verdict;
  bool clicked = !ui->inert && ui->input.kind == INPUT_RELEASE && ui->held == ui_id("slide");
  if (!done || !(ui_action(ui, &ONWARD) || clicked)) return;
  ui_consume(ui);
  ui_focus(ui, NULL);
  if (visit_is_asking(visit))
    visit_reveal(visit, ui->now);
  else if (classroom->page + 1 < classroom->lesson->pages.count)
    classroom_turn_to(classroom, classroom->page + 1);
}

static void update(Shell *shell, Ui *ui, void *state) {
  Classroom *classroom = state;
  if (classroom->room == ROOM_PAGE && shell_presenting(shell)) read_clicker(ui, classroom);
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
  return visit_stage(&((Classroom *)state)->visit);
}

typedef struct {
  const Visit *visit;
  SlideOptions options;
} Picture;

static Frame draw_picture(const Deck *deck, Arena *arena, int index, float fraction) {
  (void)index;
  (void)fraction;
  const Picture *picture = deck->data;
  const SlideOptions *options = &picture->options;
  const Visit *visit = picture->visit;
  if (visit->own && visit->page->exhibit.kind->draw)
    return (Frame){.scene = visit_scene(arena, visit, options)};
  Scene *scene =
      scene_new(arena, fonts_measure, options->width, options->height, options->theme->background);
  paragraph_draw_caption(scene, options->theme,
                         rect_inset((Rect){0, 0, scene->width, scene->height}, 40, 40),
                         visit->fault.kind ? visit->fault.message : "Running…", scene->height / 32);
  return (Frame){.scene = scene};
}

static bool make_picture_deck(Arena *arena, const void *visit, const ExportOptions *options,
                              Deck *deck, Error *error) {
  Picture *picture = ARENA_NEW(arena, Picture);
  picture->visit = visit;
  *deck = (Deck){.title = picture->visit->page->title,
                 .count = 1,
                 .still = true,
                 .frame = draw_picture,
                 .data = picture};
  if (!deck_slide_options(arena, options, &picture->options, error)) return false;
  if (!options->title) picture->options.title = visit_headline(arena, visit);
  return true;
}

// A page that is still running has a subject too, or a presentation would end on reaching it.
static bool subject_of(void *state, Arena *arena, Subject *subject) {
  Classroom *classroom = state;
  if (classroom->room != ROOM_PAGE) return false;
  if (!stage_subject(&classroom->visit.stage, arena, subject))
    *subject = (Subject){.make_deck = make_picture_deck, .data = &classroom->visit};
  subject->name = classroom->lesson->number ? classroom->lesson->name : "lesson";
  return true;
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
                               .wants_file = is_markdown,
                               .open_file = open_file};
