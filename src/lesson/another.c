// A figure gets new values of the same count and range; a question about a large run gets a
// smaller one; a question about the pattern goes on to the next algorithm that it lists, and one
// about a thread to another thread.
#include "lesson/another.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/integers.h"
#include "base/random.h"
#include "base/text.h"
#include "input/numbers.h"
#include "lesson/quiz.h"
#include "lesson/timing.h"

enum { MOST_SHUFFLES = 20 };
enum { WIDEST_RANGE = 1000, SMALLEST_DRAWN_EXPONENT = 6, LARGEST_DRAWN_EXPONENT = 14 };

static Numbers copy_numbers(Arena *arena, const Numbers *numbers) {
  Numbers copy = *numbers;
  copy.values = arena_copy(arena, numbers->values, sizeof(Value) * (size_t)numbers->count);
  return copy;
}

static void shuffle(Random *random, Value *values, int count) {
  for (int i = count - 1; i > 0; i--) {
    int other = random_below(random, i + 1);
    Value moved = values[i];
    values[i] = values[other];
    values[other] = moved;
  }
}

// Each row takes distinct values in order, every choice of them being as likely.
static void draw_sorted_rows(Random *random, Numbers *table, int low, int high) {
  for (int row = 0; row < table->rows; row++) {
    int at = table->row_starts[row], end = table->row_starts[row + 1];
    for (int value = low, last = int_max(high, low + end - at - 1); at < end; value++)
      if (random_below(random, last - value + 1) < end - at) table->values[at++] = value_i32(value);
  }
}

// Fractions and far-flung values were chosen with care, so they are only reordered.
static const char *new_input(Arena *arena, Random *random, const Trace *trace) {
  bool sorted_rows = text_equal(catalog_find(trace->run.algorithm, &(Error){0})->family, "runs");
  Numbers numbers = copy_numbers(arena, &trace->input);
  double low = INFINITY, high = -INFINITY;
  for (int i = 0; i < numbers.count; i++) {
    low = fmin(low, value_number(numbers.values[i]));
    high = fmax(high, value_number(numbers.values[i]));
  }
  bool plain = numbers.count && numbers.values[0].type == VALUE_I32 && high - low <= WIDEST_RANGE &&
               high < INT32_MAX / 2;
  if (plain && sorted_rows) draw_sorted_rows(random, &numbers, (int)low, (int)high);
  size_t size = sizeof(Value) * (size_t)numbers.count;
  for (int tries = 0; !plain && !sorted_rows && tries < MOST_SHUFFLES; tries++) {
    shuffle(random, numbers.values, numbers.count);
    if (memcmp(numbers.values, trace->input.values, size) != 0) break;
  }
  for (int i = 0; plain && !sorted_rows && i < numbers.count; i++)
    numbers.values[i] = value_i32((int)low + random_below(random, (int)(high - low) + 1));
  return numbers_text(arena, &numbers);
}

static Words with_new_numbers(Arena *arena, Random *random, const Exhibit *exhibit,
                              const Trace *trace) {
  const Algorithm *algorithm = exhibit->algorithms[0];
  Words words = words_with(arena, &exhibit->words, "input", new_input(arena, random, trace));
  if (!trace->with.count || !algorithm->with_meaning) return words;
  // Reordered, indices and flags stay valid. The first segment starts at the first cell.
  Numbers with = copy_numbers(arena, &trace->with);
  int fixed = text_equal(algorithm->with_meaning, "head flags");
  shuffle(random, with.values + fixed, with.count - fixed);
  return words_with(arena, &words, "with", numbers_text(arena, &with));
}

// A table of as many numbers, somewhere between its own shape and that turned on its side.
static Words with_new_shape(Arena *arena, Random *random, const Exhibit *exhibit) {
  Words words = words_with(arena, &exhibit->words, "seed",
                           arena_printf(arena, "%d", random_below(random, 9999)));
  int rows = exhibit->options.rows, cols = exhibit->options.cols;
  int doublings = abs(int_log2_up(rows) - int_log2_up(cols));
  if (!rows || !cols || !doublings) return words;
  int shift = 1 + random_below(random, doublings);
  bool tall = rows > cols;
  words =
      words_with(arena, &words, "rows",
                 arena_printf(arena, "%d", tall ? int_divide_up(rows, 1 << shift) : rows << shift));
  return words_with(
      arena, &words, "cols",
      arena_printf(arena, "%d", tall ? cols << shift : int_divide_up(cols, 1 << shift)));
}

static Words with_new_sizes(Arena *arena, Random *random, const Exhibit *exhibit) {
  const Words *words = &exhibit->words;
  if (exhibit->kind == &EXHIBIT_BENCH) {
    IntArray sizes = exhibit_bench_clear_sizes(arena, exhibit);
    if (!sizes.count) return *words;
    int n = sizes.items[random_below(random, sizes.count)];
    return words_with(arena, words, "n", arena_printf(arena, "2^%d", int_log2_up(n)));
  }
  if (!exhibit->options.n) return with_new_shape(arena, random, exhibit);
  bool counted = quantity_is_counted(&exhibit->counter);
  int largest = LARGEST_DRAWN_EXPONENT;
  for (int i = 0; i < exhibit->algorithm_count; i++) {
    int limit = catalog_limit(exhibit->algorithms[i], counted, BACKEND_CPU);
    largest = int_min(largest, int_log2_up(limit + 1) - 1);
  }
  int group = int_max(exhibit->options.threads, exhibit->options.block);
  int smallest = int_min(largest, int_max(SMALLEST_DRAWN_EXPONENT, int_log2_up(group) + 1));
  int exponent = smallest + random_below(random, largest - smallest + 1);
  Words sized = words_with(arena, words, "n", arena_printf(arena, "%d", 1 << exponent));
  if (!exhibit->options.processors || exhibit->options.threads) return sized;
  // One processor, a few, or one for each element: far enough apart to be told without counting.
  const int processors[] = {1, 1 << (exponent / 2), 1 << exponent};
  return words_with(
      arena, &sized, "processors",
      arena_printf(arena, "%d", processors[random_below(random, COUNT_OF(processors))]));
}

