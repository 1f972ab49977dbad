// Posing a question: working out its answer, and what the figure must hold back meanwhile.
#include "lesson/quiz.h"

#include "analysis/describe.h"
#include "base/integers.h"
#include "base/text.h"
#include "figure/plot/bench_words.h"
#include "lesson/pattern.h"
#include "lesson/timing.h"

static void ask_for_cells(const QuantityValue *reading, Quiz *quiz) {
  quiz->cells = quiz->unknown = reading->spots;
  // Lighting the sources of one cell of a row would dim the others.
  if (reading->spots.count == 1) quiz->witness = reading->spots.items[0];
  quiz->last_frame = reading->spots.items[0].step - 1;
  quiz->answer_frame = 0;
  for (int i = 0; i < reading->spots.count; i++) {
    quiz->last_frame = int_min(quiz->last_frame, reading->spots.items[i].step - 1);
    quiz->answer_frame = int_max(quiz->answer_frame, reading->spots.items[i].step);
  }
}

static bool take_reading(Arena *arena, const QuantityValue *reading, Quiz *quiz, Error *error) {
  if (reading->kind == READING_TRUTH) {
    quiz->form = ANSWER_CHOICE;
    ARRAY_PUSH(arena, quiz->choices, (QuizChoice){.text = "yes", .right = reading->count});
    ARRAY_PUSH(arena, quiz->choices, (QuizChoice){.text = "no", .right = !reading->count});
    return true;
  }
  if (reading->kind == READING_COUNT) {
    ARRAY_PUSH(arena, quiz->numbers, (double)reading->count);
    quiz->hidden = PART_COUNTERS;
  }
  for (int i = 0; i < reading->values.count; i++) {
    if (reading->values.items[i].type == VALUE_NONE)
      return error_set(error, ERROR_INPUT, "a cell to predict has not been written by then");
    ARRAY_PUSH(arena, quiz->numbers, value_number(reading->values.items[i]));
  }
  return quiz->numbers.count || error_set(error, ERROR_INPUT, "this is no number to predict");
}

static const char *with_commas(Arena *arena, const QuantityValue *reading) {
  Text text = {.arena = arena};
  for (const char *at = reading->text; *at; at++) {
    if (*at == ' ' && at[1] != '/' && at[-1] != '/') text_append(&text, ",");
    text_append_bytes(&text, at, 1);
  }
  return text_string(&text);
}

// The whole run may be seen without its races, and the answer goes to the first of them.
static void ask_about_races(Quiz *quiz) {
  quiz->hides_races = true;
  for (int i = quiz->analysis->findings.count - 1; i >= 0; i--) {
    const Finding *finding = &quiz->analysis->findings.items[i];
    if (finding->kind == FINDING_RACE && finding->step >= 0) quiz->answer_frame = finding->step;
  }
}

static bool pose_prediction(Arena *arena, const Page *page, const PageRuns *runs, Quiz *quiz,
                            Error *error) {
  const PageValue *asked = &page->question.asked;
  QuantityValue reading;
  if (!page_read(arena, runs, asked, &reading, error) ||
      !take_reading(arena, &reading, quiz, error))
    return false;
  quiz->label = "Predict";
  quiz->summary = arena_printf(arena, "The answer is %s.", with_commas(arena, &reading));
  if (reading.values.count > 1)
    quiz->clue = arena_printf(arena, "Type %s, left to right.",
                              text_count(arena, reading.values.count, "number"));
  if (asked->is_side_run) {
    const Analysis *run = quiz->source = runs->side_runs[asked->run];
    quiz->side_run = run->steps.count ? run : NULL;
    return true;
  }

  quiz->analysis = quiz->source = runs->exhibit.runs[0];
  quiz->answer_frame = quantity_find_step(quiz->analysis, asked->quantity.step, error);
  if (text_equal(asked->quantity.name, "race")) {
    ask_about_races(quiz);
    return true;
  }
  quiz->last_frame = quiz->answer_frame - 1;
  if (reading.spots.count && reading.spots.count == reading.values.count)
    ask_for_cells(&reading, quiz);
  if (quiz->last_frame < 0)
    return error_set(error, ERROR_INPUT,
                     "the figure shows this from the start; ask for a later step");
  // With no step named, the whole run is to be foreseen from where the page opens.
  // So is a step with no barrier before it: the rows above it may not have been written yet.
  if (!asked->quantity.step || (page->exhibit.step && page->exhibit.options.drop_barrier))
    quiz->last_frame = int_min(quiz->last_frame, page_first_frame(arena, page, runs, error));
  return quiz->last_frame >= 0;
}

