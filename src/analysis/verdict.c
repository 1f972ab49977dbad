#include "analysis/verdict.h"

#include "base/text.h"

static int count_faults(const ProgramRecord *program, bool warnings) {
  int count = 0;
  for (int i = 0; i < program->faults.count; i++)
    count += program->faults.items[i].is_warning == warnings;
  return count;
}

static bool has_fault(const ProgramRecord *program, FindingKind kind) {
  for (int i = 0; i < program->faults.count; i++)
    if (program->faults.items[i].kind == kind) return true;
  return false;
}

static const char *headline_of(Arena *arena, const ProgramRecord *program) {
  int faults = count_faults(program, false), warnings = count_faults(program, true);
  if (has_fault(program, FINDING_COMPILE_ERROR)) return "The program cannot be run.";
  Text text = {.arena = arena};
  if (faults)
    text_printf(&text, "%s %s found", text_capitalized(arena, text_count(arena, faults, "fault")),
                faults == 1 ? "was" : "were");
  else if (!program->launch_count)
    text_append(&text, "No kernel was launched, so none was checked");
  else
    text_printf(&text, "No faults were found%s",
                program->blocks_checked < program->blocks ? " in what was checked" : "");
  if (warnings)
    text_printf(&text, ", %s there %s %s", faults ? "and" : "but", warnings == 1 ? "is" : "are",
                text_count(arena, warnings, "warning"));
  text_append(&text, ".");
  if (program->status && !has_fault(program, FINDING_CRASH) && !has_fault(program, FINDING_TIMEOUT))
    text_printf(&text, " The program ended with status %d.", program->status);
  return text.bytes;
}

static bool calls_library(const ProgramRecord *program) {
  for (int i = 0; i < program->launches.count; i++)
    if (program->launches.items[i].is_library) return true;
  return false;
}

static const char *coverage_of(Arena *arena, const ProgramRecord *program) {
  Text text = {.arena = arena};
  const char *all = text_grouped(arena, program->blocks);
  const char *checked = text_grouped(arena, program->blocks_checked);
  if (program->has_stopped_launch)
    text_printf(&text, "A launch was stopped part of the way, so nothing after that was checked.%s",
                program->blocks_checked < program->blocks
                    ? arena_printf(arena, " Until then, races were checked in %s of %s blocks.",
                                   checked, all)
                    : "");
  else if (program->blocks_checked < program->blocks)
    text_printf(&text,
                "Races were checked in %s of %s blocks, and barriers, bounds and unset memory in "
                "all. With --check-all, every block is checked in full.",
                checked, all);
  else if (program->blocks)
    text_printf(&text,
                "%s checked, on this run's data, for races, barriers, bounds and unset memory.",
                program->blocks == 1   ? "The one block was"
                : program->blocks == 2 ? "Both blocks were"
                                       : arena_printf(arena, "All %s blocks were", all));
  if (calls_library(program))
    text_printf(&text, "%sThe insides of library calls were checked only for bounds.",
                text.length ? " " : "");
  return text_string(&text);
}

static const char *device_of(Arena *arena, const Trace *trace) {
  const ProgramRecord *program = trace->program;
  int64_t repeated = 0, differences = 0;
  double seconds = 0;
  for (int i = 0; i < program->launches.count; i++) {
    const LaunchReport *report = &program->launches.items[i];
    if (!report->ran_on_gpu) continue;
    repeated++;
    seconds += report->gpu_seconds;
    differences += report->gpu_differences;
  }
  if (!program->launch_count) return "";
  if (!repeated) return "The kernels ran in CPU emulation, not on a GPU.";
  const char *which =
      repeated == program->launch_count
          ? (repeated == 1 ? "The launch" : "Every launch")
          : arena_printf(arena, "%s of the %s launches", text_grouped(arena, repeated),
                         text_grouped(arena, program->launch_count));
  return arena_printf(
      arena, "%s also ran on %s, in %.3g ms%s, and %s.", which, trace->device, 1000 * seconds,
      repeated > 1 ? " in all" : "",
      differences
          ? arena_printf(arena, "%s from the emulation's",
                         arena_printf(arena, "%s differ%s", text_count(arena, differences, "cell"),
                                      differences == 1 ? "s" : ""))
          : "every cell agrees with the emulation");
}

ProgramVerdict verdict_of(Arena *arena, const Trace *trace) {
  const ProgramRecord *program = trace->program;
  bool is_unsure = program->faults.count || program->status || !program->launch_count ||
                   program->blocks_checked < program->blocks;
  return (ProgramVerdict){count_faults(program, false) ? OUTCOME_FAULTY
                          : is_unsure                  ? OUTCOME_UNSURE
                                                       : OUTCOME_CLEAN,
                          headline_of(arena, program), coverage_of(arena, program),
                          device_of(arena, trace)};
}
