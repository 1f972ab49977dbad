// The search for races, as a checked block runs. Each cell remembers its last write, two reads and
// two atomics, chosen to be as far apart as they can be.
#pragma once

#include "interpreter/running.h"

// What some lanes of a step do to one array. Each is within its bounds.
typedef struct {
  Area *area;
  uint32_t lanes;
  int size;
  const int64_t *offsets;  // By lane, before `shift` is added.
  int shift;
} LaneAccess;

// How the step's instruction uses this array, as order.h's flags.
int races_how(const WarpStep *step, const Area *area);
void races_read(const WarpStep *step, const LaneAccess *access, int how);
// Call it before each lane's write. `visit` is order_stamp's.
void races_write(const WarpStep *step, const LaneAccess *access, uint32_t lane, Visit visit,
                 uint64_t bits);
// The same for four bytes in each of the first of `lanes`, as far as nothing needs a closer look.
// Returns those.
uint32_t races_write_plainly(const WarpStep *step, const LaneAccess *access, uint32_t lanes,
                             Visit visit, const uint64_t *values);
void races_atomic(const WarpStep *step, const LaneAccess *access, uint32_t lane, Visit visit);
