// The child's end. It is the host that the user's file calls for memory and launches, and when
// anything goes wrong it says what and ends at once.
#include <stdarg.h>
#include <string.h>

#include <stdlib.h>
#include "analysis/describe.h"
#include "base/platform/child.h"
#include "base/platform/library.h"
#include "base/text.h"
#include "check/check.h"
#include "check/trim.h"
#include "check/worker.h"
#include "device/collect.h"
#include "device/recording.h"
#include "recorder/cpu_runtime.h"
#include "recorder/own/host.h"
#include "trace/saved_run.h"

enum {
  SECONDS_AN_INPUT = 5,
  MOST_LAUNCHES = 2000,
  MOST_GRID_THREADS = 1 << 20,
  MOST_BUFFER_CELLS = 1 << 22,
  MOST_REQUEST_BYTES = 64 << 20,
  MOST_MEMORY_GIB = 4,
};

static struct {
  Arena *arena;
  Trace *trace;
  Recording *recording;
  OwnSettings settings;
  int live_buffers;
  volatile int launch_line;  // 0 between launches.
} worker;

static void send(const void *bytes, size_t size) {
  if (!child_answer(bytes, size)) _Exit(ERROR_MACHINE);
}

__attribute__((noreturn, format(printf, 2, 3))) static void end_with(WorkerReply reply,
                                                                     const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  vsnprintf(reply.message, sizeof reply.message, format, arguments);
  va_end(arguments);
  send(&reply, sizeof reply);
  _Exit(0);
}

static WorkerReply fault(FindingKind kind, int line) {
  return (WorkerReply){.outcome = WORKER_FAULT, .kind = kind, .line = line};
}

static WorkerReply outcome_at(WorkerOutcome outcome, int line) {
  return (WorkerReply){.outcome = outcome, .line = line};
}

static void on_fault(ChildFault cause) {
  int line = worker.launch_line;
  char who[80] = "The host code";
  if (line && worker.trace->backend == BACKEND_CPU && cpu_thread.notes) {
    if (cpu_thread.notes->line) line = (int)cpu_thread.notes->line;
    snprintf(who, sizeof who, "Thread %u of block %u, on or just after line %d,",
             cpu_thread.thread_index.x, cpu_thread.block_index.x, line);
  } else if (line) {
    snprintf(who, sizeof who, "The kernel launched on line %d", line);
  }
  if (cause == CHILD_TIMEOUT)
    end_with(fault(FINDING_TIMEOUT, line), "%s was still running after %d seconds.", who,
             SECONDS_AN_INPUT);
  end_with(fault(FINDING_CRASH, line), "%s %s.", who,
           cause == CHILD_DIVISION      ? "divided an integer by zero"
           : cause == CHILD_BAD_ADDRESS ? "used an address outside all its memory"
                                        : "crashed");
}

static void end_if_failed(int line) {
  Error error;
  if (!recording_failed(worker.recording) || recording_end(worker.recording, &error)) return;
  if (error.kind == ERROR_INPUT)
    end_with(outcome_at(WORKER_TOO_LARGE, line), "the kernel does more than can be recorded");
  if (strstr(error.message, "illegal") || strstr(error.message, "misaligned"))
    end_with(fault(FINDING_CRASH, line), "%s.", error.message);
  end_with(outcome_at(WORKER_FAILED, line), "%s", error.message);
}

static void stop_at(Stop stop, const char *who) {
  int line = (int)stop.line;
  WorkerReply reply =
      fault(stop.kind <= STOP_ENDLESS_HOST_LOOP ? FINDING_TIMEOUT : FINDING_CRASH, line);
  reply.is_endless = stop.kind == STOP_ENDLESS_LOOP;
  if (reply.kind == FINDING_TIMEOUT)
    end_with(reply, "%s never leaves the loop on line %d.", who, line);
  if (stop.kind == STOP_NO_SHARED_MEMORY)
    end_with(fault(FINDING_OUT_OF_BOUNDS, line),
             "The extern shared array on line %d has no cells: give its size in bytes as the third "
             "number in <<<>>>.",
             line);
  end_with(reply, "%s %s on line %d.", who,
           stop.kind == STOP_EXIT ? "calls exit()" : "fails the assertion", line);
}

