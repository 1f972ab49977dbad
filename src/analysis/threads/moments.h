// Puts a block's stops into moments, as block_history.h describes.
#pragma once

#include "analysis/threads/block_history.h"

// Sets `moments`, `moment_count` and `awaited`.
void moments_find(Arena *arena, BlockHistory *history);
