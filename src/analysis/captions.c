// A sentence for each step, from the shape of its writes or, where the trace says what a phase is
// for, from that. No algorithm is known by name.
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "analysis/describe.h"
#include "analysis/expression.h"
#include "analysis/stages.h"
#include "analysis/write_group.h"
#include "base/text.h"

enum { MOST_OTHER_ARRAYS = 4 };

typedef struct {
  Arena *arena;
  const Analysis *analysis;
  const Step *step;
  const AnalysisBuild *build;
  Text text;
  int collisions_at;
} Caption;

static const Buffer *buffer_at(const Caption *caption, int buffer) {
  return &caption->analysis->trace->buffers.items[buffer];
}

// "Four threads each add", "one thread adds".
static void say_subject(Caption *caption, int threads, const char *verb) {
  text_printf(&caption->text, "%s %s", text_count(caption->arena, threads, "thread"),
              threads == 1 ? "" : "each ");
  bool ends_in_y = text_ends_with(verb, "y");
  if (threads == 1 && ends_in_y)
    text_printf(&caption->text, "%.*sies", (int)strlen(verb) - 1, verb);
  else
    text_printf(&caption->text, "%s%s", verb, threads == 1 ? "s" : "");
}

static const char *verb_for(Op op) {
  switch (op) {
    case OP_ADD: return "add";
    case OP_MUL: return "multiply";
    case OP_SUB: return "subtract";
    case OP_MAX: return "take the larger of";
    case OP_MIN: return "take the smaller of";
    default: return "combine";
  }
}

static void say_single_write(Caption *caption, const Write *write) {
  const char *action = describe_write(caption->arena, caption->analysis,
                                      (int)(write - caption->analysis->writes.items))
                           .action;
  const char *past = strstr(action, " wrote ");
  text_printf(&caption->text, "t%.*s %swrites %s", (int)(past - action) - 1, action + 1,
              write->atomic ? "atomically " : "", past + sizeof " wrote " - 1);
  const Analysis *analysis = caption->analysis;
  if (!analysis->trace->program || expression_spelled(caption->arena, analysis, write)) return;
  const char *counted = expression_counted(caption->arena, analysis, write);
  if (counted) text_printf(&caption->text, ", after %s", counted);
}

static const char *cells_apart(Arena *arena, int distance) {
  if (abs(distance) == 1) return "neighbours";
  return arena_printf(arena, "cells %d apart", abs(distance));
}

// Returns false if the write's operations are too many to tell.
static bool say_example(Caption *caption, const Write *write) {
  const Analysis *analysis = caption->analysis;
  const char *spelled = expression_spelled(caption->arena, analysis, write);
  const char *value = describe_value(caption->arena, write);
  if (spelled) text_printf(&caption->text, ", such as %s = %s", spelled, value);
  if (spelled || !analysis->trace->program) return spelled != NULL;
  const char *counted = expression_counted(caption->arena, analysis, write);
  if (counted && buffer_at(caption, write->cell.buffer)->space == SPACE_REGISTER)
    text_printf(&caption->text, ", such as %s after %s", value, counted);
  else if (counted)
    text_printf(&caption->text, ", such as %s = %s after %s",
                describe_cell(caption->arena, analysis->trace, write->cell), value, counted);
  return counted != NULL;
}

static int count_atomics(const Caption *caption) {
  const Grouping *by_step = &caption->build->by_step;
  ptrdiff_t step = caption->step - caption->analysis->steps.items;
  int count = 0;
  for (int i = by_step->starts[step]; i < by_step->starts[step + 1]; i++) {
    const Event *event = &caption->analysis->trace->events.items[by_step->members[i]];
    count += event_writes_cell(event) && event->flags & EVENT_ATOMIC;
  }
  return count;
}

