#include "interpreter/transfer.h"

#include <string.h>

#include "base/text.h"
#include "interpreter/checks/unset.h"
#include "interpreter/faults.h"
#include "interpreter/record/timeline.h"
#include "interpreter/words.h"

static Area *area_of(const Machine *machine, TransferSide side) {
  return side.region ? machine->areas.all.items[side.region->number] : NULL;
}

static unsigned char *row_of(TransferSide side, int64_t row) {
  return (side.region ? side.region->bytes + side.offset : (unsigned char *)side.host) +
         row * side.pitch;
}

static int64_t row_count(const Transfer *transfer) {
  return transfer->rows ? transfer->rows : 1;
}

static int64_t end_of(const Transfer *transfer, TransferSide side) {
  return side.offset + (row_count(transfer) - 1) * side.pitch + transfer->size;
}

// Counts the bytes of the elements that have no value at all, and finds the first.
static int64_t count_unset(const Transfer *transfer, const Area *area, int64_t *first) {
  int64_t size = type_innermost(area_element(area))->size, count = 0;
  for (int64_t row = 0; row < row_count(transfer); row++) {
    int64_t start = transfer->from.offset + row * transfer->from.pitch;
    if (!memchr(area->states + start, BYTE_UNSET, (size_t)transfer->size)) continue;
    for (int64_t at = start; at + size <= start + transfer->size; at += size) {
      if (area->states[at] == BYTE_DATA || memchr(area->states + at, BYTE_DATA, (size_t)size))
        continue;
      if (!count) *first = at;
      count += size;
    }
  }
  return count;
}

static void warn_of_unset(Machine *machine, const Transfer *transfer, const Area *area,
                          int activity) {
  int64_t first = 0, bytes = area->states ? count_unset(transfer, area, &first) : 0;
  Found *found =
      bytes ? faults_add(machine, FINDING_UNINITIALIZED_READ, true, transfer->line) : NULL;
  if (!found) return;
  found->activity = activity;
  found_set_cell(found, area, first);
  int64_t size = type_innermost(area_element(area))->size;
  int64_t count = transfer->size * row_count(transfer) / size;
  const char *advice = "";
  if (area->written_line.line && area->written_threads < count &&
      area->written_threads == count - bytes / size)
    advice = arena_printf(
        machine->arena, " That launch had only %s: if its grid comes from a division, round it up.",
        text_count(machine->arena, area->written_threads, "thread"));
  found->fault.message = arena_printf(
      machine->arena, "%s%s The copy on %s takes %s of its %s from cells that have no value.",
      unset_cause(machine, found, area, first), advice, words_line(machine, transfer->line),
      text_grouped(machine->arena, bytes / size), words_amount(machine, area, count * size));
}

static void move_row(const Transfer *transfer, Area *to, const Area *from, int64_t row) {
  size_t size = (size_t)transfer->size;
  if (transfer->kind == LAUNCH_FILL)
    memset(row_of(transfer->to, row), transfer->fill, size);
  else
    memmove(row_of(transfer->to, row), row_of(transfer->from, row), size);
  if (!to) return;
  int64_t offset = transfer->to.offset + row * transfer->to.pitch;
  if (to->states && from && from->states)
    memmove(to->states + offset, from->states + transfer->from.offset + row * transfer->from.pitch,
            size);
  else
    area_mark_set(to, offset, transfer->size);
}

void transfer_run(Machine *machine, const Transfer *transfer) {
  static const HostEventKind EVENTS[LAUNCH_KIND_COUNT] = {[LAUNCH_COPY_IN] = HOST_COPY_IN,
                                                          [LAUNCH_COPY_OUT] = HOST_COPY_OUT,
                                                          [LAUNCH_COPY_ACROSS] = HOST_COPY_ACROSS,
                                                          [LAUNCH_FILL] = HOST_FILL,
                                                          [LAUNCH_LIBRARY] = HOST_LAUNCH};
  Area *to = area_of(machine, transfer->to), *from = area_of(machine, transfer->from);
  bool goes_out = transfer->kind == LAUNCH_COPY_OUT;
  for (int64_t row = 0; row < row_count(transfer); row++) move_row(transfer, to, from, row);
  Area *subject = goes_out ? from : to;
  if (!subject) return;
  bool is_inner = transfer->is_in_library && !goes_out && transfer->kind != LAUNCH_COPY_IN;
  int at = timeline_add(machine, is_inner ? LAUNCH_LIBRARY : transfer->kind, transfer->call,
                        transfer->line);
  TransferSide side = goes_out ? transfer->from : transfer->to;
  timeline_keep(machine, at, subject, side.offset, end_of(transfer, side));
  timeline_host_event(machine, subject,
                      (HostEvent){EVENTS[transfer->kind], transfer->line, NULL,
                                  transfer->size * row_count(transfer), at});
  if (goes_out) {
    from->is_copied_out = true;
    warn_of_unset(machine, transfer, from, at);
  } else if (row_count(transfer) == 1) {
    machine->timeline.items[at].source = from;
    machine->timeline.items[at].shift = transfer->from.offset - transfer->to.offset;
    if (transfer->to.offset > to->filled_bytes) return;
    to->filled_line = transfer->line;
    to->filled_bytes = transfer->to.offset + transfer->size;
    to->was_set = transfer->kind == LAUNCH_FILL;
  }
}
