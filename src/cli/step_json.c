#include "cli/step_json.h"

#include <inttypes.h>

// A buffer as JSON names it: each block's part of a shared array stands alone.
typedef struct {
  int first, length;
  int64_t block;  // -1 for a whole buffer.
} BufferPart;

typedef struct {
  const JsonWriter *writer;
  const Analysis *analysis;
  const char **names;  // Of each buffer, quoted and escaped, but for the last quote.
  Text text;
} StepWriter;

static BufferPart part_holding(const Trace *trace, Cell cell) {
  const Buffer *buffer = &trace->buffers.items[cell.buffer];
  if (buffer->space != SPACE_SHARED ||
      !launch_has_several_blocks(&trace->launches.items[buffer->launch]))
    return (BufferPart){0, buffer->length, -1};
  int block = cell.index / buffer->block_length;
  return (BufferPart){block * buffer->block_length, buffer->block_length,
                      launch_true_block(&trace->launches.items[buffer->launch], block)};
}

static int64_t index_in_part(const Trace *trace, Cell cell, BufferPart part) {
  const Buffer *buffer = &trace->buffers.items[cell.buffer];
  return buffer->indices ? buffer_true_index(buffer, cell.index) : cell.index - part.first;
}

json_t *step_json_cell(const Trace *trace, Cell cell) {
  BufferPart part = part_holding(trace, cell);
  const char *name = trace->buffers.items[cell.buffer].name;
  json_t *of_block = part.block < 0 ? NULL : json_sprintf("%s@%" PRId64, name, part.block);
  return json_pack("[oI]", of_block ? of_block : json_of_text(name),
                   (json_int_t)index_in_part(trace, cell, part));
}

json_t *step_json_memory(const MemoryCounters *memory) {
  return json_pack("{sI sI si sI sI sI sI}", "shared_requests", (json_int_t)memory->shared_requests,
                   "conflicted_requests", (json_int_t)memory->conflicted_requests, "bank_ways",
                   memory->bank_ways, "global_requests", (json_int_t)memory->global_requests,
                   "sectors", (json_int_t)memory->sectors, "warps", (json_int_t)memory->warps,
                   "divergent_warps", (json_int_t)memory->divergent_warps);
}

static void append_name(StepWriter *out, int buffer, BufferPart part) {
  text_append(&out->text, out->names[buffer]);
  if (part.block >= 0) {
    text_append(&out->text, "@");
    json_append_integer(&out->text, part.block);
  }
  text_append(&out->text, "\"");
}

static void append_cell(StepWriter *out, const char *before, Cell cell) {
  BufferPart part = part_holding(out->analysis->trace, cell);
  text_append(&out->text, before);
  append_name(out, cell.buffer, part);
  text_append(&out->text, ", ");
  json_append_integer(&out->text, index_in_part(out->analysis->trace, cell, part));
}

// Of two parts with one name, the first that the step writes is given.
static void append_buffers(StepWriter *out, const Step *step) {
  const Analysis *analysis = out->analysis;
  json_t *given = json_object();
  Cell last = NO_CELL;
  for (int w = step->first_write; w < step->first_write + step->write_count; w++) {
    const Write *write = &analysis->writes.items[w];
    BufferPart part = part_holding(analysis->trace, write->cell);
    if (cells_equal(last, (Cell){write->cell.buffer, part.first})) continue;
    last = (Cell){write->cell.buffer, part.first};
    const char *key =
        arena_printf(out->text.arena, "%s@%" PRId64, out->names[last.buffer], part.block);
    if (json_object_get(given, key)) continue;
    if (json_object_size(given)) text_append(&out->text, ", ");
    json_object_set_new(given, key, json_true());
    append_name(out, last.buffer, part);
    text_append(&out->text, ": [");
    for (int i = 0; i < part.length; i++) {
      if (i) text_append(&out->text, ", ");
      json_append_value(
          out->writer, &out->text,
          analysis_value_at(analysis, (Cell){last.buffer, part.first + i}, write->step));
    }
    text_append(&out->text, "]");
  }
  json_decref(given);
}

static void append_arrows(StepWriter *out, const Step *step) {
  static const char *const ENDS[] = {[ARROW_OPERAND] = ", \"kind\": \"operand\"}",
                                     [ARROW_COPY] = ", \"kind\": \"copy\"}",
                                     [ARROW_ADDRESS] = ", \"kind\": \"address\"}"};
  const Analysis *analysis = out->analysis;
  const Launch *launch = &analysis->trace->launches.items[step->launch];
  int count = 0;
  for (int w = step->first_write; w < step->first_write + step->write_count; w++) {
    const Write *write = &analysis->writes.items[w];
    for (int i = 0; i < write->source_count && analysis->rows.items[write->row].echo_of < 0; i++) {
      const Source *source = &analysis->sources.items[write->first_source + i];
      append_cell(out, count++ ? ", {\"from\": [" : "{\"from\": [", source->from);
      append_cell(out, "], \"to\": [", write->cell);
      text_append(&out->text, "], \"block\": ");
      json_append_integer(&out->text, launch_true_block(launch, write->block));
      text_append(&out->text, ", \"thread\": ");
      json_append_integer(&out->text, write->thread);
      text_append(&out->text, ENDS[source->kind]);
    }
  }
}

static void append_step(StepWriter *out, const Step *step) {
  json_t *lines = json_array();
  for (int i = 0; i < step->lines.count; i++)
    json_array_append_new(lines, json_integer(step->lines.items[i]));
  json_append(out->writer, &out->text,
              json_pack("{so so so so}", "phase", json_of_text(step->phase), "detail",
                        json_of_text(step->detail), "caption", json_of_text(step->caption), "lines",
                        lines));
  out->text.length--;  // The object goes on.
  text_append(&out->text, ", \"buffers\": {");
  append_buffers(out, step);
  text_append(&out->text, "}, \"arrows\": [");
  append_arrows(out, step);
  text_append(&out->text, "], \"memory\": ");
  json_append(out->writer, &out->text, step_json_memory(&step->memory));
  text_append(&out->text, "}");
}

void step_json_write_all(JsonWriter *writer, const Analysis *analysis) {
  Arena *arena = arena_new();
  const Trace *trace = analysis->trace;
  StepWriter out = {
      writer, analysis, ARENA_ARRAY(arena, const char *, trace->buffers.count), {.arena = arena}};
  for (int i = 0; i < trace->buffers.count; i++) {
    Text name = {.arena = arena};
    json_append(writer, &name, json_of_text(trace->buffers.items[i].name));
    out.names[i] = arena_strndup(arena, name.bytes, (size_t)name.length - 1);
  }
  json_writer_begin_array(writer, "steps");
  for (int i = 0; i < analysis->steps.count && !ferror(writer->stream); i++) {
    out.text.length = 0;
    append_step(&out, &analysis->steps.items[i]);
    json_writer_item_text(writer, out.text.bytes);
  }
  json_writer_end_array(writer);
  arena_free(arena);
}
