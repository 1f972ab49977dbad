// nvcc's debug information leaves out a bool that is given the result of a comparison, or goes on
// showing its old value. The comparison is still in the code, and its line says whose it is.
#pragma once

#include "interpreter/watch/watching.h"

typedef ARRAY(VariablePlace) VariablePlaces;

// The code's variables, with those mended.
VariablePlaces bools_recover(Arena *arena, const CodePlan *plan, const Compiled *compiled);
