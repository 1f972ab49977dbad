#include "running/cases.h"

#include "base/integers.h"
#include "base/random.h"
#include "base/text.h"

typedef struct {
  Arena *arena;
  const Algorithm *algorithm;
  Random random;
  CaseArray cases;
} Maker;

// Chosen so that floats stay exact, whatever the order. `last` gets mostly zeros, since a non-zero
// neighbour hides operands in the wrong order.
static double pick_value(Maker *maker, Op op, ValueType type) {
  const char *name = maker->algorithm->name;
  int digit = random_below(&maker->random, 19) - 9;
  if (text_starts_with(name, "histogram")) return digit + 9;
  if (text_equal(name, "radix-sort")) return digit * 7;
  if (op == OP_MUL && type == VALUE_F32) return digit < 0 ? -1 : 1;
  if (op == OP_MUL) return digit | 1;
  if (op == OP_LAST) return random_below(&maker->random, 4) ? 0 : digit;
  return type == VALUE_F32 ? digit / 4.0 : digit;
}

static void add_data(Maker *maker, Text *flags, int n, Op op, ValueType type) {
  const Algorithm *algorithm = maker->algorithm;
  if ((algorithm->takes & TAKES_TABLE) || text_equal(algorithm->name, "merge")) {
    text_printf(flags, "; n=%d; seed=%d", n, random_below(&maker->random, 1000));
    return;
  }
  text_printf(flags, "; seed=%d; input=", random_below(&maker->random, 1000));
  for (int i = 0; i < n; i++) text_printf(flags, " %g", pick_value(maker, op, type));
  if (!text_starts_with(algorithm->name, "dot")) return;
  text_append(flags, "; with=");
  for (int i = 0; i < n; i++) text_printf(flags, " %d", random_below(&maker->random, 2) ? 1 : -1);
}

static void add_case(Maker *maker, int n, Op op, ValueType type, int size) {
  const Algorithm *algorithm = maker->algorithm;
  Text flags = {.arena = maker->arena};
  text_printf(&flags, "op=%s; type=%s", OP_NAMES[op], VALUE_TYPE_NAMES[type]);
  bool halves = algorithm->reorders_operands && !algorithm->schedule_dependent;
  if (size && (algorithm->takes & TAKES_BLOCK))
    text_printf(&flags, "; block=%d", halves ? int_power_of_two_up(size) : size);
  if (size && (algorithm->takes & TAKES_TILE))
    text_printf(&flags, "; tile=%d", int_min(size, MAX_TILE));
  if (size && (algorithm->takes & TAKES_THREADS)) text_printf(&flags, "; threads=%d", size);
  if (algorithm->takes & TAKES_ITEMS)
    text_printf(&flags, "; items=%d", 1 + random_below(&maker->random, 3));
  if (algorithm->takes & TAKES_SCAN_KIND)
    text_append(&flags, random_below(&maker->random, 2) ? "; inclusive" : "; exclusive");
  if (algorithm->takes & TAKES_KEEP) {
    static const char *const tests[] = {"nonzero", "above:1", "above:-2", "odd", "even"};
    text_printf(&flags, "; keep=%s",
                tests[random_below(&maker->random, type == VALUE_F32 ? 3 : 5)]);
  }
  add_data(maker, &flags, n, op, type);
  bool may_differ = op == OP_SUB || (op == OP_LAST && algorithm->reorders_operands);
  ARRAY_PUSH(maker->arena, maker->cases, (Case){algorithm, text_string(&flags), !may_differ});
}

CaseArray cases_for(Arena *arena, const Algorithm *algorithm) {
  static const int small[] = {1, 2, 3, 8, 13, 17, 33, 65}, large[] = {255, 1000, 1024, 1025};
  static const int sizes[] = {0, 2, 5, 32};
  Maker maker = {.arena = arena, .algorithm = algorithm, .random = {1}};
  int ops = algorithm->takes & TAKES_OP ? OP_CHOICE_COUNT : 1;
  int size_count =
      algorithm->takes & (TAKES_BLOCK | TAKES_THREADS | TAKES_TILE) ? COUNT_OF(sizes) : 1;

  for (int op = 0; op < ops; op++)
    for (ValueType type = VALUE_I32; type <= VALUE_F32; type++)
      for (int n = 0; n < COUNT_OF(small); n++)
        for (int size = 0; size < size_count; size++)
          add_case(&maker, small[n], op, type, sizes[size]);
  for (int n = 0; n < COUNT_OF(large) && large[n] <= algorithm->max_n; n++) {
    add_case(&maker, large[n], ops > 1 ? OP_LAST : OP_ADD, VALUE_I32, 0);
    add_case(&maker, large[n], random_below(&maker.random, ops), VALUE_F32, 64);
  }
  return maker.cases;
}

static int test_each(const char *group, void (*test)(void **state), bool runs) {
  struct CMUnitTest *tests = ARENA_ARRAY(test_arena(), struct CMUnitTest, catalog_count());
  size_t count = 0;
  for (int i = 0; i < catalog_count(); i++) {
    const Algorithm *algorithm = catalog_at(i);
    if (text_equal(algorithm->family, "runs") != runs) continue;
    tests[count++] = (struct CMUnitTest){algorithm->name, test, .initial_state = (void *)algorithm};
  }
  return _cmocka_run_group_tests(group, tests, count, NULL, NULL);
}

int cases_test_each_algorithm(const char *group, void (*test)(void **state)) {
  return test_each(group, test, false);
}

int cases_test_each_runs_design(const char *group, void (*test)(void **state)) {
  return test_each(group, test, true);
}