static Words with_next_algorithm(Arena *arena, const Page *page, int round) {
  const Words *listed = &page->question.words;
  int turn = round % (listed->operands.count + 1);
  if (turn == 0) return page->exhibit.words;
  Words words = {.places = IN_PAGES, .line = listed->line};
  ARRAY_PUSH(arena, words.operands, listed->operands.items[turn - 1]);
  return words;
}

static void vary_side_run(Arena *arena, Random *random, Page *page, const PageRuns *runs,
                          int round) {
  enum { SMALLEST = 16, MOST_HALVINGS = 5 };
  page->side_runs.items =
      arena_copy(arena, page->side_runs.items, sizeof(SideRun) * (size_t)page->side_runs.count);
  page->side_runs.capacity = page->side_runs.count;
  RunOptions *options = &page->side_runs.items[page->question.asked.run].options;
  int least = int_max(SMALLEST, 2 * options->threads), halvings = 0;
  while (halvings < MOST_HALVINGS && options->n >> (halvings + 1) >= least) halvings++;
  // Rounded up, so that a length just past a power of two stays so.
  options->n = int_divide_up(options->n, 1 << round % (halvings + 1));
  if (options->input.text) {
    const Trace *trace = runs->side_runs[page->question.asked.run]->trace;
    const char *input = new_input(arena, random, trace);
    options->input = (NumbersSource){input, strlen(input), NULL};
    return;
  }
  options->has_seed = true;
  options->seed = (uint64_t)round + 1;
}

static void ask_about_thread(Arena *arena, Page *page, int thread) {
  const char *number = arena_printf(arena, "%d", thread);
  page->question.words = words_with(arena, &page->question.words, "thread", number);
  page->values.items =
      arena_copy(arena, page->values.items, sizeof(PageValue) * (size_t)page->values.count);
  page->values.capacity = page->values.count;
  for (int i = 0; i < page->values.count; i++)
    if (page->values.items[i].is_thread) page->values.items[i].text = number;
}

// A prompt that has the thread's number typed in must keep its thread. The new one reads as many
// cells as the old, since the prompt may say how many.
static void vary_thread(Arena *arena, Page *page, const PageRuns *runs, int round) {
  enum { MOST_TRIED = 64 };
  bool named = false;
  for (int i = 0; i < page->values.count; i++) named |= page->values.items[i].is_thread;
  Quiz own, quiz;
  if (!named || !quiz_pose(arena, page, runs, &own, &(Error){0})) return;
  int first = words_count(words_value(&page->question.words, "thread"));
  IntArray others = {0};
  for (int thread = 0; thread < MOST_TRIED; thread++) {
    Page tried = *page;
    ask_about_thread(arena, &tried, thread);
    if (thread != first && quiz_pose(arena, &tried, runs, &quiz, &(Error){0}) &&
        quiz.cells.count == own.cells.count)
      ARRAY_PUSH(arena, others, thread);
  }
  if (others.count)
    ask_about_thread(arena, page, others.items[others.count - 1 - (round - 1) % others.count]);
}

bool another_exists(const Page *page) {
  const Question *question = &page->question;
  if (page->exhibit.asks_once || question->kind == QUESTION_CHOOSE) return false;
  if (question->asked.is_side_run) return true;
  return !page->exhibit.recording &&
         (question->kind != QUESTION_PREDICT || !quantity_label(&question->asked.quantity));
}

bool another_page(Arena *arena, const Page *page, const PageRuns *runs, int round, Page *another,
                  Error *error) {
  const Question *question = &page->question;
  Random random = {(uint64_t)round * 1000003U + (uint64_t)page->line};
  *another = *page;
  if (!another_exists(page)) return true;
  if (question->asked.is_side_run) {
    vary_side_run(arena, &random, another, runs, round);
    return true;
  }
  Words words =
      question->kind == QUESTION_BEST ? with_new_sizes(arena, &random, &page->exhibit)
      : question->kind == QUESTION_PATTERN && question->words.operands.count
          ? with_next_algorithm(arena, page, round)
          : with_new_numbers(arena, &random, &page->exhibit, runs->exhibit.runs[0]->trace);
  if (!exhibit_read(arena, words, &another->exhibit, error)) return false;
  another->exhibit.hidden = page->exhibit.hidden;
  vary_thread(arena, another, runs, round);
  if (page->exhibit.fixed_text || another->exhibit.algorithms[0] != page->exhibit.algorithms[0]) {
    another->title = "Another one";
    another->text = another->question.explanation = (Prose){0};
  }
  return true;
}
