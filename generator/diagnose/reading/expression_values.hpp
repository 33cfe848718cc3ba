#pragma once

#include <optional>

#include "diagnose/reading/tree_map.hpp"

// A rough reading of expressions, which knows only objects of classes and says nothing in doubt.
namespace cuweld {

struct ExpressionValue {
  /// The name of its class. It is empty for a number or a pointer, or if it is not known.
  std::string_view type = {};
  bool is_temporary = false;
  /// Whether it may be the const result of a function.
  bool is_const = false;
};

class ExpressionValues {
 public:
  explicit ExpressionValues(const TreeMap& tree) : tree_(tree) {}

  ExpressionValue value_of(const CodeMap& map, Span expression);

 private:
  ExpressionValue value_of_call(const CodeMap& map, Index name);
  ExpressionValue value_of_arithmetic(const CodeMap& map, Span expression, Index sign);
  ExpressionValue value_of_vector_function(const CodeMap& map, Index name);
  /// What the tree's functions of this name agree to return, of those that take so many arguments.
  ExpressionValue result_of(const std::string& function, std::optional<std::size_t> count = {});

  const TreeMap& tree_;
  std::map<std::pair<std::string, std::optional<std::size_t>>, ExpressionValue> results_;
};

bool is_binary_operator(const Tokens& tokens, Index at);

/// What stands on one side of a binary operator: the left for a `step` of -1, the right for 1.
Span operand_of(const Tokens& tokens, Index sign, Index step);

}  // namespace cuweld