static void host_stop(StopKind kind, int line) {
  stop_at((Stop){kind, (uint32_t)line, 0}, worker.launch_line ? "A thread" : "The host code");
}

// Recursion makes several buffers of one name.
static const char *unique_name(const char *name) {
  const char *unique = name;
  for (int i = 0, number = 1; i < worker.trace->buffers.count; i++)
    if (text_equal(worker.trace->buffers.items[i].name, unique))
      unique = arena_printf(worker.arena, "%s_%d", name, ++number);
  return unique;
}

static void *add_buffer(Buffer buffer, int line) {
  if (++worker.live_buffers > MAX_REGIONS)
    end_with(outcome_at(WORKER_TOO_LARGE, line), "more than %d buffers are in use at once",
             MAX_REGIONS);
  int id = recording_buffer(worker.recording, buffer);
  end_if_failed(line);
  return recording_address(worker.recording, id);
}

static void *host_allocate(const char *name, size_t cells, const Word *initial, int line) {
  if (cells > MOST_BUFFER_CELLS)
    end_with(outcome_at(WORKER_TOO_LARGE, line), "%s has %zu cells, and at most %d can be recorded",
             name, cells, MOST_BUFFER_CELLS);
  Value *values = initial && cells ? ARENA_ARRAY(worker.arena, Value, cells) : NULL;
  for (size_t i = 0; values && i < cells; i++) values[i] = value_of_word(initial[i]);
  return add_buffer((Buffer){.name = unique_name(name), .length = (int)cells, .initial = values},
                    line);
}

// The caller's own buffers, and the file's variables, stay.
static void host_release(const void *cells) {
  int index, buffer = recording_buffer_at(worker.recording, cells, &index);
  if (buffer < (int)worker.settings.first_variable) return;
  recording_release(worker.recording, buffer);
  worker.live_buffers--;
}

static void host_read(Word *words, const void *cells, size_t count, int line) {
  int index, id = recording_buffer_at(worker.recording, cells, &index);
  if (id == NO_BUFFER)
    end_with(fault(FINDING_CRASH, line), "The cudaMemcpy on line %d reads from no live buffer.",
             line);
  const Buffer *buffer = &worker.trace->buffers.items[id];
  if (index < 0 || (size_t)index + count > (size_t)buffer->length)
    end_with(fault(FINDING_OUT_OF_BOUNDS, line),
             "The cudaMemcpy on line %d reads %s from %s[%d], but %s has only %d.", line,
             text_count(worker.arena, (int64_t)count, "cell"), buffer->name, index, buffer->name,
             buffer->length);
  Numbers numbers = recording_read(worker.recording, id, index, (int)count);
  for (int i = 0; i < numbers.count; i++) words[i] = word_of_value(numbers.values[i]);
}

static void refuse_impossible(const OwnLaunch *launch) {
  WorkerReply too_large = outcome_at(WORKER_TOO_LARGE, launch->line);
  if (!launch->is_flat)
    end_with(outcome_at(WORKER_REFUSED, launch->line),
             "grids and blocks of more than one dimension are not supported");
  if (launch->threads > MAX_BLOCK_THREADS)
    end_with(too_large, "a block of %lld threads is launched, and CUDA allows %d", launch->threads,
             MAX_BLOCK_THREADS);
  if (launch->shared_bytes > OWN_MOST_SHARED_BYTES)
    end_with(too_large, "%zu bytes of shared memory are asked for, and CUDA allows %d",
             launch->shared_bytes, OWN_MOST_SHARED_BYTES);
  if (launch->blocks * launch->threads > MOST_GRID_THREADS)
    end_with(too_large, "%lld threads are launched, and at most %d can be recorded",
             launch->blocks * launch->threads, MOST_GRID_THREADS);
  if (worker.trace->launches.count == MOST_LAUNCHES)
    end_with(fault(FINDING_TIMEOUT, launch->line),
             "The host code is still launching, on line %d, after %d launches.", launch->line,
             MOST_LAUNCHES);
}

