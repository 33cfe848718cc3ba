#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "build/traced_text.hpp"

// The functions of make's that only turn text into text, such as $(addprefix) and $(filter-out).
namespace cuweld {

/// Splits at the commas that are outside brackets. The last of `most` arguments keeps its commas.
std::vector<std::string> split_arguments(std::string_view text, std::size_t most);

struct TextFunction {
  std::string_view name;
  std::size_t argument_count = 1;
  /// Whether its first argument picks the words that are kept or changed.
  bool picks_words = false;
  std::string (*apply)(const std::vector<std::string>& arguments) = nullptr;

  /// The arguments must be expanded. There is no result if it could be wrong, or too long.
  [[nodiscard]] std::optional<TracedText> call(const std::vector<TracedText>& arguments,
                                               Origin origin) const;
};

/// Null if there is none of that name.
const TextFunction* text_function_named(std::string_view name);

}  // namespace cuweld
