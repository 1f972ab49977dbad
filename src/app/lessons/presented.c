#include "app/lessons/presented.h"

#include "app/ui/draw.h"
#include "base/text.h"
#include "figure/paragraph.h"
#include "lesson/choices.h"
#include "lesson/lesson_slide.h"
#include "paint/fonts.h"

enum { QUESTION_SIZE = 22, QUESTION_MARGIN = 28 };

typedef struct {
  const LessonsScreen *screen;
  SlideOptions options;
} Picture;

static bool has_figure(const LessonsScreen *screen) {
  return screen->page_state.page->exhibit.kind != &EXHIBIT_NONE;
}

// The author's own question with no figure is a slide of text, and needs no band.
static bool asks_in_text(const LessonsScreen *screen) {
  return !has_figure(screen) && screen->page_state.page->question.choices.count;
}

static Prose joined(Arena *arena, Prose first, Prose second) {
  Prose both = {0};
  for (int i = 0; i < first.count + second.count; i++)
    ARRAY_PUSH(arena, both, i < first.count ? first.items[i] : second.items[i - first.count]);
  return both;
}

static bool has_explanation(const PageState *state) {
  const Question *question = &state->page->question;
  bool has_any = page_state_explanation(state).count;
  for (int i = 0; i < question->choices.count; i++)
    has_any |= question->choices.items[i].feedback.count > 0;
  return has_any;
}

static void go_back(LessonsScreen *screen) {
  PresentedPart slide = screen->presented;
  if (slide == PRESENTED_FIGURE && has_figure(screen)) {
    screen->presented = PRESENTED_TEXT;
  } else if (slide == PRESENTED_EXPLANATION || slide == PRESENTED_END) {
    screen->presented = PRESENTED_FIGURE;
  } else if (screen->page > 0) {
    lessons_turn_to(screen, screen->page - 1);
    screen->presented = PRESENTED_FIGURE;
    screen->page_state.opens_at_end = !screen->page_state.page->question.kind;
  }
}

static void go_on(LessonsScreen *screen, double now) {
  PageState *state = &screen->page_state;
  PresentedPart slide = screen->presented;
  if (slide == PRESENTED_TEXT && (has_figure(screen) || state->page->question.kind)) {
    screen->presented = PRESENTED_FIGURE;
  } else if (slide == PRESENTED_FIGURE && page_state_is_asking(state)) {
    page_state_reveal(state, now);
  } else if (slide == PRESENTED_FIGURE && state->verdict && has_explanation(state) &&
             !asks_in_text(screen)) {
    screen->presented = PRESENTED_EXPLANATION;
  } else if (screen->page + 1 < screen->lesson->pages.count) {
    lessons_turn_to(screen, screen->page + 1);
    screen->presented = PRESENTED_TEXT;
  } else {
    screen->presented = PRESENTED_END;
  }
}

// Of the steps that --steps names: the nearest before `frame` (-1) or after it (1); else -1.
static int named_step(const PageView *view, int frame, int way) {
  int count = view ? view->frames.count : 0;
  for (int i = way > 0 ? 0 : count - 1; i >= 0 && i < count; i += way)
    if ((view->frames.items[i] - frame) * way > 0) return view->frames.items[i];
  return -1;
}

// The values of that step still travel, whatever has been passed over.
static void arrive_at(Playback *playback, int frame, double now) {
  playback_jump(playback, frame - 1);
  playback_forward(playback, now);
  if (playback->frame != frame) playback_jump(playback, frame);
}

