// The blocks that one processor has under way. It runs one at a time unless they wait for others,
// and it tells when they never will end.
#pragma once

#include "interpreter/running.h"

typedef struct {
  int64_t number;
  bool is_checked, may_be_drawn;
} BlockOrder;

// False if there are no more. With `is_needed`, those under way cannot end without another.
typedef bool BlockSource(void *source, bool is_needed, BlockOrder *order);

void residents_run(Worker *worker, BlockSource *take, void *source);
