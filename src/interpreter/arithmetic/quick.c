#include "interpreter/arithmetic/quick_forms.h"

#define ONLY(type) (1 << PTX_##type)

enum {
  INTS = ONLY(B32) | ONLY(U32) | ONLY(S32),
  LONGS = ONLY(B64) | ONLY(U64) | ONLY(S64),
  SHORTS = ONLY(B16) | ONLY(U16) | ONLY(S16),
  INTEGERS = INTS | LONGS,
  WORDS = ONLY(B32) | ONLY(U32) | ONLY(F32),
  FLOAT = ONLY(F32),
  DOUBLE = ONLY(F64),
  PREDICATE = ONLY(PRED),
};

#define LIST_FORM(name, opcode, mode, types, second_types, result) \
  {opcode, mode, types, second_types},

WIDE_LOOPS void quick_run(int form, uint64_t *out, const uint64_t *a, const uint64_t *b,
                          const uint64_t *c) {
  quick_apply(form, out, a, b, c);
}

int quick_find(const Instruction *instruction, bool is_by_power) {
  static const struct {
    int opcode, mode, types, second_types;
  } FORM_LIST[] = {QUICK_FORMS(LIST_FORM)};
  if (instruction->with || instruction->rounding || instruction->combine || instruction->negated ||
      instruction->result_count != 1)
    return 0;
  bool scales = is_by_power && instruction->opcode == DO_MAD && instruction->mode == MODE_WIDE &&
                instruction->type == PTX_S32;
  int mode = scales ? MODE_BY_POWER : instruction->mode;
  for (int i = 0; i < COUNT_OF(FORM_LIST); i++)
    if (FORM_LIST[i].opcode == instruction->opcode && FORM_LIST[i].mode == mode &&
        FORM_LIST[i].types >> instruction->type & 1 &&
        (!instruction->second_type || FORM_LIST[i].second_types >> instruction->second_type & 1))
      return i + 1;
  return 0;
}

bool quick_divide(const Instruction *instruction, uint64_t *restrict out, const uint64_t *a,
                  const uint64_t *b) {
  bool is_rest = instruction->opcode == DO_REM, is_signed = instruction->type == PTX_S32;
  if ((!is_rest && instruction->opcode != DO_DIV) || (!is_signed && instruction->type != PTX_U32))
    return false;
  // A double's quotient of two such numbers never rounds up to a whole one.
  for (int i = 0; i < WARP_LANES; i++) {
    int64_t x = is_signed ? LANE_S(a) : (int64_t)LANE_U(a),
            y = is_signed ? LANE_S(b) : (int64_t)LANE_U(b);
    int64_t quotient = (int64_t)((double)x / (double)(y + !y));
    out[i] = (uint64_t)(!y ? -1 : is_rest ? x - quotient * y : quotient);
  }
  return true;
}

WIDE_LOOPS uint32_t quick_mask(const uint64_t *predicate) {
  uint64_t mask = 0;
  for (uint64_t i = 0; i < WARP_LANES; i++) mask |= (predicate[i] & 1) << i;
  return (uint32_t)mask;
}

WIDE_LOOPS void quick_blend(uint64_t *restrict to, const uint64_t *restrict from, uint32_t lanes) {
  for (uint64_t i = 0; i < WARP_LANES; i++)
    to[i] ^= (to[i] ^ from[i]) & -((uint64_t)lanes >> i & 1);
}
