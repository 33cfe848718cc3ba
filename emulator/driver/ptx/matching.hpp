#pragma once

#include <functional>
#include <string>
#include <vector>

#include "driver/ptx/forms.hpp"
#include "driver/ptx/syntax.hpp"

namespace cuweld::driver::ptx {

struct Match {
  const Form* form = nullptr;
  /// The names of its function's template arguments: {"dot_hi", "u32"}.
  std::vector<std::string> template_arguments;
  /// The types that the instruction names, in their order.
  std::vector<std::string> types;
};

/// Whether a word names a register of type .pred.
using PredicateTest = std::function<bool(std::string_view word)>;

/// The first form that an instruction fits. Throws a Refusal if there is none.
Match find_form(const Statement& instruction, const PredicateTest& is_predicate);

}  // namespace cuweld::driver::ptx
