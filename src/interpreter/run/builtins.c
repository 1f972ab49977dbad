#include "interpreter/run/builtins.h"

#include "base/text.h"
#include "interpreter/faults.h"
#include "interpreter/run/printing.h"
#include "interpreter/words.h"

// cudaLimitMallocHeapSize, unless a program raises it.
enum { HEAP_BYTES = 8 << 20 };

static void print(const WarpStep *step) {
  const Machine *machine = step_machine(step);
  Arena *scratch = arena_new();
  Text text = {.arena = scratch};
  FOR_LANES (lane, step->lanes) {
    int count = printing_format(step, lane, &text);
    if (step->instruction->result_count) register_set(step_result(step, 0), lane, (uint64_t)count);
  }
  if (machine->options.print && !step->worker->is_replaying)
    machine->options.print(text_string(&text), (size_t)text.length);
  arena_free(scratch);
}

static const char *string_operand(const WarpStep *step, int operand, uint32_t lane, Arena *arena) {
  return printing_string(step, lane, arena, step_operand(step, operand)->values[lane]);
}

static void complain(const WarpStep *step, uint32_t lane, Arena *arena) {
  const MachineLaunch *launch = step->worker->run->launch;
  Actor actor = step_actor(step, lane);
  Dim3 block = dim3_at(launch->grid, actor.block), thread = dim3_at(launch->block, actor.thread);
  // A newer C library asks the compiler for the file's name, and gets that of our copy.
  const Machine *machine = step_machine(step);
  const char *file = actor.line.line
                         ? machine->linker.compiled->sources.items[actor.line.source].file.path
                         : string_operand(step, 1, lane, arena);
  machine->options.complain(arena_printf(
      arena, "%s:%u: %s: block: [%u,%u,%u], thread: [%u,%u,%u] Assertion `%s` failed.\n", file,
      (unsigned)step_operand(step, 2)->values[lane], string_operand(step, 3, lane, arena), block.x,
      block.y, block.z, thread.x, thread.y, thread.z, string_operand(step, 0, lane, arena)));
}

static void fail_assertion(const WarpStep *step) {
  Run *run = step->worker->run;
  uint32_t lane = first_lane(step->lanes);
  Actor actor = step_actor(step, lane);
  run_stop(run, STOPPED_ASSERTION);
  Arena *scratch = arena_new();
  const char *condition = string_operand(step, 0, lane, scratch);
  if (run->machine->options.complain && !step->worker->is_replaying)
    FOR_LANES (failing, step->lanes) complain(step, failing, scratch);
  Found *found = report_open(step, FINDING_CRASH, false, actor);
  if (found)
    report_close(step, found, "%s fails the assertion `%s` on %s, which stops the launch.",
                 words_opening(run, actor), condition, words_line(run->machine, actor.line));
  arena_free(scratch);
}

static void stop_with_fault(const WarpStep *step, uint32_t lane, const char *deed) {
  Run *run = step->worker->run;
  Actor actor = step_actor(step, lane);
  run_stop(run, STOPPED_TRAP);
  run->is_unsafe = true;
  Found *found = report_open(step, FINDING_CRASH, false, actor);
  if (found)
    report_close(step, found, "%s %s on %s, which stops the launch.", words_opening(run, actor),
                 deed, words_line(run->machine, actor.line));
}

static void allocate(const WarpStep *step, uint32_t lane) {
  Machine *machine = step_machine(step);
  uint64_t size = step_operand(step, 0)->values[lane];
  Area *area = size <= (uint64_t)(HEAP_BYTES - machine->heap_bytes)
                   ? areas_add(&machine->areas, REGION_DEVICE, (int64_t)size, NULL)
                   : NULL;
  if (area) {
    machine->heap_bytes += (int64_t)size;
    area->is_from_heap = true;
    area->region.name = "heap";
    area->region.allocated = step_line(step);
  } else {
    faults_note(machine, "A kernel's malloc returned NULL: the emulated heap holds 8 MB.");
  }
  if (step->instruction->result_count)
    register_set(step_result(step, 0), lane, area ? area->region.address : 0);
}

static void release(const WarpStep *step, uint32_t lane) {
  Machine *machine = step_machine(step);
  uint64_t address = step_operand(step, 0)->values[lane];
  Area *area = areas_find(&machine->areas, address);
  if (!address) return;
  if (!area || !area->is_from_heap || area->region.address != address || !area->region.bytes) {
    stop_with_fault(step, lane,
                    "frees memory that is free already, or is not from a kernel's malloc,");
    return;
  }
  machine->heap_bytes -= area->region.size;
  area->region.freed = step_line(step);
  area_release(area);
}

static void refuse(const WarpStep *step) {
  Run *run = step->worker->run;
  Machine *machine = run->machine;
  mutex_lock(&machine->mutex);
  error_set(&machine->outcome.error, ERROR_INPUT, "%s uses %s on %s, which upsweep cannot run",
            machine_launch_name(run->launch), step->instruction->name,
            words_line(machine, step_line(step).line ? step_line(step) : run->launch->line));
  machine->outcome.error.line = step_line(step).source ? 0 : step_line(step).line;
  mutex_unlock(&machine->mutex);
  run_stop(run, STOPPED_REFUSED);
}

void builtin_run(const WarpStep *step) {
  switch (step->instruction->opcode) {
    case DO_PRINTF: print(step); break;
    case DO_ASSERT: fail_assertion(step); break;
    case DO_MALLOC:
      FOR_LANES (lane, step->lanes) allocate(step, lane);
      break;
    case DO_FREE:
      FOR_LANES (lane, step->lanes) release(step, lane);
      break;
    case DO_TRAP: stop_with_fault(step, first_lane(step->lanes), "traps"); break;
    case DO_GRID_SYNC:
      stop_with_fault(step, first_lane(step->lanes),
                      "waits for the whole grid, in a launch that was not made with "
                      "cudaLaunchCooperativeKernel,");
      break;
    default: refuse(step);
  }
}
