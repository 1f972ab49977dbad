#include "exercise/judge.h"

#include "base/text.h"
#include "exercise/drawn_case.h"

const char *const JUDGED_NAMES[JUDGED_KIND_COUNT] = {"passed", "not-compiled", "faulty",
                                                     "wrong",  "over-limit",   "unsupported"};

typedef struct {
  const Case *tried;  // NULL for none.
  JudgedKind kind;
  Schedule schedule;
  RunnerReply reply;
} CaseVerdict;

typedef struct {
  Arena *arena;
  const Exercise *exercise;
  const Solution *solution;
  const Answers *answers;
  const Cases *cases;
  Runner runner;
  unsigned measures;
  const Case *running;
  CaseVerdict broken, costly;  // The first that is not right, and the first that passes a limit.
  bool is_measured_in_part, borrows_shared;
  Judgement *judgement;
} Judge;

static bool run_once(Judge *judge, Schedule schedule, unsigned measures, CaseVerdict *verdict) {
  CaseRun run;
  const Case *tried = judge->running;
  if (!runner_run(&judge->runner, tried,
                  (RunnerRequest){.measures = measures, .schedule = schedule}, &run))
    return false;
  bool is_wrong = drawn_case_compare(tried, &run, judge->exercise->setup.tolerance).count > 0;
  JudgedKind kind = run.reply.has_fault ? JUDGED_FAULTY : is_wrong ? JUDGED_WRONG : JUDGED_PASSED;
  *verdict = (CaseVerdict){tried, kind, schedule, run.reply};
  judge->borrows_shared |= run.reply.borrows_shared;
  return true;
}

static bool is_over(const LimitResult *result) {
  return result->measured > result->allowed;
}

static void apply_limits(Judge *judge, CaseVerdict *verdict) {
  for (int i = 0; i < judge->exercise->limits.count; i++) {
    const Limit *limit = &judge->exercise->limits.items[i];
    LimitResult *kept = &judge->judgement->limits.items[i];
    LimitResult result = {limit, verdict->reply.measures[limit->measure], 0, verdict->tried->label};
    limit_allowed(limit, &verdict->tried->sizes, &result.allowed, &(Error){0});
    if (!is_over(kept) || result.measured - result.allowed > kept->measured - kept->allowed)
      *kept = result;
    if (is_over(&result)) verdict->kind = JUDGED_OVER_LIMIT;
    judge->is_measured_in_part |=
        limit->measure >= MEASURE_ACCESSES && !verdict->reply.is_recorded_whole;
  }
}

// Atomics are no race, but they let the order of threads change the answer.
static bool judge_case(Judge *judge, CaseVerdict *verdict) {
  // Past a limit the verdict is settled, and recording a slow solution is slower still.
  bool measures = !judge->costly.tried || !(judge->measures >> MEASURE_ACCESSES);
  if (!run_once(judge, SCHEDULE_DEFAULT, measures ? judge->measures : 0, verdict)) return false;
  if (verdict->kind == JUDGED_PASSED && verdict->reply.uses_atomics) {
    CaseVerdict reversed;
    if (!run_once(judge, SCHEDULE_REVERSE, 0, &reversed)) return false;
    if (reversed.kind != JUDGED_PASSED) *verdict = reversed;
  }
  if (verdict->kind != JUDGED_PASSED) return true;
  if (measures)
    apply_limits(judge, verdict);
  else
    verdict->kind = JUDGED_OVER_LIMIT;
  return true;
}

static void judge_cases(Judge *judge) {
  Judgement *judgement = judge->judgement;
  for (int c = 0; c < judge->cases->count; c++) {
    CaseVerdict verdict;
    judge->running = &judge->cases->items[c];
    if (!judge_case(judge, &verdict)) return;
    bool is_right = verdict.kind == JUDGED_PASSED || verdict.kind == JUDGED_OVER_LIMIT;
    judgement->cases_right += is_right;

    if (verdict.kind == JUDGED_OVER_LIMIT && !judge->costly.tried) judge->costly = verdict;
    if (!is_right && !judge->broken.tried) judge->broken = verdict;
    if (verdict.reply.has_timed_out || (!is_right && !judge->solution->is_marked)) return;
  }
}

