#include "trace/trace.h"

#include "base/integers.h"

const char *const BACKEND_NAMES[3] = {"auto", "cuda", "cpu"};

static const char *device_label(Arena *arena, const Trace *trace) {
  // A user's code is always drawn from the emulation.
  if (trace->program && trace->backend == BACKEND_CUDA)
    return arena_printf(arena, "%sCPU emulation, compared with %s",
                        trace->recorded ? "Recorded in " : "", trace->device);
  if (trace->recorded)
    return arena_printf(arena, "Recorded %s %s", trace->backend == BACKEND_CPU ? "in" : "on",
                        trace->device);
  if (trace->backend == BACKEND_CUDA) return arena_printf(arena, "CUDA · %s", trace->device);
  return trace->device;
}

const char *trace_toy_label(Arena *arena, const Trace *trace) {
  int lanes = trace_warp_lanes(trace), banks = trace_banks(trace);
  if (lanes == WARP_LANES && banks == SHARED_BANKS) return NULL;
  return arena_printf(arena, "toy hardware: warps of %d, %d banks", lanes, banks);
}

const char *trace_device_label(Arena *arena, const Trace *trace) {
  const char *device = device_label(arena, trace), *toy = trace_toy_label(arena, trace);
  return toy ? arena_printf(arena, "%s · %s", device, toy) : device;
}

int trace_first_difference(const Trace *trace) {
  int common = int_min(trace->output.count, trace->expected.count);
  for (int i = 0; i < common; i++)
    if (!value_equal(trace->output.values[i], trace->expected.values[i])) return i;
  return trace->output.count == trace->expected.count ? -1 : common;
}

const char *const SCHEDULE_NAMES[4] = {NULL, "forward", "reverse", "random"};

const char *trace_schedule_label(Arena *arena, const Trace *trace) {
  if (trace->run.schedule == SCHEDULE_RANDOM)
    return arena_printf(arena, "random schedule %d", trace->run.schedule_seed);
  return trace->run.schedule == SCHEDULE_REVERSE ? "the reverse schedule" : "the forward schedule";
}
