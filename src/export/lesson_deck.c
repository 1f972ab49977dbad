#include "export/lesson_deck.h"

#include "base/integers.h"
#include "lesson/handout.h"
#include "lesson/slides.h"
#include "options/steps.h"
#include "paint/fonts.h"

// With --steps, the slides named choose the questions, and the sheets stand in their places.
typedef struct {
  const Handout *handout;
  IntArray frames;
} Worksheet;

static int sheet_at(const Worksheet *worksheet, int frame) {
  int sheet = 0;
  while (sheet < worksheet->frames.count && worksheet->frames.items[sheet] != frame) sheet++;
  return sheet;
}

static Frame draw_slide(const Deck *deck, Arena *arena, int index, float fraction) {
  return (Frame){slides_scene(arena, deck->data, index, fraction),
                 slides_notes(arena, deck->data, index)};
}

static double reading_seconds(const Deck *deck, Arena *arena, int index) {
  static const double WORDS_A_SECOND = 3.5;
  double words = 0;
  for (const char *at = slides_new_text(arena, deck->data, index); *at; at++) words += *at == ' ';
  return words / WORDS_A_SECOND;
}

static Frame draw_key(const Deck *deck, Arena *arena, int index, float fraction) {
  (void)fraction;
  const Worksheet *worksheet = deck->data;
  int sheet = int_min(sheet_at(worksheet, index), handout_count(worksheet->handout) - 1);
  return (Frame){.scene = handout_scene(arena, worksheet->handout, sheet, true)};
}

static Frame draw_questions(const Deck *deck, Arena *arena, int index) {
  const Worksheet *worksheet = deck->data;
  int sheet = sheet_at(worksheet, index);
  if (sheet >= handout_count(worksheet->handout)) return (Frame){0};
  return (Frame){.scene = handout_scene(arena, worksheet->handout, sheet, false)};
}

static bool make_worksheet(Arena *arena, const ExportOptions *options, SlideOptions look,
                           Deck *deck, Error *error) {
  IntArray steps;
  if (!steps_choose(arena, options->steps, 0, deck->count - 1, &steps, error)) return false;
  LivePages questions = {0};
  for (int i = 0; i < steps.count; i++)
    if (slides_answered(deck->data, steps.items[i]))
      ARRAY_PUSH(arena, questions, slides_answered(deck->data, steps.items[i]));
  if (!questions.count)
    return error_set(error, ERROR_INPUT, "--worksheet needs questions, and %s has none",
                     options->steps ? "this part of the lesson" : "this lesson");
  look.title = deck->title;
  if (!options->has_parts) look.parts |= PART_CODE;
  Worksheet worksheet = {handout_new(arena, questions, fonts_measure, &look), steps};
  if (!options->steps) deck->count = handout_count(worksheet.handout);
  deck->frame = draw_key;
  deck->blank_frame = draw_questions;
  deck->data = arena_copy(arena, &worksheet, sizeof worksheet);
  return true;
}

bool deck_of_lesson(Arena *arena, const Lesson *lesson, const LivePage *pages,
                    const ExportOptions *options, Deck *deck, Error *error) {
  SlideOptions look;
  if (!deck_slide_options(arena, options, &look, error)) return false;
  // A worksheet's usual parts would number the slides differently.
  SlideOptions slide_look = look;
  if (!options->has_parts) slide_look.parts = PART_ALL;
  slide_look.small_text = options->small_text;
  const LessonSlides *slides = slides_new(arena, lesson, pages, fonts_measure, &slide_look);
  *deck = (Deck){.title = look.title ? look.title : lesson->title,
                 .count = slides_count(slides),
                 .frame = draw_slide,
                 .reading_seconds = reading_seconds,
                 .notice = look.small_text
                               ? NULL
                               : slide_losses_notice(arena, slides_losses(slides), "some slides"),
                 .task = lesson_question_count(lesson) ? "Answer each question." : NULL,
                 .data = slides};
  return !options->worksheet || make_worksheet(arena, options, look, deck, error);
}
