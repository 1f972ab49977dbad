#include "runtime/streams.h"

#include "base/address.h"
#include "base/platform/clock.h"
#include "runtime/gpu/comparison.h"

// A handle is one of these plus its position, so a stale or unset one is caught and not followed.
#define FIRST_STREAM ((uint64_t)0x7e57 << 48)
#define FIRST_EVENT ((uint64_t)0x7e7e << 48)
enum { HIGHEST_PRIORITY = -5 };

// A stream or an event, which is over when its queue's clock is.
typedef struct {
  StreamQueue queue;
  unsigned flags;
  int priority;
  bool is_recorded, is_destroyed;
  double seconds;
  SourceLine destroyed;
} Handle;

typedef ARRAY(Handle *) HandleArray;

static HandleArray streams, events;
static int generation;  // Of resets, after which each thread's own stream is new.
static _Thread_local bool is_in_host_function;

void streams_reset(void) {
  streams = events = (HandleArray){0};
  generation++;
}

static void destroy_all(const HandleArray *handles) {
  for (int i = 0; i < handles->count; i++) {
    if (!handles->items[i]->is_destroyed) handles->items[i]->destroyed = call_line();
    handles->items[i]->is_destroyed = true;
  }
}

void streams_destroy_all(void) {
  destroy_all(&streams);
  destroy_all(&events);
  generation++;
}

static void *add_handle(HandleArray *handles, Handle handle) {
  ARRAY_PUSH(runtime.arena, *handles, arena_copy(runtime.arena, &handle, sizeof handle));
  return pointer_at((handles == &streams ? FIRST_STREAM : FIRST_EVENT) + (uint64_t)handles->count -
                    1);
}

static cudaError_t find_handle(const HandleArray *handles, const void *given, Handle **handle) {
  const char *noun = handles == &streams ? "a stream" : "an event";
  uint64_t index = address_of(given) - (handles == &streams ? FIRST_STREAM : FIRST_EVENT);
  *handle = index < (uint64_t)handles->count ? handles->items[index] : NULL;
  if (*handle && !(*handle)->is_destroyed) return cudaSuccess;
  if (*handle) call_mention((*handle)->destroyed);
  call_fail(cudaErrorInvalidResourceHandle, "is given %s that %s", noun,
            *handle ? arena_printf(runtime.scratch, "was destroyed on %s",
                                   line_text((*handle)->destroyed))
                    : "has not been created");
  return cudaErrorInvalidResourceHandle;
}

static cudaError_t destroy(const HandleArray *handles, const void *given) {
  Handle *handle;
  RETURN_IF_ERROR(find_handle(handles, given, &handle));
  handle->is_destroyed = true;
  handle->destroyed = call_line();
  return cudaSuccess;
}

static cudaStream_t own_stream(void) {
  static _Thread_local cudaStream_t stream;
  static _Thread_local int made_in;
  if (!stream || made_in != generation)
    stream = add_handle(&streams, (Handle){.queue = order_new_queue(true)});
  made_in = generation;
  return stream;
}

// The default stream has no Handle: it gives a blank one.
static cudaError_t find_stream(cudaStream_t stream, Handle **handle) {
  static Handle blank;
  enum { LEGACY = 1, PER_THREAD = 2 };
  *handle = &blank;
  if (address_of(stream) <= LEGACY) return cudaSuccess;
  return find_handle(&streams, address_of(stream) == PER_THREAD ? own_stream() : stream, handle);
}

cudaError_t streams_find(cudaStream_t stream, StreamQueue **queue) {
  Handle *handle;
  *queue = order_default_queue();
  if (is_in_host_function)
    return call_fail(cudaErrorNotPermitted, "is made by a host function that a stream runs");
  RETURN_IF_ERROR(find_stream(stream, &handle));
  if (handle->queue.slot) *queue = &handle->queue;
  return cudaSuccess;
}

static cudaError_t cudaStreamCreateWithPriority(cudaStream_t *result, unsigned flags,
                                                int priority) {
  BEGIN_DEVICE_CALL;
  RETURN_IF_ERROR(call_need(result));
  RETURN_IF_ERROR(call_need_flags(flags, cudaStreamNonBlocking));
  priority = priority > 0 ? 0 : priority < HIGHEST_PRIORITY ? HIGHEST_PRIORITY : priority;
  *result = add_handle(
      &streams, (Handle){.queue = order_new_queue(!flags), .flags = flags, .priority = priority});
  return cudaSuccess;
}

