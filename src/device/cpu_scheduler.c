// A sweep runs each thread that can run until it ends or waits; between sweeps, warps and barriers
// that are complete are released. A fiber goes straight on to the next new thread when its own
// ends, so a kernel that never waits runs as plain calls on one stack. The schedule is the order of
// the threads in a sweep, and of the blocks.
#include "device/cpu_scheduler.h"

#include <stdlib.h>

#include "base/integers.h"
#include "base/platform/fiber.h"
#include "base/random.h"
#include "recorder/cpu_runtime.h"

__thread CpuThread cpu_thread;

typedef enum { THREAD_NEW, THREAD_READY, THREAD_IN_WARP, THREAD_AT_BARRIER, THREAD_ENDED } State;

typedef struct {
  State state;
  Fiber *fiber;
  WarpExchange *exchange;
  ThreadClock clock;
} ScheduledThread;

struct CpuScheduler {
  const LaunchRequest *request;
  int order[MAX_BLOCK_THREADS];  // Of the sweep.
  int position;                  // In `order`.
  Random random;
  int running, waiting_in_warps, waiting_at_barrier;
  ScheduledThread threads[MAX_BLOCK_THREADS];
  ThreadNotes notes[MAX_BLOCK_THREADS];
  Fiber *fibers[MAX_BLOCK_THREADS], *idle_fibers[MAX_BLOCK_THREADS];
  int fiber_count, idle_count;
};

static _Thread_local CpuScheduler *active;

CpuScheduler *cpu_scheduler_new(void) {
  return calloc(1, sizeof(CpuScheduler));
}

void cpu_scheduler_free(CpuScheduler *scheduler) {
  for (int i = 0; i < scheduler->fiber_count; i++) fiber_free(scheduler->fibers[i]);
  free(scheduler);
}

static CpuExtent position_in(Dim3 size, int number) {
  if (size.y == 1) return (CpuExtent){(unsigned)number, 0, 0};
  return (CpuExtent){(unsigned)number % size.x, (unsigned)number / size.x, 0};
}

static ScheduledThread *current_thread(void) {
  return &active->threads[active->order[active->position]];
}

static ScheduledThread *enter(CpuScheduler *scheduler, int index) {
  cpu_thread.thread_index = position_in(scheduler->request->block, index);
  cpu_thread.clock = &scheduler->threads[index].clock;
  cpu_thread.notes = &scheduler->notes[index];
  return &scheduler->threads[index];
}

static void run_new_threads(void) {
  CpuScheduler *scheduler = active;
  for (;;) {
    const LaunchRequest *request = scheduler->request;
    ScheduledThread *thread = enter(scheduler, scheduler->order[scheduler->position]);
    Fiber *fiber = thread->fiber;
    thread->state = THREAD_READY;
    if (request->recorder.with_events) *cpu_thread.notes = (ThreadNotes){0};
    request->kernel->call(request->arguments);
    thread->state = THREAD_ENDED;
    scheduler->running--;

    int next = scheduler->position + 1;
    if (next < request->threads && scheduler->threads[scheduler->order[next]].state == THREAD_NEW) {
      scheduler->threads[scheduler->order[next]].fiber = fiber;
      scheduler->position = next;
    } else {
      scheduler->idle_fibers[scheduler->idle_count++] = fiber;
      fiber_suspend(fiber);
    }
  }
}

static void suspend_as(State state) {
  ScheduledThread *thread = current_thread();
  thread->state = state;
  fiber_suspend(thread->fiber);
}

void cpu_yield(void) {
  suspend_as(THREAD_READY);
}

void cpu_interrupt(void) {
  if (random_below(&active->random, 2)) cpu_yield();
}

void cpu_sync_block(void) {
  active->waiting_at_barrier++;
  suspend_as(THREAD_AT_BARRIER);
}

void cpu_sync_warp(WarpExchange *exchange) {
  current_thread()->exchange = exchange;
  active->waiting_in_warps++;
  suspend_as(THREAD_IN_WARP);
}

static void exchange_among(CpuScheduler *scheduler, ScheduledThread *warp, uint32_t lanes) {
  Word words[WARP_LANES];
  uint32_t votes = 0, level = 0;
  for (int lane = 0; lane < WARP_LANES; lane++) {
    if (!(lanes >> lane & 1)) continue;
    const WarpExchange *offer = warp[lane].exchange;
    words[lane] = offer->word;
    votes |= offer->votes << lane;
    if (offer->level > level) level = offer->level;
  }
  for (int lane = 0; lane < WARP_LANES; lane++) {
    if (!(lanes >> lane & 1)) continue;
    WarpExchange *result = warp[lane].exchange;
    if (lanes >> result->source_lane & 1) result->word = words[result->source_lane];
    result->votes = votes;
    result->level = level;
    result->lanes = lanes;
    warp[lane].state = THREAD_READY;
    scheduler->waiting_in_warps--;
  }
}

