// Judging an answer, and explaining the right one with marks on the figure.
#include <math.h>
#include <string.h>

#include "analysis/describe.h"
#include "base/text.h"
#include "input/numbers.h"
#include "lesson/quiz.h"

static void add_mark(Arena *arena, Verdict *verdict, MarkKind kind, Spot spot) {
  ARRAY_PUSH(arena, verdict->marks, (Mark){kind, spot.cell, spot.step});
}

// Whole numbers must be exact: some questions are about rounding.
static bool same_number(double given, double wanted) {
  return given == wanted || (wanted != floor(wanted) && fabs(given - wanted) < 1e-4 * fabs(wanted));
}

// In a lone number, commas before three digits can only group them, as the lessons print them.
static const char *without_grouping(Arena *arena, const char *typed) {
  Text text = {.arena = arena};
  for (; *typed; typed++)
    if (*typed != ',' || strspn(typed + 1, "0123456789") != 3) text_append_bytes(&text, typed, 1);
  return text_string(&text);
}

static bool read_typed(Arena *arena, const char *typed, int wanted, Numbers *numbers,
                       Error *error) {
  const char *text = wanted == 1 ? without_grouping(arena, typed) : typed, *notice;
  *numbers = (Numbers){0};
  if (text[strspn(text, " ")] &&
      !numbers_read(arena, text, strlen(text), (NumbersFormat){0}, numbers, &notice, error))
    return error_set(error, error->kind, "%s", error_cause(error));
  return numbers->count == wanted ||
         error_set(error, ERROR_INPUT, "type %s%s", text_count(arena, wanted, "number"),
                   wanted > 1 ? ", with spaces between" : "");
}

// A plain copy explains nothing, so this goes back to the write that it repeats.
static int original_write(const Analysis *analysis, int index) {
  while (index >= 0) {
    const Write *write = &analysis->writes.items[index];
    if (analysis->rows.items[write->row].echo_of < 0 || write->source_count != 1) break;
    int source = analysis->sources.items[write->first_source].write;
    if (source < 0) break;
    index = source;
  }
  return index;
}

static const char *explain_write(Arena *arena, const Analysis *analysis, int write) {
  WriteDescription words = describe_write(arena, analysis, original_write(analysis, write));
  return arena_printf(arena, "%s%s%s.", words.action, *words.meaning ? ", " : "", words.meaning);
}

static bool check_numbers(Arena *arena, const Quiz *quiz, const char *typed, Verdict *verdict,
                          Error *error) {
  Numbers numbers;
  if (!read_typed(arena, typed ? typed : "", quiz->numbers.count, &numbers, error)) return false;
  // From the right, so that the first mistake is the one explained.
  for (int i = numbers.count - 1; i >= 0; i--) {
    bool right = same_number(value_number(numbers.values[i]), quiz->numbers.items[i]);
    verdict->right &= right;
    if (i >= quiz->cells.count) continue;
    // The cell shows the right value, so a cross on it would mislead.
    add_mark(arena, verdict, right ? MARK_RIGHT : MARK_LIT, quiz->cells.items[i]);
    if (!right) verdict->selected = quiz->cells.items[i];
  }
  if (quiz->cells.count && !verdict->right)
    verdict->message = arena_printf(arena, "%s %s", quiz->summary,
                                    explain_write(arena, quiz->analysis, verdict->selected.write));
  return true;
}

// A cell counts in any row that shows it, and under the name of an array drawn as one with its own.
bool quiz_same_place(const Analysis *analysis, Spot a, Spot b) {
  if (cells_equal(a.cell, b.cell)) return true;
  return a.write >= 0 && original_write(analysis, a.write) == original_write(analysis, b.write);
}

static int find_place(const Analysis *analysis, const SpotArray *spots, Spot spot) {
  for (int i = 0; i < spots->count; i++)
    if (quiz_same_place(analysis, spots->items[i], spot)) return i;
  return -1;
}

void quiz_toggle(Arena *arena, const Quiz *quiz, Answer *answer, Spot spot) {
  int place = find_place(quiz->analysis, &answer->picked, spot);
  if (place < 0)
    ARRAY_PUSH(arena, answer->picked, spot);
  else
    answer->picked.items[place] = answer->picked.items[--answer->picked.count];
}

static bool check_cells(Arena *arena, const Quiz *quiz, const SpotArray *picked, Verdict *verdict,
                        Error *error) {
  if (!picked->count) return error_set(error, ERROR_INPUT, "pick a cell in the figure first");
  for (int i = 0; i < picked->count; i++) {
    bool right = find_place(quiz->analysis, &quiz->cells, picked->items[i]) >= 0;
    add_mark(arena, verdict, right ? MARK_RIGHT : MARK_WRONG, picked->items[i]);
    verdict->right &= right;
  }
  for (int i = 0; i < quiz->cells.count; i++) {
    if (find_place(quiz->analysis, picked, quiz->cells.items[i]) >= 0) continue;
    add_mark(arena, verdict, MARK_LIT, quiz->cells.items[i]);
    verdict->right = false;
  }
  return true;
}

bool quiz_check(Arena *arena, const Quiz *quiz, const Answer *answer, Verdict *verdict,
                Error *error) {
  *verdict = (Verdict){.right = true, .message = quiz->summary, .selected = quiz->witness};
  if (quiz->form == ANSWER_NUMBERS)
    return check_numbers(arena, quiz, answer->typed, verdict, error);
  if (quiz->form == ANSWER_CELLS) return check_cells(arena, quiz, &answer->picked, verdict, error);
  if (answer->choice < 0 || answer->choice >= quiz->choices.count)
    return error_set(error, ERROR_INPUT, "choose one of the answers");
  verdict->right = quiz->choices.items[answer->choice].right;
  return true;
}

const double *quiz_typed_numbers(Arena *arena, const Quiz *quiz, const Answer *answer) {
  Numbers numbers;
  double *typed = ARENA_ARRAY(arena, double, quiz->numbers.count);
  if (read_typed(arena, answer->typed, quiz->numbers.count, &numbers, &(Error){0}))
    for (int i = 0; i < numbers.count; i++) typed[i] = value_number(numbers.values[i]);
  return typed;
}

bool quiz_answer_is(Arena *arena, const Quiz *quiz, const Answer *answer, const char *text) {
  Numbers numbers;
  if (quiz->form != ANSWER_NUMBERS ||
      !read_typed(arena, text, quiz->numbers.count, &numbers, &(Error){0}))
    return false;
  const double *typed = quiz_typed_numbers(arena, quiz, answer);
  for (int i = 0; i < numbers.count; i++)
    if (!same_number(typed[i], value_number(numbers.values[i]))) return false;
  return true;
}

Answer quiz_right_answer(Arena *arena, const Quiz *quiz) {
  Answer answer = {.picked = quiz->form == ANSWER_CELLS ? quiz->cells : (SpotArray){0}};
  Text typed = {.arena = arena};
  for (int i = 0; i < quiz->numbers.count; i++)
    text_printf(&typed, "%s%.10g", i ? " " : "", quiz->numbers.items[i]);
  answer.typed = text_string(&typed);
  while (answer.choice < quiz->choices.count && !quiz->choices.items[answer.choice].right)
    answer.choice++;
  return answer;
}

Verdict quiz_right_verdict(Arena *arena, const Quiz *quiz) {
  Verdict verdict = {.right = true, .message = quiz->summary, .selected = quiz->witness};
  for (int i = 0; i < quiz->cells.count; i++)
    add_mark(arena, &verdict, MARK_RIGHT, quiz->cells.items[i]);
  return verdict;
}
