#include "analysis/describe.h"

#include <inttypes.h>
#include <math.h>

#include "analysis/expression.h"
#include "base/file.h"
#include "base/text.h"

enum { MOST_LISTED_CELLS = 4 };

// "3", "(3, 1)" or "(3, 1, 0)", as the shape has dimensions.
static const char *coordinates(Arena *arena, Dim3 size, int64_t number) {
  if (size.y <= 1 && size.z <= 1) return arena_printf(arena, "%" PRId64, number);
  Dim3 at = dim3_at(size, number);
  if (size.z == 1) return arena_printf(arena, "(%u, %u)", at.x, at.y);
  return arena_printf(arena, "(%u, %u, %u)", at.x, at.y, at.z);
}

const char *describe_block_number(Arena *arena, const Launch *launch, int block) {
  return coordinates(arena, launch->grid, launch_true_block(launch, block));
}

const char *describe_thread(Arena *arena, const Launch *launch, int grid_thread) {
  if (launch->kind == LAUNCH_LIBRARY) return launch->kernel;
  if (launch->kind == LAUNCH_UNDRAWN) return "a block that is not drawn";
  if (launch->kind != LAUNCH_KERNEL) return "the host";
  if (!launch_has_several_blocks(launch))
    return arena_printf(arena, "thread %s", coordinates(arena, launch->block, grid_thread));
  return arena_printf(arena, "thread %s of block %s",
                      coordinates(arena, launch->block, grid_thread % launch->threads),
                      describe_block_number(arena, launch, grid_thread / launch->threads));
}

const char *describe_element(Arena *arena, const Buffer *buffer, int64_t index) {
  Text text = {.arena = arena};
  text_append(&text, buffer->array ? buffer->array : buffer->name);
  int64_t middle = buffer->shape[0], inner = buffer->shape[1];
  bool is_scalar = buffer->type && buffer->block_length == 1 && buffer->whole_length <= 1;
  if (index >= 0 && middle && inner)
    text_printf(&text, "[%" PRId64 "][%" PRId64 "][%" PRId64 "]", index / inner / middle,
                index / inner % middle, index % inner);
  else if (index >= 0 && middle)
    text_printf(&text, "[%" PRId64 "][%" PRId64 "]", index / middle, index % middle);
  else if (index || !is_scalar)
    text_printf(&text, "%s[%" PRId64 "]", middle && inner ? "[0][0]" : middle ? "[0]" : "", index);
  if (buffer->field) text_printf(&text, "%s%s", *buffer->field == '[' ? "" : ".", buffer->field);
  return text.bytes;
}

const char *describe_cell(Arena *arena, const Trace *trace, Cell cell) {
  const Buffer *buffer = &trace->buffers.items[cell.buffer];
  if (buffer->space == SPACE_REGISTER && buffer->length == 1) return buffer->name;
  if (cell.index < 0 || cell.index >= buffer->length)
    return describe_element(arena, buffer, cell.index);
  const Launch *launch = buffer->block_length ? &trace->launches.items[buffer->launch] : NULL;
  if (launch && buffer->space == SPACE_REGISTER && buffer->block_length == launch->threads)
    return arena_printf(arena, "%s of %s", buffer->name,
                        describe_thread(arena, launch, cell.index));
  const char *element = describe_element(arena, buffer, buffer_true_index(buffer, cell.index));
  if (launch && launch_has_several_blocks(launch))
    return arena_printf(arena, "%s of block %s", element,
                        describe_block_number(arena, launch, cell.index / buffer->block_length));
  for (int row = 0; row < buffer->rows && !buffer->shape[0]; row++)
    if (cell.index < buffer->row_starts[row + 1])
      return arena_printf(arena, "%s[%d][%d]", buffer->name, row,
                          cell.index - buffer->row_starts[row]);
  return element;
}

const char *describe_line(Arena *arena, const Trace *trace, SourceLine line) {
  if (line.source == 0 || !line.line) return arena_printf(arena, "line %d", line.line);
  return arena_printf(arena, "line %d of %s", line.line,
                      file_base_name(trace->sources.items[line.source].path));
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
      names[count] = arena_printf(arena, source->kept ? "the value kept from %s" : "%s",
                                  describe_cell(arena, analysis->trace, source->from));
    count++;
  }
  if (write->has_more_sources && count && !addresses)
    return arena_printf(arena, "at least %s", text_count(arena, count, "cell"));
  if (count > MOST_LISTED_CELLS) return text_count(arena, count, "cell");
  return count ? text_series(arena, names, count) : NULL;
}

static const char *describe_operands(Arena *arena, const Analysis *analysis, const Write *write) {
  const char *values = list_sources(arena, analysis, write, false);
  const char *addresses = list_sources(arena, analysis, write, true);
  Text text = {.arena = arena};
  if (values) text_printf(&text, "from %s, ", values);
  if (addresses) text_printf(&text, "addressed by %s, ", addresses);
  const Trace *trace = analysis->trace;
  SourceLine line = {trace->program ? trace->events.items[write->event].source : 0, write->line};
  if (analysis_is_host_step(analysis, write->step))
    line = trace->launches.items[analysis->steps.items[write->step].launch].host_line;
  text_printf(&text, "%son %s", write->atomic ? "atomically, " : "",
              describe_line(arena, trace, line));
  return text.bytes;
}

static const char *describe_meaning(Arena *arena, const Analysis *analysis, const Write *write) {
  static const char *const folds[OP_CHOICE_COUNT] = {"the sum of",           "the product of",
                                                     "the largest of",       "the smallest of",
                                                     "the last non-zero of", "made from"};
  const RunDescription *run = &analysis->trace->run;
  Coverage coverage = write->coverage;
  if (write->lost)
    return write->collided ? "overwritten: another thread wrote this cell too"
                           : "another thread wrote the same value here";
  if (write->padding) return "padding: the operator's identity";
  if (write->identity) return "the operator's identity";
  if (coverage.count == 0 || write->has_more_sources) return "";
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
                              trace->program ? "on the device before the first launch"
                                             : "copied to the device before the first launch",
                              describe_meaning(arena, analysis, described)};

  const Launch *launch = &trace->launches.items[analysis->steps.items[described->step].launch];
  const char *thread =
      describe_thread(arena, launch, described->block * launch->threads + described->thread);
  const Buffer *buffer = &trace->buffers.items[described->cell.buffer];
  // The thread has just been named, and with it the block.
  if (buffer->space == SPACE_REGISTER) cell = buffer->name;
  if (buffer->space == SPACE_SHARED && !buffer->rows)
    cell = describe_element(arena, buffer, buffer_true_index(buffer, described->cell.index));
  const char *expression = expression_spelled(arena, analysis, described);
  return (WriteDescription){
      arena_printf(arena, "%s wrote %s = %s%s%s",
                   launch->kind == LAUNCH_LIBRARY ? thread : text_capitalized(arena, thread), cell,
                   expression ? expression : "", expression ? " = " : "", shown),
      describe_operands(arena, analysis, described), describe_meaning(arena, analysis, described)};
}
