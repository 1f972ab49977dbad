// The file is a series of runs: a Heading, then the bytes of each of its numbers.
#include "program/results.h"

#include <math.h>
#include <string.h>

enum { MOST_BYTES = 256 << 20, MOST_FIELDS = 16 };

typedef struct {
  char array[64], field[64];
  ValueType type;
  int64_t first, count;
  SourceLine line;
} Heading;

static void write_run(FILE *file, Heading heading, const unsigned char *bytes, int64_t stride) {
  size_t size = (size_t)value_type_size(heading.type);
  fwrite(&heading, sizeof heading, 1, file);
  if (stride == (int64_t)size)
    fwrite(bytes, size, (size_t)heading.count, file);
  else
    for (int64_t i = 0; i < heading.count; i++) fwrite(bytes + i * stride, size, 1, file);
}

void results_write(FILE *file, const Region *region, int64_t offset, int64_t size,
                   SourceLine line) {
  const Type *type = region->element;
  while (type && type->kind == TYPE_ARRAY) type = type->element;
  if (!type || type->size <= 0 || offset % type->size || ftell(file) + size > MOST_BYTES) return;
  Heading heading = {
      .type = type->number, .first = offset / type->size, .count = size / type->size, .line = line};
  snprintf(heading.array, sizeof heading.array, "%s", region->name);
  if (type->kind == TYPE_NUMBER) write_run(file, heading, region->bytes + offset, type->size);
  for (int i = 0; i < type->fields.count && i < MOST_FIELDS; i++) {
    const TypeField *field = &type->fields.items[i];
    if (field->type->kind != TYPE_NUMBER) continue;
    heading.type = field->type->number;
    snprintf(heading.field, sizeof heading.field, "%s", field->name);
    write_run(file, heading, region->bytes + offset + field->offset, type->size);
  }
}

typedef struct {
  FILE *file;
  Heading heading;
  int64_t position;  // In its run, of the number last read.
} ResultsReader;

static bool read_value(ResultsReader *reader, Value *value) {
  Heading *heading = &reader->heading;
  for (reader->position++; reader->position >= heading->count; reader->position = 0)
    if (fread(heading, sizeof *heading, 1, reader->file) != 1) return false;
  uint64_t bits = 0;
  if (heading->type == VALUE_NONE || heading->type >= VALUE_TYPE_COUNT ||
      fread(&bits, (size_t)value_type_size(heading->type), 1, reader->file) != 1)
    return false;
  *value = value_of_bits(heading->type, bits);
  return true;
}

static bool is_rounding(Value a, Value b) {
  double x = value_number(a), y = value_number(b);
  return value_type_is_float(a.type) && fabs(x - y) <= 1e-4 * fmax(fabs(x), fabs(y));
}

static ResultCell cell_read(const ResultsReader *reader, Value value) {
  ResultCell cell = {.index = reader->heading.first + reader->position, .value = value};
  memcpy(cell.array, reader->heading.array, sizeof cell.array - 1);
  memcpy(cell.field, reader->heading.field, sizeof cell.field - 1);
  return cell;
}

ResultDifference results_compare(FILE *file, FILE *reference) {
  ResultDifference difference = {0};
  ResultsReader ours = {.file = file}, theirs = {.file = reference};
  for (bool is_settled = false;; difference.compared++) {
    Value value = {0}, expected = {0};
    bool has_ours = read_value(&ours, &value), has_theirs = read_value(&theirs, &expected);
    if (!has_ours || !has_theirs || value.type != expected.type) {
      difference.correspond = !has_ours && !has_theirs && difference.compared;
      return difference;
    }
    if (value_equal(value, expected)) continue;
    if (difference.differing++ && (is_settled || is_rounding(value, expected))) continue;
    is_settled = !is_rounding(value, expected);
    difference.ours = cell_read(&ours, value);
    difference.theirs = cell_read(&theirs, expected);
    difference.line = ours.heading.line;
  }
}
