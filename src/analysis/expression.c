#include "analysis/expression.h"

#include <ctype.h>
#include <math.h>

#include "analysis/describe.h"
#include "base/text.h"

enum { MOST_SPELLED = 3, MOST_SPELLED_IN_PROGRAM = 5, MOST_COUNTED = 512, MOST_KINDS = 3 };

typedef struct {
  Arena *arena;
  const Analysis *analysis;
  const Write *write;
  int operations, most;
} Speller;

// An operand is spelled as the cell that it was read from shows it.
static bool is_infinite_operand(const Analysis *analysis, const Write *write, const Event *event) {
  if (event->kind == EVENT_IDENTITY) return fabs(value_number(value_of_event(event))) >= INT32_MAX;
  for (int i = write->first_source; i < write->first_source + write->source_count; i++) {
    int read = analysis->sources.items[i].write;
    if (read >= 0 && describe_is_infinite(&analysis->writes.items[read]) &&
        value_equal(analysis->writes.items[read].value, value_of_event(event)))
      return true;
  }
  return false;
}

static bool is_conversion(const Event *event) {
  return event->kind == EVENT_OP && !event_is_work(event) && event->op != OP_CALL;
}

// Looks through conversions that change nothing, and through the stores of the write's own step
// that have no cell in the figure.
static const Event *maker_of(const Analysis *analysis, const Write *write, uint32_t id) {
  const Event *events = analysis->trace->events.items;
  for (;;) {
    const Event *event = &events[id], *operand = &events[event->a];
    if (event->a && is_conversion(event) &&
        value_equal(value_of_event(event), value_of_event(operand)))
      id = event->a;
    else if (event->kind == EVENT_LOAD && event->a && operand->a &&
             analysis->event_steps[event->a] == write->step && event->buffer == write->cell.buffer)
      id = operand->a;
    else
      return event;
  }
}

// A value that the figure shows in an earlier step stands for itself.
static bool is_operation(const Analysis *analysis, const Write *write, const Event *event) {
  if (event->kind != EVENT_OP) return false;
  const Event *events = analysis->trace->events.items;
  for (int i = write->first_source; i < write->first_source + write->source_count; i++) {
    const Source *source = &analysis->sources.items[i];
    if (source->kept &&
        maker_of(analysis, write, events[analysis->writes.items[source->write].event].a) == event)
      return false;
  }
  return !is_conversion(event) || (event->a && event_is_work(&events[event->a]));
}

static const char *name_of(const Trace *trace, const Event *event) {
  if (is_conversion(event)) return event->type ? VALUE_TYPE_NAMES[event->type] : "";
  if (event->op == OP_CALL) return trace->labels.items[event->buffer];
  return op_symbol(event->op) ? op_symbol(event->op) : OP_NAMES[event->op];
}

static bool is_sign(const char *name) {
  return *name && *name != '_' && !isalpha((unsigned char)*name);
}

static const char *spell(Speller *speller, uint32_t id, bool bracketed) {
  Arena *arena = speller->arena;
  const Analysis *analysis = speller->analysis;
  const Write *write = speller->write;
  const Event *event = maker_of(analysis, write, id);
  if (!is_operation(analysis, write, event) || ++speller->operations > speller->most) {
    Value value = value_of_event(event);
    const char *shown = describe_number(arena, value, is_infinite_operand(analysis, write, event));
    return bracketed && value_number(value) < 0 ? arena_printf(arena, "(%s)", shown) : shown;
  }
  const char *name = name_of(analysis->trace, event);
  bool is_infix = is_sign(name);
  if (!event->b && (event->op == OP_CALL || is_conversion(event))) {
    const char *operand = spell(speller, event->a, is_infix);
    return arena_printf(arena, !is_infix ? "%s(%s)" : bracketed ? "(%s%s)" : "%s%s", name, operand);
  }
  const Event *first = maker_of(analysis, write, event->a);
  // A program's chains are long, and are bracketed only where C would need it.
  bool binds = analysis->trace->program && (event->op == OP_ADD || event->op == OP_SUB) &&
               event_is_work(first) &&
               (first->op == OP_ADD || first->op == OP_SUB || first->op == OP_MUL);
  const char *left =
      spell(speller, event->a, is_infix && !binds && is_operation(analysis, write, first));
  const char *right = spell(speller, event->b, is_infix);
  if (!is_infix) return arena_printf(arena, "%s(%s, %s)", name, left, right);
  bool needs_brackets = bracketed || (event->op >= OP_LESS && event->op != OP_CALL);
  return arena_printf(arena, needs_brackets ? "(%s %s %s)" : "%s %s %s", left, name, right);
}

