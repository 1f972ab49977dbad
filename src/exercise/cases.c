#include "exercise/cases.h"

#include <stdlib.h>

#include "base/text.h"

enum { MOST_BLOCKS_A_SIDE = 65535, MOST_SHARED_BYTES = 48 << 10, LONGEST_LABEL_PART = 32 };

typedef struct {
  Arena *arena;
  const Setup *setup;
  AssignmentArray given;
  Random random;
  int room;  // The cells that are left.
  Case made;
  Error *error;
} CaseMaker;

static bool evaluate(CaseMaker *maker, const Formula *formula, Amount *amount) {
  return formula_evaluate(formula, &maker->made.sizes, &maker->random, amount, maker->error);
}

// A formula that is NULL gives `least`.
static bool evaluate_count(CaseMaker *maker, const Formula *formula, const char *what, int least,
                           int most, int line, int *count) {
  Amount amount = {least, false};
  if (formula && !evaluate(maker, formula, &amount)) return false;
  if (amount.is_float || amount.value < least || amount.value > most)
    return refuse_line(
        maker->error, line, "with %s, %s is %g, and must be a whole number from %d to %s",
        maker->made.label, what, amount.value, least, text_grouped(maker->arena, most));
  *count = (int)amount.value;
  return true;
}

static const Assignment *find_given(const CaseMaker *maker, const char *name) {
  for (int i = 0; i < maker->given.count; i++)
    if (text_equal(maker->given.items[i].name, name)) return &maker->given.items[i];
  return NULL;
}

static bool add_size(CaseMaker *maker, const Assignment *size) {
  Variable variable = {.name = size->name};
  if (!evaluate(maker, size->formulas.items[0], &variable.amount)) return false;
  ARRAY_PUSH(maker->arena, maker->made.sizes, variable);
  return true;
}

static bool add_sizes(CaseMaker *maker) {
  Text label = {.arena = maker->arena};
  for (int i = 0; i < maker->given.count; i++) {
    const Assignment *given = &maker->given.items[i];
    bool is_array = setup_find_array(maker->setup, given->name) >= 0;
    if (!is_array && !add_size(maker, given)) return false;
    // The figure shows what a long formula gave.
    if (is_array && (given->is_list || strlen(given->text) > LONGEST_LABEL_PART)) continue;
    text_printf(&label, "%s%s = ", label.length ? ", " : "", given->name);
    if (is_array)
      text_append(&label, given->text);
    else
      text_printf(&label, "%.10g", ARRAY_LAST(maker->made.sizes).amount.value);
  }
  maker->made.label =
      label.length ? label.bytes : arena_printf(maker->arena, "case %d", maker->made.position + 1);
  for (int i = 0; i < maker->setup->sizes.count; i++) {
    const Assignment *size = &maker->setup->sizes.items[i];
    if (!find_given(maker, size->name) && !add_size(maker, size)) return false;
  }
  return true;
}

static int *shuffled_indices(CaseMaker *maker, int count) {
  int *order = ARENA_ARRAY(maker->arena, int, count);
  for (int i = 0; i < count; i++) {
    int other = random_below(&maker->random, i + 1);
    order[i] = order[other];
    order[other] = i;
  }
  return order;
}

static bool fill(CaseMaker *maker, const CaseArray *array, const Assignment *contents,
                 Value *values) {
  enum { INDEX, PREVIOUS, SHUFFLED, CELL_NAME_COUNT };
  static const char *const CELL_NAMES[CELL_NAME_COUNT] = {"i", "previous", "shuffled"};
  if (contents->is_list && contents->formulas.count != array->length)
    return refuse_line(maker->error, contents->line, "with %s, %s has %s, but its list has %d",
                       maker->made.label, array->name,
                       text_count(maker->arena, array->length, "cell"), contents->formulas.count);
  VariableArray *variables = &maker->made.sizes;
  for (int i = 0; i < CELL_NAME_COUNT; i++)
    ARRAY_PUSH(maker->arena, *variables, (Variable){.name = CELL_NAMES[i]});
  Variable *cell = &variables->items[variables->count - CELL_NAME_COUNT];
  const int *order =
      strstr(contents->text, CELL_NAMES[SHUFFLED]) ? shuffled_indices(maker, array->length) : NULL;
  for (int i = 0; i < array->length; i++) {
    cell[INDEX].amount.value = i;
    cell[SHUFFLED].amount.value = order ? order[i] : 0;
    Amount amount;
    if (!evaluate(maker, contents->formulas.items[contents->is_list ? i : 0], &amount))
      return false;
    values[i] = value_of_number(array->type, amount.value);
    cell[PREVIOUS].amount = amount;
  }
  variables->count -= CELL_NAME_COUNT;
  return true;
}