static void say_computed(Caption *caption, WriteGroup group, const char *target) {
  const Event *operation = expression_single(caption->analysis, group.first);
  int threads = caption->step->active_threads.count;
  int atomics =
      group.first->atomic && caption->analysis->trace->program ? count_atomics(caption) : 0;
  if (atomics > caption->step->write_count) {
    text_printf(&caption->text, "%s take their turns at %s, and are drawn as one step",
                text_count(caption->arena, atomics, "more atomic update"), target);
  } else if (group.count == 1) {
    say_single_write(caption, group.first);
  } else if (group.first->atomic && operation) {
    text_printf(&caption->text, "%s land at once, each on a different cell of %s",
                text_count(caption->arena, group.count,
                           arena_printf(caption->arena, "atomic %s", op_noun(operation->op))),
                target);
  } else if (operation && operation->op != OP_CALL && group.operands == 2 &&
             threads == group.count) {
    say_subject(caption, threads, verb_for(operation->op));
    if (group.distance)
      text_printf(&caption->text, " two %s", cells_apart(caption->arena, group.distance));
    else
      text_printf(&caption->text, " two values into %s", target);
    if (caption->analysis->trace->program) say_example(caption, group.telling);
  } else {
    say_subject(caption, threads, "compute");
    if (caption->analysis->trace->program &&
        buffer_at(caption, group.first->cell.buffer)->space == SPACE_REGISTER)
      text_printf(&caption->text, " their own %s", target);
    else
      text_printf(&caption->text, " %s of %s", threads == group.count ? "a cell" : "cells", target);
    if (!say_example(caption, group.telling) && group.operands > 1 &&
        !group.telling->has_more_sources)
      text_printf(&caption->text, " from %s", text_count(caption->arena, group.operands, "value"));
  }
}

static const char *direction(Arena *arena, int distance) {
  return arena_printf(arena, "%s to the %s", text_count(arena, abs(distance), "cell"),
                      distance < 0 ? "left" : "right");
}

static void say_copies(Caption *caption, WriteGroup group, int buffer) {
  const Buffer *target = buffer_at(caption, buffer);
  const char *source = group.source >= 0 ? buffer_at(caption, group.source)->name : "memory";
  if (group.address >= 0) {
    const char *address = buffer_at(caption, group.address)->name;
    say_subject(caption, group.count, group.in_place ? "copy" : group.own_cell ? "read" : "send");
    if (group.in_place)
      text_printf(&caption->text, " a value from %s to %s, as “%s” directs", source, target->name,
                  address);
    else if (group.own_cell)
      text_printf(&caption->text, " the cell of “%s” that “%s” names", source, address);
    else
      text_printf(&caption->text, " a value to the cell of “%s” that “%s” names", target->name,
                  address);
    return;
  }
  text_printf(&caption->text, "%s %s", text_count(caption->arena, group.count, "value"),
              group.count == 1 ? "is" : "are");
  if (group.source < 0)
    text_printf(&caption->text, " copied to “%s”", target->name);
  else if (target->space == SPACE_SHARED &&
           !(caption->analysis->trace->program && group.source == buffer))
    text_printf(&caption->text, " copied from “%s” into shared memory", source);
  else if (!group.distance && !group.in_place && text_equal(source, target->name))
    text_printf(&caption->text, " moved to a new order in “%s”", source);
  else if (group.distance && (group.count > 1 || group.source == buffer))
    text_printf(&caption->text, " moved %s%s", direction(caption->arena, group.distance),
                caption->analysis->trace->program && caption->step->work ? "" : ", with no work");
  else
    text_printf(&caption->text, " copied from “%s” to “%s”", source, target->name);
}

// Figures show the ends of i32 as infinities where they are identities.
static const char *identity_text(Arena *arena, Value value) {
  double number = value_number(value);
  if (isinf(number) || fabs(number) < INT32_MAX) return arena_strdup(arena, value_text(value).text);
  return arena_printf(arena, "%s, which stands for %s", value_text(value).text,
                      number < 0 ? "−∞" : "∞");
}

static void say_constants(Caption *caption, WriteGroup group) {
  const char *cells =
      group.count == 1 ? describe_cell(caption->arena, caption->analysis->trace, group.first->cell)
                       : arena_printf(caption->arena, "%s of “%s”",
                                      text_count(caption->arena, group.count, "cell"),
                                      buffer_at(caption, group.first->cell.buffer)->name);
  text_printf(&caption->text, "%s %s set", cells, group.count == 1 ? "is" : "are");
  if (group.first->identity)
    text_printf(&caption->text, " to the identity, %s",
                identity_text(caption->arena, group.first->value));
  else if (group.alike)
    text_printf(&caption->text, " to %s", value_text(group.first->value).text);
  if (group.address >= 0)
    text_printf(&caption->text, ", where “%s” points", buffer_at(caption, group.address)->name);
}

// Blocks do not wait for each other, so one step can find them in different phases. Returns the
// row's phase if none of its blocks is in the step's own, or else NULL.
static const char *phase_apart(const Caption *caption, const Row *row) {
  const Analysis *analysis = caption->analysis;
  const Trace *trace = analysis->trace;
  const Write *first = &analysis->writes.items[row->first_write];
  const char *apart = NULL;
  for (int i = 0; i < caption->step->write_count; i++) {
    const Write *write = &analysis->writes.items[caption->step->first_write + i];
    int phase = caption->build->phase_of[write->event];
    if (write->block != first->block) continue;
    if (!phase) return NULL;
    apart = trace->labels.items[trace->events.items[phase].buffer];
    if (text_equal(apart, caption->step->phase)) return NULL;
  }
  return apart;
}

