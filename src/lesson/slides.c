// A page's text stands beside its figure. A figure that loses much by that has the text over it, or
// a slide of its own after the text. Text that does not fit continues on further slides.
//
// A short kernel's code goes under a figure that can spare the room. Otherwise it gets slides of
// its own, once in a lesson and wherever a page offers it as a sample: before a question, which may
// need it, or else after the page.
#include "lesson/slides.h"

#include <math.h>

#include "base/integers.h"
#include "base/text.h"
#include "lesson/page_sheets.h"
#include "lesson/slide_figure.h"

enum {
  MOST_PLAYED_STEPS = 40,
  MOST_SHEETS_BESIDE = 2,
  MOST_KERNEL_SLIDES = 3,
  MOST_LINES_LEFT_OUT = 3
};
// Of its worth: what a figure must keep to share its slide, and to share it with code too.
static const float LEAST_KEPT = 0.72F, LEAST_KEPT_OVER_CODE = 0.88F;
static const float COVER_TOP = 0.3F, COVER_TITLE_SCALE = 2.2F, CARD_TITLE_SCALE = 1.4F,
                   BAND_TITLE_SCALE = 1.15F;

typedef ARRAY(LessonSlide) LessonSlideArray;

struct LessonSlides {
  LessonSlideStyle style;
  LessonSlideArray slides;
  ARRAY(const char *) kernels;  // Those whose code has been shown.
};

static Sheet placed(const LessonSlides *slides, Sheet sheet, TextPlace place) {
  sheet.area = lesson_slide_text_area(&slides->style.options, place);
  sheet.size = lesson_slide_text_size(&slides->style.options, place);
  if (place == TEXT_ABOVE) sheet.title_scale = BAND_TITLE_SCALE;
  return sheet;
}

static bool fit(const LessonSlides *slides, Sheet *sheet) {
  const LessonSlideStyle *style = &slides->style;
  return sheet_fit(style->measure, style->options.theme, sheet,
                   lesson_slide_least_text(&style->options));
}

// At one size, so that nothing moves when the answer appears.
static bool fit_both(const LessonSlides *slides, Sheet *first, Sheet *second) {
  bool fits = fit(slides, first);
  second->size = first->size;
  fits &= fit(slides, second);
  first->size = second->size;
  return fits;
}

static Sheets split(Arena *arena, const LessonSlides *slides, Sheet sheet, TextPlace later) {
  const LessonSlideStyle *style = &slides->style;
  // Text that needs more slides anyway need not be at its smallest.
  if (!fit(slides, &sheet) && later == TEXT_ALONE && sheet.title_scale != BAND_TITLE_SCALE)
    sheet.size = lesson_slide_text_size(&style->options, TEXT_BESIDE);
  return sheet_split(arena, style->measure, style->options.theme, &sheet,
                     lesson_slide_text_area(&style->options, later));
}

// As many slides as the text takes. What a band has no room for goes on without the figure.
static LessonSlide add_text(Arena *arena, LessonSlides *slides, LessonSlide slide, Sheet text) {
  TextPlace later = slide.place == TEXT_BESIDE ? TEXT_BESIDE : TEXT_ALONE;
  Sheets sheets = split(arena, slides, text, later);
  for (int i = 0; i < sheets.count; i++) {
    if (i > 0) slide.place = later, slide.follows = false;
    slide.text = sheets.items[i];
    ARRAY_PUSH(arena, slides->slides, slide);
  }
  return slide;
}

static void add_text_alone(Arena *arena, LessonSlides *slides, const LivePage *live, Sheet text) {
  add_text(arena, slides, (LessonSlide){SLIDE_PAGE, TEXT_ALONE, .live = live},
           placed(slides, text, TEXT_ALONE));
}

static bool suits_a_column(Arena *arena, const LessonSlides *slides, Sheet text) {
  text = placed(slides, text, TEXT_BESIDE);
  text.size = lesson_slide_least_text(&slides->style.options);
  return !sheet_is_cramped(slides->style.measure, &text) &&
         split(arena, slides, text, TEXT_BESIDE).count <= MOST_SHEETS_BESIDE;
}

