// An index past the end of a row of `tile[16][17]` lands in the next row, and so is within the
// array. It can be seen because the compilers first work out the row's address.
#pragma once

#include "ptx/module.h"

// Sets the `target` of each access to a row of a shared table to one more than the register that
// points to that row.
void rows_find(Code *code);