static void add_finding(const Judge *judge, FindingKind kind, int line, const char *message) {
  ARRAY_PUSH(
      judge->arena, judge->judgement->findings,
      (Finding){.kind = kind, .message = message, .line = line, .step = -1, .cell = NO_CELL});
}

static void add_diagnostics(const Judge *judge) {
  const Compiled *compiled = &judge->runner.compiled;
  for (int i = 0; i < compiled->diagnostics.count; i++) {
    Diagnostic diagnostic = compiled->diagnostics.items[i];
    SourceLine at = diagnostic.line;
    if (diagnostic.kind == DIAGNOSTIC_UNSET) continue;
    add_finding(judge, FINDING_COMPILE_ERROR, at.source ? 0 : at.line,
                at.source ? arena_printf(judge->arena, "%s, line %d: %s",
                                         compiled->sources.items[at.source].file.path, at.line,
                                         diagnostic.message)
                          : diagnostic.message);
  }
}

// For a file that could not be run, or whose child was lost.
static void tell_refusal(const Judge *judge) {
  Arena *arena = judge->arena;
  Judgement *judgement = judge->judgement;
  const Error *refusal = &judge->runner.refusal;
  RunnerState state = judge->runner.state;
  if (state == RUNNER_TIMED_OUT || state == RUNNER_CRASHED) {
    judgement->kind = JUDGED_FAULTY;
    judgement->case_label = judge->running ? judge->running->label : NULL;
    judgement->headline =
        judge->running ? arena_printf(arena, "It does not finish with %s.", judgement->case_label)
                       : "It does not finish compiling.";
    add_finding(judge, state == RUNNER_CRASHED ? FINDING_CRASH : FINDING_TIMEOUT, 0,
                arena_printf(arena, "%s.", text_capitalized(arena, refusal->message)));
    return;
  }
  judgement->kind = state == RUNNER_UNSUPPORTED ? JUDGED_UNSUPPORTED : JUDGED_NOT_COMPILED;
  judgement->headline = state == RUNNER_UNSUPPORTED ? "It may be right, but upsweep cannot run it."
                        : judge->running            ? "It does not fit the exercise's launch."
                                                    : "It does not compile.";
  add_diagnostics(judge);
  if (judgement->findings.count) return;
  bool is_elsewhere = *refusal->file && !text_equal(refusal->file, judge->solution->path);
  add_finding(judge, FINDING_COMPILE_ERROR, is_elsewhere ? 0 : refusal->line,
              arena_strdup(arena, is_elsewhere ? refusal->message : error_cause(refusal)));
}

static const char *headline_of(const Judge *judge, const CaseVerdict *shown) {
  Arena *arena = judge->arena;
  const char *label = shown->tried->label;
  const char *order = shown->schedule ? ", if threads run in the reverse order" : "";
  const FindingArray *findings = &judge->judgement->findings;
  if (shown->kind == JUDGED_PASSED)
    return judge->cases->count == 1
               ? "Passed the one case."
               : arena_printf(arena, "Passed all %d cases.", judge->cases->count);
  if (shown->kind == JUDGED_WRONG)
    return arena_printf(arena, "Wrong answer with %s%s.", label, order);
  if (shown->kind == JUDGED_OVER_LIMIT)
    return arena_printf(
        arena, "%s, but over a limit with %s.",
        judge->judgement->cases_right < judge->cases->count ? "Right on small cases" : "Right",
        label);
  return arena_printf(arena, "Fault with %s%s%s%s.", label, order, findings->count ? ": " : "",
                      findings->count ? FINDING_NAMES[findings->items->kind] : "");
}

static const char *checked_words(const Judge *judge) {
  Text text = {.arena = judge->arena};
  text_append(&text,
              "The cases ran in CPU emulation. Every block was checked for races, barriers, bounds "
              "and unset memory.");
  if (judge->borrows_shared)
    text_append(&text,
                " The launch gives your extern __shared__ array no size, so it was given what is "
                "left of 48 KB.");
  if (judge->is_measured_in_part)
    text_append(
        &text,
        " In the largest cases, accesses, banks and sectors were measured on only the first "
        "block.");
  return text.bytes;
}

