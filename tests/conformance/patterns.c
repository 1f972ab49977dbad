// Tolerances are the errors that the PTX manual and the CUDA Programming Guide allow the GPU, and
// one unit more for the interpreter's own rounding.
#include "forms.h"

#define INTEGER "{s16|u16|s32|u32|s64|u64}"
#define ANY_INTEGER "{s8|u8|s16|u16|s32|u32|s64|u64}"
#define LONG_INTEGER "{s32|u32|s64|u64}"
#define BITS "{b16|b32|b64}"
#define ROUNDED "{rn|rz|rm|rp}"
#define WHOLE "{rni|rzi|rmi|rpi}"
#define FLOAT_TEST "{eq|ne|lt|le|gt|ge|equ|neu|ltu|leu|gtu|geu|num|nan}"
#define EVEN_LANES "and.b32 %t, %t, 1; setp.eq.u32 %q, %t, 0; @%q "
#define SAME(text) \
  {                \
    text, {        \
      0, 0         \
    }              \
  }

// clang-format off
const Pattern INSTRUCTION_PATTERNS[] = {
    // Integers
    SAME("{add|sub|min|max|mul.lo|mul.hi}." INTEGER " >$2, <$2, <$2"),
    SAME("{add|sub}.sat.s32 >s32, <s32, <s32"),
    SAME("{add|mul.lo|min|div|rem}." INTEGER " >$2, <$2, {-3|0x10}"),
    SAME("{div|rem}.{s|u}{16|32|64} >b$3, <b$3, <nonzero$3"),
    SAME("{mad.lo|mad.hi|sad}." INTEGER " >$2, <$2, <$2, <$2"),
    SAME("mul.wide.{s|u}16 >b32, <b16, <b16"),
    SAME("mul.wide.{s|u}32 >b64, <b32, {<b32|-4}"),
    SAME("mad.wide.{s|u}16 >b32, <b16, <b16, <b32"),
    SAME("mad.wide.{s|u}32 >b64, <b32, <b32, <b64"),
    SAME("{mad|mad24}.hi.sat.s32 >s32, <s32, <s32, <s32"),
    SAME("mul24.{lo|hi}.{s|u}32 >b32, <b32, <b32"),
    SAME("mad24.{lo|hi}.{s|u}32 >b32, <b32, <b32, <b32"),
    SAME("{abs|neg}.{s16|s32|s64} >$2, <$2"),
    SAME("dp4a.{s|u}32.{s|u}32 >b32, <b32, <b32, <b32"),
    SAME("dp2a.{lo|hi}.{s|u}32.{s|u}32 >b32, <b32, <b32, <b32"),
    // Carries
    SAME("{add|sub}.cc." LONG_INTEGER " >$2, <$2, <$2; $1c.cc.$2 >$2, <$2, <$2; $1c.$2 >$2, <$2, <$2"),
    SAME("mad.{lo|hi}.cc." LONG_INTEGER " >$2, <$2, <$2, <$2; madc.{lo|hi}.cc.$2 >$2, <$2, <$2, <$2; addc.$2 >$2, 0, 0"),
    SAME("add.cc." LONG_INTEGER " >$1, <$1, <$1; madc.{lo|hi}.$1 >$1, <$1, <$1, <$1"),
    // Bits
    SAME("{and|or|xor}.{pred|b16|b32|b64} >$2, <$2, <$2"),
    SAME("{not|mov}.{pred|b16|b32|b64} >$2, <$2"),
    SAME("cnot." BITS " >$1, <$1"),
    SAME("shl." BITS " >$1, <$1, {<count|5}"),
    SAME("shr.{b|s|u}{16|32|64} >b$2, <b$2, {<count|5}"),
    SAME("shf.{l|r}.{wrap|clamp}.b32 >b32, <b32, <b32, <count"),
    SAME("{popc|clz}.{b32|b64} >b32, <$2"),
    SAME("brev.{b32|b64} >$1, <$1"),
    SAME("bfind{|.shiftamt}." LONG_INTEGER " >b32, <$2"),
    SAME("fns.b32 >b32, <b32, <lane, <offset"),
    SAME("bfe." LONG_INTEGER " >$1, <$1, <byte, <byte"),
    SAME("bfi.{b32|b64} >$1, <$1, <$1, <byte, <byte"),
    SAME("bmsk.{wrap|clamp}.b32 >b32, <count, <count"),
    SAME("szext.{wrap|clamp}.{s|u}32 >b32, <b32, <count"),
    SAME("lop3.b32 >b32, <b32, <b32, <b32, {0x01|0x1A|0x80|0x96|0xCA|0xE8|0xFE}"),
    SAME("prmt.b32{|.f4e|.b4e|.rc8|.ecl|.ecr|.rc16} >b32, <b32, <b32, <b32"),
    SAME("mov.b32 >b32, (<b16, <b16)"),
    SAME("mov.b64 >b64, {(<b32, <b32)|(<b16, <b16, <b16, <b16)}"),
    SAME("mov.b32 (>b16, >b16), <b32"),
    SAME("mov.b64 {(>b32, >b32)|(>b16, >b16, >b16, >b16)|(_, >b32)}, <b64"),
    // Comparing and choosing
    SAME("setp.{eq|ne|lt|le|gt|ge}." INTEGER " >pred, <$2, <$2"),
    SAME("setp.{lo|ls|hi|hs}.{u16|u32|u64} >pred, <$2, <$2"),
    SAME("setp.{eq|ne}." BITS " >pred, <$2, <$2"),
    SAME("setp.{eq|lt}." INTEGER " >pred, <$2, -1"),
    SAME("setp.lt.{and|or|xor}.{s32|f32} >pred^>pred, <$2, <$2, {|!}<pred"),
    SAME("setp." FLOAT_TEST "{|.ftz}.{f16|f32} >pred, <$3, <$3"),
    SAME("setp." FLOAT_TEST ".f64 >pred^>pred, <f64, <f64"),
    SAME("setp.{eq|ltu|ge}{|.ftz}.f16x2 >pred^>pred, <f16x2, <f16x2"),
    SAME("set.{eq|lt|ge}.{u32|s32|f32}.{s16|u32|s64|f32|f64} >$2, <$3, <$3"),
    SAME("set.gtu.{and|or|xor}{|.ftz}.{u32|f32}.f32 >$3, <f32, <f32, !<pred"),
    SAME("set.{eq|ltu|ge}.{f16|u16|u32}.f16 >$2, <f16, <f16"),
    SAME("set.{eq|ltu|ge}.{f16x2|u32}.f16x2 >$2, <f16x2, <f16x2"),
    SAME("selp.{b16|s32|u64|f32|f64} >$1, <$1, <$1, <pred"),
    SAME("slct.{b16|s32|u64|f32|f64}.{s32|f32} >$1, <$1, <$1, <$2"),
    SAME("slct.ftz.b32.f32 >b32, <b32, <b32, <f32"),
    SAME("@{|!}<pred add.s32 >s32, <s32, <s32"),
    // Floats
    SAME("{add|sub|mul}{|.rn|.rz|.rm|.rp}{|.ftz}{|.sat}.f32 >f32, <f32, <f32"),
    SAME("{add|sub|mul}{|.rn|.rz|.rm|.rp}.f64 >f64, <f64, <f64"),
    SAME("{add|mul}.f32 >f32, <f32, {0f3DCCCCCD|0d3FB999999999999A|-1.5}"),
    SAME("{add|mul}.f64 >f64, <f64, {0d3FB999999999999A|-1.5}"),
    SAME("{fma|mad}." ROUNDED "{|.ftz}{|.sat}.f32 >f32, <f32, <f32, <f32"),
    SAME("{fma|mad}." ROUNDED ".f64 >f64, <f64, <f64, <f64"),
    SAME("div." ROUNDED "{|.ftz}.f32 >f32, <f32, <f32"),
    SAME("div." ROUNDED ".f64 >f64, <f64, <f64"),
    SAME("{rcp|sqrt}." ROUNDED "{|.ftz}.f32 >f32, <f32"),
    SAME("{rcp|sqrt}." ROUNDED ".f64 >f64, <f64"),
    SAME("{abs|neg}{|.ftz}.{f16|f16x2|f32} >$3, <$3"),
    SAME("{abs|neg}.{bf16|bf16x2|f64} >$2, <$2"),
    SAME("{min|max}{|.ftz}{|.NaN}.{f16|f16x2|f32} >$4, <$4, <$4"),
    SAME("{min|max}{|.NaN}.{bf16|bf16x2} >$3, <$3, <$3"),
    SAME("{min|max}.f64 >f64, <f64, <f64"),
    SAME("copysign.{f32|f64} >$1, <$1, <$1"),
    SAME("testp.{finite|infinite|number|notanumber|normal|subnormal}.{f32|f64} >pred, <$2"),
    SAME("{add|sub|mul}{|.rn}{|.ftz}{|.sat}.{f16|f16x2} >$5, <$5, <$5"),
    SAME("fma.rn{|.ftz}{|.sat|.relu}.{f16|f16x2} >$3, <$3, <$3, <$3"),
    SAME("fma.rn{|.relu}.{bf16|bf16x2} >$2, <$2, <$2, <$2"),
    // Approximations
    {"div.approx{|.ftz}.f32 >f32, <mild32, <mild32", {3, 0}},
    {"div.full{|.ftz}.f32 >f32, <f32, <f32", {3, 0}},
    {"{rcp|sqrt|rsqrt|ex2}.approx{|.ftz}.f32 >f32, <f32", {3, 0}},
    {"rsqrt.approx.f64 >f64, <f64", {3, 0}},
    {"{rcp|rsqrt}.approx.ftz.f64 >f64, <positive64", {INT64_C(2) << 32, 0}},
    {"{sin|cos}.approx{|.ftz}.f32 >f32, <angle32", {0, 0x1p-20}},
    {"lg2.approx{|.ftz}.f32 >f32, <f32", {4, 0x1p-22}},
    {"tanh.approx.f32 >f32, <f32", {1 << 13, 0}},
    {"{ex2|tanh}.approx.f16 >f16, <f16", {2, 0}},
    // Conversions
    SAME("cvt." ANY_INTEGER "." ANY_INTEGER " >$1, <$2"),
    SAME("cvt.{s|u}{8|16}.{s32|u64} >b32, <$3"),
    SAME("cvt.{s32|u64}.{s|u}{8|16} >$1, <b32"),
    SAME("cvt.sat.{s8|u8}.{s16|u16|s32|u32|s64|u64} >$1, <$2"),
    SAME("cvt.sat.{s16|u16}." LONG_INTEGER " >$1, <$2"),
    SAME("cvt.sat.{s32|u32}.{s64|u64} >$1, <$2"),
    SAME("cvt.sat.s{8|16|32|64}.u$1 >b$1, <b$1"),
    SAME("cvt.sat.u{8|16|32|64}.s{8|16|32|64} >b$1, <b$2"),
    SAME("cvt." ROUNDED ".{f16|f32|f64}." ANY_INTEGER " >$2, <$3"),
    SAME("cvt.rn{.sat|.ftz}.f32.{s32|u64} >f32, <$2"),
    SAME("cvt." WHOLE "." ANY_INTEGER ".{f16|f32|f64} >$2, <$3"),
    SAME("cvt." WHOLE "{.ftz|.sat}.{s32|u32|s64}.f32 >$3, <f32"),
    SAME("cvt." WHOLE "{|.sat}.{f16|f32|f64}.$3 >$3, <$3"),
    SAME("cvt." WHOLE ".ftz.f32.f32 >f32, <f32"),
    SAME("cvt{.ftz|.sat|.ftz.sat}.{f32|f64}.f32 >$2, <f32"),
    SAME("cvt{|.sat}.{f32|f64}.f16 >$2, <f16"),
    SAME("cvt.f64.f32 >f64, <f32"),
    SAME("cvt.sat.{f16|f64}.$1 >$1, <$1"),
    SAME("cvt.f32.bf16 >f32, <bf16"),
    SAME("cvt." ROUNDED "{|.ftz}{|.sat}.f16.f32 >f16, <f32"),
    SAME("cvt." ROUNDED "{|.sat}.f16.f64 >f16, <f64"),
    SAME("cvt." ROUNDED "{|.ftz}{|.sat}.f32.f64 >f32, <f64"),
    SAME("cvt.{rn|rz}{|.relu|.satfinite}.{f16|bf16}x2.f32 >b32, <f32, <f32"),
    SAME("cvt.{rn|rz}{.relu|.satfinite}.f16.f32 >f16, <f32"),
    SAME("cvt.{rn|rz}{|.relu|.satfinite}.bf16.f32 >bf16, <f32"),
    SAME("cvt.rna.tf32.f32 >b32, <f32"),
    // Memory
    SAME("st.b64 [%far], <b64; ld.{s|u}{8|16|32} {>b32|>b64}, [%far+4]"),
    SAME("st.shared.b64 [%near], <b64; st.shared.{b8|b16|b32} [%near+4], <b32; ld.shared.b64 >b64, [%near]"),
    SAME("st.v2.b64 [%far], (<b64, <b64); ld.global.v4.{u8|s8|s16|b32} (>b32, >b32, >b32, >b32), [%far]"),
    SAME("st.volatile.b64 [%far+8], <b64; ld.{volatile|relaxed.gpu|acquire.cta|global.cg|global.cv}.u32 >b32, [%far+12]"),
    SAME("st.shared.v4.b32 [%near], (<b32, <b32, <b32, 7); cvta.shared.u64 %near, %near; ld.v2.b64 (>b64, >b64), [%near]"),
    SAME("cvta.shared.u64 %far, %near; st.release.cta.b16 [%far+2], <b16; cvta.to.shared.u64 %near, %far; ld.shared.s16 >b32, [%near+2]"),
    SAME(".local .align 8 .b8 own[16]; st.local.b64 [own+8], <b64; cvta.local.u64 %far, own; ld.{s8|u16|b32} >b32, [%far+12]"),
    SAME("{|cvta.shared.u64 %far, %near; }isspacep.{global|shared|local} >pred, %far"),
    SAME("st.shared.b32 [%near], <b32; {bar.sync 0|barrier.sync 1|bar.warp.sync -1}; xor.b64 %near, %near, 16; ld.shared.b32 >b32, [%near]"),
    // Atomics
    SAME("st.b32 [%far], <b32; atom.{add.u32|add.s32|min.u32|min.s32|max.u32|max.s32|inc.u32|dec.u32|and.b32|or.b32|xor.b32|exch.b32} >b32, [%far], <b32; ld.b32 >b32, [%far]"),
    SAME("st.b64 [%far], <b64; atom.global.{add.u64|min.u64|min.s64|max.u64|max.s64|and.b64|or.b64|xor.b64|exch.b64} >b64, [%far], <b64; ld.b64 >b64, [%far]"),
    SAME("st." BITS " [%far], <$1; atom.acq_rel.cta.cas.$1 >$1, [%far], <$1, <$1; ld.$1 >$1, [%far]"),
    SAME("st.b{32|64} [%far], <f$1; atom.add.f$1 >f$1, [%far], <f$1; ld.b$1 >f$1, [%far]"),
    SAME("st.shared.b{32|64} [%near], <f$1; atom.shared.add.f$1 >f$1, [%near], <f$1; ld.shared.b$1 >f$1, [%near]"),
    SAME("st.b16 [%far], <f16; atom.add.noftz.f16 >f16, [%far], <f16; ld.b16 >f16, [%far]"),
    SAME("st.b32 [%far], <f16x2; atom.add.noftz.f16x2 >f16x2, [%far], <f16x2; ld.b32 >f16x2, [%far]"),
    SAME("st.b32 [%far], <b32; red.{add.s32|max.u32|inc.u32|xor.b32} [%far], <b32; ld.b32 >b32, [%far]"),
    SAME("st.shared.b32 [%near], <b32; atom.shared.{add.u32|min.s32|max.u32|inc.u32|dec.u32|xor.b32|exch.b32} >b32, [%near], <b32; ld.shared.b32 >b32, [%near]"),
    // Two threads on each cell, with operations whose order does not matter.
    SAME("st.shared.b32 [%near], 5; bar.sync 0; and.b64 %far, %near, -17; red.shared.{add.u32|min.s32|max.u32|xor.b32} [%far], <b32; bar.sync 0; ld.shared.b32 >b32, [%near]"),
    // Warps and blocks
    SAME("shfl.sync.{up|down|bfly|idx}.b32 >b32^>pred, <b32, <count, <segments, -1"),
    SAME(EVEN_LANES "shfl.sync.bfly.b32 >b32, <b32, 6, 31, 0x55555555"),
    SAME("vote.sync.{all|any|uni}.pred >pred, {|!}<mostly, -1"),
    SAME("vote.sync.ballot.b32 >b32, {|!}<pred, -1"),
    SAME(EVEN_LANES "vote.sync.{all|uni}.pred >pred, <mostly, 0x55555555"),
    SAME(EVEN_LANES "vote.sync.ballot.b32 >b32, <pred, 0x55555555"),
    SAME("match.any.sync.b{32|64} >b32, <few$1, -1"),
    SAME("match.all.sync.b{32|64} >b32^>pred, <mostly$1, -1"),
    SAME(EVEN_LANES "match.{any|all}.sync.b32 >b32, <mostly32, 0x55555555"),
    SAME("redux.sync.{add|min|max}.{s|u}32 >b32, <b32, -1"),
    SAME("redux.sync.{and|or|xor}.b32 >b32, {<b32|<mostly32}, -1"),
    SAME(EVEN_LANES "redux.sync.add.u32 >b32, <b32, 0x55555555"),
    SAME("bar.red.popc.u32 >b32, 0, {|!}<pred"),
    SAME("bar.red.{and|or}.pred >pred, 0, {|!}<mostly"),
    SAME("mov.u32 >b32, %{laneid|lanemask_eq|lanemask_le|lanemask_lt|lanemask_ge|lanemask_gt}"),
    {0},
};

