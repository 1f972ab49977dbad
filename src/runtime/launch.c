#include "runtime/launch.h"

#include "base/integers.h"
#include "runtime/device.h"
#include "runtime/gpu/comparison.h"
#include "runtime/library_call.h"
#include "runtime/memory.h"
#include "runtime/modules.h"
#include "runtime/streams.h"

// A launch's arguments may themselves make launches.
enum { MOST_NESTED = 16, REGISTERS_A_THREAD = 32 };

// What is between <<< and >>>.
typedef struct {
  Dim3 grid, block;
  size_t shared_bytes;
  cudaStream_t stream;
} Configuration;

// cudaLaunchConfig_t and its attributes.
typedef struct {
  enum {
    ATTRIBUTE_IGNORE = 0,
    ATTRIBUTE_COOPERATIVE = 2,
    ATTRIBUTE_MAY_OVERLAP = 6,  // With the launch before it, which CUDA never promises to do.
    ATTRIBUTE_PRIORITY = 8
  } id;
  _Alignas(8) int value[16];
} LaunchAttribute;

typedef struct {
  Configuration configuration;
  const LaunchAttribute *attributes;
  unsigned attribute_count;
} ExtendedConfiguration;

static _Thread_local struct {
  Configuration configurations[MOST_NESTED];
  SourceLine lines[MOST_NESTED], popped_line;
  int count;
} pushed;

static int launch_count;

void launch_reset(void) {
  launch_count = 0;
}

static const char *number_text(int64_t number) {
  return text_grouped(runtime.scratch, number);
}

static const char *shape_text(Dim3 size) {
  if (size.y == 1 && size.z == 1) return number_text(size.x);
  const char *plane =
      arena_printf(runtime.scratch, "%s × %s", number_text(size.x), number_text(size.y));
  return size.z == 1 ? plane : arena_printf(runtime.scratch, "%s × %s", plane, number_text(size.z));
}

static int64_t most_dynamic_shared(const Kernel *kernel, int requested) {
  return requested >= 0 ? requested : DEVICE_SHARED_A_BLOCK - kernel->shared_bytes;
}

static int blocks_a_processor(const Kernel *kernel, int64_t threads, int64_t dynamic_bytes) {
  enum { SHARED_UNIT = 128 };
  int warps = int_max(int_divide_up((int)threads, WARP_LANES), 1);
  int shared =
      int_divide_up((int)(kernel->shared_bytes + dynamic_bytes), SHARED_UNIT) * SHARED_UNIT;
  return int_min(
      int_min(DEVICE_BLOCKS_A_PROCESSOR, DEVICE_THREADS_A_PROCESSOR / WARP_LANES / warps),
      DEVICE_SHARED_A_PROCESSOR / (shared + DEVICE_SHARED_RESERVED));
}

// NULL if no GPU would refuse the sizes of the grid and the block.
static const char *shape_mistake(Dim3 grid, Dim3 block) {
  Arena *arena = runtime.scratch;
  if (!block.x || !block.y || !block.z)
    return arena_printf(arena, "asks for blocks of %s threads", shape_text(block));
  if (!grid.x || !grid.y || !grid.z)
    return arena_printf(arena,
                        "asks for a grid of %s blocks. If that comes from a division, round it up: "
                        "(n + threads - 1) / threads",
                        shape_text(grid));
  if ((double)block.x * block.y * block.z > MAX_BLOCK_THREADS)
    return arena_printf(arena, "asks for %s threads in a block, and the most is 1,024",
                        shape_text(block));
  if (block.z > DEVICE_MOST_BLOCK_Z)
    return arena_printf(arena, "asks for blocks of %s threads, and the most in z is 64",
                        shape_text(block));
  if (grid.x > DEVICE_MOST_GRID_X || grid.y > DEVICE_MOST_GRID_YZ || grid.z > DEVICE_MOST_GRID_YZ)
    return arena_printf(arena,
                        "asks for a grid of %s blocks, and the most is 2,147,483,647 in x and "
                        "65,535 in y and in z",
                        shape_text(grid));
  return NULL;
}

