#include "exercise/formula.h"

#include <ctype.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/text.h"

enum { MOST_TERMS = 200, MOST_OPERANDS = 3, TIGHTEST_RANK = 5 };

typedef enum {
  TERM_OR,
  TERM_AND,
  TERM_EQUAL,
  TERM_UNEQUAL,
  TERM_AT_MOST,
  TERM_AT_LEAST,
  TERM_LESS,
  TERM_GREATER,
  TERM_ADD,
  TERM_SUBTRACT,
  TERM_MULTIPLY,
  TERM_DIVIDE,
  TERM_REMAINDER,
  TERM_MIN,
  TERM_MAX,
  TERM_CEIL_DIV,
  TERM_RANDOM,
  TERM_UNIFORM,
  TERM_LOG2,
  TERM_POW2,
  TERM_NUMBER,
  TERM_NAME,
  TERM_CHOICE,
} TermKind;

// Operators, by how tightly they bind, and then functions.
static const struct {
  const char *text;
  int rank;
} TERMS[TERM_NUMBER] = {{"||", 1},       {"&&", 2},     {"==", 3},      {"!=", 3},   {"<=", 3},
                        {">=", 3},       {"<", 3},      {">", 3},       {"+", 4},    {"-", 4},
                        {"*", 5},        {"/", 5},      {"%", 5},       {"min", 0},  {"max", 0},
                        {"ceil_div", 0}, {"random", 0}, {"uniform", 0}, {"log2", 0}, {"pow2", 0}};

struct Formula {
  TermKind kind;
  int line;
  Amount number;
  const char *name;
  const Formula *operands[MOST_OPERANDS];
};

typedef struct {
  Scanner *scanner;
  int terms;
} FormulaReader;

static Formula *new_term(const FormulaReader *reader, TermKind kind) {
  Formula *term = ARENA_NEW(reader->scanner->arena, Formula);
  *term = (Formula){.kind = kind, .line = reader->scanner->line};
  return term;
}

static const Formula *read_choice(FormulaReader *reader);

static const Formula *read_call(FormulaReader *reader, const char *name) {
  Scanner *scanner = reader->scanner;
  TermKind kind = TERM_MIN;
  while (kind < TERM_NUMBER && !text_equal(TERMS[kind].text, name)) kind++;
  if (kind == TERM_NUMBER) {
    refuse_line(scanner->error, scanner->line,
                "there is no function %s; try min, max, ceil_div, log2, pow2, random or uniform",
                name);
    return NULL;
  }
  Formula *call = new_term(reader, kind);
  for (int i = 0, count = kind < TERM_LOG2 ? 2 : 1; i < count; i++) {
    call->operands[i] = read_choice(reader);
    if (!call->operands[i] || !scanner_expect(scanner, i + 1 < count ? "," : ")")) return NULL;
  }
  return call;
}

static const Formula *read_number(const FormulaReader *reader) {
  Scanner *scanner = reader->scanner;
  Formula *term = new_term(reader, TERM_NUMBER);
  char *end;
  term->number.value = strtod(scanner->at, &end);
  size_t length = (size_t)(end - scanner->at);
  term->number.is_float =
      strcspn(scanner->at, ".eE") < length && !text_starts_with(scanner->at, "0x");
  scanner_advance(scanner, length + (term->number.is_float && *end == 'f'));
  return term;
}

static const Formula *read_operand(FormulaReader *reader) {
  Scanner *scanner = reader->scanner;
  if (++reader->terms > MOST_TERMS) {
    refuse_line(scanner->error, scanner->line, "a formula may have %d terms", MOST_TERMS);
    return NULL;
  }
  if (isdigit((unsigned char)*scanner->at)) return read_number(reader);
  if (scanner_take(scanner, "(")) {
    const Formula *inner = read_choice(reader);
    return inner && scanner_expect(scanner, ")") ? inner : NULL;
  }
  if (scanner_take(scanner, "-")) {
    Formula *negation = new_term(reader, TERM_SUBTRACT);
    negation->operands[0] = new_term(reader, TERM_NUMBER);
    negation->operands[1] = read_operand(reader);
    return negation->operands[1] ? negation : NULL;
  }
  const char *name = scanner_take_name(scanner);
  if (!name) {
    scanner_refuse(scanner, "a number or a name");
    return NULL;
  }
  if (scanner_take(scanner, "(")) return read_call(reader, name);
  Formula *term = new_term(reader, TERM_NAME);
  term->name = name;
  ARRAY_PUSH(scanner->arena, scanner->used, name);
  return term;
}