static bool add_array(CaseMaker *maker, const SetupArray *written) {
  Case *made = &maker->made;
  int position = made->plan.array_count++, line = written->contents.line;
  CaseArray *array = &made->plan.arrays[position];
  *array = (CaseArray){.use = written->use, .type = written->type};
  snprintf(array->name, sizeof array->name, "%s", written->contents.name);
  const char *what = arena_printf(maker->arena, "the size of %s", array->name);
  if (!evaluate_count(maker, written->length, what, 1, MOST_CELLS, line, &array->length) ||
      (written->columns &&
       !evaluate_count(maker, written->columns, what, 1, MOST_CELLS, line, &array->columns)))
    return false;
  int64_t cells = (int64_t)array->length * (array->columns ? array->columns : 1);
  if (cells > maker->room - made->cells)
    return refuse_line(maker->error, line, "with %s, the cases have more than %s cells in all",
                       made->label, text_grouped(maker->arena, MOST_CELLS));
  array->length = (int)cells;
  made->cells += array->length;
  const Assignment *given = find_given(maker, array->name);
  const Assignment *contents = given ? given : &written->contents;
  array->is_filled = contents->formulas.count > 0;
  if (!array->is_filled) return true;
  made->before[position] = ARENA_ARRAY(maker->arena, Value, array->length);
  return fill(maker, array, contents, made->before[position]);
}

static bool evaluate_shape(CaseMaker *maker, const Formula *const sides[AXES], const char *what,
                           const int most[AXES], int line, Dim3 *shape) {
  int counts[AXES];
  for (int i = 0; i < AXES; i++)
    if (!evaluate_count(maker, sides[i], what, 1, most[i], line, &counts[i])) return false;
  *shape = (Dim3){(uint32_t)counts[0], (uint32_t)counts[1], (uint32_t)counts[2]};
  return true;
}

static bool add_launch(CaseMaker *maker, const SetupLaunch *written) {
  static const int MOST_BLOCKS[AXES] = {MOST_CELLS, MOST_BLOCKS_A_SIDE, MOST_BLOCKS_A_SIDE};
  static const int MOST_THREADS[AXES] = {MAX_BLOCK_THREADS, MAX_BLOCK_THREADS, 64};
  CaseLaunch *launch = &maker->made.plan.launches[maker->made.plan.launch_count++];
  int line = written->line;
  snprintf(launch->kernel, sizeof launch->kernel, "%s", written->kernel);
  if (!evaluate_shape(maker, written->grid, "a side of the grid", MOST_BLOCKS, line,
                      &launch->grid) ||
      !evaluate_shape(maker, written->block, "a side of the block", MOST_THREADS, line,
                      &launch->block) ||
      !evaluate_count(maker, written->shared_bytes, "the shared memory", 0, MOST_SHARED_BYTES, line,
                      &launch->shared_bytes))
    return false;
  if (dim3_count(launch->block) > MAX_BLOCK_THREADS)
    return refuse_line(maker->error, line, "with %s, a block has more than CUDA's 1,024 threads",
                       maker->made.label);
  launch->argument_count = written->arguments.count;
  for (int i = 0; i < launch->argument_count; i++) {
    CaseArgument *argument = &launch->arguments[i];
    argument->array = setup_find_array(maker->setup, formula_name(written->arguments.items[i]));
    if (argument->array < 0 && !evaluate(maker, written->arguments.items[i], &argument->number))
      return false;
  }
  return true;
}

static int smallest_first(const void *first, const void *second) {
  const Case *a = first, *b = second;
  return a->cells != b->cells ? a->cells - b->cells : a->position - b->position;
}

bool cases_make(Arena *arena, const Setup *setup, uint64_t seed, Cases *cases, Error *error) {
  *cases = (Cases){0};
  Random seeds = {seed};
  for (int c = 0, room = MOST_CELLS; c < setup->cases.count; c++) {
    CaseMaker maker = {.arena = arena,
                       .setup = setup,
                       .given = setup->cases.items[c],
                       .random = {random_next(&seeds)},
                       .room = room,
                       .made.position = c,
                       .error = error};
    if (!add_sizes(&maker)) return false;
    for (int i = 0; i < setup->arrays.count; i++)
      if (!add_array(&maker, &setup->arrays.items[i])) return false;
    for (int i = 0; i < setup->launches.count; i++)
      if (!add_launch(&maker, &setup->launches.items[i])) return false;
    room -= maker.made.cells;
    ARRAY_PUSH(arena, *cases, maker.made);
  }
  if (cases->count) qsort(cases->items, (size_t)cases->count, sizeof *cases->items, smallest_first);
  return true;
}

const char *case_cell_name(Arena *arena, const CaseArray *array, int index) {
  if (!array->columns) return arena_printf(arena, "%s[%d]", array->name, index);
  return arena_printf(arena, "%s[%d][%d]", array->name, index / array->columns,
                      index % array->columns);
}
