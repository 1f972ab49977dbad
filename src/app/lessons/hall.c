#include "app/lessons/hall.h"

#include "app/ui/draw.h"
#include "base/text.h"
#include "figure/paragraph.h"
#include "lesson/sheet.h"
#include "paint/fonts.h"

enum { QUESTION_SIZE = 22, QUESTION_MARGIN = 28 };

typedef struct {
  const Classroom *classroom;
  SlideOptions options;
} Picture;

static bool has_figure(const Classroom *classroom) {
  return classroom->visit.page->exhibit.kind != &EXHIBIT_NONE;
}

static void go_back(Classroom *classroom) {
  HallSlide slide = classroom->hall_slide;
  if (slide == HALL_FIGURE && has_figure(classroom)) {
    classroom->hall_slide = HALL_TEXT;
  } else if (slide == HALL_EXPLANATION || slide == HALL_END) {
    classroom->hall_slide = HALL_FIGURE;
  } else if (classroom->page > 0) {
    classroom_turn_to(classroom, classroom->page - 1);
    classroom->hall_slide = HALL_FIGURE;
    classroom->visit.opens_at_end = !classroom->visit.page->question.kind;
  }
}

static void go_on(Classroom *classroom, double now) {
  Visit *visit = &classroom->visit;
  HallSlide slide = classroom->hall_slide;
  if (slide == HALL_TEXT && (has_figure(classroom) || visit->page->question.kind)) {
    classroom->hall_slide = HALL_FIGURE;
  } else if (slide == HALL_FIGURE && visit_is_asking(visit)) {
    visit_reveal(visit, now);
  } else if (slide == HALL_FIGURE && visit->verdict && visit_explanation(visit).count) {
    classroom->hall_slide = HALL_EXPLANATION;
  } else if (classroom->page + 1 < classroom->lesson->pages.count) {
    classroom_turn_to(classroom, classroom->page + 1);
    classroom->hall_slide = HALL_TEXT;
  } else {
    classroom->hall_slide = HALL_END;
  }
}

void hall_read_clicker(Ui *ui, Classroom *classroom) {
  static const Action ONWARD = {"Next slide", "Right PageDown Down Return", NULL};
  static const Action BACKWARD = {"Previous slide", "Left PageUp Up Backspace", NULL};
  Visit *visit = &classroom->visit;
  bool on_figure = classroom->hall_slide == HALL_FIGURE;
  const Stage *stage = on_figure ? visit_stage(visit) : NULL;
  int frame = stage ? stage->playback.frame : 0;
  // Once the presenter has changed the run, the page no longer says where to start and stop.
  const PageView *view = visit->place == VISIT_HOME ? visit->view : NULL;
  bool at_start = frame == 0 || (view && frame == view->first_frame);
  // The steps after an answer, or after those that a page is about, belong to the pages to come.
  bool at_end = !stage || playback_at_end(&stage->playback) || visit->verdict ||
                (view && !visit->page->question.kind && frame >= view->final_frame);
  // A figure that is on its way is not passed over.
  if (on_figure && (visit->loading || (stage && stage->running && !visit->verdict))) at_end = false;
  bool clicked = !ui->inert && ui->input.kind == INPUT_RELEASE && ui->held == ui_id("slide");
  if (at_start && ui_action(ui, &BACKWARD))
    go_back(classroom);
  else if (at_end && (ui_action(ui, &ONWARD) || clicked))
    go_on(classroom, ui->now);
  else
    return;
  ui_consume(ui);
  ui_focus(ui, NULL);
}

// The clue and the choices, numbered as in the window so that a hall can vote. "" for none.
static const char *means_to_answer(Arena *arena, const Quiz *quiz) {
  Text text = {.arena = arena};
  if (quiz->clue && quiz->form != ANSWER_NUMBERS)
    text_printf(&text, "%s%s", quiz->clue, quiz->choices.count ? "\n" : "");
  for (int i = 0; i < quiz->choices.count; i++)
    text_printf(&text, "%s(%d)\u00A0%s", i ? "     " : "", i + 1, quiz->choices.items[i].text);
  return text_string(&text);
}