static cudaError_t check_launch(const MachineLaunch *launch, int requested_shared) {
  const Kernel *kernel = launch->kernel;
  const char *mistake = shape_mistake(launch->grid, launch->block);
  if (mistake)
    return call_fail(
        device_cuda_version() < 13000 ? cudaErrorInvalidConfiguration : cudaErrorInvalidValue, "%s",
        mistake);
  int64_t threads = dim3_count(launch->block), most = most_dynamic_shared(kernel, requested_shared);
  if (kernel->most_threads && threads > kernel->most_threads) {
    call_mention(kernel->line);
    return call_fail(cudaErrorInvalidValue,
                     "asks for %s threads in a block, but the kernel's __launch_bounds__ allow %d",
                     shape_text(launch->block), kernel->most_threads);
  }
  if ((uint64_t)launch->shared_bytes > (uint64_t)most)
    return call_fail(cudaErrorInvalidValue,
                     "asks for %s of dynamic shared memory, and the kernel may have %s. "
                     "cudaFuncSetAttribute can raise that",
                     bytes_text((uint64_t)launch->shared_bytes), number_text(most));
  int room = DEVICE_PROCESSORS * blocks_a_processor(kernel, threads, launch->shared_bytes);
  if (launch->is_cooperative && dim3_count(launch->grid) > room)
    return call_fail(cudaErrorCooperativeLaunchTooLarge,
                     "needs all of its %s blocks to run at once, and the emulated device holds %s. "
                     "cudaOccupancyMaxActiveBlocksPerMultiprocessor tells how many a device holds",
                     shape_text(launch->grid), number_text(room));
  if (!launch->arguments && kernel->parameter_count)
    return call_fail(cudaErrorInvalidValue, "is given no arguments, and the kernel takes %d",
                     kernel->parameter_count);
  return cudaSuccess;
}

static void count_launch(void) {
  int most = runtime.options.most_launches;
  if (!most || launch_count++ < most) return;
  call_report(FINDING_TIMEOUT, false,
              "The program had made %s launches, and was stopped at the next, on %s. Look for a "
              "loop that never ends.",
              number_text(most), line_text(call_line()));
  call_stop(NULL, STATUS_KILLED);
}

static void heed_outcome(const LaunchOutcome *outcome) {
  switch (outcome->stopped) {
    case STOPPED_NOT: break;
    case STOPPED_BAD_ADDRESS: runtime.unseen_fault = cudaErrorIllegalAddress; break;
    case STOPPED_MISALIGNED: runtime.unseen_fault = cudaErrorMisalignedAddress; break;
    case STOPPED_ASSERTION: runtime.unseen_fault = cudaErrorAssert; break;
    case STOPPED_TRAP: runtime.unseen_fault = cudaErrorLaunchFailure; break;
    case STOPPED_REFUSED: call_stop(&outcome->error, ERROR_INPUT);
    case STOPPED_TIMEOUT:
    case STOPPED_CANCELLED: call_stop(NULL, STATUS_KILLED);
  }
}

static cudaError_t run(MachineLaunch launch, cudaStream_t stream, int requested_shared) {
  if (!launch.kernel->line.line) launch.call = library_call_name();
  runtime.call = arena_printf(runtime.scratch, "The launch of %s", machine_launch_name(&launch));
  launch.line = call_line();
  count_launch();
  if (runtime.spoiled) return call_result(runtime.spoiled);
  StreamQueue *queue;
  RETURN_IF_ERROR(streams_find(stream, &queue));
  RETURN_IF_ERROR(check_launch(&launch, requested_shared));
  order_begin(queue, NULL);
  if (runtime.unseen_fault) return cudaSuccess;
  modules_renew_variables();

  launch.wants_marks = order_has_streams() || memory_has_mapped();
  runtime.watch->is_computing = true;
  comparison_prepare();
  const LaunchOutcome *outcome = machine_launch(runtime.machine, &launch);
  comparison_run(&launch, outcome);
  runtime.watch->is_computing = false;
  heed_outcome(outcome);
  if (runtime.unseen_fault)
    machine_add_note(
        runtime.machine,
        arena_printf(runtime.scratch,
                     "%s on %s ended with %s, after which CUDA runs no more launches.",
                     runtime.call, line_text(launch.line), error_name(runtime.unseen_fault)));
  for (int i = 0; i < outcome->footprints.count; i++)
    order_use(queue, (Use){.footprint = outcome->footprints.items[i],
                           .name = machine_launch_name(&launch),
                           .is_kernel = true});
  return cudaSuccess;
}

