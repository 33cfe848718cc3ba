#pragma once

#include "driver/loops/callees.hpp"
#include "driver/loops/kernel_text.hpp"

namespace cuweld::driver::loops {

/// The names that the inliner makes begin with this.
inline constexpr std::string_view start_of_inlined_name = "cuweld_inlined";

/// Writes into the kernel the bodies of the functions in which its threads wait, so that their
/// barriers become its own:
///
///     x = warp_sum(y) + 1;   becomes   { float value = y; float result; { ...; result = value; }
///                                        x = result + 1; }
///
/// A call stays as it is unless the body is sure to mean the same there. The parameters live longer
/// than they did, and the result is assigned, so conditions.hpp wants both to be trivial.
/// It stops once the kernel has grown to `most_tokens`.
void inline_waiting_callees(KernelText& text, const Tokens& file, const Declaration& kernel,
                            const TypeNames& types, const Callees& callees, Index most_tokens);

}  // namespace cuweld::driver::loops
