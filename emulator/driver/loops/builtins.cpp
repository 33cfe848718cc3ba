#include "driver/loops/builtins.hpp"

#include "support/text.hpp"

namespace cuweld::driver::loops {
namespace {

/// Each is there with an `f` at its end too.
constexpr std::string_view pure_math =
    "acos acosh asin asinh atan atan2 atanh cbrt ceil copysign cos cosh cospi cyl_bessel_i0 "
    "cyl_bessel_i1 erf erfc erfcinv erfcx erfinv exp exp10 exp2 expm1 fabs fdim floor fma fmax "
    "fmin fmod hypot ilogb j0 j1 jn ldexp lgamma llrint llround log log10 log1p log2 logb lrint "
    "lround nearbyint nextafter normcdf normcdfinv pow rcbrt remainder rint round rsqrt scalbn sin "
    "sinh sinpi sqrt tan tanh tgamma trunc y0 y1 yn";
constexpr std::string_view math_with_pointers = "frexp modf remquo sincos sincospi";
constexpr std::string_view cheap = "min max umin umax llmin llmax abs labs llabs __mul24 __umul24";
constexpr std::string_view pure_intrinsics =
    "isnan isinf isfinite signbit __popc __popcll __clz __clzll __ffs __ffsll __brev __brevll "
    "__mulhi __umulhi __fdividef __saturatef __expf __logf __log2f __powf __sinf __cosf";

bool is_listed_with_suffix(std::string_view name, std::string_view list) {
  return is_listed(name, list) ||
         (name.ends_with('f') && is_listed(name.substr(0, name.size() - 1), list));
}

}  // namespace

bool is_cheap_builtin(std::string_view name) { return is_listed(name, cheap); }

bool is_pure_builtin(std::string_view name) {
  return is_cheap_builtin(name) || is_listed(name, pure_intrinsics) ||
         is_listed_with_suffix(name, pure_math);
}

bool is_math_function(std::string_view name) {
  return is_listed_with_suffix(name, pure_math) || is_listed_with_suffix(name, math_with_pointers);
}

bool is_atomic_builtin(std::string_view name) {
  return is_listed(name.substr(0, name.find('_')),
                   "atomicAdd atomicSub atomicExch atomicMin atomicMax atomicInc atomicDec "
                   "atomicAnd atomicOr atomicXor atomicCAS");
}

bool takes_values(std::string_view name) {
  const bool is_intrinsic =
      name.starts_with("__") && !name.starts_with("__builtin") && name != "__addressof";
  return is_intrinsic || is_pure_builtin(name) || is_math_function(name) ||
         is_atomic_builtin(name) ||
         is_listed(name,
                   "tex1Dfetch tex1D tex2D tex3D make_float2 make_float3 make_float4 "
                   "make_int2 make_int3 make_int4 make_uint2 make_uint4 make_double2 "
                   "make_uchar4 curand_init");
}

bool is_shuffle(std::string_view name) {
  return is_listed(name, "__shfl_sync __shfl_up_sync __shfl_down_sync __shfl_xor_sync");
}

bool is_vote(std::string_view name) {
  return is_listed(name, "__ballot_sync __any_sync __all_sync");
}

bool suggests_fibers(std::string_view name) {
  return name.starts_with("__sync") || name.starts_with("__shfl") || name.ends_with("_sync") ||
         is_listed(name,
                   "sync __activemask coalesced_threads tiled_partition cub printf "
                   "__printf_chk malloc new asm __asm__ __nanosleep");
}

bool suggests_thread_index(std::string_view name) {
  return is_listed(name, "threadIdx thread_rank thread_index group_index this_grid __assert_fail");
}

}  // namespace cuweld::driver::loops
