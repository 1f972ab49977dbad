// Atomic functions, for exactly the types that nvcc has them for. All are relaxed.
#pragma once

#include "instruction.h"

#define UPSWEEP_ATOMIC_AT(name, opcode, kind)                           \
  UPSWEEP_DEVICE UPSWEEP_TYPE_##kind name(UPSWEEP_TYPE_##kind *address, \
                                          UPSWEEP_TYPE_##kind value) {  \
    UPSWEEP_TYPE_##kind old;                                            \
    asm volatile(opcode " %0, [%1], %2;"                                \
                 : "=" UPSWEEP_IN_##kind(old)                           \
                 : "l"(address), UPSWEEP_IN_##kind(value)               \
                 : "memory");                                           \
    return old;                                                         \
  }

#define UPSWEEP_SWAP_AT(name, opcode, kind)                                                    \
  UPSWEEP_DEVICE UPSWEEP_TYPE_##kind name(                                                     \
      UPSWEEP_TYPE_##kind *address, UPSWEEP_TYPE_##kind expected, UPSWEEP_TYPE_##kind value) { \
    UPSWEEP_TYPE_##kind old;                                                                   \
    asm volatile(opcode " %0, [%1], %2, %3;"                                                   \
                 : "=" UPSWEEP_IN_##kind(old)                                                  \
                 : "l"(address), UPSWEEP_IN_##kind(expected), UPSWEEP_IN_##kind(value)         \
                 : "memory");                                                                  \
    return old;                                                                                \
  }

#define UPSWEEP_SCOPES(X, name, operation, kind) \
  X(name, "atom." operation, kind)               \
  X(name##_block, "atom.cta." operation, kind)   \
  X(name##_system, "atom.sys." operation, kind)
#define UPSWEEP_ATOMIC(name, operation, kind) \
  UPSWEEP_SCOPES(UPSWEEP_ATOMIC_AT, name, operation, kind)
#define UPSWEEP_ATOMIC_BITS(name, operation)  \
  UPSWEEP_ATOMIC(name, operation ".b32", s32) \
  UPSWEEP_ATOMIC(name, operation ".b32", u32) \
  UPSWEEP_ATOMIC(name, operation ".b64", u64)
#define UPSWEEP_ATOMIC_ORDER(name, operation) \
  UPSWEEP_ATOMIC(name, operation ".s32", s32) \
  UPSWEEP_ATOMIC(name, operation ".u32", u32) \
  UPSWEEP_ATOMIC(name, operation ".s64", s64) \
  UPSWEEP_ATOMIC(name, operation ".u64", u64)

UPSWEEP_ATOMIC(atomicAdd, "add.s32", s32)
UPSWEEP_ATOMIC(atomicAdd, "add.u32", u32)
UPSWEEP_ATOMIC(atomicAdd, "add.u64", u64)
UPSWEEP_ATOMIC(atomicAdd, "add.f32", f32)
UPSWEEP_ATOMIC(atomicAdd, "add.f64", f64)
UPSWEEP_ATOMIC(atomicInc, "inc.u32", u32)
UPSWEEP_ATOMIC(atomicDec, "dec.u32", u32)
UPSWEEP_ATOMIC_ORDER(atomicMin, "min")
UPSWEEP_ATOMIC_ORDER(atomicMax, "max")
UPSWEEP_ATOMIC_BITS(atomicAnd, "and")
UPSWEEP_ATOMIC_BITS(atomicOr, "or")
UPSWEEP_ATOMIC_BITS(atomicXor, "xor")
UPSWEEP_ATOMIC(atomicAnd, "and.b64", s64)
UPSWEEP_ATOMIC(atomicOr, "or.b64", s64)
UPSWEEP_ATOMIC(atomicXor, "xor.b64", s64)
UPSWEEP_ATOMIC_BITS(atomicExch, "exch")
UPSWEEP_ATOMIC(atomicExch, "exch.b32", f32)
UPSWEEP_SCOPES(UPSWEEP_SWAP_AT, atomicCAS, "cas.b32", s32)
UPSWEEP_SCOPES(UPSWEEP_SWAP_AT, atomicCAS, "cas.b32", u32)
UPSWEEP_SCOPES(UPSWEEP_SWAP_AT, atomicCAS, "cas.b64", u64)
UPSWEEP_SWAP_AT(atomicCAS, "atom.cas.b16", u16)

#define UPSWEEP_SUBTRACT(T, scope)                         \
  UPSWEEP_DEVICE T atomicSub##scope(T *address, T value) { \
    return atomicAdd##scope(address, (T)-value);           \
  }
// clang-format off
UPSWEEP_SUBTRACT(int, ) UPSWEEP_SUBTRACT(int, _block) UPSWEEP_SUBTRACT(int, _system)
UPSWEEP_SUBTRACT(unsigned, ) UPSWEEP_SUBTRACT(unsigned, _block) UPSWEEP_SUBTRACT(unsigned, _system)
    // clang-format on