void presented_read_clicker(Ui *ui, LessonsScreen *screen) {
  static const Action ONWARD = {"Next slide", "Right PageDown Down Return", NULL};
  static const Action BACKWARD = {"Previous slide", "Left PageUp Up Backspace", NULL};
  PageState *state = &screen->page_state;
  bool on_figure = screen->presented == PRESENTED_FIGURE;
  Stage *stage = on_figure ? page_state_stage(state) : NULL;
  int frame = stage ? stage->playback.frame : 0;
  // Once the presenter has changed the run, the page no longer says where to start and stop.
  const PageView *view = state->place == PAGE_HOME ? state->view : NULL;
  bool at_start = frame == 0 || (view && frame == view->first_frame);
  // The steps after an answer, or after those that a page is about, belong to the pages to come.
  bool at_end = !stage || playback_at_end(&stage->playback) || state->verdict ||
                (view && !state->page->question.kind && frame >= view->final_frame);
  // A figure that is on its way is not passed over.
  if (on_figure && (state->loading || (stage && stage->running && !state->verdict))) at_end = false;
  bool clicked = !ui->inert && ui->input.kind == INPUT_RELEASE && ui->held == ui_id("slide");
  int before = stage ? named_step(view, frame, -1) : -1;
  int after = stage ? named_step(view, frame, 1) : -1;
  if (before >= 0 && ui_action(ui, &BACKWARD))
    playback_jump(&stage->playback, before);
  else if (after >= 0 && (ui_action(ui, &ONWARD) || clicked))
    arrive_at(&stage->playback, after, ui->now);
  else if (at_start && ui_action(ui, &BACKWARD))
    go_back(screen);
  else if (at_end && (ui_action(ui, &ONWARD) || clicked))
    go_on(screen, ui->now);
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

static Prose prompt_with_choices(Arena *arena, const Question *question) {
  return joined(arena, question->prompt, choices_listed(arena, question, false));
}

// Its height is the same before and after the answer, so that the figure stays where it is.
void presented_build_question(Ui *ui, Rect *area, const LessonsScreen *screen) {
  const PageState *state = &screen->page_state;
  if (screen->view != LESSONS_PAGE || screen->presented != PRESENTED_FIGURE || !state->view ||
      !state->page->question.kind || asks_in_text(screen))
    return;
  const Quiz *quiz = &state->view->quiz;
  const Question *question = &state->page->question;
  const char *means = question->choices.count ? "" : means_to_answer(ui->arena, quiz);
  Prose asked = prompt_with_choices(ui->arena, question);
  asked = prose_for_slides(ui->arena, &asked);
  TextStyle plain = text_style(FONT_MEDIUM, QUESTION_SIZE - 3, ui->theme->text, ALIGN_LEFT);
  Rect inner = rect_inset(*area, QUESTION_MARGIN, 8);
  float second = fmaxf(ui_paragraph_size(ui, means, plain, inner.width).y,
                       ui_paragraph_size(ui, quiz->summary, plain, inner.width).y);
  float tallest = area->height / 2 - second - 16, first;
  ProseStyle style = {state->values, QUESTION_SIZE, ui->theme->text};
  Scene *trial = scene_new(ui->arena, fonts_measure, 0, 0, NO_COLOR);
  while ((first = prose_draw(trial, ui->theme, inner, &asked, style)) > tallest &&
         style.size > TEXT_SMALL)
    style.size--;
  Rect band = layout_top(area, fminf(first, tallest) + second + 16);
  ui_fill(ui, band, ui->theme->panel);
  ui_fill(ui, (Rect){band.x, rect_bottom(band) - 1, band.width, 1}, ui->theme->border);
  inner.y += prose_draw(ui->scene, ui->theme, inner, &asked, style);
  if (state->verdict) plain.color = ui_role(ui, COLOR_RIGHT)->text;
  paragraph_draw(ui->scene, inner, state->verdict ? quiz->summary : means, plain);
}

static Scene *draw_words(Arena *arena, const Picture *picture) {
  const LessonsScreen *screen = picture->screen;
  const PageState *state = &screen->page_state;
  const SlideOptions *options = &picture->options;
  Page page = *state->page;
  bool is_asked = screen->presented == PRESENTED_FIGURE && asks_in_text(screen);
  if (is_asked) page.text = prompt_with_choices(arena, &page.question);
  if (state->view && (screen->presented == PRESENTED_EXPLANATION || (is_asked && state->verdict)))
    page = (Page){.title = state->view->quiz.summary,
                  .text = joined(arena, choices_listed(arena, &page.question, true),
                                 page_state_explanation(state))};
  if (screen->presented == PRESENTED_END)
    page = (Page){.title = arena_printf(arena, "The end: %s", screen->lesson->title),
                  .text = screen->lesson->summary};
  Scene *scene = lesson_slide_text_scene(arena, fonts_measure, options, &page, state->values);
  float size = scene->height / 45;
  scene_text(scene, (Point){scene->width - 2 * size, scene->height - 1.5F * size},
             arena_printf(arena, "%s · page %d of %d", screen->lesson->title, screen->page + 1,
                          screen->lesson->pages.count),
             text_style(FONT_MEDIUM, size, options->theme->text_muted, ALIGN_RIGHT));
  return scene;
}

static Frame draw_picture(const Deck *deck, Arena *arena, int index, float fraction) {
  (void)index, (void)fraction;
  const Picture *picture = deck->data;
  const SlideOptions *options = &picture->options;
  const PageState *state = &picture->screen->page_state;
  if (picture->screen->presented != PRESENTED_FIGURE || !has_figure(picture->screen))
    return (Frame){.scene = draw_words(arena, picture)};
  if (state->own && state->page->exhibit.kind->draw)
    return (Frame){.scene = page_state_scene(arena, state, options)};
  Scene *scene =
      scene_new(arena, fonts_measure, options->width, options->height, options->theme->background);
  paragraph_draw_caption(scene, options->theme,
                         rect_inset((Rect){0, 0, scene->width, scene->height}, 40, 40),
                         state->fault.kind ? state->fault.message : "Running…", scene->height / 32);
  return (Frame){.scene = scene};
}

bool presented_make_deck(Arena *arena, const void *screen, const ExportOptions *options, Deck *deck,
                         Error *error) {
  Picture *picture = ARENA_NEW(arena, Picture);
  picture->screen = screen;
  *deck = (Deck){.title = picture->screen->page_state.page->title,
                 .count = 1,
                 .still = true,
                 .frame = draw_picture,
                 .data = picture};
  return deck_slide_options(arena, options, &picture->options, error);
}
