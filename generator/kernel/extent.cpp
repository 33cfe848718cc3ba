#include "kernel/extent.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <climits>
#include <cstdlib>

#include "scaffold/python_names.hpp"
#include "support/error.hpp"
#include "support/pattern.hpp"
#include "support/text.hpp"

namespace cuweld {
namespace {

constexpr Index most_tokens = 32;
/// Far more elements than any memory holds, and small enough that a sum of two cannot overflow.
constexpr long long largest_value = 1LL << 60;

std::optional<long long> calculate(long long left, char operation, long long right) {
  long long result = 0;
  if (operation == '+') {
    result = left + right;
  } else if (operation == '-') {
    result = left - right;
  } else if (operation == '*') {
    if (left != 0 && std::llabs(right) > largest_value / std::llabs(left)) {
      return std::nullopt;
    }
    result = left * right;
  } else if (right == 0) {
    return std::nullopt;
  } else {
    result = operation == '/' ? left / right : left % right;
  }
  return std::llabs(result) <= largest_value ? std::optional(result) : std::nullopt;
}

class ExtentReader {
 public:
  ExtentReader(const Tokens& tokens, Span whole) : tokens_(tokens), whole_(whole) {}

  [[nodiscard]] Extent read(Span span) const {
    // The operator that binds least, and of those the last, is applied last.
    for (const std::string_view operators : {"+ -", "* / %"}) {
      if (const std::optional<Index> at = last_of(span, operators)) {
        return combined(read({span.first, *at}), tokens_[*at].text[0], read({*at + 1, span.end}));
      }
    }
    if (span.end - span.first > 2 && tokens_[span.first] == "(" &&
        tokens_.partner(span.first) == span.end - 1) {
      return read(tokens_.inside(span.first));
    }
    if (span.end - span.first == 1) {
      const std::string_view word = tokens_[span.first].text;
      if (tokens_.is_word(span.first)) {
        return Extent(std::string(word));
      }
      if (const Match number = search(word, R"(^(0|[1-9]\d{0,16})[uUlL]{0,3}$)")) {
        return Extent(std::stoll(number[1]));
      }
    }
    throw refusal("is no extent");
  }

  [[nodiscard]] Error refusal(std::string_view what) const {
    return {fmt::format("'{}' {}", tokens_.text(whole_), what),
            "use an integer parameter, a whole number, or + - * / % on those, as in x[n + 1]"};
  }

 private:
  [[nodiscard]] std::optional<Index> last_of(Span span, std::string_view operators) const {
    std::optional<Index> found;
    for (Index at = span.first; at < span.end; at = tokens_.after(at)) {
      if (tokens_.is_any(at, operators)) {
        found = at;
      }
    }
    return found;
  }

  [[nodiscard]] Extent combined(Extent left, char operation, Extent right) const {
    if ((operation == '/' || operation == '%') && right.value({}) == 0) {
      throw refusal("divides by zero");
    }
    const bool is_constant = left.is_number() && right.is_number();
    Extent result(std::move(left), operation, std::move(right));
    if (!is_constant) {
      return result;
    }
    const std::optional<long long> value = result.value({});
    if (!value) {
      throw refusal("is too large");
    }
    // C and Fortran do not write a negative operand in the same way, so it stays a difference.
    return *value < 0 ? result : Extent(*value);
  }

