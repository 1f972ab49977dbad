// The words beside each strip.
#include "base/text.h"
#include "figure/diagram/layout.h"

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

static const char *buffer_names(Arena *arena, const Sheet *sheet, const Strip *strip) {
  const Buffer *buffers = sheet->analysis->trace->buffers.items;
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
  return *step->detail ? arena_printf(arena, "%s, %s", step->phase, step->detail) : step->phase;
}

static void name_step(Arena *arena, Diagram *diagram, int step, bool has_phases) {
  const Sheet *sheet = diagram->sheet;
  const Analysis *analysis = diagram->analysis;
  bool is_page = sheet->view == VIEW_STEP, named = false, has_output = false;
  bool phase_known = is_in_long_phase(analysis, step);
  for (int s = sheet->first_strip[step]; s < sheet->first_strip[step + 1]; s++) {
    const Strip *strip = &sheet->strips.items[s];
    StripLayout *layout = &diagram->strips[s];
    layout->names = buffer_names(arena, sheet, strip);
    layout->bracketed = phase_known && (has_phases || is_page) && strip->kind != STRIP_EXPECTED;
    layout->label = "";
    if (strip->kind == STRIP_EXPECTED) {
      layout->label = "serial answer";
      layout->names = "";
    } else if (strip->kind == STRIP_REPEATED) {
      if (is_page && s == sheet->first_strip[step]) layout->label = "before";
    } else {
      layout->is_output =
          step == analysis->steps.count - 1 && sheet_shows_role(sheet, strip, ROLE_OUTPUT);
      bool is_plain_input = step > 0 || sheet_shows_role(sheet, strip, ROLE_INPUT);
      if (!named && is_plain_input) layout->label = step_label(arena, analysis, step, phase_known);
      if (*layout->label && phase_known && !*analysis->steps.items[step].detail &&
          analysis->steps.items[step].row_count > 1)
        layout->brief = arena_printf(arena, "%d: ", step);
      named |= is_plain_input;
      layout->is_output &= !has_output;
      has_output |= layout->is_output;
    }
  }
}

static bool continues_buffer(const Sheet *sheet, int index) {
  const Strip *strip = &sheet->strips.items[index], *above = strip - 1;
  return strip->layer_count == 1 && strip->register_buffer < 0 && strip->table_row < 0 &&
         strip->layers[0].buffer == above->layers[above->layer_count - 1].buffer;
}

void labels_name_strips(Arena *arena, Diagram *diagram) {
  bool has_phases = has_several_phases(diagram->analysis);
  for (int step = 0; step < diagram->analysis->steps.count; step++)
    name_step(arena, diagram, step, has_phases);
  // A buffer is named again only after another has come between.
  for (int s = diagram->sheet->strips.count - 1; s > diagram->sheet->first_strip[0]; s--) {
    StripLayout *layout = &diagram->strips[s];
    if (diagram->sheet->view != VIEW_STEP && *layout->label && continues_buffer(diagram->sheet, s))
      layout->names = "";
  }
}
