#include "interpreter/checks/bounds.h"

#include <inttypes.h>

#include "base/text.h"
#include "interpreter/faults.h"
#include "interpreter/words.h"

// A GPU maps its memory in pieces of 2 MB, so it does not notice a smaller overrun.
enum { UNNOTICED_BYTES = 2 << 20, NULL_BYTES = 1 << 24, MOST_BAD_ACCESSES = 1 << 22 };

// "In scan, thread 3 reads a[-1] on line 9".
static const char *deed(const WarpStep *step, uint32_t lane, const char *what) {
  const Run *run = step->worker->run;
  Actor actor = step_actor(step, lane);
  return arena_printf(run->machine->arena, "%s %s %s on %s", words_opening(run, actor),
                      actor.writes ? "writes" : "reads", what,
                      words_line(run->machine, actor.line));
}

static Found *open_fault(const WarpStep *step, uint32_t lane, FindingKind kind, bool stops) {
  Run *run = step->worker->run;
  run->is_unsafe = true;
  // A search that runs off its array would else never end.
  if (stops || ++step->block->bad_accesses > MOST_BAD_ACCESSES)
    run_stop(run, kind == FINDING_MISALIGNED ? STOPPED_MISALIGNED : STOPPED_BAD_ADDRESS);
  return report_open(step, kind, false, step_actor(step, lane));
}

static void report_wild(const WarpStep *step, uint32_t lane, uint64_t address) {
  const Run *run = step->worker->run;
  Found *found = open_fault(step, lane, FINDING_OUT_OF_BOUNDS, true);
  if (!found) return;
  const Given *nearest = NULL;
  for (int i = 0; i < run->given.count; i++) {
    const Given *given = &run->given.items[i];
    if (given->is_pointer && address - given->bits < NULL_BYTES &&
        (!nearest || given->bits > nearest->bits))
      nearest = given;
  }
  bool is_null = address + NULL_BYTES < 2 * (uint64_t)NULL_BYTES;
  if (!nearest) {
    report_close(step, found, "%s. %s", deed(step, lane, "through a pointer"),
                 is_null ? "The pointer is null."
                         : "It points to no device memory: it may be the host's, or never set, or "
                           "the index may be far outside a managed array.");
    return;
  }
  const Area *area = areas_find(&run->machine->areas, nearest->bits);
  if (area && nearest->bits - area->region.address < (uint64_t)area->region.size) {
    report_close(step, found, "%s, at an index far past the end of its array.",
                 deed(step, lane, arena_printf(run->machine->arena, "through %s", nearest->name)));
    return;
  }
  found_add_line(found, run->launch->line);
  report_close(step, found, "The launch on %s gives %s %s. %s, which a GPU cannot do.",
               words_line(run->machine, run->launch->line), nearest->name,
               is_null ? "a null pointer"
                       : "a pointer that is not to device memory, such as the host's own array in "
                         "place of the one from cudaMalloc",
               deed(step, lane, "through it"));
}

static void report_misaligned(const WarpStep *step, uint32_t lane, const char *cell,
                              uint64_t address, int size, const Area *area) {
  Found *found = open_fault(step, lane, FINDING_MISALIGNED, true);
  if (!found) return;
  Machine *machine = step_machine(step);
  if (area) {
    found_set_cell(found, area, (int64_t)(address - area->region.address));
    cell = words_cell(machine, area, found->offset);
  }
  report_close(step, found,
               "%s. An access of %d bytes must start at a multiple of %d, and this one is %d past "
               "one.",
               deed(step, lane, arena_printf(machine->arena, "%d bytes at %s", size, cell)), size,
               size, (int)(address % (uint64_t)size));
}

// Whether the array has as many bytes as the launch has threads, or as one of its arguments says.
static bool was_given_count(const Run *run, const Area *area) {
  int64_t bytes = area->region.size;
  bool is_count = bytes == run->threads || bytes == run->threads * run->blocks;
  for (int i = 0; i < run->given.count; i++)
    is_count |= !run->given.items[i].is_pointer && run->given.items[i].bits == (uint64_t)bytes;
  return is_count && type_innermost(area_element(area))->size > 1;
}

