#pragma once

#include "driver/preprocessed.hpp"

namespace cuweld::driver {

/// Turns the asm statement at `at`, in device code, into C++ that uses cuweld/ptx.h. Each register
/// becomes a variable of 64 bits, and each instruction a call. The operands stay where they are:
///
///   asm("mul.hi.u32 %0, %1, 3;" : "=r"(x) : "r"(y));
///
///   do { auto&& cuweld_output_0 = (x); u64 cuweld_0 = 0; u64 cuweld_1 = from_operand((y));
///        cuweld_0 = multiply<dot_hi, u32>(cuweld_1, 0x3ull);
///        to_operand(cuweld_output_0, cuweld_0); } while (0);
///
/// What is not emulated becomes a call that the host compiler refuses if it emits it.
void translate_assembly(Preprocessed& file, Index at);

/// Leaves only a mention of each operand, for the host's pass, in which a lambda must capture what
/// it does in the device's.
void drop_assembly(Preprocessed& file, Index at);

/// Whether code has PTX that asks which lanes have come the same way, as __activemask() does.
bool has_ptx_that_observes_convergence(const Tokens& tokens, Span code);

}  // namespace cuweld::driver
