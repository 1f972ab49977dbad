// A write's sources always come before it in the list, so one pass in either direction is enough.
#include "analysis/lineage.h"

#include <assert.h>

#include "base/text.h"

bool *lineage_of(Arena *arena, const Analysis *analysis, int write) {
  bool *lit = ARENA_ARRAY(arena, bool, analysis->writes.count);
  assert(write < analysis->writes.count);
  if (write >= 0) lit[write] = true;
  for (int i = write; i >= 0; i--) {
    const Write *reader = &analysis->writes.items[i];
    for (int s = 0; lit[i] && s < reader->source_count; s++) {
      int source = analysis->sources.items[reader->first_source + s].write;
      if (source >= 0) lit[source] = true;
    }
  }
  return lit;
}

bool *lineage_critical_path(Arena *arena, const Analysis *analysis) {
  int count = analysis->writes.count, end = -1;
  bool *on_path = ARENA_ARRAY(arena, bool, count);
  Arena *scratch = arena_new();
  int *length = ARENA_ARRAY(scratch, int, count), *previous = ARENA_ARRAY(scratch, int, count);
  for (int i = 0; i < count; i++) {
    const Write *write = &analysis->writes.items[i];
    previous[i] = -1;
    for (int s = 0; s < write->source_count; s++) {
      int source = analysis->sources.items[write->first_source + s].write;
      assert(source < i);
      if (source >= 0 && (previous[i] < 0 || length[source] > length[previous[i]]))
        previous[i] = source;
    }
    length[i] = (previous[i] < 0 ? 0 : length[previous[i]]) + (write->kind == WRITE_COMPUTED);
    if (end < 0 || length[i] >= length[end]) end = i;
  }
  for (int i = end; i >= 0; i = previous[i]) on_path[i] = true;
  arena_free(scratch);
  return on_path;
}

const char *lineage_letters(Arena *arena, const Analysis *analysis, int write, int longest) {
  static const char LETTERS[] = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ";
  Coverage whole = analysis->writes.items[write].coverage;
  if (whole.count > longest || whole.last >= (int)sizeof LETTERS - 1) return NULL;

  Text text = {.arena = arena};
  IntArray pending = {0};
  ARRAY_PUSH(arena, pending, write);
  while (pending.count && text.length <= longest) {
    const Write *next = &analysis->writes.items[pending.items[--pending.count]];
    if (next->coverage.count == 0) continue;
    if (next->kind == WRITE_INPUT) text_append_bytes(&text, &LETTERS[next->coverage.first], 1);
    for (int s = next->source_count - 1; s >= 0; s--) {
      const Source *source = &analysis->sources.items[next->first_source + s];
      if (source->kind != ARROW_ADDRESS && source->write >= 0)
        ARRAY_PUSH(arena, pending, source->write);
    }
  }
  return text.length <= longest ? text_string(&text) : NULL;
}