static void close_overrun(const WarpStep *step, Found *found, const Area *area, const char *what) {
  const Run *run = step->worker->run;
  Machine *machine = run->machine;
  const Region *region = &area->region;
  const char *name = words_name(area), *amount = words_amount(machine, area, region->size);
  const char *bytes = text_grouped(machine->arena, region->size);
  const char *line = words_line(machine, region->allocated);
  bool is_dynamic = area_is_shared(area) && run->linked->shared.items[~area->place].size < 0;
  found_add_line(found, region->allocated);
  found->is_too_small = was_given_count(run, area);
  if (is_dynamic)
    report_close(step, found,
                 "The launch on %s gives %s %s bytes, which hold %s; the third number in <<<>>> "
                 "counts bytes. %s, past its end.",
                 line, name, bytes, amount, what);
  else if (found->is_too_small && region->kind != REGION_VARIABLE && region->allocated.line)
    report_close(step, found,
                 "The allocation on %s gives %s %s bytes, which hold %s. If that was meant as a "
                 "count, multiply it by sizeof. %s, past its end.",
                 line, name, bytes, amount, what);
  else
    report_close(step, found, "%s, but %s has only %s%s%s.", what, name, amount,
                 region->allocated.line ? ". Its size is given on " : "",
                 region->allocated.line ? line : "");
}

int64_t bounds_offset(const Area *area, uint64_t address) {
  int64_t offset = (int64_t)(address - area->region.address);
  int64_t wrap = area_element(area)->size << 32;
  return offset > area->region.size && offset < wrap && offset >= wrap - wrap / 256 ? offset - wrap
                                                                                    : offset;
}

void bounds_report(const WarpStep *step, uint32_t lane, const Area *area, uint64_t address,
                   int size) {
  Machine *machine = step_machine(step);
  if (!area) {
    report_wild(step, lane, address);
    return;
  }
  const Region *region = &area->region;
  int64_t offset = (int64_t)(address - region->address);
  if (region->bytes && offset >= 0 && offset + size <= region->size) {
    report_misaligned(step, lane, NULL, address, size, area);
    return;
  }
  bool is_far = offset < -UNNOTICED_BYTES || offset > region->size + UNNOTICED_BYTES;
  Found *found = open_fault(step, lane, FINDING_OUT_OF_BOUNDS, is_far && !area_is_shared(area));
  if (!found) return;
  found_set_cell(found, area, bounds_offset(area, address));
  const char *what = deed(step, lane, words_cell(machine, area, found->offset));
  if (region->bytes && found->offset < 0) {
    report_close(step, found, "%s, before the start of %s.%s", what, words_name(area),
                 offset > 0
                     ? " An unsigned index that goes below zero wraps round to about 4 billion."
                     : "");
    return;
  }
  if (region->bytes) {
    close_overrun(step, found, area, what);
    return;
  }
  found_add_line(found, region->freed);
  found_add_line(found, step->worker->run->launch->line);
  report_close(step, found, "The memory of %s was freed on %s, before it was used. %s.",
               words_name(area), words_line(machine, region->freed), what);
}

void bounds_report_row(const WarpStep *step, uint32_t lane, const Area *area, int64_t row,
                       int64_t offset) {
  Machine *machine = step_machine(step);
  Found *found = report_open(step, FINDING_OUT_OF_BOUNDS, false, step_actor(step, lane));
  if (!found) return;
  const Type *type = area->region.element;
  const char *name =
      arena_printf(machine->arena, "%s[%" PRId64 "]", words_name(area), row / type->size);
  found_set_cell(found, area, row + offset);
  found_add_line(found, area->region.allocated);
  report_close(step, found, "%s, but a row of %s has only %s. That cell is really %s.",
               deed(step, lane, words_part(machine, name, type, offset)), words_name(area),
               words_amount(machine, area, type->size), words_cell(machine, area, row + offset));
}

void bounds_report_local(const WarpStep *step, uint32_t lane, const Local *local, int64_t offset,
                         int size) {
  Machine *machine = step_machine(step);
  if (!local) {
    report_wild(step, lane, UINT64_C(1) << 62);
    return;
  }
  const char *name = local->name && *local->name ? local->name : "a local variable";
  if (offset >= 0 && offset + size <= local->size) {
    report_misaligned(step, lane, name, (uint64_t)(local->offset + offset), size, NULL);
    return;
  }
  Found *found = open_fault(step, lane, FINDING_OUT_OF_BOUNDS, false);
  if (!found) return;
  if (local->type->kind != TYPE_ARRAY) {
    report_close(step, found, "%s.",
                 deed(step, lane, arena_printf(machine->arena, "outside %s", name)));
    return;
  }
  report_close(step, found, "%s, but the local array %s has only %" PRId64 " element%s.",
               deed(step, lane, words_part(machine, name, local->type, offset)), name,
               local->type->count, text_plural(local->type->count));
}
