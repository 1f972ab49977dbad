#include "bench/families.h"

#include "base/integers.h"

const char *const BENCH_FAMILY_NAMES[BENCH_FAMILY_COUNT] = {
    "reduce", "scan", "pack", "transpose", "histogram", "sort", "product", "copy"};

const BenchFamilyFacts BENCH_FAMILIES[BENCH_FAMILY_COUNT] = {
    {"Reduction", "Reduce", "Tuned reduction", "i32, add", 1 << 28, 4, 40,
     .signature = "void reduce(const int *in, int *out, int n)"},
    {"Scan", "Scan", "Tuned scan", "i32, add", 1 << 28, 4, 40,
     .signature = "void scan(const int *in, int *out, int n)"},
    {"Pack", "Pack", "Tuned pack", "i32, half kept", 1 << 28, 4, 40, .algorithms = {"pack"}},
    {"Transpose", "Transpose", "Tuned transpose", "f32", 1 << 26, 4, 40,
     .algorithms = {"transpose", "transpose-tiled", "transpose-padded"},
     .signature = "void transpose(const float *in, float *out, int rows, int columns)"},
    {"Histogram", "Histogram", "Tuned histogram", "bytes, 256 bins", 1 << 30, 1, 400,
     .algorithms = {"histogram", "histogram-private"}},
    {"Sort", "Sort", "Tuned radix sort", "32-bit keys", 1 << 28, 4, 400,
     .algorithms = {"bitonic-sort"}},
    {"Product", "Product", "Tuned product", "f32, no tensor cores", 1 << 24, 4, 40,
     .algorithms = {"matmul", "matmul-tiled"},
     .signature = "void product(const float *a, const float *b, float *c, int rows, int inner, "
                  "int columns)"},
    {"Copy", "Copy", "Tuned copy", "i32", 1 << 28, 4, .patience_ms = 40},
};

bool bench_is_table(BenchFamily family) {
  return family == BENCH_TRANSPOSE || family == BENCH_PRODUCT;
}

int bench_columns(int n) {
  return 1 << int_log2_up(n) / 2;
}
