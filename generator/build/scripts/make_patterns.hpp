#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

// Make's lists of words, and its patterns such as build/%.o.
namespace cuweld {

/// Unlike a shell, make takes quotes for ordinary letters.
std::vector<std::string> make_words(std::string_view text);

/// What the % stands for, if the word fits the pattern. A pattern with no % fits only itself.
std::optional<std::string> stem_of(std::string_view word, std::string_view make_pattern);

std::string with_stem(std::string_view make_pattern, std::string_view stem);

}  // namespace cuweld
