// The algorithms of each family are in one file: for each, a launch plan, a serial answer unless it
// shares one, and a row. This is what those files share.
#pragma once

#include "catalog/plan.h"

// Each ends with a row that has no name.
extern const Algorithm REDUCTIONS[], PRODUCTS[], SCANS[], MOVES[], ORDERINGS[], TILES[],
    RUNS_BY_VALUE[], RUNS_BY_PAIR[];

#define ONE_BLOCK .max_n = MAX_BLOCK_THREADS
#define ANY_SIZE .max_n = MAX_TRACED_N, .max_counted_n = MAX_COUNTED_N_GPU
#define DIGITS "3 1 7 0 4 1 6 3"

bool prepare_tree(Plan *plan, Error *error);
// Reduces `count` cells of `from` into `to`, in as many passes of reduce_tiled as it takes.
void reduce_in_tiles(Plan *plan, int from, int to, int count, int block);
// An inclusive scan of any length: tiles, a scan of their sums, and adding back.
void scan_in_tiles(Plan *plan, int from, int to, int count, int block);
// An exclusive scan of any length: Blelloch's if one block can hold it.
void scan_exclusive(Plan *plan, int from, int to, int count);
