// Gives the trace its faults, each tied to the events and the cell that show it.
#pragma once

#include "interpreter/record/assembly.h"

void fault_places_add(Assembly *assembly);
