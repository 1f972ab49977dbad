#include "interpreter/run/grid.h"

#include "base/platform/clock.h"
#include "interpreter/checks/claims.h"
#include "interpreter/checks/order.h"
#include "interpreter/run/calls.h"
#include "interpreter/run/residents.h"

static const double CHECK_SECONDS = 4;
// Each kernel's first launch is checked for this long even if the rest of the time is used up.
static const double FIRST_LAUNCH_SECONDS = 0.5;
// Less than this is not worth starting threads for.
static const double SHARED_OUT_SECONDS = 0.001;

// Nor is less than this worth the copies that checking on all cores needs.
static const double CLAIMED_SECONDS = 0.02;

enum { MOST_CHOSEN = 9, MOST_WORKERS = 256 };

typedef struct {
  Run *run;
  _Atomic int64_t next, started;  // The first is a position in the order in which blocks run.
  bool is_checking, has_skipped;
  bool may_claim, has_paused;  // It pauses once the rest could be checked on all cores.
  double start, deadline;
  // The corners and the middle, which are always checked.
  int64_t chosen[MOST_CHOSEN];
  bool is_taken[MOST_CHOSEN];
  int chosen_count;
} Queue;

static void choose_blocks(Queue *queue) {
  Dim3 grid = queue->run->launch->grid;
  for (int corner = 0; corner < MOST_CHOSEN; corner++) {
    int64_t x = corner & 1 ? grid.x - 1 : 0, y = corner & 2 ? grid.y - 1 : 0;
    int64_t z = corner & 4 ? grid.z - 1 : 0;
    if (corner == 8) x = grid.x / 2, y = grid.y / 2, z = grid.z / 2;
    int64_t number = (z * grid.y + y) * grid.x + x;
    int at = 0;
    while (at < queue->chosen_count && queue->chosen[at] != number) at++;
    if (at == queue->chosen_count) queue->chosen[queue->chosen_count++] = number;
  }
}

static int chosen_as(const Queue *queue, int64_t number) {
  for (int i = 0; i < queue->chosen_count; i++)
    if (queue->chosen[i] == number) return i;
  return -1;
}

static int64_t take_in_order(Queue *queue) {
  const Run *run = queue->run;
  bool goes_back =
      run->machine->options.schedule == SCHEDULE_REVERSE && !run->linked->runs_in_order;
  for (int64_t position; (position = queue->next++) < run->blocks;) {
    int64_t number = goes_back ? run->blocks - 1 - position : position;
    int chosen = chosen_as(queue, number);
    if (chosen < 0 || !queue->is_taken[chosen]) return number;
  }
  return -1;
}

static int64_t take_chosen(const Queue *queue) {
  for (int i = 0; i < queue->chosen_count; i++)
    if (!queue->is_taken[i]) return queue->chosen[i];
  return -1;
}

static bool take_checked(Queue *queue, bool is_needed, BlockOrder *order) {
  const Run *run = queue->run;
  bool has_time = run->machine->options.checks_all || clock_seconds() < queue->deadline;
  bool keeps_order = has_time || is_needed || run->linked->runs_in_order;
  order->number = keeps_order ? take_in_order(queue) : take_chosen(queue);
  int chosen = chosen_as(queue, order->number);
  if (chosen >= 0) queue->is_taken[chosen] = true;
  order->is_checked = has_time || chosen >= 0;
  // A block that is not checked passes on no order, so what came before it must be forgotten.
  if (order->is_checked && queue->has_skipped) order_raise_floor(run->machine->order);
  queue->has_skipped = !order->is_checked;
  return order->number >= 0;
}

static double seconds_left(const Queue *queue) {
  double each = (clock_seconds() - queue->start) / (double)(queue->started + 1);
  return each * (double)(queue->run->blocks - queue->started);
}

// The first blocks are drawn, and show which arrays are written.
static bool should_pause(const Queue *queue) {
  const Run *run = queue->run;
  return queue->may_claim && queue->started > 1 && queue->started == queue->next &&
         !run->has_fault && (run->activity < 0 || run->is_drawing_done) &&
         seconds_left(queue) > CLAIMED_SECONDS && clock_seconds() < queue->deadline;
}

static bool take_block(void *source, bool is_needed, BlockOrder *order) {
  Queue *queue = source;
  if (!is_needed && should_pause(queue)) {
    queue->has_paused = true;
    return false;
  }
  *order = (BlockOrder){.may_be_drawn = queue->is_checking};
  if (queue->is_checking ? !take_checked(queue, is_needed, order)
                         : (order->number = take_in_order(queue)) < 0)
    return false;
  progress_report(queue->run->machine->options.progress,
                  (double)queue->started++ / (double)queue->run->blocks);
  return true;
}

typedef struct {
  Worker *worker;
  Queue *queue;
  Thread thread;
} Helper;

