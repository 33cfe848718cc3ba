#pragma once

#include <set>

#include "driver/loops/kernel_text.hpp"
#include "driver/loops/type_names.hpp"
#include "source/declarations.hpp"

namespace cuweld::driver::loops {

struct CallToInline {
  KernelText& text;
  const Tokens& file;
  const TypeNames& types;
  const Declaration& callee;
  const Expression& call;
  /// The caller's own names.
  std::set<std::string_view> hiding_names;
  /// Goes before each of the callee's own names.
  std::string prefix;
};

struct InlinedCall {
  /// The statements that do the call's work.
  KernelText::Pieces before;
  /// What stands for its value.
  KernelText::Pieces result;
};

/// Absent if the callee or the call has a form that is not covered. See inliner.hpp.
std::optional<InlinedCall> write_call(const CallToInline& site);

}  // namespace cuweld::driver::loops
