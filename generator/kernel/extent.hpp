#pragma once

#include <functional>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "source/tokens.hpp"

namespace cuweld {

/// Values of integer parameters, by name.
using Sizes = std::map<std::string, long long>;

/// One dimension of an array or a launch: a parameter, a number, or arithmetic on those.
class Extent {
 public:
  struct Division;

  /// Throws if the tokens are anything else. Arithmetic on numbers alone is worked out.
  static Extent read(const Tokens& tokens, Span span);

  explicit Extent(std::string name) : name_(std::move(name)) {}
  explicit Extent(long long number) : number_(number) {}
  /// `operation` is one of + - * / %.
  Extent(Extent left, char operation, Extent right);

  [[nodiscard]] bool is_number() const { return name_.empty() && operands_.empty(); }
  [[nodiscard]] bool is_compound() const { return !operands_.empty(); }
  /// Each once, in the order in which they are written.
  [[nodiscard]] std::vector<std::string> names() const;
  /// What it divides by, other than numbers. Inner divisors come first.
  [[nodiscard]] std::vector<Extent> divisors() const;
  /// Its divisions and remainders. Inner ones come first.
  [[nodiscard]] std::vector<Division> divisions() const;
  /// What `name` must be for this to equal `whole`. Nothing unless the name is there once, and is
  /// only added to, subtracted, or multiplied by numbers.
  [[nodiscard]] std::optional<Extent> solved_for(const std::string& name, Extent whole) const;
  /// Nothing if a name has no value, or it divides by zero or overflows.
  [[nodiscard]] std::optional<long long> value(const Sizes& sizes) const;

  /// As C has it.
  [[nodiscard]] std::string text() const;
  /// The same, in parentheses if it is compound.
  [[nodiscard]] std::string factor() const;
  /// As C++ that neither overflows 32 bits nor wraps below zero.
  [[nodiscard]] std::string wide_text() const;
  /// For values that make no dividend negative.
  [[nodiscard]] std::string python_text() const;
  /// `names` has the Fortran name of each parameter.
  [[nodiscard]] std::string fortran_text(const std::map<std::string, std::string>& names) const;

 private:
  using LeafWriter = std::function<std::string(const Extent&)>;

  [[nodiscard]] int precedence() const;
  [[nodiscard]] std::string written(const LeafWriter& write_leaf) const;
  [[nodiscard]] bool has_operation(char operation) const;
  [[nodiscard]] Extent without_remainders() const;

  std::string name_;
  long long number_ = 0;
  char operation_ = 0;
  std::vector<Extent> operands_;
};

struct Extent::Division {
  Extent whole;
  Extent dividend;
  Extent divisor;
};

using Shape = std::vector<Extent>;

/// The number of elements. It is 1 for no extents.
Extent product_of(const Shape& shape);

/// Such as "[m][n + 1]".
std::string shape_text(const Shape& shape);

}  // namespace cuweld
