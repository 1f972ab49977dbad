// Every page of the course is run, and every question is answered rightly and wrongly.
#include <string.h>

#include "base/file.h"
#include "base/resource.h"
#include "base/text.h"
#include "export/drawingml.h"
#include "export/lesson_deck.h"
#include "lesson/another.h"
#include "lesson/course.h"
#include "lesson/hints.h"
#include "lesson/pattern.h"
#include "lesson/slides.h"
#include "lesson/timing.h"
#include "lesson/view.h"
#include "paint/fonts.h"
#include "support/testing.h"
#include "trace/saved_run.h"

enum { ROUNDS = 4 };

static Course course(void) {
  Course lessons;
  Error error = {0};
  if (!course_read(test_arena(), &lessons, &error)) fail_msg("%s", error.message);
  return lessons;
}

// On a GPU where there is one, so that the pages are checked on both back ends.
static PageView run_page(Arena *arena, const Page *page, PageRuns *runs) {
  PageView view = {0};
  Error error = {0};
  if (!page_run(arena, page, BACKEND_AUTO, NULL, runs, &error) ||
      !view_make(arena, page, runs, &view, &error))
    fail_msg("%s, line %d: %s", page->title, error.line, error.message);
  return view;
}

// False if every choice is right, as in a tie.
static bool make_wrong(Arena *arena, const Quiz *quiz, Answer *answer) {
  Text typed = {.arena = arena};
  for (int i = 0; i < quiz->numbers.count; i++)
    text_printf(&typed, "%.10g ", quiz->numbers.items[i] + 2 * (i == quiz->numbers.count - 1));
  *answer = (Answer){.typed = text_string(&typed)};
  if (quiz->form == ANSWER_CELLS) quiz_toggle(arena, quiz, answer, quiz->witness);
  while (answer->choice < quiz->choices.count && quiz->choices.items[answer->choice].right)
    answer->choice++;
  return quiz->form != ANSWER_CHOICE || answer->choice < quiz->choices.count;
}

static void check_question(Arena *arena, const Page *page, const PageView *view) {
  const Quiz *quiz = &view->quiz;
  Answer answer = quiz_right_answer(arena, quiz);
  Verdict verdict;
  Error error = {0};
  if (!quiz_check(arena, quiz, &answer, &verdict, &error) || !verdict.right)
    fail_msg("%s: the right answer was refused. %s", page->title, error.message);
  for (int i = 0; i < quiz->unknown.count; i++)
    assert_true(quiz->unknown.items[i].step > view->first_frame);
  if (!make_wrong(arena, quiz, &answer)) return;
  if (!quiz_check(arena, quiz, &answer, &verdict, &error) || verdict.right)
    fail_msg("%s: a wrong answer was taken. %s", page->title, error.message);
  HintGiven hint = hint_for(arena, page, view->values, quiz, &answer, true);
  assert_true(hint.mistake || hint.advice.count);
  assert_contains(verdict.message, quiz->summary);
  if (quiz->cells.count) assert_true(verdict.marks.count > 0 && verdict.selected.found);
}

// A hint that is meant for the right answer would never be given.
static void check_hints(Arena *arena, const Page *page, const PageView *view) {
  const Question *question = &page->question;
  Answer right = quiz_right_answer(arena, &view->quiz);
  for (int i = 0; i < question->hints.count; i++) {
    const QuestionHint *hint = &question->hints.items[i];
    const char *meant = hint->value >= 0 ? view->values[hint->value] : hint->choice;
    if (meant && quiz_answer_is(arena, &view->quiz, &right, meant))
      fail_msg("%s: hint %d is for the right answer", page->title, i + 1);
  }
  bool has_own = question->hints.count || question->kind == QUESTION_PATTERN;
  for (int i = 0; !has_own && i < view->quiz.choices.count; i++) {
    const QuizChoice *choice = &view->quiz.choices.items[i];
    assert_true(choice->right || choice->hint || (choice->feedback && choice->feedback->count));
  }
  if (!has_own && question->kind != QUESTION_CHOOSE) fail_msg("%s has no hint", page->title);
}

