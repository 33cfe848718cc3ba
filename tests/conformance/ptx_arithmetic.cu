// PTX's instructions on integers, bits and floating-point numbers.
#include "ptx_cases.cuh"

// A quotient by zero is not defined.
#define DIVISION(K, type, name)                                                           \
  CASE(K, K, K, K,                                                                        \
       "{ .reg .pred p; setp.ne." type " p, %2, 0; mov." type " %0, 0; @p " name "." type \
       " %0, %1, %2; }")
#define PREDICATE(A, text) CASE(r, A, A, r, "{ .reg .pred p; " text " selp.u32 %0, 1, 0, p; }")
#define PREDICATES(A, text)                                \
  CASE(r, A, A, r,                                         \
       "{ .reg .pred p, q, c; setp.lt.s32 c, %3, 0; " text \
       " selp.u32 %0, 1, 0, p; @q add.u32 %0, %0, 2; }")
// The result, and above it the flag.
#define WITH_FLAG(text) \
  CASE(l, r, r, r, "{ .reg .u32 a, b; " text " addc.u32 b, 0, 0; mov.b64 %0, {a, b}; }")

// clang-format off
__device__ __noinline__ void integers(Sample& s) {
  TWO(h, h, "add.s16") TWO(l, l, "sub.u64") TWO(r, r, "add.sat.s32") TWO(r, r, "sub.sat.s32")
  TWO(r, r, "mul.lo.s32") TWO(h, h, "mul.hi.u16") TWO(r, r, "mul.hi.s32") TWO(r, r, "mul.hi.u32")
  TWO(l, l, "mul.hi.s64") TWO(l, l, "mul.hi.u64") TWO(r, h, "mul.wide.s16")
  TWO(l, r, "mul.wide.s32") TWO(l, r, "mul.wide.u32") THREE(l, l, "mad.lo.s64")
  THREE(r, r, "mad.hi.u32") THREE(r, r, "mad.hi.sat.s32")
  CASE(l, r, r, l, "mad.wide.s32 %0, %1, %2, %3;") TWO(r, r, "mul24.lo.s32")
  TWO(r, r, "mul24.hi.s32") TWO(r, r, "mul24.hi.u32") THREE(r, r, "mad24.lo.u32")
  THREE(r, r, "mad24.hi.sat.s32") DIVISION(r, "s32", "div") DIVISION(r, "s32", "rem")
  DIVISION(h, "u16", "div") DIVISION(l, "u64", "rem") ONE(r, r, "abs.s32") ONE(h, h, "abs.s16")
  ONE(l, l, "neg.s64") TWO(h, h, "min.s16") TWO(r, r, "min.u32") TWO(l, l, "max.s64")
  THREE(r, r, "sad.s32") THREE(h, h, "sad.u16") THREE(r, r, "dp4a.u32.s32")
  THREE(r, r, "dp4a.s32.u32") THREE(r, r, "dp2a.lo.s32.u32") THREE(r, r, "dp2a.hi.u32.s32")
}

__device__ __noinline__ void carries(Sample& s) {
  WITH_FLAG("add.cc.u32 a, %1, %2;") WITH_FLAG("add.cc.s32 a, %1, %2;")
  WITH_FLAG("add.cc.u32 a, %3, %3; addc.cc.u32 a, %1, %2;")
  WITH_FLAG("mad.lo.cc.u32 a, %1, %2, %3;") WITH_FLAG("mad.hi.cc.s32 a, %1, %2, %3;")
  WITH_FLAG("sub.cc.u32 a, %1, %2;")
  WITH_FLAG("add.cc.u32 a, %1, %1; madc.hi.cc.u32 a, %1, %2, %3;")
  CASE(r, r, r, r,
       "{ .reg .u32 a; sub.cc.u32 a, %3, %1; subc.cc.u32 a, %1, %2; subc.u32 %0, a, 0; }")
  CASE(r, r, r, r, "{ .reg .u32 a; add.cc.u32 a, %1, %2; subc.u32 %0, %3, 0; }")
  CASE(l, l, l, l, "{ .reg .u64 a; sub.cc.u64 a, %1, %2; subc.u64 %0, %3, a; }")
  CASE(l, l, l, l, "{ .reg .u64 a; mad.lo.cc.u64 a, %1, %2, %3; madc.hi.u64 %0, %1, %2, a; }")
}

