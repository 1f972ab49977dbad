#include "bench/results.h"

#include <jansson.h>
#include <stdlib.h>
#include <string.h>

#include "base/file.h"
#include "base/integers.h"
#include "base/resource.h"
#include "base/text.h"

enum { FORMAT = 1, LARGEST_FILE_BYTES = 1 << 20 };

static const char *const KIND_NAMES[BENCH_KIND_COUNT] = {"catalog", "tuned", "cub",    "cpu",
                                                         "memcpy",  "rung",  "cublas", "own"};

const BenchSeries *bench_find_series(const BenchResults *results, const char *name) {
  for (int i = 0; i < results->series.count; i++)
    if (text_equal(results->series.items[i].name, name)) return &results->series.items[i];
  return NULL;
}

const BenchSeries *bench_find_kind(const BenchResults *results, BenchFamily family,
                                   BenchKind kind) {
  for (int i = 0; i < results->series.count; i++) {
    const BenchSeries *series = &results->series.items[i];
    if (series->family == family && series->kind == kind) return series;
  }
  return NULL;
}

const BenchPoint *bench_find_point(const BenchSeries *series, int n) {
  for (int i = 0; series && i < series->points.count; i++)
    if (series->points.items[i].n == n) return &series->points.items[i];
  return NULL;
}

const BenchSeries *bench_find_vendor(const BenchResults *results, BenchFamily family) {
  return bench_find_kind(results, family, family == BENCH_PRODUCT ? BENCH_CUBLAS : BENCH_CUB);
}

const BenchPoint *bench_find_copy(const BenchResults *results, BenchFamily family, int n) {
  if (family == BENCH_SORT || family == BENCH_PRODUCT) return NULL;
  return bench_find_point(bench_find_kind(results, BENCH_COPY, BENCH_MEMCPY),
                          n / (int)sizeof(int) * BENCH_FAMILIES[family].cell_bytes);
}

double bench_rate(const BenchPoint *point) {
  return (double)(point->operations ? point->operations : point->bytes) / point->median_ms / 1e6;
}

const char *bench_rate_unit(BenchFamily family) {
  return family == BENCH_PRODUCT ? "GFLOP/s" : "GB/s";
}

static double gigabytes_per_second(const BenchPoint *point) {
  return (double)point->bytes / point->median_ms / 1e6;
}

const char *bench_label(Arena *arena, const BenchResults *results) {
  return arena_printf(arena, "%s%s, driver %s, %s", results->recorded ? "Recorded on " : "",
                      results->device, results->driver, results->date);
}

// Takes over `object`, and leaves its closing brace off if more is to follow.
static void append_object(Text *text, json_t *object, bool left_open) {
  char *dumped = json_dumps(object, JSON_REAL_PRECISION(5));
  text_append(text, dumped ? dumped : "{}");
  text->length -= left_open;
  free(dumped);
  json_decref(object);
}

static json_t *json_of_point(const BenchPoint *point) {
  json_t *json = json_pack("{si sf sf sf si sI sf sb}", "n", point->n, "median_ms",
                           point->median_ms, "low_ms", point->low_ms, "high_ms", point->high_ms,
                           "repeats", point->repeats, "bytes", (json_int_t)point->bytes, "gb_per_s",
                           gigabytes_per_second(point), "fits_l2", point->fits_l2);
  if (point->operations) json_object_set_new(json, "operations", json_integer(point->operations));
  if (point->all_equal_ms > 0)
    json_object_set_new(json, "all_equal_ms", json_real(point->all_equal_ms));
  return json;
}

// A point a line, so that two files can be compared by eye.
const char *bench_to_json(Arena *arena, const BenchResults *results) {
  Text text = {.arena = arena};
  append_object(&text,
                json_pack("{si ss ss ss ss sI}", "format", FORMAT, "device", results->device,
                          "driver", results->driver, "cub", results->cub_version, "date",
                          results->date, "l2_bytes", (json_int_t)results->l2_bytes),
                true);
  text_append(&text, ", \"series\": [");
  for (int i = 0; i < results->series.count; i++) {
    const BenchSeries *series = &results->series.items[i];
    text_append(&text, i ? ",\n  " : "\n  ");
    append_object(
        &text,
        json_pack("{ss ss ss ss si}", "name", series->name, "family",
                  BENCH_FAMILY_NAMES[series->family], "kind", KIND_NAMES[series->kind], "flags",
                  series->flags, "blocks_per_multiprocessor", series->blocks_per_multiprocessor),
        true);
    text_append(&text, ", \"points\": [");
    for (int p = 0; p < series->points.count; p++) {
      text_append(&text, p ? ",\n    " : "\n    ");
      append_object(&text, json_of_point(&series->points.items[p]), false);
    }
    text_append(&text, "]}");
  }
  text_append(&text, "]}\n");
  return text_string(&text);
}

