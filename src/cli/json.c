#include "cli/json.h"

#include <math.h>
#include <stdlib.h>

#include "base/utf8.h"

static int append_piece(const char *bytes, size_t size, void *text) {
  text_append_bytes(text, bytes, size);
  return 0;
}

void json_append(const JsonWriter *writer, Text *text, json_t *value) {
  // No float needs more than nine digits, and zeros at the end are not printed.
  json_dump_callback(value, append_piece, text,
                     JSON_ENCODE_ANY | JSON_REAL_PRECISION(writer->has_doubles ? 17 : 9));
  json_decref(value);
}

void json_append_integer(Text *text, int64_t number) {
  char digits[24], *first = digits + sizeof digits;
  uint64_t rest = number < 0 ? -(uint64_t)number : (uint64_t)number;
  do *--first = (char)('0' + rest % 10);
  while (rest /= 10);
  if (number < 0) *--first = '-';
  text_append_bytes(text, first, (size_t)(digits + sizeof digits - first));
}

void json_append_value(const JsonWriter *writer, Text *text, Value value) {
  if (value.type == VALUE_I32)
    json_append_integer(text, value.i);
  else if (value.type == VALUE_NONE)
    text_append(text, "null");
  else
    json_append(writer, text, json_of_value(value));
}

// Jansson gives a few bytes at a time, and each write to a stream takes a lock.
static void dump(JsonWriter *writer, json_t *value) {
  Text text = {.arena = arena_new()};
  json_append(writer, &text, value);
  fputs(text_string(&text), writer->stream);
  arena_free(text.arena);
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

void json_writer_item_text(JsonWriter *writer, const char *text) {
  fputs(writer->items++ ? ",\n    " : "\n    ", writer->stream);
  fputs(text, writer->stream);
}

void json_writer_item(JsonWriter *writer, json_t *value) {
  json_writer_item_text(writer, "");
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
