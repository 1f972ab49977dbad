#include "catalog/plan.h"

#include "base/integers.h"

enum { USUAL_BLOCK = 256, SMALLEST_TILE = 4 };

int plan_upload(Plan *plan, const char *name, BufferRole role, const Numbers *numbers) {
  return recording_buffer(plan->recording, (Buffer){.name = name,
                                                    .role = role,
                                                    .length = numbers->count,
                                                    .rows = numbers->rows,
                                                    .row_starts = numbers->row_starts,
                                                    .initial = numbers->values});
}

int plan_input(Plan *plan, const char *name) {
  return plan_upload(plan, name, ROLE_INPUT, &plan->input);
}

int plan_with(Plan *plan, const char *name) {
  return plan_upload(plan, name, ROLE_WITH, &plan->with);
}

int plan_scratch(Plan *plan, const char *name, int length) {
  return plan_upload(plan, name, ROLE_SCRATCH, &(Numbers){.count = length});
}

int plan_output(Plan *plan, int length) {
  return plan_upload(plan, "out", ROLE_OUTPUT, &(Numbers){.count = length});
}

int plan_filled(Plan *plan, const char *name, BufferRole role, int length, Value value) {
  Numbers numbers = {.values = values_filled(plan->arena, length, value), .count = length};
  return plan_upload(plan, name, role, &numbers);
}

void plan_finish(Plan *plan, int buffer, int count) {
  plan->output = recording_read(plan->recording, buffer, 0, count);
}

int plan_read_int(Plan *plan, int buffer, int index) {
  return (int)value_number(recording_read(plan->recording, buffer, index, 1).values[0]);
}

int plan_block(const Plan *plan, int count) {
  if (plan->options.block) return int_min(plan->options.block, count);
  return count <= MAX_BLOCK_THREADS ? count : USUAL_BLOCK;
}

int plan_tile(const Plan *plan) {
  if (plan->options.block) return plan->options.block;
  int about_the_square_root = 1 << (int_log2_up(plan->n) + 1) / 2;
  return int_clamp(about_the_square_root, SMALLEST_TILE, USUAL_BLOCK);
}

void plan_notice(Plan *plan, const char *notice) {
  if (notice && plan->notice) notice = arena_printf(plan->arena, "%s; %s", plan->notice, notice);
  if (notice) plan->notice = notice;
}

int *plan_row_starts(Arena *arena, int rows, int columns) {
  int *starts = ARENA_ARRAY(arena, int, rows + 1);
  for (int row = 0; row <= rows; row++) starts[row] = row * columns;
  return starts;
}
