#include "gpu.h"

#include <stdio.h>

#include "base/platform/library.h"
#include "support/testing.h"

enum { CAPABILITY_MAJOR = 75 };

static const size_t OPERAND_BYTES = sizeof(uint64_t) * MOST_FORM_OPERANDS * FORM_THREADS;
static const size_t RESULT_BYTES = sizeof(uint64_t) * RESULT_WORDS * FORM_THREADS;

static void *module;
static uint64_t device_operands, device_results;

static LibraryFunction driver(const char *name) {
  return library_function("libcuda.so.1", name, &(Error){0});
}

// NOLINTNEXTLINE(bugprone-macro-parentheses): `types` is a list of parameters.
#define CALL(name, types, ...) ((int(*) types)driver(name))(__VA_ARGS__)
#define MUST(...) assert_int_equal(CALL(__VA_ARGS__), 0)

const char *gpu_open(void) {
  static char name[256];
  int major = 0;
  void *context;
  if (*name) return name;
  if (!driver("cuInit") || CALL("cuInit", (unsigned), 0) ||
      CALL("cuDeviceGetAttribute", (int *, int, int), &major, CAPABILITY_MAJOR, 0) || major < 8)
    return NULL;
  MUST("cuDeviceGetName", (char *, int, int), name, sizeof name, 0);
  MUST("cuDevicePrimaryCtxRetain", (void **, int), &context, 0);
  MUST("cuCtxSetCurrent", (void *), context);
  MUST("cuMemAlloc_v2", (uint64_t *, size_t), &device_operands, OPERAND_BYTES);
  MUST("cuMemAlloc_v2", (uint64_t *, size_t), &device_results, RESULT_BYTES);
  return name;
}

void gpu_load(const char *ptx) {
  MUST("cuModuleLoadData", (void **, const void *), &module, ptx);
}

void gpu_run(int form, const uint64_t *operands, uint64_t *results) {
  char name[32];
  snprintf(name, sizeof name, "form_%d", form);
  void *kernel, *arguments[] = {&device_operands, &device_results};
  MUST("cuModuleGetFunction", (void **, void *, const char *), &kernel, module, name);
  MUST("cuMemcpyHtoD_v2", (uint64_t, const void *, size_t), device_operands, operands,
       OPERAND_BYTES);
  MUST("cuMemsetD8_v2", (uint64_t, unsigned char, size_t), device_results, 0, RESULT_BYTES);
  MUST("cuLaunchKernel",
       (void *, unsigned, unsigned, unsigned, unsigned, unsigned, unsigned, unsigned, void *,
        void **, void **),
       kernel, FORM_THREADS / FORM_BLOCK, 1, 1, FORM_BLOCK, 1, 1, 0, NULL, arguments, NULL);
  MUST("cuMemcpyDtoH_v2", (void *, uint64_t, size_t), results, device_results, RESULT_BYTES);
}
