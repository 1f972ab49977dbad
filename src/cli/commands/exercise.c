#include "base/file.h"
#include "base/text.h"
#include "cli/arguments.h"
#include "cli/foreground.h"
#include "cli/judgement_report.h"
#include "cli/judging.h"
#include "cli/terminal.h"
#include "cli/window.h"
#include "compile/encoding.h"
#include "exercise/proof.h"
#include "trace/saved_run.h"

enum { EXIT_FAILED = 1, JSON_FORMAT = 1 };

static bool open_window(Invocation *invocation, Error *error) {
  static const char *const WINDOWLESS[] = {"json", "full",       "save",
                                           "seed", "time-limit", "compiler"};
  for (int i = 0; i < COUNT_OF(WINDOWLESS); i++)
    if (arguments_flag(invocation, WINDOWLESS[i]))
      return error_of_option(error, WINDOWLESS[i], "--%s needs a solution's file, or --check",
                             WINDOWLESS[i]);
  AppStart start = {.screen = "exercises", .exercise = invocation->words.operands.items[0]};
  return window_open(invocation, start, error);
}

static void print_in_comments(const char *text) {
  enum { WIDTH = 96 };
  while (*text) {
    int length = (int)strcspn(text, "\n"), end = length;
    while (end > WIDTH || (end > 0 && end < length && text[end] != ' ')) end--;
    if (end) length = end;
    printf("// %.*s\n", length, text);
    text += length + (text[length] != '\0');
  }
}

static void print_starter(Arena *arena, const Exercise *exercise) {
  Prose terms = exercise_terms(arena, exercise);
  print_in_comments(exercise->title);
  printf("//\n");
  print_in_comments(prose_plain(arena, &exercise->task, NULL));
  printf("//\n");
  print_in_comments(prose_plain(arena, &terms, NULL));
  printf("\n%s", exercise->starter.text);
}

static JsonWriter begin_json(const Exercise *exercise) {
  JsonWriter writer = {.stream = stdout};
  json_writer_member(&writer, "format", json_integer(JSON_FORMAT));
  json_writer_member(&writer, "exercise", json_of_text(exercise->name));
  json_writer_member(&writer, "backend", json_string(BACKEND_NAMES[BACKEND_CPU]));
  return writer;
}

static void report_proof(const Invocation *invocation, const Exercise *exercise,
                         const Proof *proof) {
  if (arguments_flag(invocation, "json")) {
    JsonWriter writer = begin_json(exercise);
    json_writer_member(&writer, "passed", json_boolean(proof->holds));
    json_writer_begin_array(&writer, "shown");
    for (int i = 0; i < proof->sentences.count; i++)
      json_writer_item(&writer, json_of_text(proof->sentences.items[i]));
    json_writer_end_array(&writer);
    json_writer_end(&writer);
    return;
  }
  terminal_print(STYLE_STRONG, "%s\n", exercise->title);
  for (int i = 0; i < proof->sentences.count; i++)
    terminal_print_wrapped(proof->sentences.items[i], 0);
  if (proof->culprit.headline) {
    printf("\n");
    judgement_report_findings(invocation->arena, &proof->culprit,
                              (SourceFile){proof->culprit_path, NULL});
  }
  terminal_print(proof->holds ? STYLE_GOOD : STYLE_BAD, "The exercise is %s to be set.\n",
                 proof->holds ? "ready" : "not ready");
}

static bool check(Invocation *invocation, const Exercise *exercise, const Solution *model,
                  Progress *progress, Error *error) {
  Proof proof;
  bool is_made = proof_make(invocation->arena, exercise, model, progress, &proof, error);
  foreground_end();
  if (!is_made) return false;
  report_proof(invocation, exercise, &proof);
  invocation->status = proof.holds ? 0 : EXIT_FAILED;
  return true;
}

static bool save_run(const Invocation *invocation, const Judgement *judgement, Error *error) {
  const char *path = arguments_flag(invocation, "save");
  if (!path) return true;
  if (judgement->analysis) return saved_run_write(judgement->analysis->trace, path, error);
  terminal_message("no case ran, so nothing is saved in %s", path);
  return true;
}

static bool judge(Invocation *invocation, const Exercise *exercise, const Solution *solution,
                  Progress *progress, Error *error) {
  Judgement judgement;
  bool is_judged =
      judge_solution(invocation->arena, exercise, solution, progress, &judgement, error);
  foreground_end();
  if (!is_judged || !save_run(invocation, &judgement, error)) return false;
  invocation->status = judgement.kind == JUDGED_PASSED ? 0 : EXIT_FAILED;
  if (arguments_flag(invocation, "json")) {
    JsonWriter writer = begin_json(exercise);
    judgement_json_write(&writer, &judgement);
    json_writer_end(&writer);
    return true;
  }
  terminal_print(STYLE_STRONG, "%s", exercise->title);
  printf(": %s\n\n", solution->path);
  judgement_report(invocation->arena, &judgement, (SourceFile){solution->path, solution->text},
                   arguments_flag(invocation, "full") != NULL);
  return true;
}

static bool read_solution(Arena *arena, const char *path, Solution *solution, Error *error) {
  FileContents contents;
  if (!file_read(arena, path, SOLUTION_MOST_BYTES, &contents, error)) return false;
  solution->path = path;
  solution->text = source_decode(arena, contents);
  return solution->text || error_set(error, ERROR_INPUT, "%s is not text", path);
}

static bool run_exercise(Invocation *invocation, Error *error) {
  Arena *arena = invocation->arena;
  NameArray operands = invocation->words.operands;
  const Exercise *exercise = exercise_open(arena, operands.items[0], error);
  if (!exercise || !arguments_exclude(invocation, "check", "save", error)) return false;
  bool checks = arguments_flag(invocation, "check");
  if (arguments_flag(invocation, "starter")) {
    if (operands.count > 1 || invocation->words.settings.count > 1)
      return error_of_option(error, "starter",
                             "--starter takes only the exercise, and prints its code");
    print_starter(arena, exercise);
    return true;
  }
  if (operands.count == 1 && !checks) return open_window(invocation, error);

  Answers answers;
  Solution solution = {.answers = &answers};
  int seed;
  if (!judging_read_flags(invocation, &solution.runner, &seed, error) ||
      (operands.count > 1 && !read_solution(arena, operands.items[1], &solution, error)))
    return false;
  Progress *progress = foreground_begin("checking");
  if (answers_make(arena, exercise, seed, &solution.runner, progress, &answers, error))
    return (checks ? check : judge)(invocation, exercise, &solution, progress, error);
  foreground_end();
  return false;
}

const Command COMMAND_EXERCISE = {
    .name = "exercise",
    .operands = "NAME|FILE.md [SOLUTION.cu]",
    .least_operands = 1,
    .most_operands = 2,
    .summary = "Open the window on an exercise, or judge a solution to it",
    .example = "vector-add",
    .places = IN_EXERCISE,
    .run = run_exercise,
};