__device__ __noinline__ void bits(Sample& s) {
  TWO(h, h, "and.b16") TWO(r, r, "or.b32") TWO(l, l, "xor.b64") ONE(r, r, "not.b32")
  ONE(l, l, "cnot.b64") CASE(r, r, r, r, "lop3.b32 %0, %1, %2, %3, 0x96;")
  CASE(r, r, r, r, "lop3.b32 %0, %1, %2, %3, (0xF0 & 0xCC) | (0x0F & 0xAA);") TWO(r, r, "shl.b32")
  TWO(r, r, "shr.u32") TWO(r, r, "shr.s32") CASE(h, h, r, r, "shr.s16 %0, %1, %2;")
  CASE(l, l, r, r, "shl.b64 %0, %1, %2;") CASE(l, l, r, r, "shr.s64 %0, %1, %2;")
  THREE(r, r, "shf.l.clamp.b32") THREE(r, r, "shf.l.wrap.b32") THREE(r, r, "shf.r.clamp.b32")
  THREE(r, r, "shf.r.wrap.b32") THREE(r, r, "prmt.b32") THREE(r, r, "prmt.b32.f4e")
  THREE(r, r, "prmt.b32.b4e") THREE(r, r, "prmt.b32.rc8") THREE(r, r, "prmt.b32.ecl")
  THREE(r, r, "prmt.b32.ecr") THREE(r, r, "prmt.b32.rc16") THREE(r, r, "bfe.u32")
  THREE(r, r, "bfe.s32") CASE(l, l, r, r, "bfe.u64 %0, %1, %2, %3;")
  CASE(l, l, r, r, "bfe.s64 %0, %1, %2, %3;")
  CASE(r, r, r, r, "bfi.b32 %0, %1, 0x5a5a5a5a, %2, %3;")
  CASE(l, l, r, r, "bfi.b64 %0, %1, 0x5a5a5a5a5a5a5a5a, %2, %3;") ONE(r, r, "bfind.u32")
  ONE(r, r, "bfind.shiftamt.s32") ONE(r, l, "bfind.s64") ONE(r, l, "bfind.shiftamt.u64")
  ONE(r, r, "brev.b32") ONE(l, l, "brev.b64") ONE(r, r, "popc.b32") ONE(r, l, "popc.b64")
  ONE(r, r, "clz.b32") ONE(r, l, "clz.b64") TWO(r, r, "bmsk.clamp.b32") TWO(r, r, "bmsk.wrap.b32")
  TWO(r, r, "szext.clamp.s32") TWO(r, r, "szext.wrap.u32")
  CASE(r, r, r, r, "{ .reg .b32 a, b; and.b32 a, %2, 31; rem.s32 b, %3, 5; fns.b32 %0, %1, a, b; }")
  CASE(r, h, h, h, "mov.b32 %0, {%1, %2};") CASE(l, h, h, h, "mov.b64 %0, {%1, %2, %3, %1};")
  CASE(r, l, l, l, "mov.b64 {_, %0}, %1;") CASE(h, d, d, d, "mov.b64 {_, _, _, %0}, %1;")
  CASE(r, r, r, r, "{ .reg .b8 b<4>; mov.b32 {b0, b1, b2, b3}, %1; mov.b32 %0, {b2, b0, b3, b1}; }")
  ONE(f, r, "mov.b32")
}