void runtime_launch(const MachineLaunch *launch) {
  BEGIN_CALL;
  call_set_line(launch->line);
  run(*launch, NULL, -1);
  call_catch_up();
}

static cudaError_t launch_stub(const void *stub, Configuration shape, void **arguments,
                               bool is_cooperative) {
  if (pushed.popped_line.line) call_set_line(pushed.popped_line);
  pushed.popped_line = (SourceLine){0};
  Function *function;
  RETURN_IF_ERROR(modules_find_function(stub, &function));
  return run((MachineLaunch){.kernel = function->kernel,
                             .grid = shape.grid,
                             .block = shape.block,
                             .shared_bytes = (int64_t)shape.shared_bytes,
                             .arguments = arguments,
                             .is_cooperative = is_cooperative},
             shape.stream, function->most_dynamic_shared);
}

// The stub that makes the launch has the line of the kernel's definition, so the line is taken
// here.
static unsigned push_configuration(Dim3 grid, Dim3 block, size_t shared_bytes,
                                   cudaStream_t stream) {
  BEGIN_CALL_AS("A launch");
  if (pushed.count == MOST_NESTED) call_refuse("is nested in the arguments of too many others");
  pushed.lines[pushed.count] = call_line();
  pushed.configurations[pushed.count++] = (Configuration){grid, block, shared_bytes, stream};
  return 0;
}

static cudaError_t pop_configuration(Dim3 *grid, Dim3 *block, size_t *shared_bytes,
                                     cudaStream_t *stream) {
  if (pushed.count == 0) {
    BEGIN_CALL_AS("The kernel");
    return call_fail(cudaErrorMissingConfiguration, "is called without <<<>>>");
  }
  Configuration top = pushed.configurations[--pushed.count];
  pushed.popped_line = pushed.lines[pushed.count];
  *grid = top.grid;
  *block = top.block;
  *shared_bytes = top.shared_bytes;
  *stream = top.stream;
  return cudaSuccess;
}

// A kernel's handle is its stub.
static cudaError_t cudaGetKernel(const void **handle, const void *stub) {
  *handle = stub;
  return cudaSuccess;
}

static cudaError_t cudaLaunchKernel(const void *stub, Dim3 grid, Dim3 block, void **arguments,
                                    size_t shared_bytes, cudaStream_t stream) {
  BEGIN_CALL;
  return launch_stub(stub, (Configuration){grid, block, shared_bytes, stream}, arguments, false);
}

static cudaError_t cudaLaunchCooperativeKernel(const void *stub, Dim3 grid, Dim3 block,
                                               void **arguments, size_t shared_bytes,
                                               cudaStream_t stream) {
  BEGIN_CALL;
  return launch_stub(stub, (Configuration){grid, block, shared_bytes, stream}, arguments, true);
}

static cudaError_t cudaLaunchKernelExC(const ExtendedConfiguration *extended, const void *stub,
                                       void **arguments) {
  BEGIN_CALL;
  RETURN_IF_ERROR(call_need(extended));
  bool is_cooperative = false;
  for (unsigned i = 0; i < extended->attribute_count; i++) {
    const LaunchAttribute *attribute = &extended->attributes[i];
    if (attribute->id == ATTRIBUTE_COOPERATIVE)
      is_cooperative = attribute->value[0];
    else if (attribute->id != ATTRIBUTE_IGNORE && attribute->id != ATTRIBUTE_MAY_OVERLAP &&
             attribute->id != ATTRIBUTE_PRIORITY)
      call_refuse("sets launch attribute %d, which upsweep does not have", attribute->id);
  }
  return launch_stub(stub, extended->configuration, arguments, is_cooperative);
}

