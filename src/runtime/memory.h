// Allocating and freeing.
#pragma once

#include "runtime/allocations.h"

void memory_reset(void);
void memory_free_all(void);
void memory_hand_back_managed(void);
int64_t memory_capacity(void);
bool memory_has_mapped(void);

// Makes a __managed__ variable's memory `storage`, or pages of its own if that is NULL.
void memory_map_variable(Region *variable, void *storage);