// Lanes meet when all in their mask have come or ended, or, if `forced`, without the rest.
static void release_warp(CpuScheduler *scheduler, ScheduledThread *warp, int size, bool forced) {
  for (int first = 0; first < size; first++) {
    if (warp[first].state != THREAD_IN_WARP) continue;
    uint32_t mask = warp[first].exchange->mask, present = 0, absent = 0;
    for (int lane = 0; lane < size; lane++) {
      if (warp[lane].state == THREAD_IN_WARP && warp[lane].exchange->mask == mask)
        present |= 1U << lane;
      else if (warp[lane].state != THREAD_ENDED)
        absent |= 1U << lane;
    }
    if (forced || !(mask & absent)) exchange_among(scheduler, warp, present);
  }
}

static void release_warps(CpuScheduler *scheduler, bool forced) {
  int count = scheduler->request->threads;
  for (int first = 0; first < count && scheduler->waiting_in_warps; first += WARP_LANES)
    release_warp(scheduler, &scheduler->threads[first], int_min(WARP_LANES, count - first), forced);
}

static void release_waiting(CpuScheduler *scheduler) {
  release_warps(scheduler, false);
  if (scheduler->waiting_in_warps + scheduler->waiting_at_barrier < scheduler->running) return;
  // Nobody can run. Lanes that wait for one that will never come go on without it.
  if (scheduler->waiting_in_warps) {
    release_warps(scheduler, true);
    return;
  }
  for (int i = 0; i < scheduler->request->threads && scheduler->waiting_at_barrier; i++) {
    if (scheduler->threads[i].state != THREAD_AT_BARRIER) continue;
    scheduler->threads[i].state = THREAD_READY;
    scheduler->waiting_at_barrier--;
  }
}

static Fiber *take_fiber(CpuScheduler *scheduler) {
  if (scheduler->idle_count) return scheduler->idle_fibers[--scheduler->idle_count];
  Fiber *fiber = fiber_new(run_new_threads);
  if (fiber) scheduler->fibers[scheduler->fiber_count++] = fiber;
  return fiber;
}

static void shuffle_order(CpuScheduler *scheduler) {
  for (int i = scheduler->request->threads - 1; i > 0; i--) {
    int other = random_below(&scheduler->random, i + 1), moved = scheduler->order[i];
    scheduler->order[i] = scheduler->order[other];
    scheduler->order[other] = moved;
  }
}

// A random schedule starts at any block and goes round.
static int in_turn(const LaunchRequest *request, int turn, int count, int start) {
  return request->schedule == SCHEDULE_REVERSE ? count - 1 - turn : (turn + start) % count;
}

static bool sweep(CpuScheduler *scheduler, Error *error) {
  int count = scheduler->request->threads;
  if (scheduler->request->schedule == SCHEDULE_RANDOM) shuffle_order(scheduler);
  for (scheduler->position = 0; scheduler->position < count; scheduler->position++) {
    int index = scheduler->order[scheduler->position];
    if (scheduler->threads[index].state > THREAD_READY) continue;
    ScheduledThread *thread = enter(scheduler, index);
    if (thread->state == THREAD_NEW) thread->fiber = take_fiber(scheduler);
    if (!thread->fiber) return error_set(error, ERROR_MACHINE, "no memory for a thread's stack");
    fiber_resume(thread->fiber);
  }
  return true;
}

bool cpu_scheduler_run(CpuScheduler *scheduler, const LaunchRequest *request, Error *error) {
  active = scheduler;
  scheduler->request = request;
  scheduler->random.state = request->schedule_seed;
  bool is_random = request->schedule == SCHEDULE_RANDOM;
  int first_block = is_random ? random_below(&scheduler->random, request->blocks) : 0;
  for (int i = 0; i < request->threads; i++)
    scheduler->order[i] = in_turn(request, i, request->threads, 0);
  cpu_thread = (CpuThread){.block_size = {request->block.x, request->block.y, 1},
                           .grid_size = {request->grid.x, request->grid.y, 1},
                           .interrupts = is_random,
                           .recorder = request->recorder};
  double share = (request->progress_to - request->progress_from) / request->blocks;

  for (int block = 0; block < request->blocks; block++) {
    progress_report(request->progress, request->progress_from + share * block);
    cpu_thread.block_index =
        position_in(request->grid, in_turn(request, block, request->blocks, first_block));
    cpu_thread.block = (BlockState){0};
    for (int i = 0; i < request->threads; i++) scheduler->threads[i] = (ScheduledThread){0};
    for (scheduler->running = request->threads; scheduler->running; release_waiting(scheduler)) {
      if (progress_cancelled(request->progress)) return error_cancelled(error);
      if (!sweep(scheduler, error)) return false;
    }
  }
  return true;
}
