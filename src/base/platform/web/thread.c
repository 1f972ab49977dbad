#include "base/platform/thread.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

#include "base/platform/clock.h"
#include "base/platform/web/fibers.h"
#include "base/platform/web/turns.h"

enum { STACK_BYTES = 2 << 20, CALLS_BETWEEN_LOOKS = 1024 };
static const double TURN_SECONDS = 0.004;

// ports/web/host.cmake puts each _Thread_local variable in this section. They all start as zero.
extern char __start_thread_own[], __stop_thread_own[];
#define OWN_BYTES ((size_t)(__stop_thread_own - __start_thread_own))

typedef struct Worker {
  struct Worker *next;
  Fiber *fiber;
  void *(*work)(void *);
  void *data;
  bool has_ended, is_detached;
  char own[];  // While it runs, the page's own are kept here.
} Worker;

static Worker *waiting;  // In the order of their turns.
static Worker *running, *call;
static double turn_ends;
static int calls_until_look = CALLS_BETWEEN_LOOKS;
static int locks_held;  // A thread that holds one keeps its turn, so none is ever found held.

static void end_turn(void) {
  int own_errno = errno;
  fiber_suspend(running->fiber);
  errno = own_errno;
}

__attribute__((noinline)) static void look_at_clock(void) {
  calls_until_look = CALLS_BETWEEN_LOOKS;
  if (running && !locks_held && fiber_current() == running->fiber && clock_seconds() > turn_ends)
    end_turn();
}

void __cyg_profile_func_enter_bare(void) {
  if (--calls_until_look == 0) look_at_clock();
}

static void run_worker(void) {
  running->work(running->data);
  running->has_ended = true;
  end_turn();
}

static void enqueue(Worker *worker) {
  Worker **last = &waiting;
  while (*last) last = &(*last)->next;
  *last = worker;
  worker->next = NULL;
}

static void swap_own(Worker *worker) {
  for (size_t i = 0; i < OWN_BYTES; i++) {
    char byte = worker->own[i];
    worker->own[i] = __start_thread_own[i];
    __start_thread_own[i] = byte;
  }
}

static void run_for(Worker *worker, double seconds) {
  running = worker;
  turn_ends = clock_seconds() + seconds;
  swap_own(worker);
  fiber_resume(worker->fiber);
  swap_own(worker);
  running = NULL;
  if (worker->has_ended) fiber_free(worker->fiber);
}

static void give_turn(void) {
  Worker *worker = waiting;
  waiting = worker->next;
  run_for(worker, TURN_SECONDS);
  if (!worker->has_ended)
    enqueue(worker);
  else if (worker->is_detached)
    free(worker);
}

static Worker *worker_new(void *(*work)(void *), void *data) {
  Worker *worker = calloc(1, sizeof *worker + OWN_BYTES);
  Fiber *fiber = worker ? fiber_new_sized(run_worker, STACK_BYTES) : NULL;
  if (!fiber) {
    free(worker);
    return NULL;
  }
  *worker = (Worker){.fiber = fiber, .work = work, .data = data};
  return worker;
}

void turns_begin_call(void *(*work)(void *), void *data) {
  call = worker_new(work, data);
  if (!call) exit(EXIT_FAILURE);
}

bool turns_go_on_with_call(double seconds) {
  run_for(call, seconds);
  if (call->has_ended) {
    free(call);
    return true;
  }
  // It may be waiting for one of them.
  if (waiting) give_turn();
  return false;
}

bool turns_take(double seconds) {
  if (!waiting) return false;
  for (double end = clock_seconds() + seconds; waiting && clock_seconds() < end;) give_turn();
  return true;
}

static void let_others_run(void) {
  if (running)
    end_turn();
  else if (waiting)
    give_turn();
}

bool thread_start(Thread *thread, void *(*work)(void *), void *data) {
  Worker *worker = worker_new(work, data);
  *thread = (Thread){(pthread_t)worker, worker != NULL};
  if (worker) enqueue(worker);
  return worker;
}

void thread_detach(Thread *thread) {
  Worker *worker = (Worker *)thread->handle;
  worker->is_detached = true;
  if (worker->has_ended) free(worker);
  thread->started = false;
}

void thread_join(Thread *thread) {
  if (!thread->started) return;
  while (!((Worker *)thread->handle)->has_ended) let_others_run();
  thread_detach(thread);
}

int thread_processors(void) {
  return 1;
}

void thread_once(Once *once, void (*work)(void)) {
  locks_held++;
  pthread_once(once, work);
  locks_held--;
}

void mutex_lock(Mutex *mutex) {
  (void)mutex;
  locks_held++;
}

bool mutex_try_lock(Mutex *mutex) {
  mutex_lock(mutex);
  return true;
}

void mutex_unlock(Mutex *mutex) {
  (void)mutex;
  locks_held--;
}

// It always wakes early, which its callers must allow for on any system.
bool condition_wait_until(Condition *condition, Mutex *mutex, double deadline) {
  (void)condition;
  mutex_unlock(mutex);
  let_others_run();
  mutex_lock(mutex);
  return clock_seconds() < deadline;
}

void condition_wake_all(Condition *condition) {
  (void)condition;
}
