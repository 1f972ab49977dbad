#include "running/backends.h"

#include <stdio.h>
#include <string.h>

#include "device/device.h"

bool backends_have_gpu(void) {
  const GpuInfo *gpu = device_gpu();
  printf(gpu->available ? "Testing on %s\n" : "Skipped: %s\n",
         gpu->available ? gpu->name : gpu->absence);
  return gpu->available;
}

static void print_event(const char *backend, const Event *event) {
  printf("%s: kind %d, thread %u #%u, line %d, buffer %d[%d], bits %u, from %u and %u, level %u\n",
         backend, event->kind, event->thread, event->sequence, event->line, event->buffer,
         event->index, (uint32_t)event->bits, event->a, event->b, event->level);
}

static bool same_events(const Trace *cpu, const Trace *gpu) {
  for (int i = 0; i < cpu->events.count && i < gpu->events.count; i++) {
    if (memcmp(&cpu->events.items[i], &gpu->events.items[i], sizeof(Event)) == 0) continue;
    print_event("cpu", &cpu->events.items[i]);
    print_event("gpu", &gpu->events.items[i]);
    return false;
  }
  return cpu->events.count == gpu->events.count;
}

static bool same_bytes(const void *a, int a_count, const void *b, int b_count, size_t size) {
  return a_count == b_count && (a_count == 0 || memcmp(a, b, (size_t)a_count * size) == 0);
}

#define SAME_ARRAYS(a, b) same_bytes((a).items, (a).count, (b).items, (b).count, sizeof *(a).items)

static bool same_snapshots(const Trace *cpu, const Trace *gpu) {
  if (cpu->snapshots.count != gpu->snapshots.count) return false;
  for (int i = 0; i < cpu->snapshots.count; i++) {
    const Snapshot *a = &cpu->snapshots.items[i], *b = &gpu->snapshots.items[i];
    if (a->buffer != b->buffer || a->first != b->first || a->count != b->count) return false;
    for (int cell = 0; cell < a->count; cell++)
      if (a->values[cell].type != b->values[cell].type ||
          a->values[cell].bits != b->values[cell].bits)
        return false;
  }
  return true;
}

static const char *first_disagreement(const Case *run, const Analysis *cpu, const Analysis *gpu) {
  if (gpu->trace->backend != BACKEND_CUDA) return "the back end";
  if (run->must_be_correct && !(cpu->correct && gpu->correct)) return "the result";
  if (cpu->counters.launches != gpu->counters.launches) return "the launches";
  if (cpu->counters.barriers != gpu->counters.barriers) return "the count of barriers";
  if (gpu->steps.count && ARRAY_LAST(gpu->steps).so_far.span != gpu->counters.span)
    return "the steps' span";
  for (int i = 0; i < gpu->findings.count && run->must_be_correct; i++)
    if (gpu->findings.items[i].kind != FINDING_OVERFLOW) return gpu->findings.items[i].message;
  if (run->algorithm->schedule_dependent) return NULL;

  if (!same_events(cpu->trace, gpu->trace)) return "the events";
  if (!SAME_ARRAYS(cpu->trace->barriers, gpu->trace->barriers)) return "the barriers";
  if (!SAME_ARRAYS(cpu->trace->work_at_level, gpu->trace->work_at_level)) return "the levels";
  return same_snapshots(cpu->trace, gpu->trace) ? NULL : "the snapshots";
}

void backends_agree(const Case *run) {
  Arena *arena = arena_new();
  const char *name = run->algorithm->name;
  const Analysis *cpu = running_analyse(arena, name, run->flags);
  const Analysis *gpu =
      running_analyse(arena, name, arena_printf(arena, "%s; backend=cuda", run->flags));
  const char *disagreement = first_disagreement(run, cpu, gpu);
  if (disagreement)
    fail_msg("%s %.200s: the back ends differ in %s", name, run->flags, disagreement);
  arena_free(arena);
}
