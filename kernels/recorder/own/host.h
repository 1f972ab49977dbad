// What a user's compiled file and the program that loads it offer each other.
#pragma once

#include <stddef.h>

#include "../record.h"

enum { OWN_MOST_SHARED_BYTES = 48 << 10 };

typedef struct {
  KernelEntry kernel;
  void *closure;  // The kernel's one argument.
  long long blocks, threads;
  int is_flat;  // Its grid and blocks have one dimension.
  size_t shared_bytes;
  int line;
} OwnLaunch;

// One input being run. The functions do not return if the file has gone wrong.
typedef struct {
  void *buffers[MAX_KERNEL_ARGUMENTS];
  int n, blocks, threads;
  size_t shared_bytes;

  void *(*allocate)(const char *name, size_t cells, const Word *initial, int line);
  void (*release)(const void *cells);
  void (*read)(Word *words, const void *cells, size_t count, int line);
  void (*launch)(const OwnLaunch *launch);
  void (*stop)(StopKind kind, int line);
} OwnHost;

#define OWN_ENTRY_NAME "upsweep_own_entry"
typedef void (*OwnEntry)(const OwnHost *host);
