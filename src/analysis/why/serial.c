// The trace that a serial loop would leave: for each input a load, an operation and a store.
#include "analysis/why/why.h"

enum { SERIAL_INPUT, SERIAL_OUTPUT };

static uint32_t add(Arena *arena, Trace *serial, Event event, Value value) {
  event.bits = value.bits;
  event.type = value.type;
  ARRAY_PUSH(arena, serial->events, event);
  return (uint32_t)serial->events.count - 1;
}

static double combined(Op op, double a, double b) {
  switch (op) {
    case OP_ADD: return a + b;
    case OP_SUB: return a - b;
    case OP_MUL: return a * b;
    case OP_MAX: return b > a ? b : a;
    case OP_MIN: return b < a ? b : a;
    default: return b != 0 ? b : a;
  }
}

static const char *input_name(const Trace *trace) {
  for (int i = 0; i < trace->buffers.count; i++)
    if (trace->buffers.items[i].role == ROLE_INPUT) return trace->buffers.items[i].name;
  return "in";
}

Answer why_serial_answer(Arena *arena, const Trace *trace, int first_count, int index) {
  const Numbers *input = &trace->input, *expected = &trace->expected;
  Trace *serial = ARENA_NEW(arena, Trace);
  serial->run = trace->run;
  ARRAY_PUSH(arena, serial->buffers,
             (Buffer){.name = input_name(trace),
                      .role = ROLE_INPUT,
                      .length = input->count,
                      .initial = input->values});
  ARRAY_PUSH(arena, serial->buffers,
             (Buffer){.name = "out", .role = ROLE_OUTPUT, .length = expected->count});
  add(arena, serial, (Event){0}, (Value){0});
  uint32_t sum =
      first_count ? 0 : add(arena, serial, (Event){.kind = EVENT_IDENTITY}, expected->values[0]);
  for (int taken = 0; taken <= input->count; taken++) {
    int output = taken - first_count;
    if (output >= 0 && output < expected->count)
      add(arena, serial,
          (Event){.kind = EVENT_STORE, .a = sum, .buffer = SERIAL_OUTPUT, .index = output},
          expected->values[output]);
    if (taken == input->count) break;
    Value next = input->values[taken];
    uint32_t load = add(arena, serial,
                        (Event){.kind = EVENT_LOAD, .buffer = SERIAL_INPUT, .index = taken}, next);
    double number =
        combined(trace->run.op, value_number(value_of_event(&serial->events.items[sum])),
                 value_number(next));
    sum = taken ? add(arena, serial,
                      (Event){.kind = EVENT_OP, .op = trace->run.op, .a = sum, .b = load},
                      value_of_number(next.type, number))
                : load;
  }
  ARRAY_PUSH(arena, serial->launches,
             (Launch){.kernel = "",
                      .blocks = 1,
                      .threads = 1,
                      .first_event = 1,
                      .event_count = serial->events.count - 1});
  return (Answer){.trace = serial, .cell = {SERIAL_OUTPUT, index}};
}