// A band as low as `text` allows. False if it does not fit in one.
static bool make_band(const LessonSlides *slides, Sheet *text) {
  *text = placed(slides, *text, TEXT_ABOVE);
  float height = sheet_height(slides->style.measure, slides->style.options.theme, text);
  if (height > text->area.height) return false;
  text->area.height = height + 1;
  return true;
}

// One band for both, which grows by a line if that spares the answer a further slide.
static void share_band(const LessonSlides *slides, Sheet *question, Sheet *answer) {
  static const float LINE = 1.6F;
  make_band(slides, question);
  if (make_band(slides, answer) &&
      answer->area.height <= question->area.height + LINE * answer->size)
    question->area.height = fmaxf(question->area.height, answer->area.height);
  answer->area = question->area;
}

static float worth_with(const LessonSlides *slides, LessonSlide slide, TextPlace place,
                        Sheet text) {
  slide.place = place;
  slide.text = text;
  return slide_figure_worth(&slides->style, &slide);
}

static bool has_code(const LessonSlides *slides, const LivePage *live) {
  unsigned hidden = live->page->exhibit.hidden | live->view.quiz.hidden;
  return !live->page->exhibit.kind->draw && live->runs.exhibit.run_count == 1 &&
         (slides->style.options.parts & ~hidden & PART_CODE);
}

// The answer keeps its question's layout, and has findings to show as well.
static bool answer_scrolls(Arena *arena, const LessonSlides *slides, const LessonSlide *slide) {
  if (!slide->live->page->question.kind) return false;
  Verdict verdict = quiz_right_verdict(arena, &slide->live->view.quiz);
  return slide_scrolls(slide_figure_new(arena, &slides->style, slide, &verdict));
}

// Makes its figure, and puts a short kernel under that if it can spare the room. A program
// that reached no array has only its code to show.
static void furnish(Arena *arena, const LessonSlides *slides, LessonSlide *slide) {
  const LivePage *live = slide->live;
  slide->figure = slide_figure_new(arena, &slides->style, slide, NULL);
  if (slide->place != TEXT_BESIDE || !has_code(slides, live)) return;
  LessonSlide with_code = *slide;
  with_code.code = slide_figure_disguised(arena, live);
  if (!with_code.code->writes.count) {
    with_code.has_only_code = with_code.has_dense_code = true;
    *slide = with_code;
    return;
  }
  if (view_code_lines(live, slide->frame) > VIEW_SHORT_CODE_LINES) return;
  with_code.figure = slide_figure_new(arena, &slides->style, &with_code, NULL);
  if (!slide_scrolls(with_code.figure) && !answer_scrolls(arena, slides, &with_code) &&
      slide_worth(with_code.figure) > LEAST_KEPT_OVER_CODE * slide_worth(slide->figure))
    *slide = with_code;
}

// Whether the kernel of the slide's step is met here for the first time.
static bool meet_kernel(Arena *arena, LessonSlides *slides, const LessonSlide *slide) {
  const char *kernel =
      arena_printf(arena, "%s without %d", view_code(slide->live, slide->frame)->path,
                   slide->live->runs.exhibit.runs[0]->trace->run.dropped_line);
  if (text_find_name(kernel, slides->kernels.items, slides->kernels.count) >= 0) return false;
  ARRAY_PUSH(arena, slides->kernels, kernel);
  return true;
}

