#include "exercise/proof.h"

#include "base/text.h"

static Solution code_of(Arena *arena, const Exercise *exercise, ExerciseCode code,
                        const Solution *model) {
  Solution solution = *model;
  solution.path = exercise->path;
  solution.text = answers_code_in_place(arena, code);
  return solution;
}

static bool require_pass(Arena *arena, const Exercise *exercise, const Solution *solution,
                         const char *subject, Progress *progress, Proof *proof, Error *error) {
  Judgement judgement;
  if (!judge_solution(arena, exercise, solution, progress, &judgement, error)) return false;
  proof->holds = judgement.kind == JUDGED_PASSED;
  if (!proof->holds) proof->culprit = judgement;
  proof->culprit_path = solution->path;
  ARRAY_PUSH(arena, proof->sentences,
             proof->holds ? arena_printf(arena, "%s passes %s%s.", subject,
                                         text_count(arena, judgement.cases, "case"),
                                         exercise->limits.count ? ", within the limits" : "")
                          : arena_printf(arena, "%s must pass. %s", subject, judgement.headline));
  return true;
}

bool proof_make(Arena *arena, const Exercise *exercise, const Solution *model, Progress *progress,
                Proof *proof, Error *error) {
  *proof = (Proof){.holds = true};
  bool has_kernels = !model->answers->function;
  Solution reference = code_of(arena, exercise, exercise->reference, model);
  if (!has_kernels)
    ARRAY_PUSH(arena, proof->sentences,
               arena_printf(arena, "The reference passes %s, with no findings.",
                            text_count(arena, model->answers->cases.count, "case")));
  else if (!require_pass(arena, exercise, &reference, "The reference", progress, proof, error))
    return false;
  if (proof->holds && model->path &&
      !require_pass(arena, exercise, model, model->path, progress, proof, error))
    return false;
  if (!proof->holds) return true;

  Solution starter = code_of(arena, exercise, exercise->starter, model);
  Judgement judgement;
  if (!judge_solution(arena, exercise, &starter, progress, &judgement, error)) return false;
  if (judgement.kind == JUDGED_NOT_COMPILED || judgement.kind == JUDGED_UNSUPPORTED) {
    proof->holds = false;
    proof->culprit = judgement;
    proof->culprit_path = exercise->path;
    ARRAY_PUSH(arena, proof->sentences,
               arena_printf(arena, "The starter must run. %s", judgement.headline));
    return true;
  }
  proof->holds = judgement.kind != JUDGED_PASSED;
  ARRAY_PUSH(arena, proof->sentences,
             proof->holds
                 ? arena_printf(arena, "The starter fails, as it should. %s", judgement.headline)
                 : "The starter passes, so there is nothing to do.");
  if (proof->holds && exercise->limits.count && !has_kernels && !model->path)
    ARRAY_PUSH(arena, proof->sentences,
               "A plain function does not show that the limits can be met. To check that, name a "
               "solution too.");
  return true;
}
