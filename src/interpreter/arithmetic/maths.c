// Each is computed in double and rounded, which is within the error that CUDA documents.
#include <math.h>

#include "interpreter/arithmetic/arithmetic.h"

enum { NEWTON_STEPS = 7 };

static double reciprocal_root(double x) {
  return 1 / sqrt(x);
}

static double reciprocal_cube_root(double x) {
  double root = 1 / cbrt(x);
  // The C library's cube root may be several units out, which one step of Newton's mends.
  return isnormal(root) ? root + root * fma(-x * root * root, root, 1) / 3 : root;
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

// Far out, erfc is steep enough for what rounding takes from its operand to count.
static double normal_distribution(double x) {
  static const double REST_OF_ROOT = -4.833646656726457e-17;  // What M_SQRT1_2 lacks.
  double y = -x * M_SQRT1_2, lost = fma(-x, M_SQRT1_2, -y) - x * REST_OF_ROOT;
  return erfc(y) / 2 * (y > 1 && y < 30 ? 1 - 2 * y * lost : 1);
}

static double reciprocal_hypot(double x, double y) {
  if (isinf(x) || isinf(y)) return 0;
  return fabs(x) + fabs(y) > 1 ? 0.5 / hypot(x / 2, y / 2) : 1 / hypot(x, y);
}

static double quotient(double x, double y) {
  return x / y;
}

static double log_gamma(double x) {
  int sign;
  return lgamma_r(x, &sign);
}

// erfc(x) times e to the x squared. Where the first would underflow, its asymptotic series.
static double scaled_erfc(double x) {
  double square = x * x, sum = 1;
  if (x < -27) return INFINITY;
  if (x < 25) return exp(square) * (erfc(x) + erfc(x) * fma(x, x, -square));
  for (int odd = 17; odd > 0; odd -= 2) sum = 1 - sum * odd / (2 * square);
  return sum * M_2_SQRTPI / 2 / x;
}

// These two use Newton's method, each where it keeps all the digits.
static double inverse_erf_of_small(double y) {
  double x = y / M_2_SQRTPI;
  for (int i = 0; i < NEWTON_STEPS && y != 0; i++) x -= (erf(x) - y) * exp(x * x) / M_2_SQRTPI;
  return x;
}

static double inverse_erfc_of_small(double y) {
  double x = sqrt(-log(y));
  for (int i = 0; i < NEWTON_STEPS && y != 0; i++)
    x += (log(scaled_erfc(x)) - fma(x, x, log(y))) * scaled_erfc(x) / M_2_SQRTPI;
  return x;
}

static double inverse_erf(double y) {
  return fabs(y) < 0.5 ? inverse_erf_of_small(y) : copysign(inverse_erfc_of_small(1 - fabs(y)), y);
}

static double inverse_erfc(double y) {
  return y < 0.5 ? inverse_erfc_of_small(y) : inverse_erf(1 - y);
}

static double inverse_normal_distribution(double y) {
  return -M_SQRT2 * inverse_erfc(2 * y);
}

static double exponent_of(double x) {
  return x == 0 || isnan(x) ? INT32_MIN : isinf(x) ? INT32_MAX : logb(x);
}

static double scaled(double x, double power) {
  return ldexp(x, (int)power);
}

static double next_float(double x, double towards) {
  return nextafterf((float)x, (float)towards);
}

// Each also has a form for floats, whose name ends in f.
static const struct {
  const char *name;
  double (*one)(double);
  double (*two)(double, double);
  double (*two_floats)(double, double);  // If rounding `two` will not do.
  Opcode opcode;                         // Of the instruction that does the same, or 0.
  Rounding rounding;
  PtxType result, last_operand;  // If it is an integer.
  bool is_exact;
} FUNCTIONS[] = {
    {.name = "fma", .opcode = DO_MAD},
    {.name = "fmin", .opcode = DO_MIN},
    {.name = "fmax", .opcode = DO_MAX},
    {.name = "lrint", .opcode = DO_CVT, .result = PTX_S64},
    {.name = "llrint", .opcode = DO_CVT, .result = PTX_S64},
    {.name = "lround", .opcode = DO_CVT, .result = PTX_S64, .rounding = ROUND_AWAY},
    {.name = "llround", .opcode = DO_CVT, .result = PTX_S64, .rounding = ROUND_AWAY},
    {.name = "ilogb", .one = exponent_of, .result = PTX_S32, .is_exact = true},
    {.name = "ldexp", .two = scaled, .last_operand = PTX_S32, .is_exact = true},
    {.name = "scalbn", .two = scaled, .last_operand = PTX_S32, .is_exact = true},
    {.name = "nextafter", .two = nextafter, .two_floats = next_float, .is_exact = true},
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
    {.name = "lgamma", .one = log_gamma},
    {.name = "erfcx", .one = scaled_erfc},
    {.name = "erfinv", .one = inverse_erf},
    {.name = "erfcinv", .one = inverse_erfc},
    {.name = "normcdfinv", .one = inverse_normal_distribution},
    {.name = "j0", .one = j0},
    {.name = "j1", .one = j1},
    {.name = "y0", .one = y0},
    {.name = "y1", .one = y1},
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
    PtxType real = is_float ? PTX_F32 : PTX_F64;
    instruction->type = FUNCTIONS[i].result ? FUNCTIONS[i].result : real;
    instruction->second_type = FUNCTIONS[i].result ? real : FUNCTIONS[i].last_operand;
    instruction->mode = MODE_NONE;
    instruction->rounding = FUNCTIONS[i].rounding;
    instruction->with = opcode || FUNCTIONS[i].is_exact ? 0 : WITH_APPROX;
    instruction->operand_count = FUNCTIONS[i].one || opcode == DO_CVT ? 1
                                 : opcode == DO_MAD                   ? 3
                                                                      : 2;
    instruction->target = i;
    instruction->name = name;
    return i;
  }
  return -1;
}

uint64_t maths_call(const Instruction *instruction, const uint64_t *in) {
  PtxType type = instruction->type;
  int i = instruction->target;
  if (FUNCTIONS[i].result)
    return (uint64_t)(int64_t)FUNCTIONS[i].one(
        float_number(instruction->second_type, in[0], false));
  uint64_t sign = UINT64_C(1) << (8 * PTX_TYPE_BYTES[type] - 1);
  if (FUNCTIONS[i].two == copysign) return (in[0] & (sign - 1)) | (in[1] & sign);  // Of a NaN too.
  double x = float_number(type, in[0], false);
  if (FUNCTIONS[i].one) return float_bits(type, FUNCTIONS[i].one(x), ROUND_NEAREST);
  double y = FUNCTIONS[i].last_operand ? (int32_t)in[1] : float_number(type, in[1], false);
  // A GPU treats a signalling NaN as any other, and the C library does not.
  if (isnan(x)) x = NAN;
  if (isnan(y)) y = NAN;
  bool has_own = type == PTX_F32 && FUNCTIONS[i].two_floats;
  return float_bits(type, (has_own ? FUNCTIONS[i].two_floats : FUNCTIONS[i].two)(x, y),
                    ROUND_NEAREST);
}