__device__ __noinline__ void video(Sample& s) {
  TWO(r, r, "vadd.s32.u32.s32.sat") TWO(r, r, "vsub.u32.u32.u32.sat")
  THREE(r, r, "vadd.s32.s32.s32.add") THREE(r, r, "vabsdiff.u32.u32.u32.add")
  THREE(r, r, "vmin.s32.s32.s32.min") THREE(r, r, "vmax.u32.u32.u32.max")
  THREE(r, r, "vmin.s32.s32.s32.max") CASE(r, r, r, r, "vadd.s32.s32.u32 %0, %1.b3, %2.h1;")
  THREE(r, r, "vsub.s32.u32.s32.sat.add") TWO(r, r, "vabsdiff.s32.s32.u32.sat")
  TWO(r, r, "vmin.u32.s32.u32.sat") THREE(r, r, "vshl.u32.u32.u32.clamp.add")
  THREE(r, r, "vshr.u32.u32.u32.clamp.add") TWO(r, r, "vshr.s32.s32.u32.wrap")
  TWO(r, r, "vset.s32.u32.lt") THREE(r, r, "vset.u32.u32.ge.add")
  THREE(r, r, "vadd2.s32.s32.s32.sat") THREE(r, r, "vsub2.u32.u32.u32")
  THREE(r, r, "vavrg2.s32.s32.s32") THREE(r, r, "vmin2.s32.s32.s32.add")
  THREE(r, r, "vset2.s32.s32.le") CASE(r, r, r, r, "vmax2.u32.u32.u32 %0.h1, %1.h02, %2.h13, %3;")
  THREE(r, r, "vadd4.u32.u32.u32.sat") THREE(r, r, "vsub4.s32.s32.s32.sat")
  THREE(r, r, "vavrg4.u32.u32.u32") THREE(r, r, "vabsdiff4.u32.u32.u32.add")
  THREE(r, r, "vabsdiff4.s32.s32.s32.sat") THREE(r, r, "vmax4.s32.s32.s32")
  THREE(r, r, "vset4.u32.u32.ne.add")
  CASE(r, r, r, r, "vmin4.u32.u32.u32 %0.b31, %1.b0426, %2.b7711, %3;")
}

__device__ __noinline__ void reals(Sample& s) {
  TWO(f, f, "add.f32") TWO(f, f, "add.rz.ftz.f32") TWO(f, f, "sub.rm.f32")
  TWO(f, f, "add.rp.sat.f32") TWO(f, f, "mul.rn.f32") TWO(f, f, "mul.ftz.f32")
  TWO(f, f, "mul.rm.f32") TWO(d, d, "sub.f64") TWO(d, d, "add.rp.f64") TWO(d, d, "mul.rz.f64")
  THREE(f, f, "fma.rn.f32") THREE(f, f, "fma.rz.ftz.sat.f32")
  CASE(f, f, f, f, "fma.rn.ftz.f32 %0, %1, %2, 0.0;") TWO(x, x, "mul.ftz.f16")
  TWO(f, f, "div.rn.ftz.f32") THREE(f, f, "mad.rp.f32") THREE(d, d, "fma.rn.f64")
  THREE(d, d, "fma.rm.f64") TWO(f, f, "div.rn.f32") TWO(f, f, "div.rz.ftz.f32")
  TWO(d, d, "div.rp.f64") ONE(f, f, "rcp.rn.f32") ONE(d, d, "rcp.rm.f64")
  ONE(f, f, "sqrt.rn.ftz.f32") ONE(f, f, "sqrt.rp.f32") ONE(d, d, "sqrt.rz.f64")
  ONE(f, f, "abs.ftz.f32") ONE(f, f, "neg.ftz.f32") ONE(d, d, "abs.f64") ONE(d, d, "neg.f64")
  TWO(f, f, "min.f32") TWO(f, f, "max.ftz.f32") TWO(f, f, "max.NaN.f32") TWO(d, d, "min.f64")
  TWO(d, d, "max.f64") TWO(f, f, "copysign.f32") TWO(d, d, "copysign.f64")
  CASE(f, f, f, f, "fma.rn.f32 %0, %1, 0f40490FDB, -1.5e-1;")
  CASE(d, d, d, d, "fma.rn.f64 %0, %1, 0d400921FB54442D18, 0.1;") TWO(x, x, "add.f16")
  TWO(x, x, "sub.ftz.sat.f16") TWO(xx, xx, "mul.rn.f16x2") THREE(x, x, "fma.rn.f16")
  THREE(xx, xx, "fma.rn.relu.f16x2") THREE(x, x, "fma.rn.bf16") THREE(xx, xx, "fma.rn.relu.bf16x2")
  ONE(x, x, "neg.f16") ONE(xx, xx, "abs.ftz.f16x2") ONE(xx, xx, "neg.bf16x2") TWO(x, x, "min.f16")
  TWO(xx, xx, "max.NaN.f16x2") TWO(xx, xx, "min.bf16x2")
}