static cudaError_t cudaStreamCreateWithFlags(cudaStream_t *result, unsigned flags) {
  BEGIN_CALL;
  return cudaStreamCreateWithPriority(result, flags, 0);
}

static cudaError_t cudaStreamCreate(cudaStream_t *result) {
  BEGIN_CALL;
  return cudaStreamCreateWithPriority(result, cudaStreamDefault, 0);
}

static cudaError_t cudaStreamDestroy(cudaStream_t stream) {
  BEGIN_DEVICE_CALL;
  return destroy(&streams, stream);
}

static cudaError_t cudaStreamGetFlags(cudaStream_t stream, unsigned *flags) {
  BEGIN_DEVICE_CALL;
  Handle *handle;
  RETURN_IF_ERROR(call_need(flags));
  RETURN_IF_ERROR(find_stream(stream, &handle));
  *flags = handle->flags;
  return cudaSuccess;
}

static cudaError_t cudaStreamGetPriority(cudaStream_t stream, int *priority) {
  BEGIN_DEVICE_CALL;
  Handle *handle;
  RETURN_IF_ERROR(call_need(priority));
  RETURN_IF_ERROR(find_stream(stream, &handle));
  *priority = handle->priority;
  return cudaSuccess;
}

static cudaError_t cudaDeviceGetStreamPriorityRange(int *least, int *greatest) {
  if (least) *least = 0;
  if (greatest) *greatest = HIGHEST_PRIORITY;
  return cudaSuccess;
}

static cudaError_t cudaStreamSynchronize(cudaStream_t stream) {
  BEGIN_DEVICE_CALL;
  StreamQueue *queue;
  RETURN_IF_ERROR(streams_find(stream, &queue));
  order_begin(queue, NULL);
  return order_wait(&queue->clock);
}

// The work is always done, and a program that has been told so may rely on it.
static cudaError_t cudaStreamQuery(cudaStream_t stream) {
  BEGIN_CALL;
  return cudaStreamSynchronize(stream);
}

static cudaError_t cudaStreamWaitEvent(cudaStream_t stream, cudaEvent_t event, unsigned flags) {
  BEGIN_DEVICE_CALL;
  StreamQueue *queue;
  Handle *handle;
  RETURN_IF_ERROR(streams_find(stream, &queue));
  RETURN_IF_ERROR(find_handle(&events, event, &handle));
  RETURN_IF_ERROR(call_need_flags(flags, cudaEventWaitExternal));
  order_begin(queue, &handle->queue.clock);
  return cudaSuccess;
}

// The function may tell the rest of the host code that the stream's work is done, so reaching it
// counts as the host's waiting.
static cudaError_t reach_host_function(const char *call, cudaStream_t stream, bool has_function,
                                       cudaError_t *status) {
  BEGIN_CALL_AS(call);
  StreamQueue *queue;
  if (runtime.spoiled) return call_result(runtime.spoiled);
  RETURN_IF_ERROR(streams_find(stream, &queue));
  if (!has_function) return call_fail(cudaErrorInvalidValue, "is given no function");
  *status = runtime.unseen_fault;
  order_begin(queue, NULL);
  return *status ? cudaSuccess : order_wait(&queue->clock);
}

static cudaError_t cudaLaunchHostFunc(cudaStream_t stream, cudaHostFn_t function, void *data) {
  cudaError_t status = cudaSuccess;
  RETURN_IF_ERROR(reach_host_function(__func__, stream, function, &status));
  is_in_host_function = true;
  if (function && !status) function(data);
  is_in_host_function = false;
  return cudaSuccess;
}

static cudaError_t cudaStreamAddCallback(cudaStream_t stream, cudaStreamCallback_t function,
                                         void *data, unsigned flags) {
  (void)flags;
  cudaError_t status = cudaSuccess;
  RETURN_IF_ERROR(reach_host_function(__func__, stream, function, &status));
  is_in_host_function = true;
  if (function) function(stream, status, data);
  is_in_host_function = false;
  return cudaSuccess;
}