static bool read_points(Arena *arena, json_t *points, BenchSeries *series, Error *error) {
  for (size_t i = 0; i < json_array_size(points); i++) {
    BenchPoint point = {0};
    json_int_t bytes, operations = 0;
    int fits_l2;
    json_error_t fault;
    if (json_unpack_ex(json_array_get(points, i), &fault, 0, "{si sF sF sF si sI sb s?I s?F}", "n",
                       &point.n, "median_ms", &point.median_ms, "low_ms", &point.low_ms, "high_ms",
                       &point.high_ms, "repeats", &point.repeats, "bytes", &bytes, "fits_l2",
                       &fits_l2, "operations", &operations, "all_equal_ms", &point.all_equal_ms))
      return error_set(error, ERROR_INPUT, "%s, point %zu: %s", series->name, i, fault.text);
    if (point.n < 1 || point.median_ms <= 0 || bytes < 1)
      return error_set(error, ERROR_INPUT, "%s, point %zu: n, time and bytes must be above 0",
                       series->name, i);
    if (point.low_ms <= 0 || point.low_ms > point.median_ms || point.high_ms < point.median_ms)
      return error_set(error, ERROR_INPUT, "%s, point %zu: the median must lie within the spread",
                       series->name, i);
    if (!int_is_power_of_two(point.n) || (i && point.n / 2 != ARRAY_LAST(series->points).n))
      return error_set(error, ERROR_INPUT, "%s, point %zu: n must be the next power of two",
                       series->name, i);
    point.bytes = bytes;
    point.operations = operations > 0 ? operations : 0;
    point.fits_l2 = fits_l2;
    ARRAY_PUSH(arena, series->points, point);
  }
  return true;
}

static bool read_series(Arena *arena, json_t *object, BenchResults *results, Error *error) {
  BenchSeries series = {0};
  const char *name, *family, *kind, *flags;
  json_t *points;
  json_error_t fault;
  if (json_unpack_ex(object, &fault, 0, "{ss ss ss ss si so}", "name", &name, "family", &family,
                     "kind", &kind, "flags", &flags, "blocks_per_multiprocessor",
                     &series.blocks_per_multiprocessor, "points", &points))
    return error_set(error, ERROR_INPUT, "series %d: %s", results->series.count, fault.text);
  int family_index = text_find_name(family, BENCH_FAMILY_NAMES, BENCH_FAMILY_COUNT);
  int kind_index = text_find_name(kind, KIND_NAMES, BENCH_KIND_COUNT);
  if (family_index < 0 || kind_index < 0)
    return error_set(error, ERROR_INPUT, "%s has an unknown family or kind", name);
  if (!*name || name[strspn(name, "abcdefghijklmnopqrstuvwxyz0123456789-")])
    return error_set(error, ERROR_INPUT, "series %d: a name is of a to z, digits and hyphens",
                     results->series.count);
  series.name = arena_strdup(arena, name);
  series.flags = arena_strdup(arena, flags);
  series.family = (BenchFamily)family_index;
  series.kind = (BenchKind)kind_index;
  if (!read_points(arena, points, &series, error)) return false;
  ARRAY_PUSH(arena, results->series, series);
  return true;
}

static bool read_results(Arena *arena, json_t *root, BenchResults *results, Error *error) {
  const char *device, *driver, *cub, *date;
  json_int_t l2_bytes;
  json_t *series;
  json_error_t fault;
  if (json_integer_value(json_object_get(root, "format")) != FORMAT)
    return error_set(error, ERROR_INPUT, "these are not benchmark results of format %d", FORMAT);
  if (json_unpack_ex(root, &fault, 0, "{ss ss ss ss sI so}", "device", &device, "driver", &driver,
                     "cub", &cub, "date", &date, "l2_bytes", &l2_bytes, "series", &series))
    return error_set(error, ERROR_INPUT, "%s", fault.text);
  *results = (BenchResults){arena_strdup(arena, device),
                            arena_strdup(arena, driver),
                            arena_strdup(arena, cub),
                            arena_strdup(arena, date),
                            l2_bytes,
                            .recorded = true};
  for (size_t i = 0; i < json_array_size(series); i++)
    if (!read_series(arena, json_array_get(series, i), results, error)) return false;
  return true;
}

bool bench_from_json(Arena *arena, const char *text, BenchResults *results, Error *error) {
  json_error_t fault;
  json_t *root = json_loads(text, 0, &fault);
  if (!root) return error_set(error, ERROR_INPUT, "line %d: %s", fault.line, fault.text);
  bool read = read_results(arena, root, results, error);
  json_decref(root);
  return read;
}

bool bench_recorded(Arena *arena, BenchResults *results, Error *error) {
  const Resource *file = resource_find("assets/benchmarks.json");
  return file ? bench_from_json(arena, file->bytes, results, error)
              : error_set(error, ERROR_MACHINE, "this build has no recorded benchmarks");
}

// Each family that is there has its top rung, and there is one beside the copy.
static bool is_whole(const BenchResults *results, Error *error) {
  int families = 0;
  for (BenchFamily family = 0; family < BENCH_FAMILY_COUNT; family++) {
    bool is_there = family == BENCH_COPY;
    for (int i = 0; i < results->series.count; i++)
      is_there |= results->series.items[i].family == family;
    const BenchSeries *top =
        bench_find_kind(results, family, family == BENCH_COPY ? BENCH_MEMCPY : BENCH_TUNED);
    if (is_there && (!top || !top->points.count))
      return error_set(error, ERROR_INPUT, "the timings of %s are not whole",
                       BENCH_FAMILY_NAMES[family]);
    families += is_there;
  }
  return families > 1 || error_set(error, ERROR_INPUT, "it has only the copy's timings");
}

bool bench_load(Arena *arena, const char *path, BenchResults *results, Error *error) {
  if (!path) return bench_recorded(arena, results, error);
  FileContents file;
  if (!file_read(arena, path, LARGEST_FILE_BYTES, &file, error)) return false;
  Error fault;
  return (bench_from_json(arena, file.bytes, results, &fault) && is_whole(results, &fault)) ||
         error_set(error, ERROR_INPUT, "%s is not what \"upsweep bench --json\" writes: %s", path,
                   fault.message);
}