__device__ __noinline__ void comparisons(Sample& s) {
  PREDICATE(h, "setp.lt.s16 p, %1, %2;") PREDICATE(r, "setp.hs.u32 p, %1, %2;")
  PREDICATE(r, "setp.lo.u32 p, %1, %2;") PREDICATE(l, "setp.ge.s64 p, %1, %2;")
  PREDICATE(l, "setp.ne.b64 p, %1, %2;") PREDICATE(f, "setp.eq.ftz.f32 p, %1, %2;")
  PREDICATE(f, "setp.ne.f32 p, %1, %2;") PREDICATE(f, "setp.neu.f32 p, %1, %2;")
  PREDICATE(f, "setp.equ.f32 p, %1, %2;") PREDICATE(f, "setp.leu.f32 p, %1, %2;")
  PREDICATE(d, "setp.gtu.f64 p, %1, %2;") PREDICATE(d, "setp.num.f64 p, %1, %2;")
  PREDICATE(x, "setp.nan.f16 p, %1, %2;") PREDICATES(r, "setp.le.s32 p|q, %1, %2;")
  PREDICATES(r, "setp.gt.and.u32 p|q, %1, %2, !c;")
  PREDICATES(f, "setp.ltu.xor.f32 p|q, %1, %2, c;")
  PREDICATES(xx, "setp.geu.or.f16x2 p|q, %1, %2, c;")
  PREDICATES(r, "setp.hi.u32 p, %1, %2; xor.pred q, p, c; not.pred p, q; or.pred q, p, c;")
  TWO(r, r, "set.lt.u32.s32") TWO(f, l, "set.ls.f32.u64") TWO(r, f, "set.gt.ftz.s32.f32")
  TWO(x, x, "set.le.f16.f16") TWO(xx, xx, "set.eq.f16x2.f16x2") TWO(r, xx, "set.gt.u32.f16x2")
  CASE(l, l, l, r, "slct.b64.s32 %0, %1, %2, %3;")
  CASE(r, r, r, f, "slct.ftz.u32.f32 %0, %1, %2, %3;")
  CASE(d, d, d, f, "slct.f64.f32 %0, %1, 2.5, %3;") PREDICATE(f, "testp.finite.f32 p, %1;")
  PREDICATE(f, "testp.infinite.f32 p, %1;") PREDICATE(d, "testp.number.f64 p, %1;")
  PREDICATE(f, "testp.notanumber.f32 p, %1;") PREDICATE(f, "testp.normal.f32 p, %1;")
  PREDICATE(d, "testp.subnormal.f64 p, %1;")
}

