#include "lesson/binding.h"

#include <ctype.h>

#include "base/text.h"
#include "lesson/timing.h"

static const char *const QUESTION_NAMES[QUESTION_KIND_COUNT] = {NULL,      "predict", "reads",
                                                                "pattern", "best",    "choose"};

static bool same_run(Arena *arena, const RunOptions *a, const RunOptions *b) {
  RunOptions counted_alike = *a;
  counted_alike.counts_only = b->counts_only;
  return text_equal(a->algorithm, b->algorithm) &&
         text_equal(options_flags(arena, OPTIONS(&counted_alike)),
                    options_flags(arena, OPTIONS(b)));
}

// A question's run is not shared, since another question changes it.
static bool bind_side_run(Arena *arena, Page *page, const Algorithm *algorithm, const Words *words,
                          PageValue *value, Error *error) {
  SideRun run = {{.algorithm = algorithm->name, .counts_only = true}, words->line};
  if (!exhibit_read_run_options(arena, words, IN_PAGE_VALUE, &run.options, error)) return false;
  const PageValue *asked = &page->question.asked;
  value->is_side_run = true;
  for (value->run = 0; value->run < page->side_runs.count; value->run++)
    if (value != asked && !(asked->is_side_run && asked->run == value->run) &&
        same_run(arena, &run.options, &page->side_runs.items[value->run].options))
      return true;
  ARRAY_PUSH(arena, page->side_runs, run);
  return true;
}

static bool bind_run(Arena *arena, Page *page, const Words *words, PageValue *value, Error *error) {
  const char *name = words->operands.items[2];
  const PageValue *asked = &page->question.asked;
  if (text_equal(name, "question")) {
    if (!asked->is_side_run || words->settings.count)
      return error_set(error, ERROR_INPUT,
                       "\"of question\" takes no flags, and needs a question above it that "
                       "predicts a value of a run of its own");
    value->is_side_run = true;
    value->run = asked->run;
    return true;
  }
  if (page->exhibit.recording && !words->settings.count) {
    value->saved_algorithm = name;
    return true;
  }
  const Algorithm *algorithm = catalog_find(name, error);
  if (!algorithm) return false;
  if (words->settings.count) return bind_side_run(arena, page, algorithm, words, value, error);
  for (value->run = 0; value->run < page->exhibit.algorithm_count; value->run++)
    if (page->exhibit.algorithms[value->run] == algorithm) return true;
  return error_set(error, ERROR_INPUT,
                   "%s is not in this page's figure; give it flags, such as -n 8, for a run of "
                   "its own",
                   name);
}

bool binding_is_value(const Words *words) {
  const char *const *operands = words->operands.items;
  int count = words->operands.count;
  if (count == 0 || !(isalpha((unsigned char)*operands[0]) || *operands[0] == '_')) return false;
  return timing_is_named(operands[0]) || (count == 1 && !words->settings.count) ||
         (count == 3 && text_equal(operands[1], "of"));
}

static bool read_value(Arena *arena, Page *page, const Words *words, PageValue *value,
                       Error *error) {
  if (!binding_is_value(words))
    return error_set(error, ERROR_INPUT,
                     "a value is NAME, NAME of ALGORITHM, or NAME of ALGORITHM with flags");
  if (timing_is_named(words->operands.items[0])) {
    value->text = timing_read(arena, words, error);
    return value->text != NULL;
  }
  bool names_run = words->operands.count == 3;
  value->is_thread = page->question.kind == QUESTION_READS && names_run &&
                     text_equal(words->operands.items[0], "thread") &&
                     text_equal(words->operands.items[2], "question");
  if (value->is_thread) {
    value->text = words_value(&page->question.words, "thread");
    return true;
  }
  if (!quantity_parse(arena, words->operands.items[0], &value->quantity, error) ||
      (names_run && !bind_run(arena, page, words, value, error)))
    return false;
  if (value->is_side_run && !quantity_is_counted(&value->quantity))
    page->side_runs.items[value->run].options.counts_only = false;
  return true;
}

bool binding_read_value(Arena *arena, Page *page, Words words, PageValue *value, Error *error) {
  *value = (PageValue){.line = words.line};
  return read_value(arena, page, &words, value, error) || words_blame(error, words.line);
}

static bool check_reads(const Words *words, Error *error) {
  const char *thread = words_value(words, "thread");
  return (thread && words_count(thread) >= 0 && words_value(words, "step") &&
          words->settings.count == 2 && words->operands.count == 0) ||
         error_set(error, ERROR_INPUT, "write this question as: reads --thread NUMBER --step STEP");
}

static bool check_pattern(const Words *words, Error *error) {
  for (int i = 0; i < words->operands.count; i++)
    if (!catalog_find(words->operands.items[i], error)) return false;
  return !words->settings.count ||
         error_set(error, ERROR_INPUT,
                   "pattern takes only the names of more algorithms to ask about");
}

static bool check_question(Arena *arena, Page *page, Error *error) {
  Question *question = &page->question;
  const Exhibit *exhibit = &page->exhibit;
  const Words *words = &question->words;
  if (question->kind == QUESTION_CHOOSE)
    return words->operands.count + words->settings.count == 0 ||
           error_set(error, ERROR_INPUT,
                     "choose stands alone; its choices follow the prompt, as a list");
  if (question->kind == QUESTION_BEST)
    return (((exhibit->kind == &EXHIBIT_BARS && exhibit->algorithm_count > 1) ||
             exhibit_bench_is_race(arena, exhibit)) &&
            words->operands.count + words->settings.count == 0) ||
           error_set(error, ERROR_INPUT, "best stands alone, under a figure of two or more bars");
  if (question->kind == QUESTION_PREDICT &&
      !binding_read_value(arena, page, *words, &question->asked, error))
    return false;
  if (question->asked.text)
    return error_set(error, ERROR_INPUT, "a timing cannot be predicted; ask which is best");
  bool has_one_run = exhibit->recording ? question->kind != QUESTION_PATTERN
                                        : !exhibit->kind->draw && exhibit->algorithm_count == 1;
  if (!question->asked.is_side_run && !has_one_run)
    return error_set(error, ERROR_INPUT, "this question needs a figure of one algorithm");
  if (question->kind == QUESTION_READS) return check_reads(words, error);
  return question->kind != QUESTION_PATTERN || check_pattern(words, error);
}

bool binding_read_question(Arena *arena, Page *page, Words words, Error *error) {
  const char *name = words.operands.count ? words.operands.items[0] : "";
  int kind = text_find_name(name, QUESTION_NAMES, QUESTION_KIND_COUNT);
  if (kind < 0) {
    error_set(error, ERROR_INPUT, "a question starts with %s, not \"%s\"",
              text_alternatives(arena, QUESTION_NAMES + 1, QUESTION_KIND_COUNT - 1), name);
    return words_blame(error, words.line);
  }
  words_skip(&words, name);
  page->question = (Question){.kind = (QuestionKind)kind, .words = words};
  return check_question(arena, page, error) || words_blame(error, words.line);
}
