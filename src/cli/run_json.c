#include "cli/run_json.h"

#include "cli/program_json.h"
#include "cli/step_json.h"
#include "cli/why_report.h"

enum { RUN_JSON_FORMAT = 1 };

static void set_count(json_t *object, const char *name, int64_t count) {
  json_object_set_new(object, name, json_integer(count));
}

static json_t *counters_json(const Analysis *analysis) {
  const Counters *counters = &analysis->counters;
  json_t *object = json_object();
  set_count(object, "work", counters->work);
  set_count(object, "span", counters->span);
  set_count(object, "barriers", counters->barriers);
  set_count(object, "launches", counters->launches);
  set_count(object, "steps_on_p", counters->steps_on_p);
  if (!analysis->trace->counts_only || analysis->trace->program) {
    set_count(object, "global_reads", counters->global_reads);
    set_count(object, "global_writes", counters->global_writes);
  }
  set_count(object, "peak_bytes", counters->peak_bytes);
  return object;
}

static json_t *finding_json(const Trace *trace, const Finding *finding) {
  json_t *object = json_pack("{ss si so}", "kind", FINDING_NAMES[finding->kind], "line",
                             finding->line, "message", json_of_text(finding->message));
  if (finding->fault) program_json_add_lines(object, trace, finding->fault);
  if (finding->other_line) set_count(object, "other_line", finding->other_line);
  if (finding->step >= 0) set_count(object, "step", finding->step);
  if (finding->cell.buffer >= 0 && finding->kind != FINDING_OUT_OF_BOUNDS)
    json_object_set_new(object, "cell", step_json_cell(trace, finding->cell));
  return object;
}

static void write_description(JsonWriter *writer, const Trace *trace) {
  const RunDescription *run = &trace->run;
  json_writer_member(writer, "format", json_integer(RUN_JSON_FORMAT));
  json_writer_member(writer, "algorithm", json_of_text(run->algorithm));
  json_writer_member(writer, "backend", json_string(BACKEND_NAMES[trace->backend]));
  json_writer_member(writer, "device", json_of_text(trace->device));
  if (!trace_is_whole_program(trace)) {
    json_writer_member(writer, "n", json_integer(run->n));
    json_writer_member(writer, "type", json_of_text(VALUE_TYPE_NAMES[run->type]));
  }
  if (run->uses_op) json_writer_member(writer, "op", json_string(OP_NAMES[run->op]));
  if (run->processors) json_writer_member(writer, "processors", json_integer(run->processors));
  if (run->toy.warp || run->toy.banks)
    json_writer_member(
        writer, "toy",
        json_pack("{si si}", "warp", trace_warp_lanes(trace), "banks", trace_banks(trace)));
  if (run->schedule)
    json_writer_member(writer, "schedule", json_string(SCHEDULE_NAMES[run->schedule]));
  if (run->schedule_seed)
    json_writer_member(writer, "schedule_seed", json_integer(run->schedule_seed));
  if (run->plain_runs)
    json_writer_member(writer, "plain",
                       json_pack("{si si}", "runs", run->plain_runs, "wrong", run->plain_wrong));
}

static void write_data(JsonWriter *writer, const Analysis *analysis) {
  const Trace *trace = analysis->trace;
  json_writer_member(writer, "input", json_of_numbers(&trace->input));
  if (trace->with.count) json_writer_member(writer, "with", json_of_numbers(&trace->with));
  json_writer_member(writer, "output", json_of_numbers(&trace->output));
  if (!analysis->correct && !trace_is_whole_program(trace))
    json_writer_member(writer, "expected", json_of_numbers(&trace->expected));
}

static void write_findings(JsonWriter *writer, const char *name, const Trace *trace,
                           const FindingArray *findings) {
  json_writer_begin_array(writer, name);
  for (int i = 0; i < findings->count; i++)
    json_writer_item(writer, finding_json(trace, &findings->items[i]));
  json_writer_end_array(writer);
}

static void write_steps(JsonWriter *writer, const Analysis *analysis) {
  json_writer_member(writer, "memory", step_json_memory(&analysis->memory));
  if (analysis->trace->program) program_json_write_indices(writer, analysis->trace);
  step_json_write_all(writer, analysis);
}

static void write_run(JsonWriter *writer, const Analysis *analysis, bool with_steps) {
  const Trace *trace = analysis->trace;
  for (int i = 0; i < trace->buffers.count; i++)
    writer->has_doubles |= trace->buffers.items[i].type == VALUE_F64;
  write_description(writer, trace);
  bool has_arrays = !trace_is_whole_program(trace) || trace->program->is_drawn_whole;
  if (with_steps && has_arrays) write_data(writer, analysis);
  if (!trace_is_whole_program(trace))
    json_writer_member(writer, "correct", json_boolean(analysis->correct));
  json_writer_member(writer, "counters", counters_json(analysis));
  if (trace->program) program_json_write(writer, trace);
  if (with_steps) write_steps(writer, analysis);
  write_findings(writer, "findings", trace, &analysis->findings);
  if (trace->program) write_findings(writer, "warnings", trace, &analysis->warnings);
  bool has_cell = analysis->explained && analysis->cause->cell.buffer >= 0;
  why_report_write(writer, analysis,
                   has_cell ? step_json_cell(trace, analysis->cause->cell) : NULL);
}

void run_json_write(JsonWriter *writer, const Analysis *analysis) {
  write_run(writer, analysis, !analysis->trace->counts_only);
}

void run_json_write_brief(JsonWriter *writer, const Analysis *analysis) {
  write_run(writer, analysis, false);
}
