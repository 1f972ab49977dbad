#include "interpreter/record/changes.h"

#include <stdlib.h>

static bool is_same(Value a, Value b) {
  return a.type == b.type && a.bits == b.bits;
}

static void observe(Assembly *assembly, int activity, DrawnCell cell, Value value) {
  CellState *state = drawn_state(cell);
  if (state->is_garbage && !state->is_stale) return;
  bool is_news = state->is_stale || !is_same(state->value, value);
  if (is_news && state->seen_in != activity + 1) {
    ChangeArray *changes = state->is_stale ? &assembly->episodes[state->writer - 1].own
                                           : &assembly->episodes[activity].before;
    ARRAY_PUSH(assembly->arena, *changes, (Change){cell, value});
  }
  *state = (CellState){.value = value, .seen_in = activity + 1};
}

static void follow_events(Assembly *assembly, int at) {
  const Activity *activity = &assembly->machine->timeline.items[at];
  const RawEvent *events = assembly->machine->events.items + activity->first_event;
  for (const RawEvent *raw = events; raw < events + activity->event_count; raw++) {
    const Event *event = &raw->event;
    if (!event_is_access(event) || event->buffer < 0 || event->flags & EVENT_OUT_OF_BOUNDS ||
        (!event->type && event->kind == EVENT_LOAD))
      continue;
    DrawnCell cells[MOST_FIELDS];
    int count = layout_find(assembly->layouts[event->buffer], 0, raw->offset, raw->size, cells);
    for (int i = 0; i < count; i++) {
      CellState *state = drawn_state(cells[i]);
      Value value = drawn_spliced(cells[i], state->value, raw->offset, raw->size, event->bits);
      if (event->kind == EVENT_LOAD)
        observe(assembly, at, cells[i], value);
      else if (event->type)
        *state = (CellState){.value = value, .seen_in = at + 1};
      else
        *state = (CellState){.is_garbage = true, .seen_in = at + 1};
    }
  }
}

static int compare_words(const void *offset, const void *word) {
  int64_t wanted = *(const int64_t *)offset, own = ((const KeptWord *)word)->offset;
  return (wanted > own) - (wanted < own);
}

// False if the excerpt does not have the cell.
static bool look_up(const Excerpt *excerpt, DrawnCell cell, Value *value) {
  int64_t offset = drawn_offset(cell), start = offset & ~7;
  const KeptWord *word = excerpt->words.count
                             ? bsearch(&start, excerpt->words.items, (size_t)excerpt->words.count,
                                       sizeof *word, compare_words)
                             : NULL;
  if (word && word->set >> (offset - start) & 1)
    *value = value_of_bits(drawn_type(cell), word->bits >> 8 * (offset - start));
  return word;
}

static void follow_cell(Assembly *assembly, int at, const Excerpt *excerpt, DrawnCell cell) {
  LaunchKind kind = assembly->machine->timeline.items[at].kind;
  ChangeArray *own = &assembly->episodes[at].own;
  CellState *state = drawn_state(cell);
  Value value = {0};
  bool is_kept = look_up(excerpt, cell, &value);
  if (kind == LAUNCH_COPY_OUT) {
    if (value.type) observe(assembly, at, cell, value);
    if (!state->is_stale && (is_kept || state->value.type))
      ARRAY_PUSH(assembly->arena, *own, (Change){cell, state->value});
  } else if (!is_kept) {
    // That the host may have written to managed memory does not hide a launch that surely did.
    if (state->seen_in == at + 1 ||
        (kind == LAUNCH_HOST_WRITE && (state->is_stale || state->value.type)))
      return;
    state->is_stale = true;
    state->writer = at + 1;
  } else if (value.type) {
    bool wrote_all = kind == LAUNCH_COPY_IN || kind == LAUNCH_COPY_ACROSS || kind == LAUNCH_FILL;
    if (state->is_garbage && !state->is_stale && !wrote_all) return;
    if (wrote_all || state->is_stale || !is_same(state->value, value))
      ARRAY_PUSH(assembly->arena, *own, (Change){cell, value});
    *state = (CellState){.value = value};
  }
}

// Managed memory starts as zeros, so those do not show that the host has written to it. Any that a
// kernel reads are drawn all the same.
static bool looks_untouched(const Layout *layout, const Excerpt *excerpt) {
  for (int i = 0; i < excerpt->words.count; i++)
    if (excerpt->words.items[i].bits) return false;
  for (int cell = 0; cell < layout->length * layout->leaf_count; cell++)
    if (layout->cells[cell].value.type || layout->cells[cell].is_stale) return false;
  return excerpt->words.count > 0 && !layout->area->region.symbol;
}

static void follow_excerpt(Assembly *assembly, int at, const Excerpt *excerpt) {
  Layout *layout = assembly->layouts[excerpt->area->place];
  if (layout && assembly->machine->timeline.items[at].kind == LAUNCH_HOST_WRITE &&
      looks_untouched(layout, excerpt))
    return;
  for (int leaf = 0; layout && leaf < layout->leaf_count; leaf++)
    for (int index = 0; index < layout->length; index++) {
      DrawnCell cell = {layout, leaf, index};
      int64_t offset = drawn_offset(cell);
      if (offset >= excerpt->first && offset < excerpt->end)
        follow_cell(assembly, at, excerpt, cell);
    }
}

void changes_find(Assembly *assembly) {
  const Machine *machine = assembly->machine;
  for (int at = 0; at < machine->timeline.count; at++) {
    const Activity *activity = &machine->timeline.items[at];
    follow_events(assembly, at);
    for (int i = 0; i < activity->excerpts.count; i++)
      follow_excerpt(assembly, at, &activity->excerpts.items[i]);
  }
  for (int i = 0; i < machine->areas.all.count; i++) {
    Layout *layout = assembly->layouts[i];
    for (int cell = 0; layout && cell < layout->length * layout->leaf_count; cell++)
      layout->cells[cell] = (CellState){0};
  }
}
