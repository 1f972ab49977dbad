// The JSON that commands print: an object with a member on each line, and an array of objects with
// an item on each line. It is written piece by piece, so a long run is never in memory as a whole.
#pragma once

#include <jansson.h>
#include <stdio.h>

#include "base/text.h"
#include "trace/value.h"

// Start one with `JsonWriter writer = {.stream = stdout};`.
typedef struct {
  FILE *stream;
  int members, items;
  bool has_doubles;  // Then numbers get 17 digits.
} JsonWriter;

// These take over the reference to `value`.
void json_writer_member(JsonWriter *writer, const char *name, json_t *value);
void json_writer_item(JsonWriter *writer, json_t *value);

void json_writer_begin_array(JsonWriter *writer, const char *name);
void json_writer_end_array(JsonWriter *writer);
void json_writer_end(JsonWriter *writer);

// For an item of many small numbers, which is quicker to write as text than to build. The first
// takes over the reference to `value`.
void json_append(const JsonWriter *writer, Text *text, json_t *value);
void json_append_integer(Text *text, int64_t number);
void json_append_value(const JsonWriter *writer, Text *text, Value value);
void json_writer_item_text(JsonWriter *writer, const char *text);

// A number, null, or as a string "inf", "-inf", "nan" or an integer of 2^63 or more.
json_t *json_of_value(Value value);
json_t *json_of_numbers(const Numbers *numbers);
// Takes NULL, and bytes that are not UTF-8, which Jansson would refuse.
json_t *json_of_text(const char *text);
