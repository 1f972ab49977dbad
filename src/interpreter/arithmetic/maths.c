// Each is computed in double and rounded, which is within the error that CUDA documents.
#include <math.h>

#include "interpreter/arithmetic/arithmetic.h"

static double reciprocal_root(double x) {
  return 1 / sqrt(x);
}

static double reciprocal_cube_root(double x) {
  return 1 / cbrt(x);
}

static double power_of_ten(double x) {
  return pow(10, x);
}

static double sine_of_turn(double x) {
  double rest = remainder(x, 2);
  if (fabs(rest) > 0.5) rest = copysign(1, rest) - rest;
  return sin(M_PI * rest);
}

static double cosine_of_turn(double x) {
  return sin(M_PI * (0.5 - fabs(remainder(x, 2))));
}

static double normal_distribution(double x) {
  return erfc(-x * M_SQRT1_2) / 2;
}

static double reciprocal_hypot(double x, double y) {
  return 1 / hypot(x, y);
}

static double quotient(double x, double y) {
  return x / y;
}

// Each also has a form for floats, whose name ends in f.
static const struct {
  const char *name;
  double (*one)(double);
  double (*two)(double, double);
  bool is_exact;
  Opcode opcode;  // Of the instruction that does the same, or 0.
} FUNCTIONS[] = {
    {.name = "fma", .opcode = DO_MAD},
    {.name = "fmin", .opcode = DO_MIN},
    {.name = "fmax", .opcode = DO_MAX},
    {.name = "sqrt", .one = sqrt, .is_exact = true},
    {.name = "fabs", .one = fabs, .is_exact = true},
    {.name = "floor", .one = floor, .is_exact = true},
    {.name = "ceil", .one = ceil, .is_exact = true},
    {.name = "trunc", .one = trunc, .is_exact = true},
    {.name = "round", .one = round, .is_exact = true},
    {.name = "rint", .one = rint, .is_exact = true},
    {.name = "nearbyint", .one = nearbyint, .is_exact = true},
    {.name = "logb", .one = logb, .is_exact = true},
    {.name = "fdim", .two = fdim, .is_exact = true},
    {.name = "copysign", .two = copysign, .is_exact = true},
    {.name = "fmod", .two = fmod, .is_exact = true},
    {.name = "remainder", .two = remainder, .is_exact = true},
    {.name = "cbrt", .one = cbrt},
    {.name = "rsqrt", .one = reciprocal_root},
    {.name = "rcbrt", .one = reciprocal_cube_root},
    {.name = "exp", .one = exp},
    {.name = "exp2", .one = exp2},
    {.name = "exp10", .one = power_of_ten},
    {.name = "expm1", .one = expm1},
    {.name = "log", .one = log},
    {.name = "log2", .one = log2},
    {.name = "log10", .one = log10},
    {.name = "log1p", .one = log1p},
    {.name = "sin", .one = sin},
    {.name = "cos", .one = cos},
    {.name = "tan", .one = tan},
    {.name = "sinpi", .one = sine_of_turn},
    {.name = "cospi", .one = cosine_of_turn},
    {.name = "asin", .one = asin},
    {.name = "acos", .one = acos},
    {.name = "atan", .one = atan},
    {.name = "sinh", .one = sinh},
    {.name = "cosh", .one = cosh},
    {.name = "tanh", .one = tanh},
    {.name = "asinh", .one = asinh},
    {.name = "acosh", .one = acosh},
    {.name = "atanh", .one = atanh},
    {.name = "erf", .one = erf},
    {.name = "erfc", .one = erfc},
    {.name = "normcdf", .one = normal_distribution},
    {.name = "tgamma", .one = tgamma},
    {.name = "lgamma", .one = lgamma},
    {.name = "pow", .two = pow},
    {.name = "atan2", .two = atan2},
    {.name = "hypot", .two = hypot},
    {.name = "rhypot", .two = reciprocal_hypot},
    {.name = "fdivide", .two = quotient},
};

// Fills in all of the instruction but its registers. `__expf` and its kin are taken as `expf`.
int maths_find(const char *name, Instruction *instruction) {
  const char *stem = strncmp(name, "__", 2) == 0 ? name + 2 : name;
  for (int i = 0; i < COUNT_OF(FUNCTIONS); i++) {
    size_t length = strlen(FUNCTIONS[i].name);
    if (strncmp(stem, FUNCTIONS[i].name, length) != 0) continue;
    bool is_float = strcmp(stem + length, "f") == 0;
    if (!is_float && (stem[length] || stem != name)) continue;
    Opcode opcode = FUNCTIONS[i].opcode;
    instruction->opcode = opcode ? opcode : DO_MATHS;
    instruction->type = is_float ? PTX_F32 : PTX_F64;
    instruction->with = opcode || FUNCTIONS[i].is_exact ? 0 : WITH_APPROX;
    instruction->operand_count = FUNCTIONS[i].one ? 1 : opcode == DO_MAD ? 3 : 2;
    instruction->target = i;
    instruction->name = name;
    return i;
  }
  return -1;
}

uint64_t maths_call(const Instruction *instruction, const uint64_t *in) {
  PtxType type = instruction->type;
  double x = float_number(type, in[0], false), y = float_number(type, in[1], false);
  int i = instruction->target;
  return float_bits(type, FUNCTIONS[i].one ? FUNCTIONS[i].one(x) : FUNCTIONS[i].two(x, y),
                    ROUND_NEAREST);
}