// CUDA refuses an empty grid and goes on, and launchers rely on that.
static void host_launch(const OwnLaunch *launch) {
  if (launch->blocks == 0 || launch->threads == 0) return;
  refuse_impossible(launch);
  worker.settings.shared_bytes = (uint32_t)launch->shared_bytes;
  worker.launch_line = launch->line;
  Launch shape = {.blocks = (int)launch->blocks, .threads = (int)launch->threads};
  Stop stop = recording_launch_own(worker.recording, &launch->kernel, launch->closure, shape.blocks,
                                   shape.threads, worker.settings);
  worker.launch_line = 0;
  end_if_failed(launch->line);
  if (stop.kind)
    stop_at(stop, text_capitalized(worker.arena,
                                   describe_thread(worker.arena, &shape, (int)stop.thread)));
}

static void run_input(OwnEntry entry, const Trace *start, WorkerRequest request) {
  Trace *trace = worker.trace = ARENA_NEW(worker.arena, Trace);
  *trace = (Trace){.run = start->run,
                   .backend = start->backend,
                   .counts_only = start->counts_only,
                   .input = start->input,
                   .with = start->with,
                   .sources = start->sources};
  bool on_cpu = trace->backend == BACKEND_CPU;
  // CUDA reserves far more addresses than it uses.
  if (on_cpu) child_limit_memory((size_t)MOST_MEMORY_GIB << 30);
  worker.recording = recording_begin(worker.arena, trace, 0, NULL);
  worker.live_buffers = 0;
  worker.settings = (OwnSettings){.most_laps = 2048 + 2 * (uint32_t)trace->run.n,
                                  .cut_line = (uint32_t)request.cut_line,
                                  .first_variable = (uint32_t)start->buffers.count};
  OwnHost host = {.n = trace->run.n,
                  .blocks = start->launches.items[0].blocks,
                  .threads = start->launches.items[0].threads,
                  .shared_bytes = (size_t)request.shared_bytes,
                  .allocate = host_allocate,
                  .release = host_release,
                  .read = host_read,
                  .launch = host_launch,
                  .stop = host_stop};
  for (int i = 0; i < start->buffers.count; i++)
    host.buffers[i] = add_buffer(start->buffers.items[i], 0);

  // Processor time, where it can be had, so that a busy machine does not make a kernel endless.
  child_limit_time(SECONDS_AN_INPUT, on_cpu);
  entry(&host);
  child_limit_time(0, on_cpu);
  int result = worker_result_buffer(trace);
  if (result >= 0)
    trace->output =
        recording_read(worker.recording, result, 0, trace->buffers.items[result].length);
  end_if_failed(0);
  recording_end(worker.recording, &(Error){0});
  // A trace has at least one launch, even if the launcher needed none.
  if (trace->launches.count == 0) trace->launches = start->launches;
  if (!trace->counts_only) trim_buffers(worker.arena, trace);

  FileContents recorded = saved_run_encode(worker.arena, trace);
  send(&(WorkerReply){.size = (uint32_t)recorded.size, .outcome = WORKER_RAN}, sizeof(WorkerReply));
  send(recorded.bytes, recorded.size);
}

int check_worker_main(char *const *arguments) {
  child_begin(on_fault);
  worker.arena = arena_new();
  FileContents requests;
  Error error;
  if (!*arguments || !file_read(arena_new(), "-", MOST_REQUEST_BYTES, &requests, &error))
    _Exit(ERROR_INPUT);

  OwnEntry entry = (OwnEntry)library_function(*arguments, OWN_ENTRY_NAME, &error);
  if (!entry)
    end_with(outcome_at(WORKER_FAILED, 0), "cannot load the compiled kernel: %s", error.message);

  WorkerRequest request;
  for (size_t at = 0; at + sizeof request <= requests.size; at += request.size) {
    memcpy(&request, requests.bytes + at, sizeof request);
    at += sizeof request;
    Trace *start;
    if (request.size > requests.size - at ||
        !saved_run_decode(worker.arena, (FileContents){requests.bytes + at, request.size},
                          "the request", &start, &error))
      end_with(outcome_at(WORKER_FAILED, 0), "the request for a run is damaged");
    run_input(entry, start, request);
    arena_clear(worker.arena);
  }
  _Exit(0);
}