// The row that the step is about: the first with work in it, or else the last that is no echo.
// Copies count for more than constants, and in a program many for more than few.
static const Row *main_row(const Caption *caption) {
  const Analysis *analysis = caption->analysis;
  const Row *rows = &analysis->rows.items[caption->step->first_row], *chosen = rows;
  bool chosen_copies = false;
  for (const Row *row = rows; row < rows + caption->step->row_count; row++) {
    if (write_group_of(analysis, row, WRITE_COMPUTED).count) return row;
    bool copies = write_group_of(analysis, row, WRITE_COPY).count;
    if (row->echo_of >= 0 || (chosen_copies && !copies) || phase_apart(caption, row)) continue;
    if (analysis->trace->program && copies == chosen_copies && row != chosen &&
        chosen->echo_of < 0 && row->write_count <= chosen->write_count)
      continue;
    chosen = row;
    chosen_copies = copies;
  }
  return chosen;
}

static void say_other_phase(Caption *caption, const Row *said) {
  const Row *rows = &caption->analysis->rows.items[caption->step->first_row];
  for (const Row *row = rows; row < rows + caption->step->row_count; row++) {
    const char *phase = row == said ? NULL : phase_apart(caption, row);
    if (!phase) continue;
    text_printf(&caption->text, " Block %d is at “%s”.",
                caption->analysis->writes.items[row->first_write].block, phase);
    return;
  }
}

// A total is saved in the same step that clears its cell.
static void say_source_cleared(Caption *caption, const Row *said, int source) {
  const Row *rows = &caption->analysis->rows.items[caption->step->first_row];
  for (const Row *row = rows; row < rows + caption->step->row_count; row++) {
    WriteGroup constants = write_group_of(caption->analysis, row, WRITE_CONSTANT);
    if (row == said || row->buffer != source || !constants.count || !constants.first->identity)
      continue;
    text_append(&caption->text, ", and ");
    say_constants(caption, constants);
  }
}

static const char *outcome_of(Op op) {
  switch (op) {
    case OP_ADD: return "the sum";
    case OP_MUL: return "the product";
    case OP_SUB: return "the difference";
    case OP_MAX: return "the larger";
    case OP_MIN: return "the smaller";
    default: return "the result";
  }
}

// Each thread moves one cell's value onto the other's, and puts what it makes of both in its place.
static bool say_exchange(Caption *caption, WriteGroup computed, WriteGroup copies, int buffer) {
  const Event *operation = expression_single(caption->analysis, computed.first);
  if (!operation || copies.count != computed.count || copies.source != buffer ||
      computed.source != buffer || !copies.distance ||
      abs(copies.distance) != abs(computed.distance))
    return false;
  if (computed.count == 1) {
    say_single_write(caption, computed.first);
    text_printf(&caption->text, ", and passes the %s that was there %s",
                describe_value(caption->arena, copies.first),
                direction(caption->arena, copies.distance));
    return true;
  }
  text_printf(&caption->text, "in %s of %s, the %s, and %s takes its place",
              text_count(caption->arena, computed.count, "pair"),
              cells_apart(caption->arena, copies.distance),
              copies.distance < 0 ? "right value moves left" : "left value moves right",
              outcome_of(operation->op));
  return true;
}

// The write that this one changed places with, or NULL.
static const Write *swapped_with(const Analysis *analysis, const Write *write) {
  if (write->kind != WRITE_COPY) return NULL;
  Cell from = analysis->sources.items[write->first_source].from;
  int found = analysis_write_at(analysis, from, write->step);
  const Write *other = &analysis->writes.items[found < 0 ? 0 : found];
  if (found < 0 || other == write || other->step != write->step || other->kind != WRITE_COPY ||
      other->thread != write->thread || other->block != write->block)
    return NULL;
  Cell back = analysis->sources.items[other->first_source].from;
  return cells_equal(back, write->cell) ? other : NULL;
}

static bool say_swaps(Caption *caption, const Row *row) {
  const Analysis *analysis = caption->analysis;
  Arena *arena = caption->arena;
  const Write *writes = &analysis->writes.items[row->first_write];
  for (int i = 0; i < row->write_count; i++)
    if (!swapped_with(analysis, &writes[i])) return false;
  const Write *other = swapped_with(analysis, writes);
  int pairs = other->row == writes->row ? row->write_count / 2 : row->write_count;
  if (pairs > 1)
    text_printf(&caption->text, "%s of cells swap their values, such as ",
                text_count(arena, pairs, "pair"));
  text_printf(&caption->text, "%s and %s%s %s and %s",
              describe_cell(arena, analysis->trace, writes->cell),
              describe_cell(arena, analysis->trace, other->cell),
              pairs > 1 ? ", which held" : " swap their values,", describe_value(arena, other),
              describe_value(arena, writes));
  return true;
}

