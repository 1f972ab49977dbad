#include "running/tables.h"

#include "base/random.h"
#include "base/text.h"

enum { RANDOM_TABLES = 120, CELL_BYTES = 4 };

typedef struct {
  int rows, values;  // Each row draws from the same `values` candidates,
  int low, spacing;  // which start at `low` and lie this far apart,
  int percent;       // and holds each with this chance.
} Shape;

static int pick(Random *random, const int *choices, int count) {
  return choices[random_below(random, count)];
}

#define PICK(random, ...) \
  pick(random, (const int[]){__VA_ARGS__}, (int)(sizeof((const int[]){__VA_ARGS__}) / sizeof(int)))

static bool takes_any_range(const Algorithm *design) {
  return text_equal(design->name, "runs-join") || text_equal(design->name, "runs-sort");
}

static Shape random_shape(Random *random, const Algorithm *design) {
  Shape shape = {.rows = PICK(random, 1, 2, 3, 5, 8, 13, 33, 70)};
  shape.values = shape.rows > 13 ? PICK(random, 1, 3, 5) : PICK(random, 1, 2, 7, 12, 30);
  shape.spacing = PICK(random, 1, 1, 2, 9);
  shape.percent = PICK(random, 15, 50, 85, 95, 100);
  int highest_low = INT32_MAX - (shape.values - 1) * shape.spacing;
  shape.low = PICK(random, 0, 1, -5, 1000, INT32_MIN, highest_low);
  if (takes_any_range(design) && random_below(random, 4) == 0) {
    shape.low = INT32_MIN;
    shape.spacing = (int)(UINT32_MAX / (uint32_t)(shape.values + 1));
  }
  return shape;
}

// Returns the length of the longest row.
static int add_table(Text *flags, Random *random, Shape shape) {
  int widest = 0;
  text_append(flags, "input=[");
  for (int row = 0; row < shape.rows; row++) {
    bool is_empty = random_below(random, 20) == 0;
    int length = 0;
    text_append(flags, row ? ", [" : "[");
    for (int64_t v = 0; v < shape.values && !is_empty; v++) {
      int copies = random_below(random, 100) < shape.percent ? PICK(random, 1, 1, 1, 1, 2, 3) : 0;
      for (int i = 0; i < copies; i++)
        text_printf(flags, "%s%d", length++ ? ", " : "", (int)(shape.low + v * shape.spacing));
    }
    text_append(flags, "]");
    if (length > widest) widest = length;
  }
  text_append(flags, "]");
  return widest;
}

static const char *random_flags(Arena *arena, Random *random, const Algorithm *design) {
  Text flags = {.arena = arena};
  Shape shape = random_shape(random, design);
  int widest = add_table(&flags, random, shape), block = PICK(random, 0, 0, 2, 5, 32, 40, 64);
  if (block && (design->takes & TAKES_BLOCK)) text_printf(&flags, "; block=%d", block);
  if (design->takes & TAKES_ITEMS) text_printf(&flags, "; items=%d", PICK(random, 1, 2, 4, 8));
  if ((design->takes & TAKES_ORDER) && random_below(random, 2))
    text_append(&flags, "; order=column-major");
  if ((design->takes & TAKES_BUDGET) && block) {
    int columns = shape.values * shape.spacing * 4 / 3 + 2, rows = PICK(random, 1, 2, 3, 7);
    text_printf(&flags, "; budget=%d", CELL_BYTES * (3 * columns + rows * (columns + widest + 2)));
  }
  return text_string(&flags);
}

CaseArray tables_for(Arena *arena, const Algorithm *design) {
  static const char *const fixed[] = {"seed=1", "input=/", "input=7",          "n=8",
                                      "n=13",   "n=1024",  "rows=2; cols=300", "rows=200; cols=3"};
  CaseArray cases = {0};
  Random random = {1};
  for (int i = 0; i < COUNT_OF(fixed); i++)
    ARRAY_PUSH(arena, cases, (Case){design, fixed[i], true});
  for (int i = 0; i < RANDOM_TABLES; i++) {
    const char *flags = random_flags(arena, &random, design);
    ARRAY_PUSH(arena, cases, (Case){design, flags, true});
  }
  return cases;
}
