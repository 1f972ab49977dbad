#include "lesson/page_sheets.h"

#include "base/shell.h"
#include "base/text.h"
#include "lesson/course.h"

static const float TITLE_SCALE = 1.35F, LABEL_SCALE = 0.85F;

// Numbered as in the window, so that a hall can vote.
static void add_choice(Arena *arena, Sheet *sheet, const QuizChoice *choice, int number,
                       Color color) {
  ProseSpan span = {.text = choice->text, .font = FONT_MEDIUM};
  ProseBlock block = {.spans = {&span, 1, 1}};
  sheet_add_item(arena, sheet, arena_printf(arena, "%d.", number),
                 choice->prose ? choice->prose : &(Prose){&block, 1, 1}, color);
}

static void add_feedback(Arena *arena, Sheet *sheet, const Theme *theme, const Quiz *quiz) {
  for (int i = 0; i < quiz->choices.count; i++) {
    const QuizChoice *choice = &quiz->choices.items[i];
    bool has_feedback = choice->feedback && choice->feedback->count;
    if (!choice->prose || (!choice->right && !has_feedback)) continue;
    add_choice(arena, sheet, choice, i + 1,
               choice->right ? theme->roles[COLOR_RIGHT].text : theme->text);
    if (has_feedback) sheet_add_item(arena, sheet, NULL, choice->feedback, theme->text_muted);
    if (sheet->parts.count) ARRAY_LAST(sheet->parts).gap *= 2;
  }
}

PageSheets page_sheets(Arena *arena, const Theme *theme, const LivePage *live) {
  const Question *question = &live->page->question;
  const Quiz *quiz = &live->view.quiz;
  Sheet empty = {
      .title = live->page->title, .title_scale = TITLE_SCALE, .values = live->view.values};
  PageSheets sheets = {empty, empty, empty, empty};
  sheet_add_prose(arena, &sheets.text, &live->page->text, theme->text);
  // A slide has no button, so it gives the command.
  if (live->page->exercise)
    sheet_add_words(
        arena, &sheets.text,
        arena_printf(arena, "upsweep exercise %s", shell_quote(arena, live->page->exercise)),
        FONT_MONO, 1, theme->roles[COLOR_ACCENT].text);
  if (live->page->exercise)
    sheet_add_words(
        arena, &sheets.text,
        arena_printf(arena, "Exercise: %s", course_exercise(arena, live->page->exercise).title),
        FONT_BOLD, 1, theme->roles[COLOR_ACCENT].text);
  if (!question->kind) return sheets;
  sheet_add_words(arena, &sheets.prompt, quiz->label, FONT_BOLD, LABEL_SCALE,
                  theme->roles[COLOR_DOWN_SWEEP].text);
  sheet_add_prose(arena, &sheets.prompt, &question->prompt, theme->text);
  if (quiz->form == ANSWER_CHOICE)
    sheet_add_words(arena, &sheets.prompt, quiz->clue, FONT_REGULAR, 1, theme->text);
  sheet_append(arena, &sheets.question, &sheets.prompt);
  for (int i = 0; i < quiz->choices.count; i++)
    add_choice(arena, &sheets.question, &quiz->choices.items[i], i + 1, theme->text);
  sheet_add_words(arena, &sheets.answer, quiz->summary, FONT_BOLD, 1,
                  theme->roles[COLOR_RIGHT].text);
  add_feedback(arena, &sheets.answer, theme, quiz);
  sheet_add_prose(arena, &sheets.answer, &question->explanation, theme->text);
  return sheets;
}

Sheet page_sheets_join(Arena *arena, const Sheet *first, const Sheet *second) {
  Sheet both = *first;
  both.parts.items = NULL;
  both.parts.count = both.parts.capacity = 0;
  sheet_append(arena, &both, first);
  sheet_append(arena, &both, second);
  return both;
}
