#pragma once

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

/// The first form that an instruction fits. Throws a Refusal if there is none.
Match find_form(const Statement& instruction);

}  // namespace cuweld::driver::ptx
