// Values in words.
#include <math.h>

#include "analysis/describe.h"

bool describe_is_infinite(const Write *write) {
  bool is_cleared_by_host = write->kind == WRITE_INPUT && write->folded && !write->coverage.count;
  return (write->identity || is_cleared_by_host) && fabs(value_number(write->value)) >= INT32_MAX;
}

const char *describe_number(Arena *arena, Value value, bool is_infinite) {
  if (is_infinite) return value_number(value) < 0 ? "−∞" : "∞";
  return value.type == VALUE_NONE ? "?" : arena_strdup(arena, value_text(value).text);
}

const char *describe_value(Arena *arena, const Write *write) {
  return describe_number(arena, write->value, describe_is_infinite(write));
}
