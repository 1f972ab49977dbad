#include "exercise/setup.h"

#include "base/text.h"

static const double USUAL_TOLERANCE = 1e-5;

// Where one name begins another, the longer is first.
static const struct {
  const char *name;
  ValueType type;
} TYPES[] = {
    {"int", VALUE_I32},          {"float", VALUE_F32},          {"double", VALUE_F64},
    {"char", VALUE_I8},          {"short", VALUE_I16},          {"long long", VALUE_I64},
    {"unsigned char", VALUE_U8}, {"unsigned short", VALUE_U16}, {"unsigned long long", VALUE_U64},
    {"unsigned int", VALUE_U32}, {"unsigned", VALUE_U32}};

const char *setup_type_name(ValueType type) {
  for (int i = 0; i < COUNT_OF(TYPES); i++)
    if (TYPES[i].type == type) return TYPES[i].name;
  return "half";
}

int setup_find_array(const Setup *setup, const char *name) {
  for (int i = 0; name && i < setup->arrays.count; i++)
    if (text_equal(setup->arrays.items[i].contents.name, name)) return i;
  return -1;
}

static const char *text_since(const Scanner *scanner, const char *start) {
  const char *end = scanner->at;
  while (end > start && (end[-1] == ' ' || end[-1] == '\t')) end--;
  return arena_strndup(scanner->arena, start, (size_t)(end - start));
}

// Formulas between commas, and then `closer`.
static bool read_formulas(Scanner *scanner, const char *closer, FormulaArray *formulas) {
  do {
    const Formula *formula = formula_read(scanner);
    if (!formula) return false;
    ARRAY_PUSH(scanner->arena, *formulas, formula);
  } while (closer && scanner_take(scanner, ","));
  return !closer || scanner_expect(scanner, closer);
}

static bool read_value(Scanner *scanner, const char *name, bool is_array, Assignment *assignment) {
  const char *start = scanner->at;
  *assignment = (Assignment){.name = name, .line = scanner->line};
  assignment->is_list = scanner_take(scanner, "{");
  if (assignment->is_list && !is_array)
    return refuse_line(scanner->error, scanner->line, "the launch has no array called %s", name);
  if (!read_formulas(scanner, assignment->is_list ? "}" : NULL, &assignment->formulas))
    return false;
  assignment->text = text_since(scanner, start);
  return true;
}

static bool read_side(Scanner *scanner, const Formula **side) {
  *side = formula_read(scanner);
  return *side && scanner_expect(scanner, "]");
}

static bool read_array(Scanner *scanner, ArrayUse use, Setup *setup) {
  SetupArray array = {.use = use, .contents.line = scanner->line};
  for (int i = 0; i < COUNT_OF(TYPES) && !array.type; i++)
    if (scanner_take(scanner, TYPES[i].name)) array.type = TYPES[i].type;
  if (!array.type) return scanner_refuse(scanner, "a type, such as int or float,");
  const char *name = array.contents.name = scanner_take_name(scanner);
  if (!name) return scanner_refuse(scanner, "the array's name");
  if (setup_find_array(setup, name) >= 0)
    return refuse_line(scanner->error, scanner->line, "there are two arrays called %s", name);
  if (!scanner_expect(scanner, "[") || !read_side(scanner, &array.length) ||
      (scanner_take(scanner, "[") && !read_side(scanner, &array.columns)) ||
      (scanner_take(scanner, "=") && !read_value(scanner, name, true, &array.contents)))
    return false;
  if (use == ARRAY_INPUT && !array.contents.formulas.count)
    return scanner_refuse(scanner, "the input's values, such as = random(0, 9),");
  ARRAY_PUSH(scanner->arena, setup->arrays, array);
  return true;
}

static bool read_shape(Scanner *scanner, const Formula *shape[AXES]) {
  FormulaArray sides = {0};
  bool has_sides = scanner_take(scanner, "dim3");
  if ((has_sides && !scanner_expect(scanner, "(")) ||
      !read_formulas(scanner, has_sides ? ")" : NULL, &sides))
    return false;
  for (int i = 0; i < sides.count && i < AXES; i++) shape[i] = sides.items[i];
  return sides.count <= AXES ||
         refuse_line(scanner->error, scanner->line, "a dim3 has at most three numbers");
}

static bool read_launch(Scanner *scanner, const char *start, const char *kernel, Setup *setup) {
  SetupLaunch launch = {.kernel = kernel, .line = scanner->line};
  if (!read_shape(scanner, launch.grid) || !scanner_expect(scanner, ",") ||
      !read_shape(scanner, launch.block))
    return false;
  if (scanner_take(scanner, ",")) {
    launch.shared_bytes = formula_read(scanner);
    if (!launch.shared_bytes) return false;
  }
  if (!scanner_expect(scanner, ">>>") || !scanner_expect(scanner, "(") ||
      !read_formulas(scanner, ")", &launch.arguments))
    return false;
  launch.text = text_since(scanner, start);
  ARRAY_PUSH(scanner->arena, setup->launches, launch);
  return launch.arguments.count <= MOST_ARGUMENTS ||
         refuse_line(scanner->error, scanner->line, "a launch may have %d arguments",
                     MOST_ARGUMENTS);
}

