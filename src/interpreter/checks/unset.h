// Values that were never set. Reading one is no fault until it reaches global memory, a condition
// or an index, so each carries the number of its garbage: where it came from.
#pragma once

#include "interpreter/running.h"

// Set in a garbage's number once something has been computed from it.
enum { GARBAGE_COMPUTED = 1 };

// Returns 0, which means that the value is set, in a library's kernel.
uint32_t unset_make(const WarpStep *step, uint32_t lane, Garbage garbage);
// The garbage of a result that is computed from `garbage`.
uint32_t unset_computed(const WarpStep *step, uint32_t lane, uint32_t garbage);
// For a read of an array's bytes, some of which are not BYTE_DATA.
uint32_t unset_read(const WarpStep *step, uint32_t lane, const Area *area, int64_t offset,
                    int size);
// `use` follows "the value": "is used as an index".
void unset_report(const WarpStep *step, uint32_t lane, uint32_t garbage, const char *use);
// The value is stored in global memory. False if that is harmless, and the bytes stay unset.
bool unset_report_store(const WarpStep *step, uint32_t lane, uint32_t garbage, const Area *area,
                        int64_t offset);

static inline void unset_check(const WarpStep *step, const Register *row, const char *use) {
  uint32_t lanes = row->unset & step->lanes;
  if (lanes) unset_report(step, first_lane(lanes), row->garbage[first_lane(lanes)], use);
}

// A sentence on why nothing has set this byte of a global array. It adds the lines that it names.
const char *unset_cause(Machine *machine, Found *found, const Area *area, int64_t offset);
// The compiler removes what it knows to be unset, so its warnings are taken in their place.
void unset_take_warnings(const Run *run);