// The whole file, if a few slides hold it, and else the part about the step.
static void add_kernel(Arena *arena, LessonSlides *slides, LessonSlide page, Sheet text) {
  const LivePage *live = page.live;
  if (!has_code(slides, live)) return;
  // A question's code is that of the step that it asks about. Its lines may answer a choice.
  if (live->page->question.kind != QUESTION_CHOOSE)
    page.frame = int_max(page.frame, live->view.quiz.answer_frame);
  if (!(meet_kernel(arena, slides, &page) || live->page->exhibit.sample) || page.code) return;
  LessonSlide slide = {SLIDE_KERNEL,
                       TEXT_BESIDE,
                       placed(slides, text, TEXT_BESIDE),
                       .live = live,
                       .repeats_text = slides->slides.items[slides->slides.count - 1].live == live,
                       .code = slide_figure_disguised(arena, live),
                       .has_only_code = true,
                       .frame = page.frame};
  if (!fit(slides, &slide.text) || sheet_is_cramped(slides->style.measure, &slide.text))
    slide.text.parts.count = 0;
  MeasureText measure = slides->style.measure;
  CodePanel panel = lesson_slide_code(&slides->style, &slide);
  panel.hides_blank_lines = slide.has_dense_code =
      code_panel_height(&panel, measure) > panel.area.height;
  int count =
      (int)ceilf(code_panel_height(&panel, measure) / (panel.area.height - 2 * panel.text_size));
  int top = code_panel_scroll(&panel, measure, -INT16_MAX),
      bottom = code_panel_scroll(&panel, measure, INT16_MAX);
  // A file's opening comment is not worth a slide.
  bool nearly_fits = bottom - top <= MOST_LINES_LEFT_OUT;
  if (count > MOST_KERNEL_SLIDES || nearly_fits) count = 1;
  for (int i = 0; i < count; i++) {
    slide.code_scroll = count > 1     ? top + i * (bottom - top) / (count - 1)
                        : nearly_fits ? bottom
                                      : 0;
    ARRAY_PUSH(arena, slides->slides, slide);
    slide.repeats_text = true;
    slide.text.title = arena_printf(arena, "%s (continued)", text.title);
    if (!fit(slides, &slide.text)) slide.text.parts.count = 0;
  }
}

// The steps after the slide's own.
static void add_steps(Arena *arena, LessonSlides *slides, LessonSlide slide) {
  const PageView *view = &slide.live->view;
  int first = slide.frame, last = view->final_frame;
  slide.repeats_text = true;
  for (int i = 1; slide.frame < last; i++) {
    int next = view->frames.count                  ? view->frames.items[i]
               : last - first <= MOST_PLAYED_STEPS ? slide.frame + 1
                                                   : last;
    slide.follows = next == slide.frame + 1;
    slide.frame = next;
    ARRAY_PUSH(arena, slides->slides, slide);
  }
}

static void add_page(Arena *arena, LessonSlides *slides, const LivePage *live, Sheet text) {
  LessonSlide slide = {SLIDE_PAGE, TEXT_BESIDE, .live = live, .frame = live->view.first_frame};
  float wanted = LEAST_KEPT * worth_with(slides, slide, TEXT_NONE, text);
  Sheet band = text;
  if (suits_a_column(arena, slides, text) &&
      worth_with(slides, slide, TEXT_BESIDE, text) >= wanted) {
    furnish(arena, slides, &slide);
    slide = add_text(arena, slides, slide, placed(slides, text, TEXT_BESIDE));
  } else {
    bool has_band =
        make_band(slides, &band) && worth_with(slides, slide, TEXT_ABOVE, band) >= wanted;
    if (!has_band && text.parts.count) add_text_alone(arena, slides, live, text);
    slide.place = has_band ? TEXT_ABOVE : TEXT_NONE;
    slide.text = band;
    furnish(arena, slides, &slide);
    ARRAY_PUSH(arena, slides->slides, slide);
  }
  add_steps(arena, slides, slide);
  // The input's step has few lines to light, or none.
  slide.frame = int_min(int_max(1, live->view.first_frame), live->view.final_frame);
  add_kernel(arena, slides, slide, text);
}

static TextPlace place_of_question(const LessonSlides *slides, LessonSlide slide,
                                   const PageSheets *sheets) {
  if (slide.live->page->exhibit.kind == &EXHIBIT_NONE) return TEXT_ALONE;
  Sheet band = sheets->question;
  if (!make_band(slides, &band)) return TEXT_BESIDE;
  float beside = worth_with(slides, slide, TEXT_BESIDE, band);
  return beside < LEAST_KEPT * worth_with(slides, slide, TEXT_ABOVE, band) ? TEXT_ABOVE
                                                                           : TEXT_BESIDE;
}

