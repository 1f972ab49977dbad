// Works out, once for each function, where its lines begin and where its variables live.
#pragma once

#include "interpreter/watch/watching.h"

const CodePlan *code_plan_of(MachineWatch *watch, const Code *code, const Compiled *compiled);