static void say_action(Caption *caption, const Row *row) {
  const Analysis *analysis = caption->analysis;
  WriteGroup computed = write_group_of(analysis, row, WRITE_COMPUTED);
  WriteGroup copies = write_group_of(analysis, row, WRITE_COPY);
  WriteGroup constants = write_group_of(analysis, row, WRITE_CONSTANT);
  if (computed.count) {
    if (say_exchange(caption, computed, copies, row->buffer)) return;
    say_computed(caption, computed,
                 arena_printf(caption->arena, "“%s”", buffer_at(caption, row->buffer)->name));
    if (copies.count)
      text_printf(&caption->text, "; %s %s only copied",
                  text_count(caption->arena, copies.count, "cell"),
                  copies.count == 1 ? "is" : "are");
    return;
  }
  if (say_swaps(caption, row)) return;
  if (copies.count) say_copies(caption, copies, row->buffer);
  if (copies.count && constants.count) text_append(&caption->text, ", and ");
  if (constants.count) say_constants(caption, constants);
  if (copies.count) say_source_cleared(caption, row, copies.source);
}

// Comparisons, and the logic that joins them.
static bool only_compares(const Caption *caption) {
  bool compares = false;
  const Grouping *by_step = &caption->build->by_step;
  ptrdiff_t step = caption->step - caption->analysis->steps.items;
  for (int i = by_step->starts[step]; i < by_step->starts[step + 1]; i++) {
    const Event *event = &caption->analysis->trace->events.items[by_step->members[i]];
    if (event_is_work(event) && (event->op < OP_AND || event->op == OP_CALL ||
                                 event->op == OP_SHIFT_LEFT || event->op == OP_SHIFT_RIGHT))
      return false;
    compares |= event_is_work(event) && event->op >= OP_LESS;
  }
  return compares;
}

// A program's step may fill two arrays at once, and may work on values that it does not store.
static void say_rest_of_step(Caption *caption, const Row *said) {
  const Analysis *analysis = caption->analysis;
  const Step *step = caption->step;
  const Row *rows = &analysis->rows.items[step->first_row];
  const char *others[MOST_OTHER_ARRAYS];
  int count = 0;
  for (const Row *row = rows; row < rows + step->row_count && count < MOST_OTHER_ARRAYS; row++)
    if (row != said && row->echo_of < 0)
      others[count++] = arena_printf(caption->arena, "“%s”", buffer_at(caption, row->buffer)->name);
  if (count)
    text_printf(&caption->text, " %s %s written too.", text_series(caption->arena, others, count),
                count == 1 ? "is" : "are");
  if (!step->work || write_group_of(analysis, said, WRITE_COMPUTED).count) return;
  if (only_compares(caption))
    text_append(&caption->text,
                step->work == 1 ? " A comparison decides it." : " Comparisons decide it.");
  else if (!step->tested_buffers.count)
    text_printf(&caption->text, " Before that, %s left %s in registers.",
                text_count(caption->arena, step->work, "operation"),
                step->work == 1 ? "its result" : "their results");
}

static void say_padding(Caption *caption) {
  const Write *writes = &caption->analysis->writes.items[caption->step->first_write],
              *padded = NULL;
  int count = 0;
  for (int i = 0; i < caption->step->write_count; i++) {
    if (writes[i].padding) padded = &writes[i];
    count += writes[i].padding;
  }
  if (padded)
    text_printf(&caption->text, " The identity, %s, pads %s.",
                identity_text(caption->arena, padded->value),
                text_count(caption->arena, count, "more cell"));
}

static void say_collisions(Caption *caption, const Row *row) {
  int lost = 0, equal = 0, repeats = 0;
  Value stayed = {0};
  for (int i = row->first_write + row->write_count - 1; i >= row->first_write; i--) {
    const Write *write = &caption->analysis->writes.items[i];
    if (!write->lost)
      stayed = write->value;
    else if (!write->collided)
      repeats++;
    else if (stayed.type != VALUE_NONE && value_equal(write->value, stayed))
      equal++;
    else
      lost++;
  }
  if (lost)
    text_printf(&caption->text, " Writes collide, and %s %s lost.",
                text_count(caption->arena, lost, "value"), lost == 1 ? "is" : "are");
  else if (equal)
    text_append(&caption->text, " Writes of equal values collide.");
  else if (repeats)
    text_printf(&caption->text, " Of the writes, %s only %s another thread's.",
                repeats == 1 ? "one" : text_grouped(caption->arena, repeats),
                repeats == 1 ? "repeats" : "repeat");
}