static const char *describe_runs(Arena *arena, const Page *page, const PageRuns *runs) {
  const Question *question = &page->question;
  if (page->exhibit.kind == &EXHIBIT_BENCH)
    return bench_view_arguments(arena, &exhibit_bench_figure(&page->exhibit)->view);
  const Analysis *asked =
      question->asked.is_side_run ? runs->side_runs[question->asked.run] : runs->exhibit.runs[0];
  return arena_printf(arena, "%s %s", asked->trace->run.algorithm, asked->trace->run.flags);
}

static void check_other_rounds(Arena *arena, const Page *page, const PageRuns *own) {
  bool changed = false;
  for (int round = 1; round <= ROUNDS; round++) {
    Page another;
    PageRuns runs;
    Error error = {0};
    if (!another_page(arena, page, own, round, &another, &error))
      fail_msg("%s: %s", page->title, error.message);
    PageView view = run_page(arena, &another, &runs);
    check_question(arena, &another, &view);
    changed |= !text_equal(describe_runs(arena, page, own), describe_runs(arena, &another, &runs));
  }
  if (!changed) fail_msg("%s: another one is the same one", page->title);
}

static void every_page_runs_and_every_question_judges(void **state) {
  (void)state;
  Course lessons = course();
  assert_true(lessons.count >= 23);
  for (int i = 0; i < lessons.count; i++) {
    const Lesson *lesson = lessons.items[i];
    assert_int_equal(lesson->number, i);
    assert_non_null(ARRAY_LAST(lesson->pages).exercise);
    assert_true(lesson->pages.count >= 5 && lesson_question_count(lesson) >= 3);
    assert_true(lesson->cards.count >= 3 && lesson->summary.count == 1);
    assert_true(text_ends_with(lesson->pages.items[0].title, "?"));
    for (const Page *page = lesson->pages.items; page < lesson->pages.items + lesson->pages.count;
         page++) {
      Arena *arena = arena_new();
      PageRuns runs;
      PageView view = run_page(arena, page, &runs);
      assert_null(strpbrk(prose_plain(arena, &page->text, view.values), "{}"));
      if (page->question.kind) check_question(arena, page, &view);
      if (page->question.kind) check_hints(arena, page, &view);
      if (page->question.kind && another_exists(page)) check_other_rounds(arena, page, &runs);
      arena_free(arena);
    }
  }
}

static const Page *find_page(const char *name, const char *title) {
  const Lesson *lesson = course_open(test_arena(), name, &(Error){0});
  for (int i = 0; i < lesson->pages.count; i++)
    if (text_equal(lesson->pages.items[i].title, title)) return &lesson->pages.items[i];
  fail_msg("%s has no page \"%s\"", name, title);
  return NULL;
}

