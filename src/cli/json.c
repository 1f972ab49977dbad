#include "cli/json.h"

#include <math.h>
#include <stdlib.h>

#include "base/utf8.h"

static void dump(JsonWriter *writer, json_t *value) {
  // No float needs more than nine digits, and zeros at the end are not printed.
  json_dumpf(value, writer->stream,
             JSON_ENCODE_ANY | JSON_REAL_PRECISION(writer->has_doubles ? 17 : 9));
  json_decref(value);
}

static void begin_member(JsonWriter *writer, const char *name) {
  fputs(writer->members++ ? ",\n  " : "{\n  ", writer->stream);
  dump(writer, json_string(name));
  fputs(": ", writer->stream);
}

void json_writer_member(JsonWriter *writer, const char *name, json_t *value) {
  begin_member(writer, name);
  dump(writer, value);
}

void json_writer_begin_array(JsonWriter *writer, const char *name) {
  begin_member(writer, name);
  fputc('[', writer->stream);
  writer->items = 0;
}

void json_writer_item(JsonWriter *writer, json_t *value) {
  fputs(writer->items++ ? ",\n    " : "\n    ", writer->stream);
  dump(writer, value);
}

void json_writer_end_array(JsonWriter *writer) {
  fputs(writer->items ? "\n  ]" : "]", writer->stream);
}

void json_writer_end(JsonWriter *writer) {
  fputs(writer->members ? "\n}\n" : "{}\n", writer->stream);
}

json_t *json_of_value(Value value) {
  if (value.type == VALUE_NONE) return json_null();
  if (value.type == VALUE_I32) return json_integer(value.i);
  ValueText shortest = value_text(value);
  if (!value_type_is_float(value.type))
    return value.type == VALUE_U64 && value.bits > INT64_MAX
               ? json_string(shortest.text)
               : json_integer(strtoll(shortest.text, NULL, 10));
  // Widening the float itself would turn 0.1 into 0.100000001.
  return isfinite(value_number(value)) ? json_real(strtod(shortest.text, NULL))
                                       : json_string(shortest.text);
}

json_t *json_of_numbers(const Numbers *numbers) {
  json_t *array = json_array();
  for (int i = 0; i < numbers->count; i++)
    json_array_append_new(array, json_of_value(numbers->values[i]));
  return array;
}

json_t *json_of_text(const char *text) {
  if (!text) return json_null();
  json_t *string = json_string(text);
  if (string) return string;
  Arena *scratch = arena_new();
  string = json_string(utf8_repaired(scratch, text));
  arena_free(scratch);
  return string;
}
