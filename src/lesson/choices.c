#include "lesson/choices.h"

#include <string.h>

enum { MOST_CHOICES = 8, BOX_LENGTH = 3 };

static bool has_box(const MarkdownBlock *block) {
  if (!block->marker || block->level != 1 || block->quoted || !block->spans.count) return false;
  const char *text = block->spans.items->text;
  return text[0] == '[' && text[1] && strchr(" xX", text[1]) && text[2] == ']';
}

static void begin_choice(Arena *arena, Question *question, MarkdownBlock *block) {
  MarkdownSpan *spans = block->spans.items;
  ARRAY_PUSH(arena, question->choices, (QuestionChoice){.right = spans->text[1] != ' '});
  spans->text += BOX_LENGTH + strspn(spans->text + BOX_LENGTH, " ");
  if (!*spans->text) block->spans.items++, block->spans.count--;
  block->marker = NULL;
}

Prose *choices_place(Arena *arena, Question *question, MarkdownBlock *block, Error *error) {
  bool is_listed = block->level > 0 && block->kind != MARKDOWN_HEADING;
  const char *fault = NULL;
  if (has_box(block)) {
    if (question->choices.count && question->explanation.count)
      fault = "the quotation above is outside its choice; indent it by two spaces";
    begin_choice(arena, question, block);
  } else if (question->choices.count && block->marker && block->level == 1 && !block->quoted) {
    fault = "start each choice with [ ], or with [x] if it is right";
  } else if (!question->choices.count || !is_listed || (block->level == 1 && block->marker)) {
    return block->quoted ? &question->explanation : &question->prompt;
  }
  if (fault) {
    error_set(error, ERROR_INPUT, "%s", fault);
    words_blame(error, block->line);
    return NULL;
  }
  block->level--;
  QuestionChoice *choice = &ARRAY_LAST(question->choices);
  return block->quoted ? &choice->feedback : &choice->text;
}

bool choices_check(const Question *question, Error *error) {
  int right = 0, count = question->choices.count;
  for (int i = 0; i < count; i++) right += question->choices.items[i].right;
  if (count < 2 || count > MOST_CHOICES)
    error_set(error, ERROR_INPUT,
              "choose needs a list of 2 to %d choices after its prompt, each starting with - [ ]",
              MOST_CHOICES);
  else if (!right)
    error_set(error, ERROR_INPUT, "no choice is marked as right; start that one with - [x]");
  else
    return true;
  return words_blame(error, question->words.line);
}

void choices_pose(Arena *arena, const Page *page, const PageRuns *runs, const char *const *values,
                  int frame, Quiz *quiz) {
  NameArray right = {0};
  for (int i = 0; i < page->question.choices.count; i++) {
    const QuestionChoice *own = &page->question.choices.items[i];
    QuizChoice choice = {.text = prose_plain(arena, &own->text, values),
                         .right = own->right,
                         .prose = &own->text,
                         .feedback = &own->feedback};
    if (own->right) ARRAY_PUSH(arena, right, arena_printf(arena, "%d", i + 1));
    ARRAY_PUSH(arena, quiz->choices, choice);
  }
  quiz->label = "Choose";
  quiz->form = ANSWER_CHOICE;
  quiz->summary = arena_printf(arena, "The answer is choice %s.",
                               text_alternatives(arena, right.items, right.count));
  if (page->exhibit.kind->draw) return;
  if (runs->exhibit.run_count == 1) quiz->analysis = runs->exhibit.runs[0];
  // With --play, the rest of the run is the answer.
  if (page->exhibit.plays) quiz->last_frame = frame;
  quiz->answer_frame = page->exhibit.plays ? page_last_frame(arena, runs) : frame;
}

static void append_indented(Arena *arena, Prose *list, const Prose *part, const char *marker,
                            int depth) {
  for (int i = 0; i < part->count; i++) {
    ProseBlock block = part->items[i];
    block.depth += depth;
    if (i == 0 && marker) block.marker = marker;
    ARRAY_PUSH(arena, *list, block);
  }
}

Prose choices_listed(Arena *arena, const Question *question, bool with_feedback) {
  Prose list = {0};
  for (int i = 0; i < question->choices.count; i++) {
    const QuestionChoice *choice = &question->choices.items[i];
    append_indented(arena, &list, &choice->text, arena_printf(arena, "%d.", i + 1), 1);
    if (with_feedback)
      append_indented(arena, &list, &choice->feedback, choice->right ? "✓" : "✗", 2);
  }
  return list;
}