static CaseVerdict choose_shown(const Judge *judge) {
  // A solution that is far over a limit may also run out of time, for the same reason.
  bool is_only_slow = judge->costly.tried && judge->broken.reply.has_timed_out;
  if (judge->broken.tried && !is_only_slow) return judge->broken;
  if (judge->costly.tried) return judge->costly;
  const Case *first = judge->cases->items;
  while (first->position) first++;
  return (CaseVerdict){.tried = first, .kind = JUDGED_PASSED};
}

static void give_verdict(Judge *judge) {
  Judgement *judgement = judge->judgement;
  CaseVerdict shown = choose_shown(judge);
  CaseRun run;
  if (judgement->cases_right < judgement->cases) judgement->limits.count = 0;
  if (judge->runner.state == RUNNER_READY) judge->running = shown.tried;
  RunnerRequest request = {.schedule = shown.schedule,
                           .draws = true,
                           .watches = !judge->solution->is_marked,
                           .is_endless = shown.reply.has_timed_out};
  if (!runner_run(&judge->runner, shown.tried, request, &run)) {
    tell_refusal(judge);
    return;
  }
  DrawnCase drawn = {judge->arena, judge->exercise, shown.tried, .run = &run};
  if (shown.kind == JUDGED_OVER_LIMIT) drawn.measures = shown.reply.measures;
  if (shown.kind == JUDGED_WRONG)
    drawn.reference = answers_trace(judge->arena, judge->exercise, judge->answers, shown.tried,
                                    judge->runner.progress);
  const Analysis *analysis = drawn_case_analyse(&drawn);
  for (int i = 0; shown.kind != JUDGED_PASSED && i < analysis->findings.count; i++) {
    Finding finding = analysis->findings.items[i];
    if (!finding.fault) continue;
    if (finding.fault->lines[0].source) finding.line = finding.other_line = 0;
    ARRAY_PUSH(judge->arena, judgement->findings, finding);
  }
  judgement->kind = shown.kind;
  judgement->analysis = analysis;
  judgement->case_label = shown.tried->label;
  judgement->headline = headline_of(judge, &shown);
  if (judgement->cases_right == judgement->cases) judgement->checked = checked_words(judge);
}

static bool open_solution(Judge *judge, Progress *progress, Error *error) {
  const Solution *solution = judge->solution;
  return runner_open(judge->arena, solution->path, solution->text, &solution->runner, progress,
                     &judge->runner, error);
}

bool judge_solution(Arena *arena, const Exercise *exercise, const Solution *solution,
                    Progress *progress, Judgement *judgement, Error *error) {
  Answers made;
  const Answers *answers = solution->answers ? solution->answers : &made;
  if (!solution->answers &&
      !answers_make(arena, exercise, USUAL_SEED, &solution->runner, progress, &made, error))
    return false;
  *judgement = (Judgement){.checked = "", .cases = answers->cases.count};
  Judge judge = {.arena = arena,
                 .exercise = exercise,
                 .solution = solution,
                 .answers = answers,
                 .cases = &answers->cases,
                 .judgement = judgement};
  for (int i = 0; i < exercise->limits.count; i++) {
    judge.measures |= 1U << exercise->limits.items[i].measure;
    ARRAY_PUSH(arena, judgement->limits, (LimitResult){.limit = &exercise->limits.items[i]});
  }
  bool is_open = open_solution(&judge, progress, error);
  if (is_open && judge.runner.state == RUNNER_READY) judge_cases(&judge);
  // A child that was lost on a large case has a smaller failure to draw.
  if (is_open && judge.runner.state != RUNNER_READY && (judge.broken.tried || judge.costly.tried)) {
    runner_close(&judge.runner);
    is_open = open_solution(&judge, progress, error);
  }
  if (is_open) give_verdict(&judge);
  runner_close(&judge.runner);
  return is_open && (!progress_cancelled(progress) || error_cancelled(error));
}