// TERM_NUMBER if none of that rank comes next.
static TermKind take_operator(Scanner *scanner, int rank) {
  if (text_starts_with(scanner->at, ">>>")) return TERM_NUMBER;
  for (TermKind kind = 0; kind < TERM_MIN; kind++)
    if (TERMS[kind].rank == rank && scanner_take(scanner, TERMS[kind].text)) return kind;
  return TERM_NUMBER;
}

static const Formula *read_operations(FormulaReader *reader, int rank) {
  if (rank > TIGHTEST_RANK) return read_operand(reader);
  const Formula *left = read_operations(reader, rank + 1);
  for (TermKind kind; left && (kind = take_operator(reader->scanner, rank)) != TERM_NUMBER;) {
    Formula *operation = new_term(reader, kind);
    operation->operands[0] = left;
    operation->operands[1] = read_operations(reader, rank + 1);
    left = operation->operands[1] ? operation : NULL;
  }
  return left;
}

static const Formula *read_choice(FormulaReader *reader) {
  const Formula *test = read_operations(reader, 1);
  if (!test || !scanner_take(reader->scanner, "?")) return test;
  Formula *choice = new_term(reader, TERM_CHOICE);
  choice->operands[0] = test;
  choice->operands[1] = read_choice(reader);
  if (!choice->operands[1] || !scanner_expect(reader->scanner, ":")) return NULL;
  choice->operands[2] = read_choice(reader);
  return choice->operands[2] ? choice : NULL;
}

const Formula *formula_read(Scanner *scanner) {
  return read_choice(&(FormulaReader){.scanner = scanner});
}

const char *formula_name(const Formula *formula) {
  return formula->name;
}

Variable *variables_find(const VariableArray *variables, const char *name) {
  for (int i = variables->count - 1; i >= 0; i--)
    if (text_equal(variables->items[i].name, name)) return &variables->items[i];
  return NULL;
}

// From 0 up to, but without, 1.
static double random_fraction(Random *random) {
  return (double)(random_next(random) >> 11) * 0x1p-53;
}

static Amount apply(TermKind kind, Amount left, Amount right, Random *random) {
  double a = left.value, b = right.value;
  bool is_float = left.is_float || right.is_float;
  switch (kind) {
    case TERM_OR: return (Amount){a != 0 || b != 0, false};
    case TERM_AND: return (Amount){a != 0 && b != 0, false};
    case TERM_EQUAL: return (Amount){a == b, false};
    case TERM_UNEQUAL: return (Amount){a != b, false};
    case TERM_AT_MOST: return (Amount){a <= b, false};
    case TERM_AT_LEAST: return (Amount){a >= b, false};
    case TERM_LESS: return (Amount){a < b, false};
    case TERM_GREATER: return (Amount){a > b, false};
    case TERM_ADD: return (Amount){a + b, is_float};
    case TERM_SUBTRACT: return (Amount){a - b, is_float};
    case TERM_MULTIPLY: return (Amount){a * b, is_float};
    case TERM_DIVIDE: return (Amount){is_float ? a / b : trunc(a / b), is_float};
    case TERM_REMAINDER: return (Amount){fmod(a, b), is_float};
    case TERM_MIN: return (Amount){fmin(a, b), is_float};
    case TERM_MAX: return (Amount){fmax(a, b), is_float};
    case TERM_CEIL_DIV: return (Amount){ceil(a / b), false};
    case TERM_RANDOM: return (Amount){floor(a + random_fraction(random) * (b - a + 1)), false};
    case TERM_UNIFORM: return (Amount){a + random_fraction(random) * (b - a), true};
    case TERM_LOG2: return (Amount){ceil(log2(a)), false};
    default: return (Amount){exp2(a), is_float || a < 0};
  }
}

bool formula_evaluate(const Formula *formula, const VariableArray *variables, Random *random,
                      Amount *amount, Error *error) {
  *amount = formula->number;
  if (formula->kind == TERM_NUMBER) return true;
  if (formula->kind == TERM_NAME) {
    const Variable *variable = variables_find(variables, formula->name);
    if (variable) *amount = variable->amount;
    return variable || refuse_line(error, formula->line, "%s has no value here", formula->name);
  }
  Amount left, right = {0};
  if (!formula_evaluate(formula->operands[0], variables, random, &left, error)) return false;
  const Formula *second =
      formula->operands[formula->kind == TERM_CHOICE && left.value == 0 ? 2 : 1];
  if (second && !formula_evaluate(second, variables, random, &right, error)) return false;
  *amount = formula->kind == TERM_CHOICE ? right : apply(formula->kind, left, right, random);
  return isfinite(amount->value) ||
         refuse_line(error, formula->line, "this divides by 0, or gives no finite number");
}
