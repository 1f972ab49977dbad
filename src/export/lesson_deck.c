#include "export/lesson_deck.h"

#include "lesson/slides.h"
#include "paint/fonts.h"

static Frame draw_frame(const Deck *deck, Arena *arena, int index, float fraction) {
  return (Frame){slides_scene(arena, deck->data, index, fraction),
                 slides_notes(arena, deck->data, index)};
}

static Frame draw_question(const Deck *deck, Arena *arena, int index) {
  int asked = slides_on_worksheet(deck->data, index);
  return asked >= 0 ? draw_frame(deck, arena, asked, 1) : (Frame){0};
}

bool deck_of_lesson(Arena *arena, const Lesson *lesson, const LivePage *pages,
                    const ExportOptions *options, Deck *deck, Error *error) {
  SlideOptions slide_options;
  if (!deck_slide_options(arena, options, &slide_options, error)) return false;
  if (options->worksheet && !options->has_parts) slide_options.parts |= PART_CODE;
  const LessonSlides *slides =
      slides_new(arena, lesson, pages, fonts_measure, &slide_options, error);
  if (!slides) return false;
  *deck = (Deck){.title = slide_options.title ? slide_options.title : lesson->title,
                 .count = slides_count(slides),
                 .frame = draw_frame,
                 .blank_frame = lesson_question_count(lesson) ? draw_question : NULL,
                 .task = "Answer the question.",
                 .data = slides};
  return true;
}
