#include "interpreter/checks/unset.h"

#include <string.h>

#include "base/text.h"
#include "interpreter/faults.h"
#include "interpreter/words.h"

// In one block. After that a line's last one stands for the rest.
enum { MOST_GARBAGE = 1 << 15 };

uint32_t unset_make(const WarpStep *step, uint32_t lane, Garbage garbage) {
  Block *block = step->block;
  if (step->worker->run->is_library) return 0;
  garbage.reader = step_actor(step, lane);
  garbage.reader.writes = false;
  garbage.interval = block->interval;
  for (int i = block->garbage.count; i > MOST_GARBAGE; i--) {
    const Garbage *known = &block->garbage.items[i - 1];
    if (lines_equal(known->reader.line, garbage.reader.line) && known->area == garbage.area &&
        known->name == garbage.name)
      return (uint32_t)i << 1;
  }
  ARRAY_PUSH(step->worker->arena, block->garbage, garbage);
  return (uint32_t)block->garbage.count << 1;
}

// Nothing loads a variable that is kept in a register, so its reader is whatever first uses it.
static bool is_unread(const Block *block, uint32_t number) {
  if (number & GARBAGE_COMPUTED || !number || number >> 1 > (uint32_t)block->garbage.count)
    return false;
  const Garbage *garbage = &block->garbage.items[(number >> 1) - 1];
  return garbage->kind == GARBAGE_LOCAL && garbage->type == &UNKNOWN_TYPE;
}

uint32_t unset_computed(const WarpStep *step, uint32_t lane, uint32_t garbage) {
  if (is_unread(step->block, garbage))
    garbage = unset_make(step, lane, step->block->garbage.items[(garbage >> 1) - 1]);
  return garbage | GARBAGE_COMPUTED;
}

static bool holds_structs(const Area *area) {
  return type_innermost(area_element(area))->kind == TYPE_STRUCT;
}

uint32_t unset_read(const WarpStep *step, uint32_t lane, const Area *area, int64_t offset,
                    int size) {
  const unsigned char *states = area->states + offset;
  // The rest may be padding.
  if (memchr(states, BYTE_DATA, (size_t)size) && holds_structs(area)) return 0;
  for (int i = 0; i < size; i++)
    if (states[i] == BYTE_GARBAGE) return area->origins[offset + i];
  return unset_make(step, lane, (Garbage){.kind = GARBAGE_CELL, .area = area, .offset = offset});
}

const char *unset_cause(Machine *machine, Found *found, const Area *area, int64_t offset) {
  Arena *arena = machine->arena;
  const char *cell = words_cell(machine, area, offset);
  int64_t size = type_innermost(area_element(area))->size;
  if (area->filled_line.line && offset + size > area->filled_bytes &&
      area->filled_bytes >= area->written_bytes) {
    found_add_line(found, area->filled_line);
    bool is_count = size > 1 && area->filled_bytes * size == area->region.size;
    return arena_printf(arena, "The %s on %s %s %s of %s%s, so %s was never set.",
                        area->was_set ? "fill" : "copy", words_line(machine, area->filled_line),
                        area->was_set ? "set" : "moved",
                        text_grouped(arena, area->filled_bytes / size),
                        words_amount(machine, area, area->region.size),
                        is_count ? " (it counts bytes: multiply by sizeof)" : "", cell);
  }
  if (area->written_line.line) {
    found_add_line(found, area->written_line);
    return arena_printf(arena, "The launch on %s wrote to %s, but nothing has written %s.",
                        words_line(machine, area->written_line), words_name(area), cell);
  }
  if (!area->region.allocated.line) return arena_printf(arena, "Nothing has written %s.", cell);
  found_add_line(found, area->region.allocated);
  return arena_printf(arena,
                      "Nothing has written %s since it was allocated on %s, and new device memory "
                      "holds no value.",
                      cell, words_line(machine, area->region.allocated));
}

