// The captions of what a program's host does: step 0, copies, fills and calls of a library.
#include "analysis/describe.h"
#include "analysis/stages.h"
#include "base/text.h"

enum { MOST_NAMED = 3 };

static const char *array_name(const Buffer *buffer) {
  return buffer->array ? buffer->array : buffer->name;
}

typedef struct {
  const char *names[MOST_NAMED + 1];
  int count;
} Arrays;

// The fields of an array of structs are named once.
static void add_array(Arena *arena, Arrays *arrays, const Buffer *buffer) {
  const char *name = arena_printf(arena, "“%s”", array_name(buffer));
  for (int i = 0; i < arrays->count; i++)
    if (text_equal(arrays->names[i], name)) return;
  if (arrays->count == MOST_NAMED) name = "others";
  if (arrays->count <= MOST_NAMED) arrays->names[arrays->count++] = name;
}

static const char *first_caption(Arena *arena, const Analysis *analysis) {
  const Step *step = analysis->steps.items;
  Arrays filled = {0};
  int64_t numbers = 0;
  bool is_cut = false, reaches_shared = false;
  for (int i = 0; i < step->row_count; i++) {
    const Buffer *buffer = &analysis->trace->buffers.items[analysis->rows.items[i].buffer];
    reaches_shared |= buffer->space == SPACE_SHARED;
    if (!buffer->initial) continue;
    add_array(arena, &filled, buffer);
    for (int cell = 0; cell < buffer->length; cell++)
      numbers += buffer->initial[cell].type != VALUE_NONE;
    is_cut |= buffer->whole_length > buffer->length;
  }
  if (!analysis->writes.count) return "An array is drawn once a kernel uses it.";
  if (!filled.count) return "The host has put nothing in the arrays that are drawn.";
  return arena_printf(arena, "The host has filled %s: %s%s%s.",
                      text_series(arena, filled.names, filled.count),
                      text_count(arena, numbers, "number"),
                      !is_cut        ? ""
                      : numbers == 1 ? " is drawn"
                                     : " are drawn",
                      reaches_shared ? ", which the kernel copies into shared memory" : "");
}

// What a step wrote, in words.
typedef struct {
  const char *values, *to, *from;
  int unset;
} Moved;

static Moved moved_in(Arena *arena, const Analysis *analysis, const Step *step) {
  const Buffer *buffers = analysis->trace->buffers.items;
  Arrays to = {0}, from = {0};
  Moved moved = {0};
  bool is_cut = false;
  for (int r = step->first_row; r < step->first_row + step->row_count; r++) {
    const Row *row = &analysis->rows.items[r];
    const Write *first = &analysis->writes.items[row->first_write];
    add_array(arena, &to, &buffers[row->buffer]);
    is_cut |= buffers[row->buffer].whole_length > buffers[row->buffer].length;
    if (first->source_count)
      add_array(arena, &from, &buffers[analysis->sources.items[first->first_source].from.buffer]);
    for (int w = 0; w < row->write_count; w++) moved.unset += first[w].value.type == VALUE_NONE;
  }
  moved.values = text_count(arena, step->write_count, is_cut ? "drawn cell" : "cell");
  moved.to = to.count ? text_series(arena, to.names, to.count) : "memory";
  moved.from = from.count ? text_series(arena, from.names, from.count) : moved.to;
  return moved;
}

static const char *action_of(Arena *arena, const Analysis *analysis, const Step *step,
                             Moved moved) {
  const Launch *launch = &analysis->trace->launches.items[step->launch];
  switch (launch->kind) {
    case LAUNCH_COPY_IN:
      return arena_printf(arena, "the host copies into %s of %s", moved.values, moved.to);
    case LAUNCH_COPY_OUT:
      return arena_printf(arena, "the host copies back %s of %s", moved.values, moved.from);
    case LAUNCH_COPY_ACROSS:
      return arena_printf(arena, "the host has %s of %s copied to %s, on the device", moved.values,
                          moved.from, moved.to);
    case LAUNCH_FILL:
      return arena_printf(arena, "the host sets %s of %s to %s", moved.values, moved.to,
                          describe_value(arena, &analysis->writes.items[step->first_write]));
    case LAUNCH_LIBRARY:
      return arena_printf(arena, "the library writes %s of %s. Its insides are not drawn",
                          moved.values, moved.to);
    default: return arena_printf(arena, "the host writes %s of %s", moved.values, moved.to);
  }
}

const char *host_caption(Arena *arena, const Analysis *analysis, int index) {
  if (index == 0) return first_caption(arena, analysis);
  const Step *step = &analysis->steps.items[index];
  const Launch *launch = &analysis->trace->launches.items[step->launch];
  Moved moved = moved_in(arena, analysis, step);
  if (launch->kind == LAUNCH_UNDRAWN)
    return arena_printf(arena, "Blocks that are not drawn have written %s of %s.", moved.values,
                        moved.to);
  Text text = {.arena = arena};
  text_append(&text, launch->kind == LAUNCH_HOST_WRITE ? "Between launches" : launch->kernel);
  if (launch->host_line.line)
    text_printf(&text, ", %s", describe_line(arena, analysis->trace, launch->host_line));
  text_printf(&text, ": %s.",
              step->write_count ? action_of(arena, analysis, step, moved)
                                : "no cell that is drawn is written");
  if (moved.unset)
    text_printf(&text, " %s %s never given a value.",
                text_capitalized(arena, text_count(arena, moved.unset, "cell")),
                moved.unset == 1 ? "was" : "were");
  return text.bytes;
}
