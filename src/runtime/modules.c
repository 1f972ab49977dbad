#include "runtime/modules.h"

#include <stdlib.h>
#include <string.h>

#include "base/address.h"
#include "runtime/memory.h"

typedef struct {
  const void *host;  // What the host code passes to name it.
  int module;
  const char *symbol;
  // For a __managed__ one: where nvcc's code looks for its address, or where clang's keeps it.
  void **address, *storage;
  unsigned char *first_bytes;  // NULL if they are all zero.
} Variable;

static ARRAY(Function *) functions;
static ARRAY(Variable) variables;
static bool are_variables_outdated;

static void **register_module(intptr_t module) {
  return pointer_at((uint64_t)module + 1);
}

static int module_of(void **handle) {
  return (int)address_of(handle) - 1;
}

// The machine has read every module before the library is loaded, and keeps them to the end.
static char mark_module(void **handle) {
  (void)handle;
  return 1;
}

static void register_function(void **handle, const void *stub, const char *device_name,
                              const char *symbol) {
  BEGIN_CALL;
  (void)device_name;
  Function function = {stub, module_of(handle), symbol, NULL, -1, cudaSharedmemCarveoutDefault};
  ARRAY_PUSH(runtime.lasting, functions, arena_copy(runtime.lasting, &function, sizeof function));
}

static Region *region_of(const Variable *variable) {
  return machine_find_variable(runtime.machine, variable->module, variable->symbol);
}

static void map_if_managed(Variable *variable) {
  Region *region = region_of(variable);
  if (!region || (!variable->address && !variable->storage)) return;
  memory_map_variable(region, variable->storage);
  variable->host = region->bytes;
  if (variable->address) *variable->address = region->bytes;
}

static void add_variable(Variable variable) {
  BEGIN_CALL;
  const Region *region = region_of(&variable);
  if (!region) return;
  size_t size = (size_t)region->size;
  if (size && (region->bytes[0] || memcmp(region->bytes, region->bytes + 1, size - 1) != 0))
    variable.first_bytes = arena_copy(runtime.lasting, region->bytes, size);
  map_if_managed(&variable);
  ARRAY_PUSH(runtime.lasting, variables, variable);
}

static void register_variable(void **handle, const void *host, const char *device_name,
                              const char *symbol) {
  (void)device_name;
  add_variable((Variable){.host = host, .module = module_of(handle), .symbol = symbol});
}

static void register_managed_pointer(void **handle, void **address, const char *device_name,
                                     const char *symbol) {
  (void)device_name;
  add_variable((Variable){.module = module_of(handle), .symbol = symbol, .address = address});
}

static void register_managed_storage(void **handle, void *storage, const char *symbol) {
  add_variable((Variable){.module = module_of(handle), .symbol = symbol, .storage = storage});
}

static void reset_functions(void) {
  for (int i = 0; i < functions.count; i++) {
    functions.items[i]->kernel = NULL;
    functions.items[i]->most_dynamic_shared = -1;
  }
}

void modules_reset(void) {
  reset_functions();
  for (int i = 0; i < variables.count; i++) map_if_managed(&variables.items[i]);
  are_variables_outdated = false;
}

void modules_outdate_variables(void) {
  reset_functions();
  are_variables_outdated = true;
}

void modules_renew_variables(void) {
  for (int i = 0; are_variables_outdated && i < variables.count; i++) {
    unsigned char *first_bytes = variables.items[i].first_bytes;
    Region *region = region_of(&variables.items[i]);
    // The host may have written a managed one since.
    if (!memory_allocation(region)->is_written || region->kind == REGION_MAPPED) continue;
    machine_transfer(runtime.machine,
                     &(Transfer){.kind = first_bytes ? LAUNCH_COPY_IN : LAUNCH_FILL,
                                 .call = "cudaDeviceReset",
                                 .line = call_line(),
                                 .to = {.region = region},
                                 .from = {.host = first_bytes},
                                 .size = region->size});
  }
  are_variables_outdated = false;
}

cudaError_t modules_find_function(const void *stub, Function **function) {
  for (int i = 0; i < functions.count; i++) {
    Function *found = *function = functions.items[i];
    if (found->stub != stub) continue;
    if (!found->kernel)
      found->kernel = machine_find_kernel(runtime.machine, found->module, found->symbol);
    if (!found->kernel) call_refuse("needs a kernel that the compiler left out: %s", found->symbol);
    return cudaSuccess;
  }
  call_fail(cudaErrorInvalidResourceHandle, "is given a function that is not __global__");
  return cudaErrorInvalidResourceHandle;
}

cudaError_t modules_find_variable(const void *symbol, Region **variable) {
  modules_renew_variables();
  for (int i = 0; i < variables.count; i++) {
    if (variables.items[i].host != symbol) continue;
    *variable = region_of(&variables.items[i]);
    return cudaSuccess;
  }
  call_fail(cudaErrorInvalidSymbol,
            "needs a __device__ or __constant__ variable, by its plain name: without quotes, an & "
            "or an index");
  return cudaErrorInvalidSymbol;
}

int modules_target(int module) {
  static const char directive[] = ".target sm_";
  const char *target = strstr(runtime.options.compiled->ptx.items[module], directive);
  return target ? (int)strtol(target + strlen(directive), NULL, 10) : 0;
}

static cudaError_t cudaGetSymbolAddress(void **address, const void *symbol) {
  BEGIN_DEVICE_CALL;
  Region *variable;
  RETURN_IF_ERROR(call_need(address));
  RETURN_IF_ERROR(modules_find_variable(symbol, &variable));
  *address = pointer_at(variable->address);
  return cudaSuccess;
}

static cudaError_t cudaGetSymbolSize(size_t *size, const void *symbol) {
  BEGIN_DEVICE_CALL;
  Region *variable;
  RETURN_IF_ERROR(call_need(size));
  RETURN_IF_ERROR(modules_find_variable(symbol, &variable));
  *size = (size_t)variable->size;
  return cudaSuccess;
}

const RuntimeCall MODULE_CALLS[] = {
    CALL_AS("__cudaRegisterFatBinary", register_module),
    CALL_AS("__cudaRegisterFatBinaryEnd", mark_module),
    CALL_AS("__cudaInitModule", mark_module),
    CALL_AS("__cudaUnregisterFatBinary", mark_module),
    CALL_AS("__cudaRegisterFunction", register_function),
    CALL_AS("__cudaRegisterVar", register_variable),
    CALL_AS("__cudaRegisterManagedVar", register_managed_pointer),
    CALL_AS("__upsweep_register_managed", register_managed_storage),
    CALL(cudaGetSymbolAddress),
    CALL(cudaGetSymbolSize),
    {0},
};
