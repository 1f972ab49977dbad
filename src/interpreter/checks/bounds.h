// Accesses that cannot be made. Those that would stop a GPU stop the launch.
#pragma once

#include "interpreter/running.h"

// How far into the array an address is. An unsigned index that has wrapped counts as negative.
int64_t bounds_offset(const Area *area, uint64_t address);
// `area` is the one that the address is in or has strayed from, or NULL.
void bounds_report(const WarpStep *step, uint32_t lane, const Area *area, uint64_t address,
                   int size);
// The access is within its table, but `offset` bytes from the start of the row that it names.
void bounds_report_row(const WarpStep *step, uint32_t lane, const Area *area, int64_t row,
                       int64_t offset);
// `local` is NULL if the address is of no variable.
void bounds_report_local(const WarpStep *step, uint32_t lane, const Local *local, int64_t offset,
                         int size);
