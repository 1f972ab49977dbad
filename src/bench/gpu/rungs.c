#include "bench/gpu/rungs.h"

#include "bench/gpu/cublas.h"
#include "rungs/rungs.h"
#include "yardstick/yardstick.h"

#define LAUNCHER(name, call)               \
  static cudaError_t name(const Work *w) { \
    return call;                           \
  }

// clang-format off
LAUNCHER(cub_reduce, yardstick_reduce(w->memory, w->memory_size, w->in, w->out, w->n))
LAUNCHER(cub_scan, yardstick_scan(w->memory, w->memory_size, w->in, w->out, w->n))
LAUNCHER(cub_pack, yardstick_pack_odd(w->memory, w->memory_size, w->in, w->out, w->count, w->n))
LAUNCHER(cub_histogram, yardstick_histogram(w->memory, w->memory_size, w->in, w->out, w->n))
LAUNCHER(cub_sort, yardstick_sort(w->memory, w->memory_size, w->in, w->out, w->n))
LAUNCHER(coarse, histogram_coarse(w->in, w->out, w->n, w->tuned->multiprocessors))
LAUNCHER(by_bit, sort_by_bit(w->in, w->out, w->n, w->memory, w->tuned))
LAUNCHER(by_digit, sort_by_digit(w->in, w->out, w->n, w->memory, w->tuned))
LAUNCHER(patches, product_patches(w->in, w->with, w->out, w->rows, w->columns, w->columns))
LAUNCHER(reduce, tuned_reduce(w->in, w->out, w->n, w->tuned))
LAUNCHER(scan, tuned_scan(w->in, w->out, w->n, w->tuned))
LAUNCHER(pack, tuned_pack_odd(w->in, w->out, w->count, w->n, w->tuned))
LAUNCHER(transpose, tuned_transpose(w->in, w->out, w->rows, w->columns))
LAUNCHER(histogram, tuned_histogram(w->in, w->out, w->n, w->tuned->multiprocessors))
LAUNCHER(sort, tuned_sort(w->in, w->out, w->n, w->memory, w->tuned->multiprocessors))
LAUNCHER(product, tuned_product(w->in, w->with, w->out, w->rows, w->columns, w->columns))
LAUNCHER(copy, cudaMemcpyAsync(w->out, w->in, w->n * sizeof(int), cudaMemcpyDeviceToDevice, 0))

const Rung RUNGS[] = {
    {"cub-reduce", BENCH_REDUCE, BENCH_CUB, cub_reduce, NULL},
    {"tuned-reduce", BENCH_REDUCE, BENCH_TUNED, reduce, tuned_reduce_occupancy},
    {"cub-scan", BENCH_SCAN, BENCH_CUB, cub_scan, NULL},
    {"tuned-scan", BENCH_SCAN, BENCH_TUNED, scan, tuned_scan_occupancy},
    {"cub-pack", BENCH_PACK, BENCH_CUB, cub_pack, NULL},
    {"tuned-pack", BENCH_PACK, BENCH_TUNED, pack, tuned_pack_occupancy},
    {"tuned-transpose", BENCH_TRANSPOSE, BENCH_TUNED, transpose, tuned_transpose_occupancy},
    {"histogram-coarse", BENCH_HISTOGRAM, BENCH_RUNG, coarse, NULL},
    {"cub-histogram", BENCH_HISTOGRAM, BENCH_CUB, cub_histogram, NULL},
    {"tuned-histogram", BENCH_HISTOGRAM, BENCH_TUNED, histogram, tuned_histogram_occupancy},
    {"sort-by-bit", BENCH_SORT, BENCH_RUNG, by_bit, NULL},
    {"sort-by-digit", BENCH_SORT, BENCH_RUNG, by_digit, NULL},
    {"cub-sort", BENCH_SORT, BENCH_CUB, cub_sort, NULL},
    {"tuned-sort", BENCH_SORT, BENCH_TUNED, sort, tuned_sort_occupancy},
    {"product-patches", BENCH_PRODUCT, BENCH_RUNG, patches, NULL},
    {"cublas-product", BENCH_PRODUCT, BENCH_CUBLAS, cublas_product, NULL},
    {"tuned-product", BENCH_PRODUCT, BENCH_TUNED, product, tuned_product_occupancy},
    {"copy", BENCH_COPY, BENCH_MEMCPY, copy, NULL},
    {0}};
// clang-format on