  const Tokens& tokens_;
  Span whole_;
};

}  // namespace

Extent Extent::read(const Tokens& tokens, Span span) {
  const ExtentReader reader(tokens, span);
  if (span.end - span.first > most_tokens) {
    throw reader.refusal(
        fmt::format("is too long for an extent, which has {} tokens at most", most_tokens));
  }
  Extent extent = reader.read(span);
  if (extent.names().empty() && extent.value({}).value_or(0) < 1) {
    throw reader.refusal("is no extent: it is less than 1");
  }
  return extent;
}

Extent::Extent(Extent left, char operation, Extent right) : operation_(operation) {
  operands_.push_back(std::move(left));
  operands_.push_back(std::move(right));
}

std::vector<std::string> Extent::names() const {
  std::vector<std::string> all;
  if (!name_.empty()) {
    all.push_back(name_);
  }
  for (const Extent& operand : operands_) {
    for (const std::string& name : operand.names()) {
      add_once(all, name);
    }
  }
  return all;
}

std::vector<Extent> Extent::divisors() const {
  std::vector<Extent> all;
  for (const Division& division : divisions()) {
    if (!division.divisor.names().empty()) {
      all.push_back(division.divisor);
    }
  }
  return all;
}

std::vector<Extent::Division> Extent::divisions() const {
  std::vector<Division> all;
  for (const Extent& operand : operands_) {
    std::ranges::copy(operand.divisions(), std::back_inserter(all));
  }
  if (operation_ == '/' || operation_ == '%') {
    all.push_back({*this, operands_[0], operands_[1]});
  }
  return all;
}

std::optional<Extent> Extent::solved_for(const std::string& name, Extent whole) const {
  if (!is_compound()) {
    return name_ == name ? std::optional(whole) : std::nullopt;
  }
  const bool is_on_left = has_item(operands_[0].names(), name);
  const Extent& inner = operands_[is_on_left ? 0 : 1];
  const Extent& other = operands_[is_on_left ? 1 : 0];
  // A divisor could be zero, which is checked only once all the extents are known.
  if (has_item(other.names(), name) || !other.divisors().empty()) {
    return std::nullopt;
  }
  if (operation_ == '+') {
    return inner.solved_for(name, {std::move(whole), '-', other});
  }
  if (operation_ == '-' && is_on_left) {
    return inner.solved_for(name, {std::move(whole), '+', other});
  }
  if (operation_ == '-') {
    return inner.solved_for(name, {other, '-', std::move(whole)});
  }
  if (operation_ == '*' && other.value({}).value_or(0) > 0) {
    return inner.solved_for(name, {std::move(whole), '/', other});
  }
  return std::nullopt;
}

std::optional<long long> Extent::value(const Sizes& sizes) const {
  if (is_number()) {
    return number_;
  }
  if (!is_compound()) {
    const auto found = sizes.find(name_);
    return found != sizes.end() ? std::optional(found->second) : std::nullopt;
  }
  const std::optional<long long> left = operands_[0].value(sizes);
  const std::optional<long long> right = operands_[1].value(sizes);
  return left && right ? calculate(*left, operation_, *right) : std::nullopt;
}

int Extent::precedence() const {
  if (!is_compound()) {
    return 3;
  }
  return operation_ == '+' || operation_ == '-' ? 1 : 2;
}

std::string Extent::written(const LeafWriter& write_leaf) const {
  if (!is_compound()) {
    return write_leaf(*this);
  }
  std::string left = operands_[0].written(write_leaf);
  std::string right = operands_[1].written(write_leaf);
  if (operands_[0].precedence() < precedence()) {
    left = "(" + left + ")";
  }
  if (operands_[1].precedence() <= precedence()) {
    right = "(" + right + ")";
  }
  return fmt::format("{} {} {}", left, operation_, right);
}

std::string Extent::text() const {
  return written([](const Extent& leaf) {
    return leaf.is_number() ? std::to_string(leaf.number_) : leaf.name_;
  });
}

std::string Extent::factor() const { return is_compound() ? "(" + text() + ")" : text(); }

std::string Extent::wide_text() const {
  if (!is_compound()) {
    return text();
  }
  return written([](const Extent& leaf) {
    return leaf.is_number() ? leaf.text() : fmt::format("int64_t({})", leaf.name_);
  });
}

std::string Extent::python_text() const {
  const std::string text = written(
      [](const Extent& leaf) { return leaf.is_number() ? leaf.text() : python_name(leaf.name_); });
  return replace_all(text, "/", "//");
}

bool Extent::has_operation(char operation) const {
  return operation_ == operation || std::ranges::any_of(operands_, [&](const Extent& operand) {
           return operand.has_operation(operation);
         });
}

/// Fortran's mod() takes only two integers of one kind, and its operators take any.
Extent Extent::without_remainders() const {
  if (!is_compound()) {
    return *this;
  }
  const Extent left = operands_[0].without_remainders();
  const Extent right = operands_[1].without_remainders();
  if (operation_ == '%') {
    return {left, '-', Extent(Extent(left, '/', right), '*', right)};
  }
  return {left, operation_, right};
}

std::string Extent::fortran_text(const std::map<std::string, std::string>& names) const {
  const bool may_overflow = has_operation('*');
  return without_remainders().written([&](const Extent& leaf) {
    if (leaf.is_number()) {
      return leaf.text() + (leaf.number_ > INT_MAX ? "_c_size_t" : "");
    }
    const std::string& name = names.at(leaf.name_);
    return may_overflow ? fmt::format("int({}, c_size_t)", name) : name;
  });
}

Extent product_of(const Shape& shape) {
  Extent product = shape.empty() ? Extent(1) : shape[0];
  for (std::size_t axis = 1; axis < shape.size(); ++axis) {
    product = Extent(product, '*', shape[axis]);
  }
  const std::optional<long long> constant = product.value({});
  return constant ? Extent(*constant) : product;
}

std::string shape_text(const Shape& shape) {
  std::string text;
  for (const Extent& extent : shape) {
    text += "[" + extent.text() + "]";
  }
  return text;
}

}  // namespace cuweld