#define NEAR(functions, operands, float_ulps, double_ulps)             \
  {">f32 = {" functions "}f(" operands("32") ")", {(float_ulps) + 1, 0}}, \
  {">f64 = {" functions "}(" operands("64") ")", {(double_ulps) + 1, 0}}
#define ANY(bits) "<f" bits
#define ANY_TWO(bits) "<f" bits ", <f" bits
#define UNIT(bits) "<unit" bits
#define CHANCE(bits) "<chance" bits
#define POSITIVE(bits) "<positive" bits
#define MILD(bits) "<mild" bits
#define EXACT "{sqrt|fabs|floor|ceil|trunc|round|rint|nearbyint|logb}"
#define EXACT_OF_TWO "{fmin|fmax|fdim|copysign|fmod|remainder|nextafter}"

const Pattern MATHS_PATTERNS[] = {
    SAME(">f32 = " EXACT "f(<f32)"),
    SAME(">f64 = " EXACT "(<f64)"),
    SAME(">f32 = " EXACT_OF_TWO "f(<f32, <f32)"),
    SAME(">f64 = " EXACT_OF_TWO "(<f64, <f64)"),
    SAME(">f32 = fmaf(<f32, <f32, <f32)"),
    SAME(">f64 = fma(<f64, <f64, <f64)"),
    SAME(">f32 = {ldexp|scalbn}f(<f32, <offset)"),
    SAME(">f64 = {ldexp|scalbn}(<f64, <offset)"),
    SAME(">b32 = {ilogbf(<f32)|ilogb(<f64)}"),
    SAME(">b64 = {lrint|lround|llrint|llround}{f(<f32)|(<f64)}"),
    SAME(">f{32|64} = {min|max}(<f$1, <f$1)"),
    NEAR("expm1|log|log2|log1p|cbrt|rcbrt", ANY, 1, 2),
    NEAR("exp|exp2|exp10|log10|sin|cos|sinpi|cospi|atan|cosh|tanh|erf|rsqrt", ANY, 2, 2),
    NEAR("asin|acos|atanh", UNIT, 3, 2),
    NEAR("sinh|asinh", ANY, 3, 3),
    NEAR("tan|acosh", ANY, 4, 3),
    NEAR("erfc|erfcx|normcdf", MILD, 5, 5),
    NEAR("erfinv", UNIT, 2, 5),
    NEAR("erfcinv|normcdfinv", CHANCE, 5, 8),
    NEAR("lgamma", POSITIVE, 6, 4),
    NEAR("tgamma", MILD, 5, 10),
    NEAR("atan2|hypot|rhypot", ANY_TWO, 3, 2),
    NEAR("pow", ANY_TWO, 4, 2),
    {">f32 = {j0|j1|y0|y1}f(<positive32)", {10, 2.2e-6}},
    {">f64 = {j0|j1|y0|y1}(<positive64)", {8, 5e-12}},
    {">f32 = __{exp|exp10}f(<mild32)", {62, 0}},  // 2 + 2.95 |x|
    {">f32 = __{log|log2|log10}f(<positive32)", {4, 0x1p-21}},
    {">f32 = __{sin|cos}f(<angle32)", {0, 0x1p-20}},
    {">f32 = __tanf(<unit32)", {0, 0x1p-18}},
    {">f32 = __powf(<positive32, <unit32)", {16, 0}},
    {">f32 = __fdividef(<mild32, <mild32)", {3, 0}},
    {0},
};
// clang-format on