// The page's text, the question and the answer share a slide if they can. Else the text goes first,
// and then the answer goes without the question. Returns whether the text is still to be shown.
static bool word_question(Arena *arena, const LessonSlides *slides, TextPlace place,
                          const PageSheets *sheets, Sheet *question, Sheet *answer) {
  Sheet answered = page_sheets_join(arena, &sheets->prompt, &sheets->answer);
  *question = placed(slides, page_sheets_join(arena, &sheets->text, &sheets->question), place);
  *answer = placed(slides, page_sheets_join(arena, &sheets->text, &answered), place);
  if (place != TEXT_ABOVE && fit_both(slides, question, answer) &&
      !sheet_is_cramped(slides->style.measure, question))
    return false;
  bool asks_with_text = place != TEXT_ABOVE && fit(slides, question) &&
                        !sheet_is_cramped(slides->style.measure, question);
  if (!asks_with_text) *question = placed(slides, sheets->question, place);
  *answer = placed(slides, answered, place);
  if (place == TEXT_ABOVE || !fit_both(slides, question, answer))
    *answer = placed(slides, sheets->answer, place);
  if (place == TEXT_ABOVE) share_band(slides, question, answer);
  return !asks_with_text && sheets->text.parts.count;
}

// A figure that must share its slide with a question is first seen whole.
static void add_figure_if_crowded(Arena *arena, LessonSlides *slides, LessonSlide slide) {
  slide.code = NULL;
  float shared = slide_figure_worth(&slides->style, &slide);
  slide.place = TEXT_NONE;
  if (shared >= LEAST_KEPT * slide_figure_worth(&slides->style, &slide)) return;
  furnish(arena, slides, &slide);
  ARRAY_PUSH(arena, slides->slides, slide);
}

static void add_question(Arena *arena, LessonSlides *slides, const LivePage *live,
                         const PageSheets *sheets) {
  const Quiz *quiz = &live->view.quiz;
  LessonSlide slide = {SLIDE_QUESTION, .live = live, .frame = live->view.first_frame};
  Sheet answer;
  slide.place = place_of_question(slides, slide, sheets);
  bool has_lead = word_question(arena, slides, slide.place, sheets, &slide.text, &answer);
  if (slide.place != TEXT_ALONE) furnish(arena, slides, &slide);
  LessonSlide lead = slide;
  lead.kind = SLIDE_PAGE;
  if (has_lead && slide.place == TEXT_BESIDE && suits_a_column(arena, slides, sheets->text))
    add_text(arena, slides, lead, placed(slides, sheets->text, TEXT_BESIDE));
  else if (has_lead)
    add_text_alone(arena, slides, live, sheets->text);
  if (slide.place != TEXT_ALONE) add_figure_if_crowded(arena, slides, lead);
  add_kernel(arena, slides, slide, sheets->text);
  add_text(arena, slides, slide, slide.text);

  Verdict verdict = quiz_right_verdict(arena, quiz);
  slide.kind = SLIDE_ANSWER;
  slide.follows = quiz->answer_frame == slide.frame + 1;
  if (quiz->answer_frame >= 0) slide.frame = quiz->answer_frame;
  if (slide.code) slide.code = quiz->side_run ? NULL : live->runs.exhibit.runs[0];
  if (quiz->side_run) slide.frame = quiz->side_run->steps.count - 1;
  if (quiz->side_run && slide.place == TEXT_ALONE)
    answer = placed(slides, answer, slide.place = TEXT_BESIDE);
  if (slide.place != TEXT_ALONE)
    slide.figure = slide_figure_new(arena, &slides->style, &slide, &verdict);
  add_text(arena, slides, slide, answer);
}

// Lower on the slide than a page's text, if it is short.
static Sheet cover_of(Arena *arena, const LessonSlides *slides, Sheet cover, const Prose *prose) {
  const SlideOptions *options = &slides->style.options;
  sheet_add_prose(arena, &cover, prose, options->theme->text);
  cover = placed(slides, cover, TEXT_ALONE);
  float spare = cover.area.height - sheet_height(slides->style.measure, options->theme, &cover) - 1;
  float drop = float_clamp(spare, 0, COVER_TOP * options->height - cover.area.y);
  cover.area.y += drop;
  cover.area.height -= drop;
  return cover;
}

