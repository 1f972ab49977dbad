// The words beside each strip.
#include "base/text.h"
#include "figure/diagram/fitting.h"
#include "figure/folding.h"

static bool same_phase(const Analysis *analysis, int step, int other) {
  return other > 0 && other < analysis->steps.count &&
         text_equal(analysis->steps.items[step].phase, analysis->steps.items[other].phase);
}

static bool is_in_long_phase(const Analysis *analysis, int step) {
  return step > 0 && (same_phase(analysis, step, step - 1) || same_phase(analysis, step, step + 1));
}

static bool has_several_phases(const Analysis *analysis) {
  for (int step = 2; step < analysis->steps.count; step++)
    if (!same_phase(analysis, step, 1)) return true;
  return false;
}

const char *labels_buffer_names(Arena *arena, const Graph *graph, const Strip *strip) {
  const Buffer *buffers = graph->analysis->trace->buffers.items;
  bool is_written = strip->kind == STRIP_WRITTEN;
  const char *first = buffers[strip->layers[0].buffer].name;
  const char *last = buffers[strip->layers[strip->layer_count - 1].buffer].name;
  if (strip->table_row >= 0) return arena_printf(arena, "%s[%d]", last, strip->table_row);
  if (is_written && strip->register_buffer >= 0) first = buffers[strip->register_buffer].name;
  return first == last ? first : arena_printf(arena, "%s → %s", first, last);
}

static const char *step_label(Arena *arena, const Analysis *analysis, int index, bool phase_known) {
  const Step *step = &analysis->steps.items[index];
  if (phase_known) return *step->detail ? step->detail : arena_printf(arena, "step %d", index);
  if (analysis->trace->program && !analysis_is_host_step(analysis, index)) return step->phase;
  return *step->detail ? arena_printf(arena, "%s, %s", step->phase, step->detail) : step->phase;
}

// A page that shows a buffer at two earlier times says which is which.
static const char *repeat_label(Arena *arena, const Graph *graph, int index) {
  const Strip *strip = &graph->strips.items[index];
  for (int s = graph->first_strip[strip->step]; s < graph->first_strip[strip->step + 1]; s++) {
    const Strip *other = &graph->strips.items[s];
    if (other->kind == STRIP_REPEATED && other->state_step != strip->state_step &&
        other->layers[0].buffer == strip->layers[0].buffer && other->table_row == strip->table_row)
      return arena_printf(arena, "at step %d", strip->state_step);
  }
  return index == graph->first_strip[strip->step] ? "before" : "";
}

// A single value that a step sets aside keeps its own name, and leaves the step's to the data.
static bool is_set_aside(const Graph *graph, int index) {
  const Strip *strip = &graph->strips.items[index];
  const Buffer *buffer = &graph->analysis->trace->buffers.items[strip->layers[0].buffer];
  return buffer->length == 1 && strip->step > 0 &&
         index + 1 < graph->first_strip[strip->step + 1] && strip[1].kind == STRIP_WRITTEN &&
         strip[1].layers[0].placement->count > 1;
}

static void name_step(Arena *arena, Diagram *diagram, int step, bool has_phases) {
  const Graph *graph = diagram->graph;
  const Analysis *analysis = diagram->analysis;
  bool is_page = graph->view == VIEW_STEP, named = false, has_output = false;
  const Fold *fold = graph->folds[step];
  bool phase_known = !fold && is_in_long_phase(analysis, step);
  for (int s = graph->first_strip[step]; s < graph->first_strip[step + 1]; s++) {
    const Strip *strip = &graph->strips.items[s];
    StripLayout *layout = &diagram->strips[s];
    layout->names = labels_buffer_names(arena, graph, strip);
    layout->bracketed = phase_known && (has_phases || is_page) && strip->kind != STRIP_EXPECTED;
    layout->label = "";
    if (strip->kind == STRIP_EXPECTED) {
      layout->label = "serial answer";
      layout->names = "";
    } else if (strip->kind == STRIP_REPEATED) {
      if (is_page) layout->label = repeat_label(arena, graph, s);
    } else {
      layout->is_output =
          step == analysis->steps.count - 1 && graph_shows_role(graph, strip, ROLE_OUTPUT);
      bool takes_label = step > 0 ? phase_known || fold || !is_set_aside(graph, s)
                                  : graph_shows_role(graph, strip, ROLE_INPUT);
      if (!named && takes_label)
        layout->label = fold ? fold->name : step_label(arena, analysis, step, phase_known);
      if (*layout->label && phase_known && !*analysis->steps.items[step].detail &&
          analysis->steps.items[step].row_count > 1)
        layout->brief = arena_printf(arena, "%d: ", step);
      named |= takes_label;
      layout->is_output &= !has_output;
      has_output |= layout->is_output;
    }
  }
}

static bool continues_buffer(const Graph *graph, int index) {
  const Strip *strip = &graph->strips.items[index], *above = strip - 1;
  return strip->layer_count == 1 && strip->register_buffer < 0 && strip->table_row < 0 &&
         strip->layers[0].buffer == above->layers[above->layer_count - 1].buffer;
}

// The sides of a comparison on P processors take different times over a step.
static void name_times(Arena *arena, Diagram *diagram) {
  const Step *steps = diagram->analysis->steps.items;
  for (int s = diagram->graph->first_strip[0]; s < diagram->graph->strips.count; s++) {
    const Strip *strip = &diagram->graph->strips.items[s];
    if (strip->step == 0 || strip->kind != STRIP_WRITTEN || !*diagram->strips[s].label) continue;
    int64_t time = steps[strip->step].so_far.steps_on_p - steps[strip->step - 1].so_far.steps_on_p;
    diagram->strips[s].names = arena_printf(arena, "time +%s", text_grouped(arena, time));
    diagram->strips[s].is_timed = true;
  }
}

void labels_name_strips(Arena *arena, Diagram *diagram) {
  bool has_phases = has_several_phases(diagram->analysis);
  for (int step = 0; step < diagram->analysis->steps.count; step++)
    name_step(arena, diagram, step, has_phases);
  // A buffer is named again only after another has come between.
  for (int s = diagram->graph->strips.count - 1; s > diagram->graph->first_strip[0]; s--) {
    StripLayout *layout = &diagram->strips[s];
    if (diagram->graph->view != VIEW_STEP && *layout->label && continues_buffer(diagram->graph, s))
      layout->names = "";
  }
  for (int s = diagram->graph->first_strip[0];
       diagram->options.is_spare && s < diagram->graph->strips.count; s++)
    if (*diagram->strips[s].label &&
        diagram->analysis->steps.items[diagram->graph->strips.items[s].step].row_count <= 2 &&
        diagram->graph->strips.items[s].table_row < 0 && !diagram->analysis->trace->program)
      diagram->strips[s].names = "";
  if (diagram->options.has_rival && diagram->analysis->trace->run.processors)
    name_times(arena, diagram);
}

void labels_mark_folds(Diagram *diagram, const FigureOptions *options) {
  const Graph *graph = diagram->graph;
  for (int i = diagram->analysis->folds.count - 1; i >= 0; i--) {
    const Fold *fold = &diagram->analysis->folds.items[i], *closed = graph->folds[fold->first];
    int strip = graph->first_strip[fold->first], end = graph->first_strip[fold->last + 1];
    while (strip < end && !*diagram->strips[strip].label) strip++;
    if (strip == end ||
        (closed ? closed != fold
                : fold->is_phase && diagram->strips[strip].bracketed && !fold->starts_closed))
      continue;
    if (folding_allows(diagram->analysis, options, fold)) diagram->strips[strip].fold = fold;
  }
}
