// Arithmetic and conversions with a chosen rounding, and the bits of floats.
#pragma once

#include "instruction.h"

#define UPSWEEP_ROUNDED(ending, mode)                                    \
  UPSWEEP_BINARY(__fadd##ending, "add" mode ".f32", f32, f32)            \
  UPSWEEP_BINARY(__fsub##ending, "sub" mode ".f32", f32, f32)            \
  UPSWEEP_BINARY(__fmul##ending, "mul" mode ".f32", f32, f32)            \
  UPSWEEP_BINARY(__fdiv##ending, "div" mode ".f32", f32, f32)            \
  UPSWEEP_UNARY(__frcp##ending, "rcp" mode ".f32", f32, f32)             \
  UPSWEEP_UNARY(__fsqrt##ending, "sqrt" mode ".f32", f32, f32)           \
  UPSWEEP_TERNARY(__fmaf##ending, "fma" mode ".f32", f32)                \
  UPSWEEP_TERNARY(__fmaf_ieee##ending, "fma" mode ".f32", f32)           \
  UPSWEEP_BINARY(__dadd##ending, "add" mode ".f64", f64, f64)            \
  UPSWEEP_BINARY(__dsub##ending, "sub" mode ".f64", f64, f64)            \
  UPSWEEP_BINARY(__dmul##ending, "mul" mode ".f64", f64, f64)            \
  UPSWEEP_BINARY(__ddiv##ending, "div" mode ".f64", f64, f64)            \
  UPSWEEP_UNARY(__drcp##ending, "rcp" mode ".f64", f64, f64)             \
  UPSWEEP_UNARY(__dsqrt##ending, "sqrt" mode ".f64", f64, f64)           \
  UPSWEEP_TERNARY(__fma##ending, "fma" mode ".f64", f64)                 \
  UPSWEEP_UNARY(__double2float##ending, "cvt" mode ".f32.f64", f32, f64) \
  UPSWEEP_UNARY(__int2float##ending, "cvt" mode ".f32.s32", f32, s32)    \
  UPSWEEP_UNARY(__uint2float##ending, "cvt" mode ".f32.u32", f32, u32)   \
  UPSWEEP_UNARY(__ll2float##ending, "cvt" mode ".f32.s64", f32, s64)     \
  UPSWEEP_UNARY(__ull2float##ending, "cvt" mode ".f32.u64", f32, u64)    \
  UPSWEEP_UNARY(__ll2double##ending, "cvt" mode ".f64.s64", f64, s64)    \
  UPSWEEP_UNARY(__ull2double##ending, "cvt" mode ".f64.u64", f64, u64)   \
  UPSWEEP_UNARY(__float2int##ending, "cvt" mode "i.s32.f32", s32, f32)   \
  UPSWEEP_UNARY(__float2uint##ending, "cvt" mode "i.u32.f32", u32, f32)  \
  UPSWEEP_UNARY(__float2ll##ending, "cvt" mode "i.s64.f32", s64, f32)    \
  UPSWEEP_UNARY(__float2ull##ending, "cvt" mode "i.u64.f32", u64, f32)   \
  UPSWEEP_UNARY(__double2int##ending, "cvt" mode "i.s32.f64", s32, f64)  \
  UPSWEEP_UNARY(__double2uint##ending, "cvt" mode "i.u32.f64", u32, f64) \
  UPSWEEP_UNARY(__double2ll##ending, "cvt" mode "i.s64.f64", s64, f64)   \
  UPSWEEP_UNARY(__double2ull##ending, "cvt" mode "i.u64.f64", u64, f64)
UPSWEEP_ROUNDINGS(UPSWEEP_ROUNDED)

UPSWEEP_UNARY(__int2double_rn, "cvt.rn.f64.s32", f64, s32)
UPSWEEP_UNARY(__uint2double_rn, "cvt.rn.f64.u32", f64, u32)
UPSWEEP_UNARY(__saturatef, "cvt.sat.f32.f32", f32, f32)
UPSWEEP_UNARY(__float_as_int, "mov.b32", s32, f32)
UPSWEEP_UNARY(__float_as_uint, "mov.b32", u32, f32)
UPSWEEP_UNARY(__int_as_float, "mov.b32", f32, s32)
UPSWEEP_UNARY(__uint_as_float, "mov.b32", f32, u32)
UPSWEEP_UNARY(__double_as_longlong, "mov.b64", s64, f64)
UPSWEEP_UNARY(__longlong_as_double, "mov.b64", f64, s64)

UPSWEEP_DEVICE float __frsqrt_rn(float x) {
  return __double2float_rn(__drcp_rn(__dsqrt_rn(x)));
}

UPSWEEP_DEVICE int __double2loint(double x) {
  return (int)__double_as_longlong(x);
}

UPSWEEP_DEVICE int __double2hiint(double x) {
  return (int)(__double_as_longlong(x) >> 32);
}

UPSWEEP_DEVICE double __hiloint2double(int high, int low) {
  double x;
  asm("mov.b64 %0, {%1, %2};" : "=d"(x) : "r"(low), "r"(high));
  return x;
}
