// A race in words.
#pragma once

#include "interpreter/checks/order.h"

void race_report(const WarpStep *step, const Area *area, int64_t offset, Visit own, Visit earlier,
                 Ordering ordering);
