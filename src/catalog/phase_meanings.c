// Each sentence must hold for every input and option, so none gives a count or names an operator
// that --op can change. A phase with no row here is captioned from its writes.
#include "catalog/phase_meanings.h"

#include "base/text.h"

typedef struct {
  const char *files;  // Below kernels/, separated by spaces.
  const char *phase, *meaning;
} MeaningRow;

// clang-format off
static const MeaningRow ROWS[] = {
    {"reduce/reduce_cascade.cu", "local",
     "each thread that has inputs left takes the next one into its own running result"},
    {"scan/sklansky.cu scan/scan_tiled.cu scan/scan_lookback.cu", "scan",
     "in each group, every cell of the right half takes in the last cell of the left"},
    {"scan/scan_tiled.cu", "add back",
     "every tile but the first takes in the total of the tiles before it, from “sums”"},
    {"scan/scan_lookback.cu", "add back",
     "every tile but the first takes in the total that it found by looking back"},
    {"scan/scan_warp.cu", "add back",
     "every warp but the first takes in the total of the warps before it"},
    {"move/rank_sort.cu", "rank",
     "each thread counts the values that go before its own; of two equals, the earlier goes first"},
    {"move/pack.cu", "scatter",
     "each kept value goes to its address, which counts the kept values before it"},
    {"move/radix_sort.cu", "flag",
     "“back” gets a 1 for each key that this bit sends to the back"},
    {"move/radix_sort.cu", "split",
     "this bit sends each key to the front or to the back, and both parts keep their old order"},
    {"move/histogram_private.cu", "count",
     "each value adds one to a bin of its own block; values for the same bin take turns"},
    {"move/histogram_private.cu", "merge",
     "each block adds its bins to the global ones, with one atomic addition for each bin"},
    {"move/bitonic_sort.cu move/bitonic_global.cu", "halves",
     "of each pair, the smaller goes left; these layers sort both halves, by merging ever longer runs"},
    {"move/bitonic_sort.cu move/bitonic_global.cu", "merge",
     "of each pair, the smaller goes left; the pairs are mirror images first, and then ever closer"},
    {"move/merge.cu", "search",
     "each thread finds by binary search how many of the outputs before its piece come from the first list"},
    {"move/merge.cu", "merge",
     "each thread starts at its co-rank, and fills its piece by taking the smaller of two next values"},
    {"fusion/softmax.cu", "exponent",
     "each thread subtracts the maximum from its input, so that e to that power is at most 1"},
    {"fusion/softmax.cu", "divide",
     "each power is divided by the sum of them all, so the outputs add up to 1"},
    {"tiles/convolution_tiled.cu", "load",
     "each block copies its tile, the halo around it and the filter into shared memory"},
    {"tiles/matmul_tiled.cu", "load",
     "each thread copies one cell of “a” and one of “b” into its block’s tiles in shared memory"},
    {"tiles/transpose_tiled.cu tiles/transpose_padded.cu", "store",
     "each column of a tile is read from shared memory, and written out as a row"},
    {"tiles/transpose.cu", "transpose",
     "neighbouring threads read along a row of “in”, and write down a column of “out”"},
    {"tiles/convolution.cu tiles/convolution_tiled.cu", "convolve",
     "each thread centres the filter on its cell, and sums the products"},
    {"runs/table.cu", "scatter",
     "each number puts a 1 in the table, in the cell for its row and its value"},
    {"runs/table.cu runs/chunked.cu", "count",
     "each 1 in this row becomes one more than its value’s count in the row before; a 0 stays 0"},
    {"runs/table.cu", "best of column",
     "each value’s thread keeps its largest count, and the row where that run ends"},
    {"runs/chunked.cu", "carry",
     "each value’s unfinished run is carried to the next piece, and its best so far is kept"},
    {"runs/per_value.cu runs/summary.cu", "stage",
     "a warp writes the row’s number into “seen” for each of its block’s values that the row has"},
    {"runs/per_value.cu runs/summary.cu", "count",
     "a value’s run grows by one if this row has the value, and falls to 0 if it does not"},
    {"runs/per_value.cu runs/summary.cu", "best of value",
     "each value’s thread writes out its longest run, and the row where that ends"},
    {"runs/summary.cu", "summarize",
     "each block gets a bit for every row, set if the row has any of the block’s values"},
    {"runs/pairs.cu", "pair",
     "each number is paired with the number of its row"},
    {"runs/join.cu", "join above",
     "a pair opens a run if the row above lacks its value"},
    {"runs/join.cu", "join below",
     "a pair closes a run if the row below lacks its value"},
    {"runs/join.cu", "measure",
     "each pair that opens a run goes down to the pair that closes it, and counts the rows"},
    {"runs/sort.cu", "merge",
     "neighbouring groups of rows are merged by value; equal values keep their rows in order"},
    {"runs/sort.cu", "flag heads",
     "a run begins at each new value, and after each missing row"},
};
// clang-format on

void phase_meanings_add(Arena *arena, Trace *trace) {
  for (int source = 0; source < trace->sources.count; source++) {
    const char *file = trace->sources.items[source].path + sizeof "kernels/" - 1;
    for (const MeaningRow *row = ROWS; row < ROWS + COUNT_OF(ROWS); row++)
      if (text_is_among(file, row->files))
        ARRAY_PUSH(arena, trace->meanings, (PhaseMeaning){source, row->phase, row->meaning});
  }
}
