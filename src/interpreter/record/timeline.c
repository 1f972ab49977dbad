#include "interpreter/record/timeline.h"

#include <string.h>

#include "base/text.h"
#include "interpreter/faults.h"

enum { MOST_ACTIVITIES = 400, MOST_HOST_EVENTS = 1000, MOST_DRAWN_WORDS = 4096 };

int timeline_add(Machine *machine, LaunchKind kind, const char *name, SourceLine line) {
  int count = machine->timeline.count;
  if (count >= MOST_ACTIVITIES && kind != LAUNCH_KERNEL) kind = LAUNCH_UNDRAWN;
  const Activity *last = count ? &ARRAY_LAST(machine->timeline) : NULL;
  if (last && last->kind == kind &&
      (kind == LAUNCH_UNDRAWN ||
       (kind == LAUNCH_LIBRARY && lines_equal(last->line, line) && text_equal(last->name, name))))
    return count - 1;
  Activity activity = {.kind = kind,
                       .name = arena_strdup(machine->arena, name),
                       .line = line,
                       .first_event = machine->events.count};
  ARRAY_PUSH(machine->arena, machine->timeline, activity);
  return count;
}

static KeptWord word_at(const Area *area, int64_t offset) {
  KeptWord word = {.offset = offset};
  int64_t size = area->region.size - offset < 8 ? area->region.size - offset : 8;
  memcpy(&word.bits, area->region.bytes + offset, (size_t)size);
  for (int i = 0; i < size; i++)
    if (!area->states || area->states[offset + i] == BYTE_DATA) word.set |= 1 << i;
  return word;
}

void timeline_keep(Machine *machine, int activity, const Area *area, int64_t first, int64_t end) {
  if (machine->options.most_events < 0 || !area->region.bytes) return;
  Activity *owner = &machine->timeline.items[activity];
  int at = 0;
  while (at < owner->excerpts.count && owner->excerpts.items[at].area != area) at++;
  if (at == MOST_ACTIVITIES) return;
  if (at == owner->excerpts.count)
    ARRAY_PUSH(machine->arena, owner->excerpts,
               (Excerpt){.area = area, .first = first, .end = end});
  Excerpt *excerpt = &owner->excerpts.items[at];
  if (first < excerpt->first) excerpt->first = first;
  if (end > excerpt->end) excerpt->end = end;
  excerpt->words.count = 0;
  bool is_small = area->region.size <= SMALL_ARRAY_BYTES;
  int64_t count = is_small ? (area->region.size + 7) / 8 : area->drawn_words.count;
  for (int64_t i = 0; i < count; i++) {
    int64_t offset = is_small ? 8 * i : area->drawn_words.items[i];
    if (offset + 8 > excerpt->first && offset < excerpt->end)
      ARRAY_PUSH(machine->arena, excerpt->words, word_at(area, offset));
  }
}

static void add_drawn_word(Machine *machine, Area *area, int64_t offset) {
  int at = area->drawn_words.count;
  if (at == MOST_DRAWN_WORDS) return;
  while (at > 0 && area->drawn_words.items[at - 1] > offset) at--;
  if (at > 0 && area->drawn_words.items[at - 1] == offset) return;
  ARRAY_PUSH(machine->arena, area->drawn_words, 0);
  int64_t *words = area->drawn_words.items;
  memmove(words + at + 1, words + at, (size_t)(area->drawn_words.count - 1 - at) * sizeof *words);
  words[at] = offset;
}

void timeline_note_drawn(Machine *machine, int activity) {
  for (int i = machine->timeline.items[activity].first_event; i < machine->events.count; i++) {
    const RawEvent *raw = &machine->events.items[i];
    if (!event_writes_cell(&raw->event) || raw->event.buffer < 0) continue;
    Area *area = machine->areas.all.items[raw->event.buffer];
    if (area->region.size > SMALL_ARRAY_BYTES) add_drawn_word(machine, area, raw->offset & ~7);
  }
}

void timeline_host_event(Machine *machine, const Area *area, HostEvent event) {
  if (machine->host_steps.count < MOST_HOST_EVENTS)
    ARRAY_PUSH(machine->arena, machine->host_steps, (HostStep){event, area});
}
