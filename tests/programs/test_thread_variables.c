// The variables of a user's threads, as each compiler describes them.
#include <stdlib.h>

#include "analysis/threads/thread_words.h"
#include "programs.h"
#include "trace/source.h"

static const Trace *watch(const char *name, CompilerKind compiler, ThreadWatch how) {
  ProgramOptions options = programs_options(test_arena(), name, NULL);
  options.compiler = compiler;
  options.watch = how;
  Trace *trace;
  Error error;
  if (!programs_have(compiler)) skip();
  if (!program_run(test_arena(), &options, NULL, &trace, &error)) fail_msg("%s", error.message);
  return trace;
}

static const char *value_of(const BlockView *view, const char *name, int thread) {
  for (int i = 0; i < view->rows.count; i++)
    if (text_equal(view->rows.items[i].name, name))
      return thread_words_value(test_arena(), view->history->log,
                                view->rows.items[i].values[thread]);
  return "";
}

static void check_comment(const BlockHistory *history, int line, char *comment) {
  if (text_starts_with(comment, "runs ")) {
    int most = cursor_most_passes(history, (SourceLine){0, line});
    if (most != strtol(comment + strlen("runs "), NULL, 10))
      fail_msg("line %d runs %d times", line, most);
    return;
  }
  int thread = (int)strtol(comment, &comment, 10), pass = (int)strtol(comment + 1, &comment, 10);
  const BlockView *view = block_view_at_pass(test_arena(), history, (SourceLine){0, line}, pass);
  if (!view || view->threads[thread].status != THREAD_ACTIVE)
    fail_msg("line %d is not reached", line);
  char *rest;
  for (char *name = strtok_r(comment + 1, " ", &rest); name; name = strtok_r(NULL, " ", &rest)) {
    char *wanted = strchr(name, '=');
    *wanted++ = '\0';
    const char *value = value_of(view, name, thread);
    if (!text_equal(value, wanted))
      fail_msg("line %d: %s is \"%s\", not \"%s\"", line, name, value, wanted);
  }
}

static int line_at(const BlockHistory *history, const ThreadCursor *cursor) {
  return thread_log_site(history->log, cursor_stop(history, cursor))->line.line;
}

static void check_calls(const BlockHistory *history) {
  enum { CALL = 41, INSIDE = 21, AFTER = 42 };
  ThreadCursor start = {0};
  assert_true(
      cursor_run(history, &start, (Goal){.kind = GOAL_LINE, .line = {0, CALL}}, GO_FORWARD));
  assert_int_equal(block_view_at(test_arena(), history, &start)->counts[THREAD_GONE], 8);
  ThreadCursor into = start, over = start;
  assert_true(cursor_step(history, &into, STRIDE_INTO, GO_FORWARD));
  assert_int_equal(line_at(history, &into), INSIDE);
  assert_true(cursor_step(history, &over, STRIDE_OVER, GO_FORWARD));
  assert_int_equal(line_at(history, &over), AFTER);
  assert_true(cursor_step(history, &into, STRIDE_OUT, GO_FORWARD));
  assert_memory_equal(into.done, over.done, sizeof into.done);
  assert_true(cursor_step(history, &over, STRIDE_OVER, GO_BACK));
  assert_memory_equal(over.done, start.done, sizeof over.done);
}

static void variables_are_as_the_comments_say(void **state) {
  enum { FIRST_LINE = 4, LAST_LINE = 70 };
  const Trace *trace =
      watch("threads/variables.cu", *(CompilerKind *)*state, (ThreadWatch){.kind = WATCH_DRAWN});
  const BlockHistory *history = block_history_of(test_arena(), trace, trace->threads->logs.items);
  int checked = 0;
  for (int line = FIRST_LINE; line <= LAST_LINE; line++) {
    const char *comment =
        strstr(source_line_text(test_arena(), trace->sources.items[0].text, line), "// ");
    if (comment) check_comment(history, line, arena_strdup(test_arena(), comment + strlen("// ")));
    checked += comment != NULL;
  }
  assert_true(checked > 15);
  check_calls(history);
}

static void a_fault_in_a_block_that_is_not_drawn_is_kept_at_its_pass(void **state) {
  const Trace *trace =
      watch("threads/late-fault.cu", *(CompilerKind *)*state, (ThreadWatch){.kind = WATCH_DRAWN});
  assert_int_equal(trace->threads->findings.count, 1);
  const ThreadFinding *finding = trace->threads->findings.items;
  const ThreadLog *log = thread_record_log(trace->threads, 2, 150);
  assert_non_null(log);
  const BlockHistory *history = block_history_of(test_arena(), trace, log);
  ThreadCursor cursor = {0};
  cursor_go_to_stop(history, &cursor, finding->stop);
  const BlockView *view = block_view_at(test_arena(), history, &cursor);
  assert_ptr_equal(thread_words_finding(view), finding);
  assert_int_equal(finding->thread, 3);
  assert_string_equal(value_of(view, "k", 3), "3");
  assert_string_equal(value_of(view, "by", 3), "0");
}

int main(int count, char **arguments) {
  (void)count;
  programs_begin(arguments);
  static CompilerKind nvcc = COMPILER_NVCC, clang = COMPILER_CLANG;
  const struct CMUnitTest tests[] = {
      cmocka_unit_test_prestate(variables_are_as_the_comments_say, &nvcc),
      cmocka_unit_test_prestate(variables_are_as_the_comments_say, &clang),
      cmocka_unit_test_prestate(a_fault_in_a_block_that_is_not_drawn_is_kept_at_its_pass, &clang),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