static cudaError_t cudaEventCreateWithFlags(cudaEvent_t *result, unsigned flags) {
  BEGIN_DEVICE_CALL;
  RETURN_IF_ERROR(call_need(result));
  RETURN_IF_ERROR(call_need_flags(
      flags, cudaEventBlockingSync | cudaEventDisableTiming | cudaEventInterprocess));
  *result = add_handle(&events, (Handle){.flags = flags});
  return cudaSuccess;
}

static cudaError_t cudaEventCreate(cudaEvent_t *result) {
  BEGIN_CALL;
  return cudaEventCreateWithFlags(result, cudaEventDefault);
}

static cudaError_t cudaEventDestroy(cudaEvent_t event) {
  BEGIN_DEVICE_CALL;
  return destroy(&events, event);
}

static cudaError_t cudaEventRecord(cudaEvent_t event, cudaStream_t stream) {
  BEGIN_DEVICE_CALL;
  StreamQueue *queue;
  Handle *handle;
  RETURN_IF_ERROR(find_handle(&events, event, &handle));
  RETURN_IF_ERROR(streams_find(stream, &queue));
  order_begin(queue, NULL);
  handle->queue = *queue;
  handle->is_recorded = true;
  handle->seconds = clock_seconds() - comparison_seconds();
  return cudaSuccess;
}

static cudaError_t cudaEventRecordWithFlags(cudaEvent_t event, cudaStream_t stream,
                                            unsigned flags) {
  BEGIN_CALL;
  RETURN_IF_ERROR(call_need_flags(flags, cudaEventRecordExternal));
  return cudaEventRecord(event, stream);
}

static cudaError_t cudaEventSynchronize(cudaEvent_t event) {
  BEGIN_DEVICE_CALL;
  Handle *handle;
  RETURN_IF_ERROR(find_handle(&events, event, &handle));
  return order_wait(&handle->queue.clock);
}

static cudaError_t cudaEventQuery(cudaEvent_t event) {
  BEGIN_CALL;
  return cudaEventSynchronize(event);
}

static cudaError_t find_timed(cudaEvent_t event, Handle **handle) {
  RETURN_IF_ERROR(find_handle(&events, event, handle));
  if ((*handle)->flags & cudaEventDisableTiming)
    return call_fail(cudaErrorInvalidResourceHandle,
                     "is given an event that was created with cudaEventDisableTiming");
  if (!(*handle)->is_recorded)
    return call_fail(cudaErrorInvalidResourceHandle,
                     "is given an event that cudaEventRecord has not recorded");
  return cudaSuccess;
}

static cudaError_t cudaEventElapsedTime(float *milliseconds, cudaEvent_t start, cudaEvent_t stop) {
  BEGIN_DEVICE_CALL;
  Handle *first, *last;
  RETURN_IF_ERROR(call_need(milliseconds));
  RETURN_IF_ERROR(find_timed(start, &first));
  RETURN_IF_ERROR(find_timed(stop, &last));
  if (!order_host_has_waited(&last->queue))
    call_report(FINDING_API_ERROR, true,
                "cudaEventElapsedTime on %s does not wait for its second event, so on a GPU it may "
                "fail with cudaErrorNotReady. Call cudaEventSynchronize first.",
                line_text(call_line()));
  *milliseconds = (float)((last->seconds - first->seconds) * 1e3);
  runtime.watch->has_timed = true;
  machine_add_note(runtime.machine,
                   "Event times are emulated: they are how long the CPU took to run and check the "
                   "kernels, and say nothing of a GPU's speed.");
  return cudaSuccess;
}

const RuntimeCall STREAM_CALLS[] = {
    CALL(cudaStreamCreate),
    CALL(cudaStreamCreateWithFlags),
    CALL(cudaStreamCreateWithPriority),
    CALL(cudaStreamDestroy),
    CALL(cudaStreamGetFlags),
    CALL(cudaStreamGetPriority),
    CALL(cudaDeviceGetStreamPriorityRange),
    CALL(cudaStreamSynchronize),
    CALL(cudaStreamQuery),
    CALL(cudaStreamWaitEvent),
    CALL(cudaLaunchHostFunc),
    CALL(cudaStreamAddCallback),
    CALL(cudaEventCreate),
    CALL(cudaEventCreateWithFlags),
    CALL(cudaEventDestroy),
    CALL(cudaEventRecord),
    CALL(cudaEventRecordWithFlags),
    CALL(cudaEventSynchronize),
    CALL(cudaEventQuery),
    CALL(cudaEventElapsedTime),
    {0},
};