__device__ __noinline__ void conversions(Sample& s) {
  ONE(l, r, "cvt.u64.s32") ONE(l, r, "cvt.s64.u32") ONE(r, l, "cvt.u32.u64") ONE(r, r, "cvt.s32.s8")
  ONE(r, r, "cvt.s8.s32") ONE(r, r, "cvt.u16.s32") ONE(h, r, "cvt.sat.u8.s32")
  ONE(h, r, "cvt.sat.s16.u32") ONE(r, l, "cvt.sat.s32.s64") ONE(l, l, "cvt.sat.s64.u64")
  ONE(r, r, "cvt.sat.u32.s32") ONE(r, f, "cvt.rni.s32.f32") ONE(r, f, "cvt.rzi.u32.f32")
  ONE(r, f, "cvt.rpi.ftz.s32.f32") ONE(r, f, "cvt.rmi.sat.s8.f32") ONE(r, f, "cvt.rni.sat.u8.f32")
  ONE(h, f, "cvt.rzi.s16.f32") ONE(l, f, "cvt.rpi.s64.f32") ONE(l, f, "cvt.rzi.u64.f32")
  ONE(r, d, "cvt.rni.s32.f64") ONE(r, d, "cvt.rmi.u32.f64") ONE(l, d, "cvt.rzi.s64.f64")
  ONE(h, d, "cvt.rni.u16.f64") ONE(r, x, "cvt.rni.s32.f16") ONE(h, x, "cvt.rzi.u16.f16")
  ONE(l, x, "cvt.rmi.s64.f16") ONE(f, r, "cvt.rn.f32.s32") ONE(f, r, "cvt.rz.f32.u32")
  ONE(f, l, "cvt.rn.f32.u64") ONE(f, l, "cvt.rm.f32.s64") ONE(d, l, "cvt.rp.f64.s64")
  ONE(f, h, "cvt.rn.sat.f32.s8") ONE(x, r, "cvt.rn.f16.s32") ONE(x, l, "cvt.rz.f16.u64")
  ONE(f, f, "cvt.rni.f32.f32") ONE(f, f, "cvt.rmi.ftz.f32.f32") ONE(d, d, "cvt.rpi.f64.f64")
  ONE(x, x, "cvt.rzi.f16.f16") ONE(f, f, "cvt.sat.f32.f32") ONE(d, f, "cvt.f64.f32")
  ONE(d, f, "cvt.ftz.f64.f32") ONE(f, d, "cvt.rn.f32.f64") ONE(f, d, "cvt.rz.f32.f64")
  ONE(f, d, "cvt.rp.ftz.f32.f64") ONE(f, x, "cvt.f32.f16") ONE(d, x, "cvt.f64.f16")
  ONE(f, x, "cvt.f32.bf16") ONE(x, f, "cvt.rn.f16.f32") ONE(x, f, "cvt.rm.f16.f32")
  ONE(x, d, "cvt.rn.f16.f64") ONE(x, f, "cvt.rn.relu.f16.f32") ONE(x, f, "cvt.rn.satfinite.f16.f32")
  ONE(x, f, "cvt.rn.bf16.f32") ONE(x, f, "cvt.rz.bf16.f32") TWO(xx, f, "cvt.rn.f16x2.f32")
  TWO(xx, f, "cvt.rz.relu.bf16x2.f32") ONE(r, f, "cvt.rna.tf32.f32")
  TWO(r, r, "cvt.pack.sat.s16.s32") THREE(r, r, "cvt.pack.sat.u8.s32.b32")
  THREE(r, r, "cvt.pack.sat.s4.s32.b32")
}
// clang-format on

// GPUs may differ in the last bits, so this keeps only whether the result is near the truth.
__device__ bool is_near(double result, double truth) {
  const double limited = float(truth);
  return result == limited || (result != result && truth != truth) ||
         fabs(result - truth) <= 2e-6 * (1 + fabs(truth));
}
#define NEAR(text, truth)                                    \
  {                                                          \
    float result;                                            \
    asm(text : "=f"(result) : "f"(float(x)), "f"(float(y))); \
    s.keep(text, is_near(result, truth));                    \
  }

__device__ __noinline__ void approximations(Sample& s) {
  double x = s.in.f[0];
  const double y = 3;
  NEAR("rcp.approx.f32 %0, %1;", 1 / x)
  NEAR("sqrt.approx.f32 %0, %1;", sqrt(x))
  NEAR("rsqrt.approx.f32 %0, %1;", 1 / sqrt(x))
  NEAR("lg2.approx.f32 %0, %1;", log2(x))
  NEAR("ex2.approx.ftz.f32 %0, %1;", exp2(x))
  NEAR("div.approx.f32 %0, %1, %2;", x / y)
  NEAR("div.full.f32 %0, %2, %1;", y / x)
  x = (s.index % 64 - 32) / 16.0;
  NEAR("sin.approx.f32 %0, %1;", sin(x))
  NEAR("cos.approx.ftz.f32 %0, %1;", cos(x))
  NEAR("{ .reg .f32 t; tanh.approx.f32 t, %1; mul.f32 %0, t, 0.001; }", tanh(x) / 1000)
  NEAR("{ .reg .f64 t; cvt.f64.f32 t, %1; rsqrt.approx.f64 t, t; cvt.rn.f32.f64 %0, t; }",
       1 / sqrt(x))
}

int main() {
  print_cases<integers>();
  print_cases<carries>();
  print_cases<bits>();
  print_cases<video>();
  print_cases<reals>();
  print_cases<comparisons>();
  print_cases<conversions>();
  print_cases<approximations>();
}
