// Two runs of nearly the same code fill the same arrays in the same way, up to the mistake.
#include <math.h>
#include <stdlib.h>

#include "analysis/describe.h"
#include "analysis/why/inquiry.h"
#include "base/hash.h"
#include "base/text.h"

enum { SHORTEST_TELLING_LINE = 4, MOST_LINES_COMPARED = 400 };
static const double ALIKE_SHARE = 0.66, ROUNDING = 1e-4;

static bool has_text(const Trace *trace, const char *text) {
  for (int i = 0; i < trace->sources.count; i++)
    for (const char *at = trace->sources.items[i].text; (at = strstr(at, text)); at++) {
      const char *before = at;
      while (before > trace->sources.items[i].text && strchr(" \t", before[-1])) before--;
      if (before == trace->sources.items[i].text || before[-1] == '\n') return true;
    }
  return false;
}

// Without its comment; "" if it says too little to tell two programs apart.
static const char *code_of(const Inquiry *inquiry, SourceLine line) {
  const char *text = code_lines_text(&inquiry->wrong, line);
  size_t length = strstr(text, "//") ? (size_t)(strstr(text, "//") - text) : strlen(text);
  while (length && text[length - 1] == ' ') length--;
  return length < SHORTEST_TELLING_LINE || strstr(text, "__syncthreads")
             ? ""
             : arena_strndup(inquiry->arena, text, length);
}

static bool is_changed(const Inquiry *inquiry, SourceLine line) {
  const char *code = line.line ? code_of(inquiry, line) : "";
  return *code && !has_text(inquiry->right.trace, code);
}

bool twins_are_alike(const Inquiry *inquiry) {
  const Trace *trace = inquiry->wrong.trace;
  int first = EVENT_LAST_LINE, last = 0, count = 0, shared = 0;
  for (int i = 0; i < trace->launches.count; i++) {
    const Launch *launch = &trace->launches.items[i];
    for (int id = launch->first_event;
         launch->kind == LAUNCH_KERNEL && id < launch->first_event + launch->event_count; id++) {
      const Event *event = &trace->events.items[id];
      if (event->source || !event->line) continue;
      if ((int)event->line < first) first = event->line;
      if ((int)event->line > last) last = event->line;
    }
  }
  for (int line = first; line <= last && count < MOST_LINES_COMPARED; line++) {
    const char *code = code_of(inquiry, (SourceLine){0, line});
    count += *code != 0;
    shared += *code && has_text(inquiry->right.trace, code);
  }
  return count && shared >= ALIKE_SHARE * count;
}

// For each buffer, what is the same for its fellow in the other run: its name, and how many had
// that before it.
static uint64_t *buffer_keys(Arena *arena, const Trace *trace) {
  uint64_t *keys = ARENA_ARRAY(arena, uint64_t, trace->buffers.count);
  for (int i = 0; i < trace->buffers.count; i++) {
    const Buffer *buffer = &trace->buffers.items[i];
    keys[i] = hash_text(hash_word(HASH_START, buffer->space), buffer->name);
    for (int earlier = 0; earlier < i; earlier++)
      if (keys[earlier] == keys[i]) keys[i] = hash_word(keys[i], 1);
  }
  return keys;
}

static uint64_t cell_key(const Trace *trace, const uint64_t *keys, const Event *event) {
  const Buffer *buffer = &trace->buffers.items[event->buffer];
  int64_t block = buffer->block_length ? launch_true_block(&trace->launches.items[buffer->launch],
                                                           event->index / buffer->block_length)
                                       : 0;
  return hash_word(hash_word(keys[event->buffer], (uint64_t)block),
                   (uint64_t)buffer_true_index(buffer, event->index));
}

typedef struct {
  uint64_t key;
  int event;
} KeyedStore;

typedef ARRAY(KeyedStore) KeyedStores;

static int by_cell_and_time(const void *first, const void *second) {
  const KeyedStore *a = first, *b = second;
  return a->key != b->key ? (a->key > b->key) - (a->key < b->key) : a->event - b->event;
}

static KeyedStores list_stores(const ValueFlow *flow, const uint64_t *keys) {
  KeyedStores stores = {0};
  for (int id = 1; id < flow->trace->events.count; id++)
    if (event_writes_cell(&flow->events[id]))
      ARRAY_PUSH(flow->arena, stores,
                 (KeyedStore){cell_key(flow->trace, keys, &flow->events[id]), id});
  if (stores.count)
    qsort(stores.items, (size_t)stores.count, sizeof *stores.items, by_cell_and_time);
  return stores;
}

// The stores to one cell, in order.
static KeyedStores stores_to(KeyedStores all, uint64_t key) {
  int low = 0, high = all.count;
  while (low < high) {
    int middle = low + (high - low) / 2;
    if (all.items[middle].key < key)
      low = middle + 1;
    else
      high = middle;
  }
  while (high < all.count && all.items[high].key == key) high++;
  return (KeyedStores){.items = all.items + low, .count = high - low};
}

static bool are_near(const Event *a, const Event *b) {
  double x = value_number(value_of_event(a)), y = value_number(value_of_event(b));
  return value_equal(value_of_event(a), value_of_event(b)) ||
         (value_type_is_float(a->type) && b->type &&
          fabs(x - y) <= ROUNDING * fmax(fabs(x), fabs(y)));
}

