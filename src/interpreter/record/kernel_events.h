// Puts one recorded launch into the trace: its shared arrays, registers, events and barriers.
#pragma once

#include "interpreter/record/assembly.h"

void kernel_events_add(Assembly *assembly, int at);