static void say_result(Caption *caption) {
  const Numbers *output = &caption->analysis->trace->output;
  int gaps = 0;
  for (int i = 0; i < output->count; i++) gaps += output->values[i].type == VALUE_NONE;
  // A cell that was written with garbage is no gap; a finding tells of it.
  if (gaps && analysis_has_garbage(caption->analysis)) return;
  if (gaps)
    text_printf(&caption->text, " The output has %s that nothing writes.",
                text_count(caption->arena, gaps, "cell"));
  else if (output->count == 0 && output->values)
    text_append(&caption->text, " The output is empty.");
  else if (output->count == 1)
    text_printf(&caption->text, " The result is %s.",
                output->values[0].type ? value_text(output->values[0]).text : "undefined");
}

static void caption_input(Caption *caption) {
  const Trace *trace = caption->analysis->trace;
  text_printf(&caption->text, "The input: %s",
              text_count(caption->arena, trace->input.count, "number"));
  if (trace->input.rows)
    text_printf(&caption->text, " in %s", text_count(caption->arena, trace->input.rows, "row"));
  bool shared = false;
  for (int i = 0; i < caption->step->row_count; i++) {
    const Buffer *buffer = buffer_at(caption, caption->analysis->rows.items[i].buffer);
    if (buffer->role == ROLE_INPUT && trace->with.count &&
        buffer->length == trace->input.count + trace->with.count)
      text_printf(&caption->text, " and then %s",
                  text_count(caption->arena, trace->with.count, "other"));
    if (buffer->role == ROLE_WITH)
      text_printf(&caption->text, ", and %s in “%s”",
                  text_count(caption->arena, buffer->length, "number"), buffer->name);
    shared |=
        buffer->space == SPACE_SHARED &&
        write_group_of(caption->analysis, &caption->analysis->rows.items[i], WRITE_COPY).count;
  }
  text_append(&caption->text, shared ? ", copied into shared memory." : ", in global memory.");
}

static const char *meaning_of(const Trace *trace, const Step *step) {
  for (int i = 0; i < trace->meanings.count; i++) {
    const PhaseMeaning *known = &trace->meanings.items[i];
    if (known->source == trace->launches.items[step->launch].source &&
        text_equal(known->phase, step->phase))
      return known->meaning;
  }
  return NULL;
}

static void caption_kernel_step(Caption *caption) {
  const Step *step = caption->step;
  const Trace *trace = caption->analysis->trace;
  text_printf(&caption->text, "%s%s%s: ",
              trace->program ? step->phase : text_capitalized(caption->arena, step->phase),
              *step->detail ? ", " : "", step->detail);
  if (!step->row_count) {
    text_append(&caption->text, "the launch writes no cell.");
    return;
  }
  const Row *row = main_row(caption);
  const char *meaning = meaning_of(trace, step);
  if (meaning)
    text_append(&caption->text, meaning);
  else
    say_action(caption, row);
  text_append(&caption->text, ".");
  int length = caption->text.length;
  say_collisions(caption, row);
  if (caption->text.length > length) caption->collisions_at = length;
  say_other_phase(caption, row);
  if (trace->program) say_rest_of_step(caption, row);
}

void stage_captions(AnalysisBuild *build) {
  Analysis *analysis = build->analysis;
  bool has_task = !trace_is_whole_program(analysis->trace);
  Arena *scratch = arena_new();
  for (int index = 0; index < analysis->steps.count; index++) {
    Step *step = &analysis->steps.items[index];
    if (index > 0 && index + 1 == analysis->steps.count && analysis->trace->conclusion) {
      step->caption = analysis->trace->conclusion;
      break;
    }
    Caption caption = {scratch, analysis, step, build, {.arena = scratch}, 0};
    if (index == 0 && has_task)
      caption_input(&caption);
    else if (index == 0 || analysis_is_host_step(analysis, index))
      text_append(&caption.text, host_caption(scratch, analysis, index));
    else if (step->overlap)
      text_printf(&caption.text, "Without the barrier, one step holds %s.", step->overlap);
    else
      caption_kernel_step(&caption);
    say_padding(&caption);
    if (index + 1 == analysis->steps.count && has_task) say_result(&caption);
    step->caption = arena_strdup(build->arena, text_string(&caption.text));
    step->collisions_at = caption.collisions_at;
    arena_clear(scratch);
  }
  arena_free(scratch);
}