// The position of the first that has the event's value, or their count.
static int find_value(const ValueFlow *flow, KeyedStores stores, const Event *event) {
  int at = 0;
  while (at < stores.count && !are_near(&flow->events[stores.items[at].event], event)) at++;
  return at;
}

// The store that follows the last value on which the two runs agreed.
static int find_fellow(const Inquiry *inquiry, KeyedStores stores, const Event *store) {
  const Event *before = &inquiry->wrong.events[store->b];
  int at = store->b ? find_value(&inquiry->right, stores, before) : stores.count;
  if (at == stores.count) return stores.items[0].event;
  while (at + 1 < stores.count && are_near(&inquiry->right.events[stores.items[at].event], before))
    at++;
  return stores.items[at].event;
}

void twins_find_parting(const Inquiry *inquiry, int roots[2]) {
  const ValueFlow *wrong = &inquiry->wrong, *right = &inquiry->right;
  const uint64_t *keys = buffer_keys(inquiry->arena, wrong->trace);
  KeyedStores all = list_stores(right, buffer_keys(inquiry->arena, right->trace));
  const bool *is_ancestor = flow_ancestors(wrong, roots[0], true);
  for (int id = 1; id < wrong->trace->events.count && all.count; id++) {
    const Event *event = &wrong->events[id];
    // Atomics may rightly come in another order, and a variable may be drawn in one run only.
    if (!is_ancestor[id] || !event_writes_cell(event) || event->flags & EVENT_ATOMIC ||
        !event->type || wrong->trace->buffers.items[event->buffer].space == SPACE_REGISTER ||
        !flow_is_in_kernel(wrong, id))
      continue;
    KeyedStores stores = stores_to(all, cell_key(wrong->trace, keys, event));
    if (!stores.count || find_value(right, stores, event) < stores.count) continue;
    roots[0] = id;
    roots[1] = find_fellow(inquiry, stores, event);
    return;
  }
}

// The nearest changed line above `user` that gives it a value, in its function or outside any.
static SourceLine find_definition(const Inquiry *inquiry, SourceLine user) {
  const char *code = user.line ? code_of(inquiry, user) : "";
  bool is_inside = true;
  for (SourceLine line = {user.source, user.line - 1};
       *code && line.line > 0 && line.line > user.line - MOST_LINES_COMPARED; line.line--) {
    const char *other = code_of(inquiry, line);
    bool is_constant = text_starts_with(other, "#define") || strstr(other, "const");
    if ((is_inside || is_constant) && code_lines_define(other, code) && is_changed(inquiry, line))
      return line;
    is_inside &= !strstr(other, "__global__") && !strstr(other, "__device__");
  }
  return (SourceLine){0};
}

static SourceLine find_only_change(const Inquiry *inquiry) {
  SourceLine only = {0}, line = {0, 1};
  for (const char *at = inquiry->wrong.trace->sources.items[0].text; (at = strchr(at, '\n'));
       at++, line.line++) {
    if (line.line > MOST_LINES_COMPARED) return (SourceLine){0};
    if (!is_changed(inquiry, line)) continue;
    if (only.line) return (SourceLine){0};
    only = line;
  }
  return only;
}

// The cause's own lines, then those that the wrong value came by, each with its conditions.
static SourceLine find_changed(Inquiry *inquiry) {
  const Cause found = inquiry->cause;
  ARRAY(SourceLine) lines = {0};
  for (int i = 0; i < CAUSE_MOST_LINES; i++) ARRAY_PUSH(inquiry->arena, lines, found.lines[i]);
  const bool *is_ancestor = flow_ancestors(&inquiry->wrong, inquiry->wrong.count - 1, true);
  for (int id = 1; id < inquiry->wrong.count && lines.count < MOST_LINES_COMPARED; id++) {
    SourceLine line = flow_line(&inquiry->wrong, is_ancestor[id] ? id : 0);
    int at = 0;
    while (at < lines.count && !lines_equal(lines.items[at], line)) at++;
    if (line.line && at == lines.count) ARRAY_PUSH(inquiry->arena, lines, line);
  }
  for (int i = 0; i < lines.count; i++)
    if (is_changed(inquiry, lines.items[i])) return lines.items[i];
  for (int i = 0; i < lines.count; i++) {
    SourceLine near[CAUSE_MOST_LINES] = {lines.items[i]};
    int count = near[0].line ? 1 + code_lines_conditions(&inquiry->wrong, near[0], near + 1) : 0;
    for (int k = 0; k < 2 * count; k++) {
      SourceLine line = k < count ? near[k] : find_definition(inquiry, near[k - count]);
      if (is_changed(inquiry, line)) return line;
    }
  }
  return find_only_change(inquiry);
}

void twins_prefer_changed_line(Inquiry *inquiry) {
  Cause *cause = &inquiry->cause;
  if (!cause->lines[0].line || is_changed(inquiry, cause->lines[0]) ||
      cause->kind == CAUSE_OUT_OF_ORDER)
    return;
  SourceLine changed = find_changed(inquiry), others[CAUSE_MOST_LINES];
  if (!changed.line) return;
  memcpy(others, cause->lines, sizeof others);
  memset(cause->lines, 0, sizeof cause->lines);
  cause->lines[0] = changed;
  for (int i = 0; i < CAUSE_MOST_LINES; i++) inquiry_add_line(inquiry, others[i]);
  inquiry->conditions = arena_printf(inquiry->arena, " What differs from the reference is %s.",
                                     describe_line(inquiry->arena, inquiry->wrong.trace, changed));
}
