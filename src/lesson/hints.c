// A mistake is named only when the answer given is something else that the run holds: another
// counter, an operand, the same row shifted. Otherwise the hint says where to look.
#include "lesson/hints.h"

#include "analysis/describe.h"
#include "base/text.h"

static bool holds(const Write *write, double number) {
  return write->value.type != VALUE_NONE && value_number(write->value) == number;
}

static bool involves_a_scan(const Trace *trace) {
  bool found = text_search(trace->run.result, "scan") != NULL;
  for (int i = 0; i < trace->launches.count; i++)
    found |= trace->launches.items[i].part && text_search(trace->launches.items[i].part, "scan");
  return found;
}

// Whether `later` is `earlier` moved one place to the right, with 0 in front.
static bool is_shifted(const double *later, const double *earlier, int count) {
  for (int i = 0; i < count; i++)
    if (later[i] != (i ? earlier[i - 1] : 0)) return false;
  return true;
}

static bool is_reordered(const double *given, const double *wanted, int count) {
  for (int i = 0; i < count; i++) {
    int surplus = 0;
    for (int j = 0; j < count; j++) surplus += (given[j] == given[i]) - (wanted[j] == given[i]);
    if (surplus) return false;
  }
  return true;
}

static const char *mistake_in_row(const Quiz *quiz, const double *given) {
  const double *wanted = quiz->numbers.items;
  int count = quiz->numbers.count;
  bool scans = count > 2 && involves_a_scan(quiz->source->trace);
  if (scans && is_shifted(wanted, given, count))
    return "That is the inclusive scan. In the exclusive one, a cell leaves out its own input.";
  if (scans && is_shifted(given, wanted, count))
    return "That is the exclusive scan. In the inclusive one, a cell counts its own input too.";
  return is_reordered(given, wanted, count) ? "Those are the right numbers, in another order."
                                            : NULL;
}

static const char *mistake_in_count(Arena *arena, const Quiz *quiz, const Quantity *asked,
                                    double given) {
  static const char *const CONFUSED[][3] = {
      {"span", "work", "That is the work, which counts every operation. Span counts one chain."},
      {"work", "span", "That is the span, which counts one chain. Work counts every operation."},
      {"launches", "blocks", "That is the number of blocks in the first launch."},
      {"sectors", "global-requests", "That counts requests. Each may move several sectors."},
      {"global-reads", "global-writes", "That is the number of writes."},
      {"global-reads", "work", "That is the work, which counts arithmetic and not reads."},
  };
  for (int i = 0; i < COUNT_OF(CONFUSED); i++) {
    Quantity other = {CONFUSED[i][1], -1, asked->step};
    QuantityValue reading;
    if (text_equal(asked->name, CONFUSED[i][0]) &&
        quantity_read(arena, &other, quiz->source, &reading, &(Error){0}) &&
        (double)reading.count == given)
      return CONFUSED[i][2];
  }
  return NULL;
}

static const char *mistake_in_cell(Arena *arena, const Quiz *quiz, double given) {
  const Analysis *analysis = quiz->source;
  Spot spot = quiz->cells.items[0];
  const Write *writes = analysis->writes.items, *write = &writes[spot.write];
  int before = analysis_write_at(analysis, spot.cell, spot.step - 1);
  if (before >= 0 && writes[before].step <= quiz->last_frame && holds(&writes[before], given))
    return "That is what the cell holds before the step.";
  for (int i = write->first_source; i < write->first_source + write->source_count; i++) {
    const Source *source = &analysis->sources.items[i];
    if (source->write < 0 || !holds(&writes[source->write], given)) continue;
    const char *cell = describe_cell(arena, analysis->trace, source->from);
    return source->kind == ARROW_ADDRESS
               ? arena_printf(arena, "That is the index in %s: it says where, not what.", cell)
               : arena_printf(arena, "That is %s alone. More goes into this cell.", cell);
  }
  return NULL;
}

static bool is_serial_answer(const Quiz *quiz, const Quantity *asked, const double *given) {
  const Numbers *expected = &quiz->source->trace->expected;
  bool same = text_equal(asked->name, "output") && expected->count == quiz->numbers.count;
  for (int i = 0; same && i < expected->count; i++)
    same = value_number(expected->values[i]) == given[i];
  return same;
}