static Worker *add_worker(Run *run, WorkerArray *workers) {
  Arena *arena = arena_new();
  Worker *worker = ARENA_NEW(arena, Worker);
  *worker = (Worker){
      .run = run, .arena = arena, .order = run->claims ? order_new(arena) : run->machine->order};
  worker->random.state = (uint64_t)run->machine->options.schedule_seed;
  worker->kernel = calls_kernel_context(worker);
  ARRAY_PUSH(run->machine->launch_arena, *workers, worker);
  return worker;
}

static bool take_claimed(void *source, bool is_needed, BlockOrder *order) {
  const Helper *helper = source;
  Queue *queue = helper->queue;
  const MachineOptions *options = &queue->run->machine->options;
  *order = (BlockOrder){.number = queue->next++};
  if (order->number >= queue->run->blocks) return false;
  order->is_checked = options->checks_all || clock_seconds() < queue->deadline ||
                      chosen_as(queue, order->number) >= 0;
  if (!is_needed) order_forget_blocks(helper->worker->order);
  progress_report(options->progress, (double)queue->started++ / (double)queue->run->blocks);
  return true;
}

static void *help(void *data) {
  Helper *helper = data;
  if (helper->worker->run->claims)
    residents_run(helper->worker, take_claimed, helper);
  else
    residents_run(helper->worker, take_block, helper->queue);
  return NULL;
}

static void share_out(Queue *queue, WorkerArray *workers, double seconds_a_block) {
  Run *run = queue->run;
  int64_t left = run->blocks - queue->started;
  int count = thread_processors() < MOST_WORKERS ? thread_processors() : MOST_WORKERS;
  if (count > left) count = (int)left;
  if (run->linked->runs_in_order || (double)left * seconds_a_block < SHARED_OUT_SECONDS) count = 1;
  Helper *helpers = ARENA_ARRAY(run->machine->launch_arena, Helper, count);
  for (int i = 0; i < count; i++)
    helpers[i] =
        (Helper){.worker = i ? add_worker(run, workers) : workers->items[0], .queue = queue};
  for (int i = 1; i < count; i++) thread_start(&helpers[i].thread, help, &helpers[i]);
  help(helpers);
  for (int i = 1; i < count; i++) thread_join(&helpers[i].thread);
}

// Blocks that could order each other, or whose order could change a result, stay in order.
static bool may_claim(const Run *run) {
  const MachineOptions *options = &run->machine->options;
  const LinkedKernel *linked = run->linked;
  const int *chosen = options->watch.choice.block;
  return thread_processors() > 1 && !linked->runs_in_order && !linked->uses_fences &&
         !linked->kernel.uses_atomics && !linked->was_doubted && !options->schedule &&
         options->watch.kind <= WATCH_DRAWN && !(chosen[0] | chosen[1] | chosen[2]);
}

// Runs all the remaining blocks. If that ends in a doubt, it is as if it had not been called.
static void check_on_all_cores(Queue *queue, WorkerArray *workers) {
  Run *run = queue->run;
  const Worker *first = workers->items[0];
  double paused = clock_seconds();
  run->claims =
      claims_begin(run, first->footprints.items, first->footprints.count, seconds_left(queue));
  if (!run->claims) return;
  int64_t position = queue->started;
  WorkerArray own = {0};
  add_worker(run, &own);
  share_out(queue, &own, SHARED_OUT_SECONDS);
  bool is_proven = claims_end(run);
  for (int i = 0; i < own.count; i++)
    if (is_proven)
      ARRAY_PUSH(run->machine->launch_arena, *workers, own.items[i]);
    else
      arena_free(own.items[i]->arena);
  if (is_proven) return;
  run->linked->was_doubted = true;
  run->stopped = STOPPED_NOT;
  run->is_unsafe = false;
  queue->next = queue->started = position;
  queue->start += clock_seconds() - paused;
  queue->deadline += clock_seconds() - paused;
}

WorkerArray grid_run(Run *run) {
  Machine *machine = run->machine;
  WorkerArray workers = {0};
  Worker *first = add_worker(run, &workers);
  Queue queue = {.run = run, .is_checking = !run->is_library};
  double start = clock_seconds(), seconds_a_block = SHARED_OUT_SECONDS;
  if (queue.is_checking) {
    double budget =
        machine->options.check_seconds > 0 ? machine->options.check_seconds : CHECK_SECONDS;
    double left = budget - machine->checking_seconds;
    double least = run->linked->launches++ ? 0 : budget * FIRST_LAUNCH_SECONDS / CHECK_SECONDS;
    queue.deadline = start + (left > least ? left : least);
    choose_blocks(&queue);
    order_begin_launch(machine);
    queue.start = start;
    queue.may_claim = may_claim(run);
    residents_run(first, take_block, &queue);
    queue.may_claim = false;
    if (queue.has_paused) check_on_all_cores(&queue, &workers);
    if (queue.has_paused && queue.started < run->blocks) residents_run(first, take_block, &queue);
    double spent = clock_seconds() - queue.start;
    machine->checking_seconds += spent;
    seconds_a_block = spent / (double)(queue.started + 1);
    queue.is_checking = false;
  }
  if (!run->stopped && queue.started < run->blocks) share_out(&queue, &workers, seconds_a_block);
  return workers;
}
