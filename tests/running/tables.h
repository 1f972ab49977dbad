// Seeded tables for the longest-run designs, with the options that put runs across their edges.
#pragma once

#include "running/cases.h"

CaseArray tables_for(Arena *arena, const Algorithm *design);