// Its height is the same before and after the answer, so that the figure stays where it is.
void hall_build_question(Ui *ui, Rect *area, const Classroom *classroom) {
  const Visit *visit = &classroom->visit;
  if (classroom->room != ROOM_PAGE || classroom->hall_slide != HALL_FIGURE || !visit->view ||
      !visit->page->question.kind)
    return;
  const Quiz *quiz = &visit->view->quiz;
  Prose prompt = prose_for_slides(ui->arena, &visit->page->question.prompt);
  const char *asked = prose_plain(ui->arena, &prompt, visit->values);
  const char *means = means_to_answer(ui->arena, quiz);
  TextStyle strong = text_style(FONT_BOLD, QUESTION_SIZE, ui->theme->text, ALIGN_LEFT);
  TextStyle plain = text_style(FONT_MEDIUM, QUESTION_SIZE - 3, ui->theme->text, ALIGN_LEFT);
  float width = area->width - 2 * QUESTION_MARGIN;
  float first = ui_paragraph_size(ui, asked, strong, width).y;
  float second = fmaxf(ui_paragraph_size(ui, means, plain, width).y,
                       ui_paragraph_size(ui, quiz->summary, plain, width).y);
  Rect band = layout_top(area, fminf(first + second + 16, area->height / 2));
  ui_fill(ui, band, ui->theme->panel);
  ui_fill(ui, (Rect){band.x, rect_bottom(band) - 1, band.width, 1}, ui->theme->border);
  band = rect_inset(band, QUESTION_MARGIN, 8);
  paragraph_draw(ui->scene, layout_top(&band, first), asked, strong);
  if (visit->verdict) plain.color = ui_role(ui, COLOR_RIGHT)->text;
  paragraph_draw(ui->scene, band, visit->verdict ? quiz->summary : means, plain);
}

static Scene *draw_words(Arena *arena, const Picture *picture) {
  const Classroom *classroom = picture->classroom;
  const Visit *visit = &classroom->visit;
  const SlideOptions *options = &picture->options;
  Page page = *visit->page;
  if (classroom->hall_slide == HALL_EXPLANATION && visit->view)
    page = (Page){.title = visit->view->quiz.summary, .text = visit_explanation(visit)};
  if (classroom->hall_slide == HALL_END)
    page = (Page){.title = arena_printf(arena, "The end: %s", classroom->lesson->title),
                  .text = classroom->lesson->summary};
  Scene *scene = sheet_text_scene(arena, fonts_measure, options, &page, visit->values);
  float size = scene->height / 45;
  scene_text(scene, (Point){scene->width - 2 * size, scene->height - 1.5F * size},
             arena_printf(arena, "%s · page %d of %d", classroom->lesson->title,
                          classroom->page + 1, classroom->lesson->pages.count),
             text_style(FONT_MEDIUM, size, options->theme->text_muted, ALIGN_RIGHT));
  return scene;
}

static Frame draw_picture(const Deck *deck, Arena *arena, int index, float fraction) {
  (void)index, (void)fraction;
  const Picture *picture = deck->data;
  const SlideOptions *options = &picture->options;
  const Visit *visit = &picture->classroom->visit;
  if (picture->classroom->hall_slide != HALL_FIGURE || !has_figure(picture->classroom))
    return (Frame){.scene = draw_words(arena, picture)};
  if (visit->own && visit->page->exhibit.kind->draw)
    return (Frame){.scene = visit_scene(arena, visit, options)};
  Scene *scene =
      scene_new(arena, fonts_measure, options->width, options->height, options->theme->background);
  paragraph_draw_caption(scene, options->theme,
                         rect_inset((Rect){0, 0, scene->width, scene->height}, 40, 40),
                         visit->fault.kind ? visit->fault.message : "Running…", scene->height / 32);
  return (Frame){.scene = scene};
}

bool hall_make_deck(Arena *arena, const void *classroom, const ExportOptions *options, Deck *deck,
                    Error *error) {
  Picture *picture = ARENA_NEW(arena, Picture);
  picture->classroom = classroom;
  *deck = (Deck){.title = picture->classroom->visit.page->title,
                 .count = 1,
                 .still = true,
                 .frame = draw_picture,
                 .data = picture};
  return deck_slide_options(arena, options, &picture->options, error);
}