static uint32_t value_of(const Analysis *analysis, const Write *write) {
  return analysis->trace->events.items[write->event].a;
}

const char *expression_spelled(Arena *arena, const Analysis *analysis, const Write *write) {
  if (write->kind != WRITE_COMPUTED) return NULL;
  Speller speller = {arena, analysis, write, 0,
                     analysis->trace->program ? MOST_SPELLED_IN_PROGRAM : MOST_SPELLED};
  const char *text = spell(&speller, value_of(analysis, write), false);
  return speller.operations > 0 && speller.operations <= speller.most ? text : NULL;
}

// Each once, however many others use it. Returns how many, or more than fit.
static int gather_operations(const Analysis *analysis, const Write *write,
                             const Event *found[MOST_COUNTED]) {
  int count = 0;
  for (int next = -1; next < count; next++) {
    uint32_t operands[] = {next < 0 ? value_of(analysis, write) : found[next]->a,
                           next < 0 ? 0 : found[next]->b};
    for (int side = 0; side < 2; side++) {
      const Event *event = maker_of(analysis, write, operands[side]);
      int seen = 0;
      while (seen < count && found[seen] != event) seen++;
      if (seen < count || !is_operation(analysis, write, event)) continue;
      if (count == MOST_COUNTED) return count + 1;
      found[count++] = event;
    }
  }
  return count;
}

static const char *noun_of(Arena *arena, const Trace *trace, const Event *event) {
  const char *name = name_of(trace, event);
  return event->op == OP_CALL && !is_sign(name) ? arena_printf(arena, "%s call", name)
                                                : op_noun(event->op);
}

const char *expression_counted(Arena *arena, const Analysis *analysis, const Write *write) {
  const Event *found[MOST_COUNTED];
  int count = gather_operations(analysis, write, found), kinds = 0, work = 0;
  if (count > MOST_COUNTED) return NULL;
  const char *nouns[MOST_KINDS + 1];
  int counts[MOST_KINDS + 1] = {0};
  for (int i = count - 1; i >= 0; i--) {
    if (!event_is_work(found[i])) continue;
    work++;
    const char *noun = noun_of(arena, analysis->trace, found[i]);
    int kind = text_find_name(noun, nouns, kinds);
    if (kind < 0 && kinds <= MOST_KINDS) nouns[kind = kinds++] = noun;
    if (kind >= 0) counts[kind]++;
  }
  if (!work) return NULL;
  if (kinds > MOST_KINDS) return text_count(arena, work, "operation");
  for (int kind = 0; kind < kinds; kind++)
    nouns[kind] = text_count(arena, counts[kind], nouns[kind]);
  return text_series(arena, nouns, kinds);
}

const Event *expression_single(const Analysis *analysis, const Write *write) {
  const Event *events = analysis->trace->events.items;
  const Event *operation = &events[value_of(analysis, write)];
  if (is_conversion(operation)) operation = maker_of(analysis, write, value_of(analysis, write));
  bool single = event_is_work(operation) && !is_operation(analysis, write, &events[operation->a]) &&
                !is_operation(analysis, write, &events[operation->b]);
  return single ? operation : NULL;
}
