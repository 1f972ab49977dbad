#include "analysis/describe.h"

#include <math.h>

#include "base/text.h"

enum { MOST_SPELLED_OPERATIONS = 3, MOST_LISTED_CELLS = 4 };

const char *describe_thread(Arena *arena, const Launch *launch, int grid_thread) {
  if (launch->blocks == 1) return arena_printf(arena, "thread %d", grid_thread);
  return arena_printf(arena, "thread %d of block %d", grid_thread % launch->threads,
                      grid_thread / launch->threads);
}

const char *describe_cell(Arena *arena, const Trace *trace, Cell cell) {
  const Buffer *buffer = &trace->buffers.items[cell.buffer];
  bool inside = cell.index >= 0 && cell.index < buffer->length;
  if (buffer->space == SPACE_REGISTER && buffer->length == 1) return buffer->name;
  if (buffer->space == SPACE_REGISTER)
    return arena_printf(arena, "%s of %s", buffer->name,
                        describe_thread(arena, &trace->launches.items[buffer->launch], cell.index));
  if (inside && buffer->space == SPACE_SHARED && buffer->length > buffer->block_length)
    return arena_printf(arena, "%s[%d] of block %d", buffer->name,
                        cell.index % buffer->block_length, cell.index / buffer->block_length);
  for (int row = 0; inside && row < buffer->rows; row++)
    if (cell.index < buffer->row_starts[row + 1])
      return arena_printf(arena, "%s[%d][%d]", buffer->name, row,
                          cell.index - buffer->row_starts[row]);
  return arena_printf(arena, "%s[%d]", buffer->name, cell.index);
}

bool describe_is_infinite(const Write *write) {
  bool is_cleared_by_host = write->kind == WRITE_INPUT && write->folded && !write->coverage.count;
  return (write->identity || is_cleared_by_host) && fabs(value_number(write->value)) >= INT32_MAX;
}

static const char *shown_value(Arena *arena, Value value, bool is_infinite) {
  if (is_infinite) return value_number(value) < 0 ? "−∞" : "∞";
  return value.type == VALUE_NONE ? "?" : arena_strdup(arena, value_text(value).text);
}

const char *describe_value(Arena *arena, const Write *write) {
  return shown_value(arena, write->value, describe_is_infinite(write));
}

// An operand is spelled as the cell that it was read from shows it.
static bool is_infinite_operand(const Analysis *analysis, const Write *write, const Event *event) {
  if (event->kind == EVENT_IDENTITY) return fabs(value_number(value_of_event(event))) >= INT32_MAX;
  for (int i = write->first_source; i < write->first_source + write->source_count; i++) {
    int read = analysis->sources.items[i].write;
    if (read >= 0 && describe_is_infinite(&analysis->writes.items[read]) &&
        value_equal(analysis->writes.items[read].value, value_of_event(event)))
      return true;
  }
  return false;
}

// Looks through the stores of the write's own step that have no cell in the figure.
static const Event *maker_of(const Analysis *analysis, const Write *write, uint32_t id) {
  const Event *events = analysis->trace->events.items;
  while (events[id].kind == EVENT_LOAD && events[id].a &&
         analysis->event_steps[events[id].a] == write->step &&
         events[id].buffer == write->cell.buffer && events[events[id].a].a)
    id = events[events[id].a].a;
  return &events[id];
}

static const char *spell(Arena *arena, const Analysis *analysis, const Write *write, uint32_t id,
                         bool bracketed, int *operations) {
  const Event *event = maker_of(analysis, write, id);
  if (event->kind != EVENT_OP || ++*operations > MOST_SPELLED_OPERATIONS) {
    Value value = value_of_event(event);
    const char *shown = shown_value(arena, value, is_infinite_operand(analysis, write, event));
    return bracketed && value_number(value) < 0 ? arena_printf(arena, "(%s)", shown) : shown;
  }
  const char *symbol = op_symbol(event->op);
  bool left_is_op = maker_of(analysis, write, event->a)->kind == EVENT_OP;
  const char *left = spell(arena, analysis, write, event->a, symbol && left_is_op, operations);
  const char *right = spell(arena, analysis, write, event->b, symbol != NULL, operations);
  if (!symbol) return arena_printf(arena, "%s(%s, %s)", OP_NAMES[event->op], left, right);
  bool needs_brackets = bracketed || event->op >= OP_LESS;
  return arena_printf(arena, needs_brackets ? "(%s %s %s)" : "%s %s %s", left, symbol, right);
}