static void add_card(Arena *arena, LessonSlides *slides, const Card *card) {
  Sheet back = cover_of(
      arena, slides, (Sheet){"Review", card->front, .title_scale = CARD_TITLE_SCALE}, &card->back);
  fit(slides, &back);
  Sheet front = back;
  front.parts.count = 0;
  add_text(arena, slides, (LessonSlide){SLIDE_CARD, TEXT_ALONE, .card = card}, front);
  add_text(arena, slides, (LessonSlide){SLIDE_BACK, TEXT_ALONE, .card = card}, back);
}

// A figure that is too wide takes several slides, all with the same text.
static void add_pieces(Arena *arena, LessonSlides *slides) {
  const LessonSlide *whole = slides->slides.items, *end = whole + slides->slides.count;
  slides->slides = (LessonSlideArray){0};
  for (; whole < end; whole++) {
    LessonSlide slide = *whole;
    bool has_figure = slide.figure && slide.place != TEXT_ALONE;
    int count = has_figure ? slide_piece_count(slide.figure, slide.frame) : 1;
    for (; slide.piece < count; slide.piece++) {
      ARRAY_PUSH(arena, slides->slides, slide);
      slide.repeats_text = true;
    }
  }
}

LessonSlides *slides_new(Arena *arena, const Lesson *lesson, const LivePage *pages,
                         MeasureText measure, const SlideOptions *options) {
  LessonSlides *slides = ARENA_NEW(arena, LessonSlides);
  slides->style = (LessonSlideStyle){lesson, measure, *options};
  Sheet cover = {
      .label = lesson->built_in ? arena_printf(arena, "Lesson %d", lesson->number) : NULL,
      .title = options->title ? options->title : lesson->title,
      .title_scale = COVER_TITLE_SCALE};
  add_text(arena, slides, (LessonSlide){SLIDE_TITLE, .place = TEXT_ALONE},
           cover_of(arena, slides, cover, &lesson->summary));
  for (const LivePage *live = pages; live < pages + lesson->pages.count; live++) {
    PageSheets sheets = page_sheets(arena, options->theme, live);
    if (live->page->question.kind)
      add_question(arena, slides, live, &sheets);
    else if (live->page->exhibit.kind == &EXHIBIT_NONE)
      add_text_alone(arena, slides, live, sheets.text);
    else
      add_page(arena, slides, live, sheets.text);
  }
  for (int i = 0; i < lesson->cards.count; i++) add_card(arena, slides, &lesson->cards.items[i]);
  add_pieces(arena, slides);
  return slides;
}

int slides_count(const LessonSlides *slides) {
  return slides->slides.count;
}

Scene *slides_scene(Arena *arena, const LessonSlides *slides, int index, float fraction) {
  return lesson_slide_scene(arena, &slides->style, &slides->slides.items[index], fraction);
}

const char *slides_notes(Arena *arena, const LessonSlides *slides, int index) {
  return lesson_slide_notes(arena, &slides->slides.items[index]);
}

// Those of its parts that the slide before lacks.
const char *slides_new_text(Arena *arena, const LessonSlides *slides, int index) {
  const LessonSlide *slide = &slides->slides.items[index];
  if (slide->kind == SLIDE_CARD) return slide->card->front;
  if (slide->repeats_text || slide->place == TEXT_NONE) return "";
  const char *text = sheet_plain(arena, &slide->text),
             *before = index ? sheet_plain(arena, &slide[-1].text) : "";
  size_t same = 0;
  for (size_t i = 0; text[i] && text[i] == before[i]; i++)
    if (text[i] == '\n' || !before[i + 1]) same = i + 1;
  return text + same;
}

const LivePage *slides_answered(const LessonSlides *slides, int index) {
  const LessonSlide *slide = &slides->slides.items[index];
  return slide->kind == SLIDE_ANSWER && slide[-1].kind != SLIDE_ANSWER ? slide->live : NULL;
}

unsigned slides_losses(const LessonSlides *slides) {
  unsigned losses = 0;
  for (int i = 0; i < slides->slides.count; i++)
    if (slides->slides.items[i].figure) losses |= slide_losses(slides->slides.items[i].figure);
  return losses;
}
