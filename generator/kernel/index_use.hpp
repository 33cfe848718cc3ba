#pragma once

#include <optional>
#include <string>
#include <vector>

#include "source/tokens.hpp"

namespace cuweld {

/// What the body of an existing kernel does with one axis of the grid. In
///     int bx = blockIdx.x;  int col = bx * TILE + threadIdx.x;  if (col < n) ...
/// `bx` is another name for the block's index, TILE is its factor, and `n` is a limit.
class IndexUse {
 public:
  struct Limit {
    Span bound;
    /// Whether the bound itself is a valid index, as in `i <= n`.
    bool is_inclusive = false;
    /// What the index was divided by, as 32 is in `row = thread / 32`.
    std::vector<std::string> divisors = {};
  };

  /// `axis` is x, y or z.
  IndexUse(const Tokens& body, char axis);

  /// `variable` is threadIdx, blockIdx, blockDim or gridDim.
  [[nodiscard]] bool reads(std::string_view variable) const;
  /// Whether a variable holds the block's index as it is.
  [[nodiscard]] bool has_plain_block_index() const { return !block_aliases_.empty(); }
  /// The words and numbers that the block's index is multiplied by.
  [[nodiscard]] std::vector<std::string> factors() const;
  /// What the variables that are made from this axis's index are compared with.
  [[nodiscard]] std::vector<Limit> limits() const;

 private:
  struct Variable {
    std::string_view name;
    /// From its first assignment to its next.
    Span life;
    std::vector<std::string> divisors = {};
  };

  [[nodiscard]] bool is_built_in(Index at, std::string_view variable) const;
  [[nodiscard]] Span block_index_at(Index at) const;
  [[nodiscard]] std::vector<std::string> divisors_in(Span expression) const;
  [[nodiscard]] std::optional<Variable> variable_at(Index at,
                                                    const std::vector<Variable>& earlier) const;
  [[nodiscard]] std::vector<Variable> index_variables() const;

  const Tokens& body_;
  std::string axis_;
  bool has_blocks_;
  std::vector<std::string_view> block_aliases_;
};

}  // namespace cuweld