static void add_sources(Arena *arena, const Write *write, Quiz *quiz) {
  const Analysis *analysis = quiz->analysis;
  for (int i = write->first_source; i < write->first_source + write->source_count; i++) {
    int source = analysis->sources.items[i].write;
    bool known = source < 0 || analysis->writes.items[source].step >= write->step;
    for (int j = 0; j < quiz->cells.count; j++) known |= quiz->cells.items[j].write == source;
    if (known) continue;
    // It is marked in its array's latest row, which is where a reader looks for it.
    Spot spot = quantity_spot_of_write(analysis, source);
    for (const Row *row = analysis->rows.items; row->step < write->step; row++)
      if (row->buffer == spot.cell.buffer) spot.step = row->step;
    ARRAY_PUSH(arena, quiz->cells, spot);
  }
}

static bool pose_reads(Arena *arena, const Page *page, const PageRuns *runs, Quiz *quiz,
                       Error *error) {
  const Analysis *analysis = quiz->analysis = runs->exhibit.runs[0];
  int thread = words_count(words_value(&page->question.words, "thread"));
  int index = quantity_find_step(analysis, words_value(&page->question.words, "step"), error);
  if (index < 0) return false;
  const Step *step = &analysis->steps.items[index];
  const Launch *launch = &analysis->trace->launches.items[step->launch];
  for (int i = step->first_write; i < step->first_write + step->write_count; i++) {
    const Write *write = &analysis->writes.items[i];
    if (!write->event || write->block * launch->threads + write->thread != thread) continue;
    int known = quiz->cells.count;
    add_sources(arena, write, quiz);
    if (quiz->cells.count > known) quiz->witness = quantity_spot_of_write(analysis, i);
  }
  if (!quiz->cells.count)
    return error_set(error, ERROR_INPUT, "thread %d reads no cell in step %d", thread, index);
  const char **names = ARENA_ARRAY(arena, const char *, quiz->cells.count);
  for (int i = 0; i < quiz->cells.count; i++)
    names[i] = describe_cell(arena, analysis->trace, quiz->cells.items[i].cell);
  quiz->label = "Pick the cells";
  quiz->form = ANSWER_CELLS;
  quiz->summary = arena_printf(arena, "%s reads %s.",
                               text_capitalized(arena, describe_thread(arena, launch, thread)),
                               text_series(arena, names, quiz->cells.count));
  quiz->last_frame = index - 1;
  quiz->answer_frame = index;
  return true;
}

// A reader who has met only the patterns that move data is not offered the others.
static bool only_moves_data(const Page *page) {
  const Words *others = &page->question.words;
  for (int i = 0; i < others->operands.count; i++)
    if (!text_equal(catalog_find(others->operands.items[i], &(Error){0})->family, "move"))
      return false;
  return text_equal(page->exhibit.algorithms[0]->family, "move");
}

static void pose_pattern(Arena *arena, const Page *page, const PageRuns *runs, Quiz *quiz) {
  quiz->analysis = runs->exhibit.runs[0];
  PatternFinding finding = pattern_of(arena, quiz->analysis);
  for (Pattern pattern = 0; pattern < PATTERN_COUNT; pattern++)
    if (pattern <= PATTERN_SCATTER || pattern == finding.pattern || !only_moves_data(page))
      ARRAY_PUSH(arena, quiz->choices,
                 (QuizChoice){PATTERN_NAMES[pattern], pattern == finding.pattern,
                              .hint = PATTERN_TESTS[pattern]});
  quiz->label = "Name the pattern";
  quiz->form = ANSWER_CHOICE;
  quiz->clue = finding.clue;
  quiz->summary =
      arena_printf(arena, "It is a %s. %s", PATTERN_NAMES[finding.pattern], finding.reason);
  if (finding.write >= 0) quiz->witness = quantity_spot_of_write(quiz->analysis, finding.write);
  quiz->anonymous = true;
  quiz->hidden = PART_CODE | PART_COUNTERS;
  quiz->answer_frame = quiz->analysis->steps.count - 1;
}

static void pose_best(Arena *arena, const Exhibit *exhibit, const PageRuns *runs, Quiz *quiz) {
  const int64_t *counts = runs->exhibit.data;
  int64_t least = counts[0];
  for (int i = 0; i < exhibit->algorithm_count; i++)
    if (counts[i] < least) least = counts[i];
  ARRAY(const char *) winners = {0};
  for (int i = 0; i < exhibit->algorithm_count; i++) {
    const char *title = exhibit->algorithms[i]->title;
    const char *hint =
        arena_printf(arena, "%s can be beaten (%s:\u00A0%s).", title,
                     quantity_label(&exhibit->counter), text_grouped(arena, counts[i]));
    ARRAY_PUSH(arena, quiz->choices, (QuizChoice){title, counts[i] == least, .hint = hint});
    if (counts[i] == least) ARRAY_PUSH(arena, winners, title);
  }
  quiz->label = "Choose";
  quiz->form = ANSWER_CHOICE;
  quiz->summary =
      arena_printf(arena, "%s %s (%s:\u00A0%s).", text_series(arena, winners.items, winners.count),
                   winners.count > 1 ? "tie" : "wins", quantity_label(&exhibit->counter),
                   text_grouped(arena, least));
}

