// Functions that are one PTX instruction. Written as assembly, they are the same in every version
// of clang.
#pragma once

#include "../host_defines.h"

// A kind of operand has a C type and a constraint.
#define UPSWEEP_TYPE_u16 unsigned short
#define UPSWEEP_TYPE_s32 int
#define UPSWEEP_TYPE_u32 unsigned
#define UPSWEEP_TYPE_s64 long long
#define UPSWEEP_TYPE_u64 unsigned long long
#define UPSWEEP_TYPE_f32 float
#define UPSWEEP_TYPE_f64 double
#define UPSWEEP_IN_u16 "h"
#define UPSWEEP_IN_s32 "r"
#define UPSWEEP_IN_u32 "r"
#define UPSWEEP_IN_s64 "l"
#define UPSWEEP_IN_u64 "l"
#define UPSWEEP_IN_f32 "f"
#define UPSWEEP_IN_f64 "d"

#define UPSWEEP_UNARY(name, opcode, to, from)                                    \
  UPSWEEP_DEVICE UPSWEEP_TYPE_##to name(UPSWEEP_TYPE_##from a) {                 \
    UPSWEEP_TYPE_##to result;                                                    \
    asm(opcode " %0, %1;" : "=" UPSWEEP_IN_##to(result) : UPSWEEP_IN_##from(a)); \
    return result;                                                               \
  }

#define UPSWEEP_BINARY(name, opcode, to, from)                                          \
  UPSWEEP_DEVICE UPSWEEP_TYPE_##to name(UPSWEEP_TYPE_##from a, UPSWEEP_TYPE_##from b) { \
    UPSWEEP_TYPE_##to result;                                                           \
    asm(opcode " %0, %1, %2;"                                                           \
        : "=" UPSWEEP_IN_##to(result)                                                   \
        : UPSWEEP_IN_##from(a), UPSWEEP_IN_##from(b));                                  \
    return result;                                                                      \
  }

#define UPSWEEP_TERNARY(name, opcode, kind)                                             \
  UPSWEEP_DEVICE UPSWEEP_TYPE_##kind name(UPSWEEP_TYPE_##kind a, UPSWEEP_TYPE_##kind b, \
                                          UPSWEEP_TYPE_##kind c) {                      \
    UPSWEEP_TYPE_##kind result;                                                         \
    asm(opcode " %0, %1, %2, %3;"                                                       \
        : "=" UPSWEEP_IN_##kind(result)                                                 \
        : UPSWEEP_IN_##kind(a), UPSWEEP_IN_##kind(b), UPSWEEP_IN_##kind(c));            \
    return result;                                                                      \
  }

// Calls `X` with the ending of a function's name and the PTX mode, for each way of rounding.
#define UPSWEEP_ROUNDINGS(X) X(_rn, ".rn") X(_rz, ".rz") X(_ru, ".rp") X(_rd, ".rm")
