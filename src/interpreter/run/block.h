// One block's threads and shared memory. A block is used again for the next one.
#pragma once

#include "interpreter/running.h"

typedef enum { BLOCK_BUSY, BLOCK_SPINS, BLOCK_WAITS_FOR_GRID, BLOCK_ENDED } BlockState;

Block *block_new(Worker *worker);
void block_free(Worker *worker, Block *block);
void block_start(Worker *worker, Block *block, int64_t number);
// Runs it for a short while.
BlockState block_run(Worker *worker, Block *block);
// Of all its registers and where its lanes are. If it comes again, the block will never end.
uint64_t block_hash(const Worker *worker, const Block *block);
// One of its threads that has not ended: if there is one, one that does not wait for the others.
WarpStep block_busiest(Worker *worker, Block *block);