const char *describe_expression(Arena *arena, const Analysis *analysis, const Write *write) {
  if (write->kind != WRITE_COMPUTED) return NULL;
  int operations = 0;
  uint32_t value = analysis->trace->events.items[write->event].a;
  const char *text = spell(arena, analysis, write, value, false, &operations);
  return operations > 0 && operations <= MOST_SPELLED_OPERATIONS ? text : NULL;
}

// "s[3] and s[7]", or "12 cells"; NULL when there are none.
static const char *list_sources(Arena *arena, const Analysis *analysis, const Write *write,
                                bool addresses) {
  const char *names[MOST_LISTED_CELLS];
  int count = 0;
  for (int i = write->first_source; i < write->first_source + write->source_count; i++) {
    const Source *source = &analysis->sources.items[i];
    if ((source->kind == ARROW_ADDRESS) != addresses) continue;
    if (count < MOST_LISTED_CELLS)
      names[count] = describe_cell(arena, analysis->trace, source->from);
    count++;
  }
  if (count > MOST_LISTED_CELLS) return text_count(arena, count, "cell");
  return count ? text_series(arena, names, count) : NULL;
}

static const char *describe_operands(Arena *arena, const Analysis *analysis, const Write *write) {
  const char *values = list_sources(arena, analysis, write, false);
  const char *addresses = list_sources(arena, analysis, write, true);
  Text text = {.arena = arena};
  if (values) text_printf(&text, "from %s, ", values);
  if (addresses) text_printf(&text, "addressed by %s, ", addresses);
  text_printf(&text, "%son line %d", write->atomic ? "atomically, " : "", write->line);
  return text.bytes;
}

static const char *describe_meaning(Arena *arena, const Analysis *analysis, const Write *write) {
  static const char *const folds[OP_CHOICE_COUNT] = {"the sum of",           "the product of",
                                                     "the largest of",       "the smallest of",
                                                     "the last non-zero of", "made from"};
  const RunDescription *run = &analysis->trace->run;
  Coverage coverage = write->coverage;
  if (write->lost) return "lost: another thread wrote this cell too";
  if (write->padding) return "padding: the operator's identity";
  if (write->identity) return "the operator's identity";
  if (coverage.count == 0) return "";
  if (coverage.count == 1)
    return arena_printf(arena, "%sinput %d", write->folded ? "" : "made from ", coverage.first);

  // Out of order, `last` is not the last of anything.
  bool is_fold = write->folded && run->uses_op && !(run->op == OP_LAST && run->reorders_operands);
  const char *fold = is_fold ? folds[run->op] : "made from";
  if (coverage.count == 2)
    return arena_printf(arena, "%s inputs %d and %d", fold, coverage.first, coverage.last);
  if (coverage.count == coverage.last - coverage.first + 1)
    return arena_printf(arena, "%s inputs %d to %d", fold, coverage.first, coverage.last);
  return arena_printf(arena, "%s %d of the inputs from %d to %d", fold, coverage.count,
                      coverage.first, coverage.last);
}

WriteDescription describe_write(Arena *arena, const Analysis *analysis, int write) {
  const Trace *trace = analysis->trace;
  const Write *described = &analysis->writes.items[write];
  const char *cell = describe_cell(arena, trace, described->cell);
  const char *shown = describe_value(arena, described);
  if (described->kind == WRITE_INPUT)
    return (WriteDescription){arena_printf(arena, "%s = %s", cell, shown),
                              "copied to the device before the first launch",
                              describe_meaning(arena, analysis, described)};

  const Launch *launch = &trace->launches.items[analysis->steps.items[described->step].launch];
  const char *thread =
      describe_thread(arena, launch, described->block * launch->threads + described->thread);
  const Buffer *buffer = &trace->buffers.items[described->cell.buffer];
  // The thread has just been named, and with it the block.
  if (buffer->space == SPACE_REGISTER) cell = buffer->name;
  if (buffer->space == SPACE_SHARED && !buffer->rows)
    cell =
        arena_printf(arena, "%s[%d]", buffer->name, described->cell.index % buffer->block_length);
  const char *expression = describe_expression(arena, analysis, described);
  return (WriteDescription){
      arena_printf(arena, "%s wrote %s = %s%s%s", text_capitalized(arena, thread), cell,
                   expression ? expression : "", expression ? " = " : "", shown),
      describe_operands(arena, analysis, described), describe_meaning(arena, analysis, described)};
}
