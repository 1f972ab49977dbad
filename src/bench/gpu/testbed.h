// The data that every contender works on, on the host and on the device.
#pragma once

#include "bench/gpu/work.h"
#include "bench/results.h"
#include "device/cuda_driver.h"

typedef struct {
  void *random;   // Random bits.
  void *factors;  // Two tables of small whole floats, whose products are exact in any order.
  void *equal;    // Equal bytes.
  void *out, *memory;
} Arrays;

typedef struct {
  int capacity;  // Of each array, in 32-bit values.
  Arrays host, device;
  void *expected;  // On the device, as are the rest.
  int expected_count;
  void *count;  // What a pack kept, or where a comparison failed.
  size_t memory_size;
  TunedScratch tuned;
  void *start, *stop;  // Events.
  int64_t l2_bytes;
} Testbed;

// Its capacity is `largest_n`, halved until everything fits in the GPU's free memory.
bool testbed_open(Arena *arena, int largest_n, Testbed *bench, Error *error);
void testbed_close(Testbed *bench);

// Gives a problem its arrays. `all_equal` is for a histogram.
Work testbed_work(Testbed *bench, Work problem, bool on_host, bool all_equal);
// Works out the right answer, for testbed_verify.
bool testbed_expect(Testbed *bench, Work problem, bool all_equal, Error *error);
// So that the last contender's answer cannot pass for the next one's.
bool testbed_spoil(const Testbed *bench, Error *error);
// Fails, naming the first wrong cell, unless the output is as expected.
bool testbed_verify(const Testbed *bench, Error *error);
bool runtime_succeeded(cudaError_t status, Error *error);
