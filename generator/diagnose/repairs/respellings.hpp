#pragma once

#include <span>

#include "diagnose/reading/tree_map.hpp"

namespace cuweld {

/// A form that a row of tokens shows, and whose repair is to write one piece of it otherwise.
struct Respelling {
  /// Tokens with spaces between them. Each may be alternatives such as `a|b`, where NAME stands for
  /// any word, and may end with `?` if it can be absent. The piece is the word, or the
  /// choice of words, in square brackets.
  std::string_view row;
  /// In it, `{}` stands for the piece.
  std::string_view replacement;
  std::string_view subject;
  std::string_view standard_form;
  /// Null if the row is enough.
  bool (*applies)(const TreeMap& tree, const CodeMap& map) = nullptr;
};

/// Looks in code, and in the bodies of macros.
void check_respellings(const TreeMap& tree, std::span<const Respelling> respellings,
                       Findings& findings);

}  // namespace cuweld