static void pose_fastest(Arena *arena, const BenchFigure *figure, Quiz *quiz) {
  BenchSeriesList shown = bench_view_shown(arena, &figure->view, figure->results);
  BenchSeriesList ranked = bench_words_ranking(arena, figure);
  int n = bench_view_n(&figure->view, figure->results);
  quiz->clue = arena_printf(arena, "Here n is %s.", text_grouped(arena, n));
  const BenchPoint *least = bench_find_point(ranked.count ? ARRAY_LAST(ranked) : NULL, n);
  for (int i = 0; i < shown.count; i++) {
    const BenchPoint *point = bench_find_point(shown.items[i], n);
    const char *title = bench_series_title(shown.items[i]);
    const char *hint = point ? arena_printf(arena, "%s takes %s, which can be beaten.", title,
                                            bench_words_time(arena, point))
                             : NULL;
    ARRAY_PUSH(arena, quiz->choices,
               (QuizChoice){title, point && point->median_ms == least->median_ms, .hint = hint});
  }
  quiz->label = "Choose";
  quiz->form = ANSWER_CHOICE;
  quiz->summary =
      least ? arena_printf(arena, "%s wins, in %s.", bench_series_title(ARRAY_LAST(ranked)),
                           bench_words_time(arena, least))
            : "None was timed at this size.";
}

bool quiz_pose(Arena *arena, const Page *page, const PageRuns *runs, Quiz *quiz, Error *error) {
  QuestionKind kind = page->question.kind;
  *quiz = (Quiz){.last_frame = -1, .answer_frame = -1};
  if (kind == QUESTION_PATTERN) pose_pattern(arena, page, runs, quiz);
  if (kind == QUESTION_BEST && page->exhibit.kind == &EXHIBIT_BENCH)
    pose_fastest(arena, exhibit_bench_figure(&page->exhibit), quiz);
  else if (kind == QUESTION_BEST)
    pose_best(arena, &page->exhibit, runs, quiz);
  bool posed = kind == QUESTION_PREDICT ? pose_prediction(arena, page, runs, quiz, error)
               : kind == QUESTION_READS ? pose_reads(arena, page, runs, quiz, error)
                                        : true;
  return posed || words_blame(error, page->question.words.line);
}

static void remove_names(Arena *arena, Analysis *analysis) {
  Trace *trace = arena_copy(arena, analysis->trace, sizeof *trace);
  trace->run.title = trace->run.result = "Which pattern?";
  trace->run.algorithm = "question";
  analysis->trace = trace;
  for (int i = 0; i < analysis->steps.count; i++) {
    Step *step = &analysis->steps.items[i];
    step->caption = "Follow the arrows: where does each value come from, and where does it go?";
    if (i == 0) continue;
    step->phase = arena_printf(arena, "step %d", i);
    step->detail = "";
  }
}

// "This step" shows the cells that are asked for, and not the step that the figure has reached. So
// the caption and the code are those of that step too.
static void announce_next_step(Arena *arena, const Quiz *quiz, Analysis *analysis) {
  if (!quiz->unknown.count || quiz->answer_frame != quiz->last_frame + 1) return;
  Step *step = &analysis->steps.items[quiz->last_frame];
  step->source = step[1].source;
  step->lines = step[1].lines;
  step->caption = arena_printf(arena, "Next step: %s%s%s.", step[1].phase,
                               *step[1].detail ? ", " : "", step[1].detail);
}

// Even the key would name a collision that the figure is holding back.
static void hide_collisions(Arena *arena, const Quiz *quiz, Analysis *analysis) {
  int count = analysis->writes.count;
  if ((quiz->last_frame < 0 && !quiz->hides_races) || count == 0) return;
  Write *writes = arena_copy(arena, analysis->writes.items, sizeof(Write) * (size_t)count);
  for (int w = 0; w < count; w++) writes[w].collided &= writes[w].step <= quiz->last_frame;
  analysis->writes.items = writes;
  for (int i = quiz->last_frame + 1; i < analysis->steps.count; i++) {
    Step *step = &analysis->steps.items[i];
    if (step->collisions_at)
      step->caption = arena_strndup(arena, step->caption, (size_t)step->collisions_at);
  }
}

const Analysis *quiz_disguise(Arena *arena, const Quiz *quiz, const Analysis *analysis) {
  if (analysis != quiz->analysis) return analysis;
  Analysis *copy = arena_copy(arena, analysis, sizeof *analysis);
  // A finding states the result, and what was wrong with it.
  copy->findings = copy->warnings = (FindingArray){0};
  copy->correct = true;
  copy->steps.items =
      arena_copy(arena, copy->steps.items, sizeof(Step) * (size_t)copy->steps.count);
  hide_collisions(arena, quiz, copy);
  announce_next_step(arena, quiz, copy);
  if (quiz->anonymous) remove_names(arena, copy);
  return copy;
}
