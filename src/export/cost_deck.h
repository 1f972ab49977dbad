#pragma once

#include "cost/study.h"
#include "export/deck.h"

// One still frame, of what the study's cache holds: call cost_measure first. Copies `study`, and
// keeps its pointer to the cache.
bool deck_of_cost(Arena *arena, const CostStudy *study, const ExportOptions *options, Deck *deck,
                  Error *error);
