// Counting, moving and multiplying bits.
#pragma once

#include "instruction.h"

UPSWEEP_UNARY(__popc, "popc.b32", s32, u32)
UPSWEEP_UNARY(__popcll, "popc.b64", s32, u64)
UPSWEEP_UNARY(__clz, "clz.b32", s32, s32)
UPSWEEP_UNARY(__clzll, "clz.b64", s32, s64)
UPSWEEP_UNARY(__brev, "brev.b32", u32, u32)
UPSWEEP_UNARY(__brevll, "brev.b64", u64, u64)
UPSWEEP_BINARY(__mul24, "mul24.lo.s32", s32, s32)
UPSWEEP_BINARY(__umul24, "mul24.lo.u32", u32, u32)
UPSWEEP_BINARY(__mulhi, "mul.hi.s32", s32, s32)
UPSWEEP_BINARY(__umulhi, "mul.hi.u32", u32, u32)
UPSWEEP_BINARY(__mul64hi, "mul.hi.s64", s64, s64)
UPSWEEP_BINARY(__umul64hi, "mul.hi.u64", u64, u64)
UPSWEEP_TERNARY(__usad, "sad.u32", u32)
UPSWEEP_TERNARY(__funnelshift_l, "shf.l.wrap.b32", u32)
UPSWEEP_TERNARY(__funnelshift_lc, "shf.l.clamp.b32", u32)
UPSWEEP_TERNARY(__funnelshift_r, "shf.r.wrap.b32", u32)
UPSWEEP_TERNARY(__funnelshift_rc, "shf.r.clamp.b32", u32)
UPSWEEP_TERNARY(__dp4a, "dp4a.s32.s32", s32)
UPSWEEP_TERNARY(__dp4a, "dp4a.u32.u32", u32)
UPSWEEP_TERNARY(__dp2a_lo, "dp2a.lo.s32.s32", s32)
UPSWEEP_TERNARY(__dp2a_lo, "dp2a.lo.u32.u32", u32)
UPSWEEP_TERNARY(__dp2a_hi, "dp2a.hi.s32.s32", s32)
UPSWEEP_TERNARY(__dp2a_hi, "dp2a.hi.u32.u32", u32)
UPSWEEP_TERNARY(__fns, "fns.b32", u32)
UPSWEEP_TERNARY(__upsweep_permute, "prmt.b32", u32)
UPSWEEP_TERNARY(__upsweep_distance, "sad.s32", s32)
UPSWEEP_UNARY(__upsweep_leading_zeros, "bfind.shiftamt.u32", s32, u32)
UPSWEEP_UNARY(__upsweep_leading_zeros, "bfind.shiftamt.u64", s32, u64)

// bfind gives -1 for 0.
UPSWEEP_DEVICE int __ffs(int x) {
  return __upsweep_leading_zeros(__brev(x)) + 1;
}

UPSWEEP_DEVICE int __ffsll(long long x) {
  return __upsweep_leading_zeros(__brevll(x)) + 1;
}

UPSWEEP_DEVICE unsigned __byte_perm(unsigned low, unsigned high, unsigned selector) {
  return __upsweep_permute(low, high, selector & 0x7777);
}

UPSWEEP_DEVICE unsigned __sad(int a, int b, unsigned sum) {
  return __upsweep_distance(a, b, sum);
}

#define UPSWEEP_AVERAGES(T, down, up) \
  UPSWEEP_DEVICE T down(T a, T b) {   \
    return (a & b) + ((a ^ b) >> 1);  \
  }                                   \
  UPSWEEP_DEVICE T up(T a, T b) {     \
    return (a | b) - ((a ^ b) >> 1);  \
  }
UPSWEEP_AVERAGES(int, __hadd, __rhadd)
UPSWEEP_AVERAGES(unsigned, __uhadd, __urhadd)