static const char *mistake_in_numbers(Arena *arena, const Quiz *quiz, const Quantity *asked,
                                      const double *given) {
  if (quantity_label(asked)) return mistake_in_count(arena, quiz, asked, *given);
  if (is_serial_answer(quiz, asked, given))
    return "That is what a plain loop gives. Follow what this kernel does.";
  if (quiz->numbers.count > 1) return mistake_in_row(quiz, given);
  return quiz->cells.count ? mistake_in_cell(arena, quiz, *given) : NULL;
}

static const char *how_near(Arena *arena, const Quiz *quiz, const double *given) {
  const double *wanted = quiz->numbers.items;
  if (quiz->numbers.count == 1) return *given > *wanted ? "That is too high." : "That is too low.";
  int right = 0;
  while (right < quiz->numbers.count && given[right] == wanted[right]) right++;
  return right == 0   ? "The first number is not right. Start with that one."
         : right == 1 ? "The first number is right. Look again at the second."
                      : arena_printf(arena, "The first %s are right. Look again at the next.",
                                     text_count(arena, right, "number"));
}

static const char *mistake_in_cells(Arena *arena, const Quiz *quiz, const SpotArray *picked) {
  int right = 0;
  for (int i = 0; i < picked->count; i++) {
    bool is_read = false;
    for (int j = 0; j < quiz->cells.count; j++)
      is_read |= quiz_same_place(quiz->analysis, picked->items[i], quiz->cells.items[j]);
    right += is_read;
    if (!is_read && picked->items[i].cell.index == quiz->witness.cell.index)
      return arena_printf(
          arena, "You picked %s. The thread writes at that index, but does not read that cell.",
          describe_cell(arena, quiz->analysis->trace, picked->items[i].cell));
  }
  const char *wanted = text_count(arena, quiz->cells.count, "cell");
  if (right == picked->count) return arena_printf(arena, "Right so far, but it reads %s.", wanted);
  return arena_printf(arena, "It reads %s. %s of your picks %s right.", wanted,
                      right ? arena_printf(arena, "%d", right) : "None", right > 1 ? "are" : "is");
}

static bool suits(Arena *arena, const QuestionHint *hint, const char *const *values,
                  const Quiz *quiz, const Answer *answer) {
  if (hint->value >= 0) return quiz_answer_is(arena, quiz, answer, values[hint->value]);
  if (quiz->form == ANSWER_CHOICE)
    return text_search(quiz->choices.items[answer->choice].text, hint->choice) != NULL;
  return quiz_answer_is(arena, quiz, answer, hint->choice);
}

HintGiven hint_for(Arena *arena, const Page *page, const char *const *values, const Quiz *quiz,
                   const Answer *answer, bool with_authors) {
  const Question *question = &page->question;
  HintGiven given = {0};
  for (int i = 0; with_authors && i < question->hints.count; i++) {
    const QuestionHint *hint = &question->hints.items[i];
    bool is_general = hint->value < 0 && !hint->choice;
    if (!is_general && suits(arena, hint, values, quiz, answer))
      return (HintGiven){.advice = hint->text};
    if (is_general && !given.advice.count) given.advice = hint->text;
  }
  if (quiz->form == ANSWER_CHOICE) {
    const QuizChoice *choice = &quiz->choices.items[answer->choice];
    if (choice->feedback && choice->feedback->count)
      return (HintGiven){.advice = *choice->feedback};
    given.mistake = choice->hint;
  } else if (quiz->form == ANSWER_CELLS) {
    given.mistake = mistake_in_cells(arena, quiz, &answer->picked);
  } else {
    const double *numbers = quiz_typed_numbers(arena, quiz, answer);
    given.mistake = mistake_in_numbers(arena, quiz, &question->asked.quantity, numbers);
    if (!given.mistake) given.mistake = how_near(arena, quiz, numbers);
  }
  if (!given.mistake && !given.advice.count) given.mistake = "Look at the figure once more.";
  return given;
}