// The prose around these questions takes their answers for granted.
static void answers_are_those_that_the_prose_explains(void **state) {
  (void)state;
  static const char *const EXPECTED[][3] = {
      {"map-gather-scatter", "Gather", "reads in[2] and in[4]"},
      {"map-gather-scatter", "Lining up by height", "It is a scatter"},
      {"reduction", "Add in pairs", "10, 26"},
      {"operators", "Another tree", "is 1."},
      {"operators", "Floats", "is no."},
      {"barriers", "Drop the barrier", "is 6."},
      {"barriers", "Another schedule", "is yes."},
      {"barriers", "The other barrier", "is yes."},
      {"few-processors", "Then one tree", "is 67."},
      {"hillis-steele", "Name it", "It is a scan"},
      {"blelloch", "The down-sweep", "is 16."},
      {"which-scan", "A processor for each element", "Hillis-Steele wins"},
      {"which-scan", "One processor", "Serial scan wins"},
      {"large-scans", "Which moves less?", "Look-back scan wins"},
      {"longest-run", "By eye first", "choice 2."},
      {"longest-run", "Many short rows", "join wins"},
      {"longest-run", "A few long rows", "table wins"},
      {"longest-run", "Design 2: in pieces", "is 3."},
      {"longest-run", "Huge both ways", "pieces wins"},
      {"first-program", "Mistake 2: round down", "is 4."},
      {"map-gather-scatter", "Whole records", "is 1, 3, 0, 2."},
      {"tiles", "How often is each input read?", "is 8,192."},
      {"tiles", "What was saved", "is 2,048."},
      {"tiles", "The second barrier", "is no."},
      {"transpose", "The stride has moved", "is 32."},
      {"transpose", "One spare cell", "is 1."},
      {"histograms", "Can every thread count its own value?", "choice 2."},
      {"histograms", "Contention is span", "is 6."},
      {"histograms", "Two short queues", "Private histogram wins"},
      {"histograms", "Many bins", "Histogram wins"},
      {"sorting-networks", "Halve and halve again", "is 15."},
      {"sorting-networks", "Against radix sort", "Radix sort wins"},
      {"sorting-networks", "Few keys, many bits", "Bitonic sort wins"},
      {"sorting-networks", "Where does my piece begin?", "is 5."},
      {"softmax", "What it costs", "is 23."},
      {"making-it-fast", "Divergence", "is 4."},
      {"making-it-fast", "Bank conflicts", "is 4."},
      {"making-it-fast", "Rung 3: which change pays?", "First-add reduction wins"},
      {"making-it-fast", "Is it worth a GPU?", "CPU loop wins"},
      {"your-own-kernel", "It passed its test. Is it right?", "is yes."},
      {"your-own-kernel", "The smallest input that fails", "is 22."},
      {"your-own-kernel", "One way to mend it", "is 7."},
      {"your-own-kernel", "Lengths you did not try", "is 13."},
  };
  for (int i = 0; i < COUNT_OF(EXPECTED); i++) {
    PageRuns runs;
    assert_contains(
        run_page(test_arena(), find_page(EXPECTED[i][0], EXPECTED[i][1]), &runs).quiz.summary,
        EXPECTED[i][2]);
  }
}

// Record a run again, with "upsweep check" or "upsweep run" and --save, whenever its file changes.
static void recorded_runs_are_of_the_samples_as_they_stand(void **state) {
  (void)state;
  int count = 0;
  for (const Resource *run = RESOURCES; run->path; run++) {
    if (!text_ends_with(run->path, SAVED_RUN_ENDING)) continue;
    Trace *trace;
    assert_true(saved_run_decode(test_arena(), (FileContents){run->bytes, run->size}, run->path,
                                 &trace, &(Error){0}));
    const SourceFile *source = trace->sources.items;
    const Resource *sample =
        resource_find(arena_printf(test_arena(), "assets/samples/%s", source->path));
    FileContents now = {sample ? sample->bytes : NULL, 0};
    const char *program =
        arena_printf(test_arena(), "%s/lessons/programs/%s", UPSWEEP_SOURCE_DIR, source->path);
    assert_true(sample || file_read(test_arena(), program, 1 << 20, &now, &(Error){0}));
    assert_string_equal(source->text, now.bytes);
    count++;
  }
  assert_true(count > 0);
}

// The right choice of these is the author's word, so the recordings must bear it out.
static void each_classic_mistake_has_its_finding(void **state) {
  (void)state;
  static const struct {
    const char *title;
    FindingKind kind;
    bool is_warning;
  } EXPECTED[] = {{"Mistake 1: forget the block", FINDING_UNINITIALIZED_READ, true},
                  {"Mistake 2: round down", FINDING_UNINITIALIZED_READ, true},
                  {"Mistake 3: no guard", FINDING_OUT_OF_BOUNDS, false},
                  {"Mistake 4: a short copy", FINDING_UNINITIALIZED_READ, false},
                  {"Mistake 5: find it", FINDING_OUT_OF_BOUNDS, false},
                  {"Mistake 6: skip the copy back", FINDING_CRASH, false},
                  {"Mistake 7: not asking", FINDING_API_ERROR, false}};
  for (int i = 0; i < COUNT_OF(EXPECTED); i++) {
    PageRuns runs;
    run_page(test_arena(), find_page("first-program", EXPECTED[i].title), &runs);
    const Analysis *run = runs.exhibit.runs[0];
    const FindingArray *found = EXPECTED[i].is_warning ? &run->warnings : &run->findings;
    assert_true(run->trace->recorded && found->count > 0);
    assert_int_equal(found->items[0].kind, EXPECTED[i].kind);
  }
}

