// The events of the blocks that are drawn. Call these only for a block that is recorded; when there
// is no more room they return 0, and it no longer is.
#pragma once

#include "interpreter/running.h"

uint32_t record_event(const WarpStep *step, uint32_t lane, RawEvent raw);
// The event that made an operand, or a new constant if it is not data.
uint32_t record_origin(const WarpStep *step, uint32_t lane, Held held, PtxType type);
// For an index or a condition, in the lanes where it is data.
void record_use(const WarpStep *step, const Register *row, EventKind kind);
// `held.event` is what a store stores.
uint32_t record_access(const WarpStep *step, uint32_t lane, EventKind kind, const Area *area,
                       int64_t offset, Held held, int flags);
uint32_t record_operation(const WarpStep *step, uint32_t lane, const Instruction *instruction,
                          uint32_t a, uint32_t b, uint64_t result, int flags);
// What stands for a lane's result of an arithmetic instruction. Its operands are still unchanged.
uint32_t record_result(const WarpStep *step, uint32_t lane, uint64_t result, bool is_work);
// Notes the lanes' new values, if the register is one of the source's variables.
void record_assignment(const WarpStep *step, int number);
void record_barrier(const WarpStep *step, Barrier barrier);
