// What a slide says around its figures.
#include "base/integers.h"
#include "base/text.h"
#include "figure/run_words.h"
#include "figure/slide/slide_layout.h"
#include "options/steps.h"

enum { MOST_DESCRIBED_VALUES = 64 };

int slide_frame_count(const Slide *slide) {
  if (slide->comparison) return slide->comparison->frames.count;
  return int_max(slide->runs[0]->steps.count, 1);
}

const char *slide_caption(Arena *arena, const Slide *slide, int frame) {
  const char *own = steps_caption(slide->options.figure.captions, frame);
  if (own) return own;
  if (slide->comparison) return comparison_caption(arena, slide->comparison, frame);
  const Analysis *analysis = slide->runs[0];
  if (!analysis->steps.count) return "This run was only counted, so it has no steps to show.";
  return figure_caption(arena, analysis, &slide->options.figure,
                        int_clamp(frame, 0, analysis->steps.count - 1));
}

int slide_step(const Slide *slide, int side, int frame) {
  return slide->comparison ? slide->comparison->frames.items[frame].steps[side] : frame;
}

const char *slide_title(Arena *arena, const Slide *slide) {
  if (slide->options.title) return slide->options.title;
  return slide->comparison ? comparison_title(arena, slide->comparison)
                           : slide->runs[0]->trace->run.title;
}

const char *slide_subtitle(Arena *arena, const Slide *slide) {
  const Trace *trace = slide->runs[0]->trace;
  if (slide->options.title) return "";
  return run_words_join(arena, run_words_task(arena, trace), run_words_size(arena, trace));
}

// A slide has no controls to show the operator, and a worksheet no steps.
const char *slide_side_subtitle(Arena *arena, const Slide *slide, int side, int frame) {
  const char *task = run_words_task(arena, slide->runs[side]->trace);
  if (slide->options.figure.blank_computed) return task;
  return run_words_join(arena, task, comparison_progress(arena, slide->comparison, frame, side));
}

static const char *step_position(Arena *arena, const Slide *slide, int frame) {
  if (slide->comparison) return comparison_position(arena, slide->comparison, frame);
  return arena_printf(arena, "step %s of %s", text_grouped(arena, frame),
                      text_grouped(arena, slide_frame_count(slide) - 1));
}

const char *slide_position(Arena *arena, const Slide *slide, int frame) {
  const char *step = step_position(arena, slide, frame);
  if (!slide->columns) return step;
  return arena_printf(arena, "%s, columns %d to %d", step, slide->first_column,
                      slide->first_column + slide->options.figure.columns_in_sight - 1);
}

const char *slide_devices(Arena *arena, const Slide *slide) {
  const char *labels[MAX_SIDES];
  Text text = {.arena = arena};
  for (int side = 0; side < slide->side_count; side++) {
    labels[side] = trace_device_label(arena, slide->runs[side]->trace);
    if (text_find_name(labels[side], labels, side) < 0)
      text_printf(&text, "%s%s", side ? "; " : "", labels[side]);
  }
  const Trace *trace = slide->runs[0]->trace;
  if (trace->run.schedule && !slide->comparison)
    text_printf(&text, ", on %s", trace_schedule_label(arena, trace));
  return text_string(&text);
}

static void describe_step(Text *text, const Analysis *analysis, int index) {
  const Step *step = &analysis->steps.items[index];
  for (int r = step->first_row; r < step->first_row + step->row_count; r++) {
    int buffer_index = analysis->rows.items[r].buffer;
    const Buffer *buffer = &analysis->trace->buffers.items[buffer_index];
    int end = buffer->length;
    while (end > 1 && analysis_write_at(analysis, (Cell){buffer_index, end - 1}, index) < 0) end--;
    text_printf(text, " %s:", buffer->name);
    for (int i = 0; i < end && i < MOST_DESCRIBED_VALUES; i++) {
      Value value = analysis_value_at(analysis, (Cell){buffer_index, i}, index);
      text_printf(text, " %s", value.type == VALUE_NONE ? "empty" : value_text(value).text);
    }
    if (end > MOST_DESCRIBED_VALUES) text_printf(text, " and %d more", end - MOST_DESCRIBED_VALUES);
    text_append(text, ".");
  }
}

const char *slide_description(Arena *arena, const Slide *slide, int frame) {
  if (slide->options.figure.blank_computed) return "The computed cells are blank, to be filled in.";
  Text text = {.arena = arena};
  text_append(&text, slide_caption(arena, slide, frame));
  for (int i = 0; i < slide->side_count; i++) {
    const Analysis *analysis = slide->runs[i];
    if (slide->comparison) text_printf(&text, " %s:", analysis->trace->run.title);
    if (analysis->steps.count) describe_step(&text, analysis, slide_step(slide, i, frame));
  }
  return text_string(&text);
}

const char *slide_losses_notice(Arena *arena, unsigned losses, const char *slides) {
  static const char *const PARTS[] = {"the code", "the counters", "the key"};
  static const char *const WAYS[] = {"turn a page when the rows run out", "show one step at a time",
                                     "show only some of the columns", "show values as colours",
                                     "continue their columns on further slides"};
  const char *parts[COUNT_OF(PARTS)], *clauses[COUNT_OF(WAYS) + 1];
  int part_count = 0, count = 0;
  for (int i = 0; i < COUNT_OF(WAYS); i++)
    if (losses & (unsigned)SLIDE_TURNS_PAGES << i) clauses[count++] = WAYS[i];
  for (int i = 0; i < COUNT_OF(PARTS); i++)
    if (losses & (unsigned)SLIDE_LACKS_CODE << i) parts[part_count++] = PARTS[i];
  if (part_count)
    clauses[count++] = arena_printf(arena, "leave out %s", text_series(arena, parts, part_count));
  if (!count) return NULL;
  return arena_printf(arena, "to keep text legible, %s %s", slides,
                      text_series(arena, clauses, count));
}
