// Each built-in exercise has a file in fixtures/. It begins with a right solution, and each line
// that begins with //// gives a variant and the verdict that it must get:
//
//   //// race: OLD => NEW ;; OLD => NEW      the right solution, with those replacements
//   //// over-limit                          the solution that follows
//
// Compiling takes the time, so the starter and all the variants are compiled as one file, each in a
// namespace and with its own names for the kernels. With names as arguments, only those are tried.
#include <stdlib.h>

#include "base/file.h"
#include "compile/compiler.h"
#include "exercise/judge.h"
#include "support/testing.h"

typedef struct {
  const char *verdict, *label, *text;  // The starter's verdict is NULL: any failure will do.
} Variant;

typedef ARRAY(Variant) Variants;

static const char *trimmed(Arena *arena, const char *start, const char *end) {
  while (start < end && *start == ' ') start++;
  while (end > start && end[-1] == ' ') end--;
  return arena_strndup(arena, start, (size_t)(end - start));
}

static const char *with_edits(Arena *arena, const char *text, const char *edits) {
  while (*edits) {
    const char *arrow = strstr(edits, "=>"), *next = strstr(edits, " ;; ");
    assert_non_null(arrow);
    const char *end = next ? next : edits + strlen(edits);
    const char *old = trimmed(arena, edits, arrow), *at = strstr(text, old);
    if (!at) fail_msg("the solution has no \"%s\"", old);
    text = arena_printf(arena, "%.*s%s%s", (int)(at - text), text, trimmed(arena, arrow + 2, end),
                        at + strlen(old));
    edits = next ? next + strlen(" ;; ") : end;
  }
  return text;
}

static const char *up_to_mark(Arena *arena, const char *text) {
  const char *mark = strstr(text, "////");
  return mark ? arena_strndup(arena, text, (size_t)(mark - text)) : text;
}

static Variants read_variants(Arena *arena, const Exercise *exercise) {
  const char *path =
      arena_printf(arena, UPSWEEP_SOURCE_DIR "/tests/exercise/fixtures/%s.cu", exercise->name);
  FileContents file;
  Error error;
  if (!file_read(arena, path, SOLUTION_MOST_BYTES, &file, &error)) fail_msg("%s", error.message);
  const char *right = up_to_mark(arena, file.bytes);
  Variants variants = {0};
  ARRAY_PUSH(arena, variants, (Variant){"passed", "the solution", right});
  ARRAY_PUSH(arena, variants, (Variant){NULL, "the starter", exercise->starter.text});
  for (const char *at = file.bytes; (at = strstr(at, "//// "));) {
    at += strlen("//// ");
    const char *label = arena_strndup(arena, at, strcspn(at, "\n")), *colon = strchr(label, ':');
    at += strlen(label);
    ARRAY_PUSH(arena, variants,
               (Variant){arena_strndup(arena, label, strcspn(label, ":")), label,
                         colon ? with_edits(arena, right, colon + 1) : up_to_mark(arena, at)});
  }
  return variants;
}

static const char *joined_variants(Arena *arena, const Exercise *exercise, Variants variants) {
  Text text = {.arena = arena};
  for (int v = 0; v < variants.count; v++) {
    for (int i = 0; i < exercise->setup.launches.count; i++) {
      const char *kernel = exercise->setup.launches.items[i].kernel;
      text_printf(&text, "#undef %s\n#define %s %s_%d\n", kernel, kernel, kernel, v);
    }
    text_printf(&text, "namespace variant_%d {\n%s}\n", v, variants.items[v].text);
  }
  return text_string(&text);
}

static Answers answers_for_variant(Arena *arena, Answers answers, int variant) {
  Cases *cases = &answers.cases;
  cases->items = arena_copy(arena, cases->items, sizeof(Case) * (size_t)cases->count);
  for (Case *tried = cases->items; tried < cases->items + cases->count; tried++)
    for (int i = 0; i < tried->plan.launch_count; i++) {
      char *kernel = tried->plan.launches[i].kernel;
      snprintf(kernel + strlen(kernel), NAME_ROOM - strlen(kernel), "_%d", variant);
    }
  return answers;
}

static void holds_its_solutions(void **state) {
  Arena *arena = arena_new();
  Error error;
  Answers answers;
  RunnerOptions runner = {.upsweep = UPSWEEP_PROGRAM};
  const Exercise *exercise = exercise_open(arena, *state, &error);
  if (!exercise || !answers_make(arena, exercise, USUAL_SEED, &runner, NULL, &answers, &error)) {
    fail_msg("%s", error.message);
    abort();
  }
  Variants variants = read_variants(arena, exercise);
  assert_true(exercise->hints.count >= 2 && exercise->limits.count >= 1 && variants.count >= 4);
  const char *text = joined_variants(arena, exercise, variants);
  int mistakes = 0;
  for (int v = 0; v < variants.count; v++) {
    const Variant *variant = &variants.items[v];
    Answers own = answers_for_variant(arena, answers, v);
    Solution solution = {.path = "variants.cu", .text = text, .runner = runner, .answers = &own};
    Judgement judgement;
    if (!judge_solution(arena, exercise, &solution, NULL, &judgement, &error))
      fail_msg("%s", error.message);
    const Finding *first = judgement.findings.count ? judgement.findings.items : NULL;
    assert_int_equal(first == NULL, judgement.kind == JUDGED_PASSED);
    const char *verdict = first ? FINDING_NAMES[first->kind] : "passed";
    if (variant->verdict ? text_equal(verdict, variant->verdict) : first && judgement.analysis)
      continue;
    print_error("%s, %s\n  gave %s: %s %s\n", exercise->name, variant->label, verdict,
                judgement.headline, first ? first->message : "");
    mistakes++;
  }
  arena_free(arena);
  assert_int_equal(mistakes, 0);
}

int main(int count, char **arguments) {
  if (!test_has_cuda_compiler()) return EXIT_SKIPPED;
  // It is the quicker, and the verdicts are the same.
  if (compiler_find(test_arena(), COMPILER_CLANG, &(Compiler){0}, &(Error){0}))
    setenv("UPSWEEP_COMPILER", "clang", 0);
  NameArray names = exercise_names(test_arena());
  if (count > 1) names = (NameArray){(const char **)arguments + 1, count - 1, count - 1};
  struct CMUnitTest *tests = ARENA_ARRAY(test_arena(), struct CMUnitTest, names.count);
  for (int i = 0; i < names.count; i++)
    tests[i] = (struct CMUnitTest){.name = names.items[i],
                                   .test_func = holds_its_solutions,
                                   .initial_state = (void *)names.items[i]};
  return _cmocka_run_group_tests("built-in exercises", tests, (size_t)names.count, NULL, NULL);
}