// Older Toolkits' struct ends after these fields.
static cudaError_t cudaFuncGetAttributes(struct cudaFuncAttributes *result, const void *stub) {
  BEGIN_DEVICE_CALL;
  Function *function;
  RETURN_IF_ERROR(call_need(result));
  RETURN_IF_ERROR(modules_find_function(stub, &function));
  const Kernel *kernel = function->kernel;
  result->sharedSizeBytes = (size_t)kernel->shared_bytes;
  result->constSizeBytes = 0;
  result->localSizeBytes = (size_t)kernel->local_bytes;
  result->maxThreadsPerBlock = kernel->most_threads ? kernel->most_threads : MAX_BLOCK_THREADS;
  result->numRegs = REGISTERS_A_THREAD;
  result->ptxVersion = result->binaryVersion = modules_target(kernel->module);
  result->cacheModeCA = 0;
  result->maxDynamicSharedSizeBytes =
      (int)most_dynamic_shared(kernel, function->most_dynamic_shared);
  result->preferredShmemCarveout = function->carveout;
  if (kernel->line.line)
    machine_add_note(runtime.machine, "Registers are not counted: every kernel is said to use 32.");
  return cudaSuccess;
}

static cudaError_t cudaFuncSetAttribute(const void *stub, enum cudaFuncAttribute attribute,
                                        int value) {
  BEGIN_DEVICE_CALL;
  Function *function;
  RETURN_IF_ERROR(modules_find_function(stub, &function));
  bool is_size = attribute == cudaFuncAttributeMaxDynamicSharedMemorySize;
  if (!is_size && attribute != cudaFuncAttributePreferredSharedMemoryCarveout)
    call_refuse("sets attribute %d, which upsweep does not have", attribute);
  int64_t most = is_size ? DEVICE_SHARED_ON_REQUEST - function->kernel->shared_bytes
                         : cudaSharedmemCarveoutMaxShared;
  if (value < (is_size ? 0 : cudaSharedmemCarveoutDefault) || value > most)
    return call_fail(cudaErrorInvalidValue, "is given %s, and the emulated device allows up to %s",
                     number_text(value), number_text(most));
  *(is_size ? &function->most_dynamic_shared : &function->carveout) = value;
  return cudaSuccess;
}

// A preference that changes no result.
static cudaError_t cudaFuncSetCacheConfig(const void *stub, enum cudaFuncCache cache) {
  BEGIN_DEVICE_CALL;
  Function *function;
  RETURN_IF_ERROR(modules_find_function(stub, &function));
  return call_need_flags(cache, cudaFuncCachePreferEqual);
}

// The form with flags is this one too: its only flag concerns a cache that we do not have.
static cudaError_t cudaOccupancyMaxActiveBlocksPerMultiprocessor(int *blocks, const void *stub,
                                                                 int threads,
                                                                 size_t dynamic_bytes) {
  BEGIN_DEVICE_CALL;
  Function *function;
  RETURN_IF_ERROR(call_need(blocks));
  RETURN_IF_ERROR(modules_find_function(stub, &function));
  if (threads <= 0)
    return call_fail(cudaErrorInvalidValue, "is given blocks of %d threads", threads);
  const Kernel *kernel = function->kernel;
  bool fits = threads <= MAX_BLOCK_THREADS &&
              dynamic_bytes <= (size_t)most_dynamic_shared(kernel, function->most_dynamic_shared);
  *blocks = fits ? blocks_a_processor(kernel, threads, (int64_t)dynamic_bytes) : 0;
  if (kernel->line.line)
    machine_add_note(
        runtime.machine,
        "Occupancy is that of the emulated device, and takes no account of registers.");
  return cudaSuccess;
}

const RuntimeCall LAUNCH_CALLS[] = {
    CALL_AS("__cudaPushCallConfiguration", push_configuration),
    CALL_AS("__cudaPopCallConfiguration", pop_configuration),
    CALL_AS("__cudaGetKernel", cudaGetKernel),
    CALL_AS("__cudaLaunchKernel", cudaLaunchKernel),
    CALL(cudaGetKernel),
    CALL(cudaLaunchKernel),
    CALL(cudaLaunchCooperativeKernel),
    CALL(cudaLaunchKernelExC),
    CALL(cudaFuncGetAttributes),
    CALL(cudaFuncSetAttribute),
    CALL(cudaFuncSetCacheConfig),
    CALL(cudaOccupancyMaxActiveBlocksPerMultiprocessor),
    CALL_AS("cudaOccupancyMaxActiveBlocksPerMultiprocessorWithFlags",
            cudaOccupancyMaxActiveBlocksPerMultiprocessor),
    {0},
};