static void patterns_are_told_from_the_trace(void **state) {
  (void)state;
  static const char *const EXPECTED[][2] = {{"map", "map"},
                                            {"stencil", "gather"},
                                            {"gather", "gather"},
                                            {"scatter", "scatter"},
                                            {"scatter-add", "scatter"},
                                            {"rank-sort", "scatter"},
                                            {"histogram", "scatter"},
                                            {"reduce-serial", "reduction"},
                                            {"reduce-sequential", "reduction"},
                                            {"reduce-atomic", "reduction"},
                                            {"scan-serial", "scan"},
                                            {"blelloch", "scan"},
                                            {"brent-kung", "scan"},
                                            {"sklansky", "scan"}};
  for (int i = 0; i < COUNT_OF(EXPECTED); i++) {
    const Analysis *run =
        exhibit_run(test_arena(), (RunOptions){.algorithm = EXPECTED[i][0]}, NULL, &(Error){0});
    assert_string_equal(PATTERN_NAMES[pattern_of(test_arena(), run).pattern], EXPECTED[i][1]);
  }
}

static const char *texts_of(const Scene *scene) {
  Text text = {.arena = test_arena()};
  for (int i = 0; i < scene->shapes.count; i++) {
    const Shape *shape = &scene->shapes.items[i];
    if (shape->kind != SHAPE_TEXT) continue;
    assert_true(rect_right(shape->bounds) <= scene->width &&
                rect_bottom(shape->bounds) <= scene->height);
    text_printf(&text, "%s ", shape->text);
  }
  return text_string(&text);
}

static Deck deck_of(const char *name, const ExportOptions *options) {
  Arena *arena = test_arena();
  Error error = {0};
  Deck deck;
  const Lesson *lesson = course_open(arena, name, &error);
  const LivePage *pages = view_run_lesson(arena, lesson, BACKEND_CPU, NULL, &error);
  assert_true(deck_of_lesson(arena, lesson, pages, options, &deck, &error));
  return deck;
}

static void a_deck_asks_before_it_answers(void **state) {
  (void)state;
  Arena *arena = test_arena();
  Deck deck = deck_of("1", &(ExportOptions){0});
  assert_contains(texts_of(deck.frame(&deck, arena, 0, 1).scene), "Lesson 1 Map, gather, scatter");
  int questions = 0;
  for (int i = 1; i < deck.count; i++) {
    Frame frame = deck.frame(&deck, arena, i, 1);
    if (!slides_answered(deck.data, i)) continue;
    const char *question = texts_of(deck.frame(&deck, arena, i - 1, 1).scene);
    questions++;
    assert_contains(texts_of(frame.scene), frame.notes);
    assert_null(strstr(question, frame.notes));
    assert_null(strstr(question, "Rank sort"));
  }
  assert_int_equal(questions, lesson_question_count(course().items[1]));
  assert_contains(deck.frame(&deck, arena, deck.count - 1, 1).notes,
                  "no addition to the cell is lost");
  fonts_release();
}

static const char *texts_of_deck(const char *name, const ExportOptions *options) {
  Arena *arena = test_arena();
  Deck deck = deck_of(name, options);
  Text text = {.arena = arena};
  for (int i = 0; i < deck.count; i++)
    text_append(&text, texts_of(deck.frame(&deck, arena, i, 1).scene));
  return text_string(&text);
}