static bool read_statement(Scanner *scanner, Setup *setup) {
  static const char *const USES[ARRAY_USE_COUNT] = {"input", "output", "scratch"};
  const char *start = scanner->at, *name = scanner_take_name(scanner);
  if (name && scanner_take(scanner, "<<<")) return read_launch(scanner, start, name, setup);
  int use = name ? text_find_name(name, USES, ARRAY_USE_COUNT) : -1;
  if (use >= 0) return read_array(scanner, (ArrayUse)use, setup);
  if (!name || !scanner_take(scanner, "=")) {
    scanner->at = start;
    return scanner_refuse(scanner, "input, output, scratch, NAME = or KERNEL<<<");
  }
  Assignment size;
  if (!read_value(scanner, name, false, &size)) return false;
  if (!text_equal(name, "tolerance")) {
    ARRAY_PUSH(scanner->arena, setup->sizes, size);
    return true;
  }
  Amount tolerance;
  if (!size.formulas.count || !formula_evaluate(size.formulas.items[0], &(VariableArray){0},
                                                &(Random){0}, &tolerance, scanner->error))
    return false;
  setup->tolerance = tolerance.value;
  return true;
}

bool setup_read_launch(Scanner *scanner, Setup *setup) {
  enum { MOST_SIZES = 64 };
  int first_line = scanner->line;
  setup->tolerance = USUAL_TOLERANCE;
  while (scanner_next_line(scanner)) {
    if (!read_statement(scanner, setup) || !scanner_expect_end(scanner)) return false;
    if (setup->arrays.count > MOST_ARRAYS || setup->launches.count > MOST_LAUNCHES ||
        setup->sizes.count > MOST_SIZES)
      return refuse_line(scanner->error, scanner->line,
                         "an exercise may have %d arrays, %d launches and %d sizes", MOST_ARRAYS,
                         MOST_LAUNCHES, MOST_SIZES);
  }
  setup->used = scanner->used;
  if (!setup->launches.count)
    return refuse_line(scanner->error, first_line,
                       "nothing is launched; add a line such as kernel<<<1, n>>>(in, out, n)");
  for (int i = 0; i < setup->arrays.count; i++)
    if (setup->arrays.items[i].use == ARRAY_OUTPUT) return true;
  return refuse_line(scanner->error, first_line,
                     "nothing is compared; add a line such as output int out[n]");
}

static bool is_among(NameArray names, const char *name) {
  for (int i = 0; i < names.count; i++)
    if (text_equal(names.items[i], name)) return true;
  return false;
}

// Each of the cases from `first` on becomes one for each of the values.
static bool multiply_cases(Scanner *scanner, Setup *setup, int first, AssignmentArray values) {
  int count = setup->cases.count - first;
  if (values.count > MOST_CASES || first + count * values.count > MOST_CASES)
    return refuse_line(scanner->error, scanner->line, "an exercise may have %d cases", MOST_CASES);
  const AssignmentArray *old =
      arena_copy(scanner->arena, setup->cases.items + first, sizeof *old * (size_t)count);
  setup->cases.count = first;
  for (int c = 0; c < count; c++)
    for (int v = 0; v < values.count; v++) {
      AssignmentArray longer = {0};
      for (int i = 0; i < old[c].count; i++) ARRAY_PUSH(scanner->arena, longer, old[c].items[i]);
      ARRAY_PUSH(scanner->arena, longer, values.items[v]);
      ARRAY_PUSH(scanner->arena, setup->cases, longer);
    }
  return true;
}

static bool read_case_line(Scanner *scanner, Setup *setup) {
  enum { MOST_NAMES = 32 };
  int first = setup->cases.count;
  NameArray names = {0};
  scanner->used = (NameArray){0};
  ARRAY_PUSH(scanner->arena, setup->cases, (AssignmentArray){0});
  do {
    const char *name = scanner_take_name(scanner);
    if (!name) return scanner_refuse(scanner, "a size or an array, as in n = 1, 2, 3,");
    if (is_among(names, name) || names.count == MOST_NAMES)
      return refuse_line(
          scanner->error, scanner->line, "%s",
          is_among(names, name) ? "a name is given twice" : "there are too many names");
    ARRAY_PUSH(scanner->arena, names, name);
    if (!scanner_expect(scanner, "=")) return false;
    AssignmentArray values = {0};
    do {
      Assignment value;
      if (!read_value(scanner, name, setup_find_array(setup, name) >= 0, &value)) return false;
      ARRAY_PUSH(scanner->arena, values, value);
    } while (scanner_take(scanner, ","));
    if (!multiply_cases(scanner, setup, first, values)) return false;
  } while (scanner_take(scanner, ";") && *scanner->at);
  if (*scanner->at)
    return scanner_refuse(scanner, "\";\" between two names, or \",\" between values,");
  for (int i = 0; i < names.count; i++)
    if (setup_find_array(setup, names.items[i]) < 0 && !is_among(setup->used, names.items[i]) &&
        !is_among(scanner->used, names.items[i]))
      return refuse_line(scanner->error, scanner->line, "the launch has no use for %s",
                         names.items[i]);
  return true;
}

bool setup_read_cases(Scanner *scanner, Setup *setup) {
  int first_line = scanner->line;
  while (scanner_next_line(scanner))
    if (!read_case_line(scanner, setup)) return false;
  return setup->cases.count || refuse_line(scanner->error, first_line,
                                           "there is no case; add a line such as n = 1, 2, 8");
}
