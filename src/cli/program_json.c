#include "cli/program_json.h"

#include "analysis/verdict.h"

static json_t *size_json(Dim3 size) {
  return json_pack("[III]", (json_int_t)size.x, (json_int_t)size.y, (json_int_t)size.z);
}

static json_t *path_json(const Trace *trace, SourceLine line) {
  return json_of_text(line.line ? trace->sources.items[line.source].path : NULL);
}

static json_t *launch_json(const Trace *trace, const LaunchReport *report) {
  json_t *object = json_pack("{so so si so so sI sI sI}", "kernel", json_of_text(report->kernel),
                             "file", path_json(trace, report->line), "line", report->line.line,
                             "grid", size_json(report->grid), "block", size_json(report->block),
                             "shared_bytes", (json_int_t)report->shared_bytes, "blocks_checked",
                             (json_int_t)report->blocks_checked, "blocks_drawn",
                             (json_int_t)report->blocks_drawn);
  if (report->is_library) json_object_set_new(object, "library", json_true());
  if (report->ran_on_gpu)
    json_object_set_new(object, "gpu",
                        json_pack("{sf sI}", "seconds", report->gpu_seconds, "cells_differing",
                                  (json_int_t)report->gpu_differences));
  return object;
}

void program_json_write(JsonWriter *writer, const Trace *trace) {
  const ProgramRecord *program = trace->program;
  json_writer_member(writer, "compiler", json_of_text(program->compiler));
  json_writer_member(writer, "program",
                     json_pack("{so so si}", "stdout", json_of_text(program->output), "stderr",
                               json_of_text(program->errors), "status", program->status));
  json_writer_begin_array(writer, "launches");
  for (int i = 0; i < program->launches.count; i++)
    json_writer_item(writer, launch_json(trace, &program->launches.items[i]));
  json_writer_end_array(writer);
  json_writer_member(writer, "blocks", json_integer(program->blocks));
  json_writer_member(writer, "blocks_checked", json_integer(program->blocks_checked));
  json_writer_begin_array(writer, "notes");
  for (int i = 0; i < program->notes.count; i++)
    json_writer_item(writer, json_of_text(program->notes.items[i]));
  json_writer_end_array(writer);
  if (!trace_is_whole_program(trace)) return;
  if (trace->run.setting)
    json_writer_member(writer, "smallest_failing",
                       json_pack("{so}", "constants", json_of_text(trace->run.setting)));
  Arena *arena = arena_new();
  ProgramVerdict verdict = verdict_of(arena, trace);
  json_writer_member(writer, "verdict",
                     json_of_text(arena_printf(arena, "%s%s%s", verdict.headline,
                                               *verdict.coverage ? " " : "", verdict.coverage)));
  arena_free(arena);
}

void program_json_write_indices(JsonWriter *writer, const Trace *trace) {
  json_t *arrays = json_object();
  for (int b = 0; b < trace->buffers.count; b++) {
    const Buffer *buffer = &trace->buffers.items[b];
    if (!buffer->indices) continue;
    json_t *indices = json_array();
    for (int i = 0; i < buffer_period(buffer); i++)
      json_array_append_new(indices, json_integer(buffer->indices[i]));
    json_object_set_new(arrays, buffer->name, indices);
  }
  if (json_object_size(arrays))
    json_writer_member(writer, "indices", arrays);
  else
    json_decref(arrays);
}

void program_json_add_lines(json_t *finding, const Trace *trace, const Fault *fault) {
  json_t *lines = json_array(), *files = json_array();
  SourceLine sorted[FAULT_MOST_LINES];
  for (int i = 0, count = fault_sorted_lines(fault, sorted); i < count; i++) {
    json_array_append_new(lines, json_integer(sorted[i].line));
    json_array_append_new(files, path_json(trace, sorted[i]));
  }
  json_object_set_new(finding, "lines", lines);
  json_object_set_new(finding, "file", path_json(trace, fault->lines[0]));
  if (trace->sources.count > 1)
    json_object_set_new(finding, "files", files);
  else
    json_decref(files);
}