static void a_deck_has_the_code_and_the_runs_asked_about_but_no_keys(void **state) {
  (void)state;
  const char *shown = texts_of_deck("reduction", &(ExportOptions){0});
  assert_contains(shown, "reduce_serial.cu");
  assert_contains(shown, "reduce_interleaved.cu");
  assert_contains(shown, "stride 512");
  assert_contains(shown, "block-sum");
  assert_null(strstr(shown, "Press"));
  assert_null(strstr(texts_of_deck("reduction", &(ExportOptions){.has_parts = true}), ".cu"));
  fonts_release();
}

static void a_powerpoint_slide_has_its_pages_title_and_whole_paragraphs(void **state) {
  (void)state;
  Deck deck = deck_of("1", &(ExportOptions){0});
  const Scene *scene = deck.frame(&deck, test_arena(), 1, 1).scene;
  const char *xml = drawingml_slide(test_arena(), scene, 960, deck.title).shapes;
  assert_contains(strstr(xml, "type=\"title\""), "own thread?");
  const char *line = strstr(xml, "To square");
  assert_true(strstr(line, "That function") < strstr(line, "</p:sp>"));
  fonts_release();
}

static void a_page_of_text_is_one_slide_and_a_crowded_figure_gets_its_own(void **state) {
  (void)state;
  static const char SOURCE[] =
      "# T\n## Today\nScans.\n## Race\n```figure\n"
      "hillis-steele blelloch -n 16 --step last\n```\nWords.";
  const char *path = arena_printf(test_arena(), "%s/my.md", test_folder());
  assert_true(file_write(path, SOURCE, strlen(SOURCE), &(Error){0}));
  Deck deck = deck_of(path, &(ExportOptions){0});
  assert_int_equal(deck.count, 4);
  assert_string_equal(texts_of(deck.frame(&deck, test_arena(), 1, 1).scene), "Today Scans. ");
  assert_null(strstr(texts_of(deck.frame(&deck, test_arena(), 3, 1).scene), "Words."));
  fonts_release();
}

static void a_worksheet_numbers_its_questions_and_leaves_the_answers_to_its_key(void **state) {
  (void)state;
  Arena *arena = test_arena();
  Deck deck = deck_of("reduction", &(ExportOptions){.worksheet = true});
  Text sheets = {.arena = arena}, key = {.arena = arena};
  for (int i = 0; i < deck.count; i++) {
    text_append(&sheets, texts_of(deck.blank_frame(&deck, arena, i).scene));
    text_append(&key, texts_of(deck.frame(&deck, arena, i, 1).scene));
  }
  assert_true(deck.count < 3);
  assert_contains(sheets.bytes, "3. A larger tree");
  assert_null(strstr(text_string(&sheets), "The answer"));
  assert_contains(key.bytes, "The answer is 10, 26.");

  ExportOptions late = {.worksheet = true, .steps = "20-"};
  deck = deck_of("reduction", &late);
  assert_contains(texts_of(deck.blank_frame(&deck, arena, 20).scene), "1. A larger tree");
  assert_null(deck.blank_frame(&deck, arena, 21).scene);
  fonts_release();
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(every_page_runs_and_every_question_judges),
      cmocka_unit_test(answers_are_those_that_the_prose_explains),
      cmocka_unit_test(recorded_runs_are_of_the_samples_as_they_stand),
      cmocka_unit_test(each_classic_mistake_has_its_finding),
      cmocka_unit_test(patterns_are_told_from_the_trace),
      cmocka_unit_test(a_deck_asks_before_it_answers),
      cmocka_unit_test(a_deck_has_the_code_and_the_runs_asked_about_but_no_keys),
      cmocka_unit_test(a_powerpoint_slide_has_its_pages_title_and_whole_paragraphs),
      cmocka_unit_test(a_page_of_text_is_one_slide_and_a_crowded_figure_gets_its_own),
      cmocka_unit_test(a_worksheet_numbers_its_questions_and_leaves_the_answers_to_its_key),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
