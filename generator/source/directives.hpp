#pragma once

#include <algorithm>
#include <cstdint>
#include <vector>

#include "source/tokens.hpp"

// What the readers of a file's directives share.
namespace cuweld {

/// Its tokens after the #, each with its line in the file.
Tokens words_of_directive(const Token& directive);

/// For the words of a #define. `F(x)` has parameters, and `F (x)` has none.
bool macro_has_parameters(const Tokens& words);

enum class IfPart {
  none,
  /// #if, #ifdef or #ifndef.
  first_branch,
  /// #else, or #elif and its kin.
  later_branch,
  end,
};

/// `keyword` is the word after a directive's #.
IfPart if_part_of(std::string_view keyword);

/// Something that directives change as a file goes on, such as whether its lines are compiled.
template <class State>
class StateByLine {
 public:
  explicit StateByLine(State at_top = {}) : at_top_(at_top) {}

  /// Changes must come in the order of their lines.
  void change_below(std::uint32_t line, State state) { changes_.push_back({line, state}); }

  [[nodiscard]] State at_line(std::uint32_t line) const {
    const auto next = std::ranges::lower_bound(changes_, line, {}, &Change::line);
    return next == changes_.begin() ? at_top_ : std::prev(next)->state;
  }

 private:
  struct Change {
    std::uint32_t line;
    State state;
  };

  State at_top_;
  std::vector<Change> changes_;
};

}  // namespace cuweld