// The cause, and who read it.
static const char *origin_text(const Run *run, Found *found, const Garbage *garbage) {
  Machine *machine = run->machine;
  const char *who = words_opening(run, garbage->reader);
  const char *line = words_line(machine, garbage->reader.line);
  if (garbage->kind == GARBAGE_LANE)
    return arena_printf(machine->arena,
                        "%s shuffles on %s from lane %d, which takes no part: it is outside the "
                        "mask, has left, or does not exist. The value",
                        who, line, (int)garbage->offset);
  if (garbage->kind == GARBAGE_LOCAL)
    return arena_printf(machine->arena,
                        "%s reads %s on %s before it has been given a value, and that", who,
                        words_part(machine, garbage->name, garbage->type, garbage->offset), line);
  found_set_cell(found, garbage->area, garbage->offset);
  if (area_is_shared(garbage->area))
    return arena_printf(machine->arena,
                        "%s reads %s on %s, which no thread of its block has written. Shared "
                        "memory starts with no value, and this one",
                        who, words_cell(machine, garbage->area, garbage->offset), line);
  return arena_printf(machine->arena, "%s %s reads it on %s, and the value",
                      unset_cause(machine, found, garbage->area, garbage->offset), who, line);
}

static void report(const WarpStep *step, uint32_t lane, uint32_t number, const char *use,
                   const Area *area, int64_t offset) {
  const Run *run = step->worker->run;
  // A library's function may pass on a register that an earlier block left.
  if (number >> 1 == 0 || number >> 1 > (uint32_t)step->block->garbage.count) return;
  Garbage garbage = step->block->garbage.items[(number >> 1) - 1];
  if (is_unread(step->block, number)) {
    garbage.reader = step_actor(step, lane);
    garbage.interval = step->block->interval;
  }
  FindingKind kind =
      garbage.kind == GARBAGE_LANE ? FINDING_INACTIVE_LANE : FINDING_UNINITIALIZED_READ;
  Found *found = report_open(step, kind, false, garbage.reader);
  if (!found) return;
  found->interval = garbage.interval;
  const char *origin = origin_text(run, found, &garbage);
  found_add_line(found, step_line(step));
  report_close(step, found, "%s %s%s on %s.", origin, use,
               area ? words_cell(run->machine, area, offset) : "",
               words_line(run->machine, step_line(step)));
}

void unset_report(const WarpStep *step, uint32_t lane, uint32_t garbage, const char *use) {
  report(step, lane, garbage, use, NULL, 0);
}

bool unset_report_store(const WarpStep *step, uint32_t lane, uint32_t garbage, const Area *area,
                        int64_t offset) {
  // Copying a struct copies its padding, and any field that nobody needs.
  if (!(garbage & GARBAGE_COMPUTED) && holds_structs(area)) return false;
  report(step, lane, garbage, "reaches ", area, offset);
  return true;
}

static bool has_line(const LinkedKernel *kernel, SourceLine line) {
  for (int f = 0; f < kernel->functions.count; f++) {
    const Code *code = kernel->functions.items[f]->code;
    for (int i = 0; code->is_own && i < code->instructions.count; i++)
      if (lines_equal(code->instructions.items[i].line, line)) return true;
  }
  return false;
}

void unset_take_warnings(const Run *run) {
  Machine *machine = run->machine;
  const Compiled *compiled = machine->linker.compiled;
  for (int i = 0; i < compiled->diagnostics.count; i++) {
    const Diagnostic *warning = &compiled->diagnostics.items[i];
    if (warning->kind != DIAGNOSTIC_UNSET || !has_line(run->linked, warning->line)) continue;
    bool is_known = false;
    for (int f = 0; f < machine->found.count; f++) {
      const Found *known = &machine->found.items[f];
      is_known |= known->fault.kind == FINDING_UNINITIALIZED_READ && !known->has_cell &&
                  known->launch == machine->record.launch_count && known->actors[0].line.line;
    }
    Found *found =
        is_known ? NULL : faults_add(machine, FINDING_UNINITIALIZED_READ, false, warning->line);
    if (!found) continue;
    found->launch = machine->record.launch_count;
    found->activity = run->activity;
    found->fault.message = arena_printf(machine->arena, "In %s, the compiler finds on %s that %s.",
                                        run->launch->kernel->name,
                                        words_line(machine, warning->line), warning->message);
  }
}
