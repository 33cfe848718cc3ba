#include "diagnose/reading/expression_values.hpp"

namespace cuweld {
namespace {

/// Nothing is said of a longer one, which keeps time and depth in bounds.
constexpr Index longest_expression = 120;

/// In GLM and in CUDA's samples, these return a new object of their first argument's type.
constexpr std::string_view vector_functions =
    "normalize cross reflect refract faceforward mix lerp transpose inverse translate rotate scale";

/// How tightly a token holds its neighbours, from least to most.
enum class Binding { ends_arithmetic, sum, product, operand };

Binding binding_of(const Tokens& tokens, Index at) {
  if (tokens.is_any(at, "* /") && is_binary_operator(tokens, at)) {
    return Binding::product;
  }
  if (tokens.is_any(at, "+ -") && is_binary_operator(tokens, at)) {
    return Binding::sum;
  }
  const bool is_part_of_operand =
      tokens[at].kind != TokenKind::symbol || tokens.is_any(at, ". -> :: - * ( ) [ ]");
  return is_part_of_operand && !tokens.is_any(at, "return else new") ? Binding::operand
                                                                     : Binding::ends_arithmetic;
}

/// The token that binds least, and of those the last.
Index loosest_in(const Tokens& tokens, Span expression) {
  Index loosest = expression.first;
  for (Index at = expression.first; at < expression.end; at = tokens.after(at)) {
    if (binding_of(tokens, at) <= binding_of(tokens, loosest)) {
      loosest = at;
    }
  }
  return loosest;
}

ExpressionValue value_of_variable(const TreeVariable& variable, bool has_subscript) {
  if (!variable || variable->is_builtin ||
      has_subscript != (variable->is_pointer || variable->is_array)) {
    return {};
  }
  return {variable->type_name};
}

/// What the class's operator() returns, if that is always an object of one class by value.
ExpressionValue value_of_called_object(const TreeMap& tree, std::string_view type) {
  ExpressionValue value;
  for (const TreeFunction& one : tree.functions("operator()")) {
    const MappedVariable& result = one->result;
    if (one->owner != type) {
      continue;
    }
    if (result.is_reference || result.is_pointer || result.is_builtin ||
        (value.is_temporary && value.type != result.type_name)) {
      return {};
    }
    value = {result.type_name, true, value.is_const || result.is_const};
  }
  return value;
}

}  // namespace

bool is_binary_operator(const Tokens& tokens, Index at) {
  return tokens[at - 1].kind == TokenKind::symbol ? tokens.is_any(at - 1, ") ]")
                                                  : !tokens.is_any(at - 1, "return operator");
}

Span operand_of(const Tokens& tokens, Index sign, Index step) {
  const Binding own = binding_of(tokens, sign);
  const auto belongs = [&](Binding other) {
    // In a - b - c, the left operand of the second sign has the first.
    return other > own || (step < 0 && other == own && own != Binding::ends_arithmetic);
  };
  Index at = sign + step;
  while (std::abs(at - sign) <= longest_expression && (tokens.partner(at) - at) * step >= 0 &&
         belongs(binding_of(tokens, at))) {
    at = tokens.partner(at) + step;
  }
  return step < 0 ? Span{at + 1, sign} : Span{sign + 1, at};
}

ExpressionValue ExpressionValues::value_of(const CodeMap& map, Span expression) {
  const Tokens& tokens = map.tokens();
  const auto [first, end] = expression;
  if (expression.empty() || end - first >= longest_expression) {
    return {};
  }
  const Index loosest = loosest_in(tokens, expression);
  if (binding_of(tokens, loosest) == Binding::ends_arithmetic || tokens[first] == "*") {
    return {};
  }
  if (binding_of(tokens, loosest) != Binding::operand) {
    return value_of_arithmetic(map, expression, loosest);
  }
  if (tokens[first] == "-") {
    return value_of_arithmetic(map, expression, first);
  }
  const Index open = tokens.partner(end - 1);
  if (tokens[first] == "(") {
    return open == first ? value_of(map, tokens.inside(first)) : ExpressionValue();
  }
  if (tokens[first].kind == TokenKind::string && end == first + 1) {
    return {"string", true};
  }
  if (tokens[open] == "(") {
    return value_of_call(map, open - 1);
  }
  const bool has_subscript = tokens[open] == "[";
  return value_of_variable(tree_.variable_at(map, has_subscript ? open - 1 : open), has_subscript);
}

ExpressionValue ExpressionValues::value_of_arithmetic(const CodeMap& map, Span expression,
                                                      Index sign) {
  ExpressionValue value = value_of(map, {expression.first, sign});
  if (value.type.empty()) {
    value = value_of(map, {sign + 1, expression.end});
  }
  const ExpressionValue result = result_of("operator" + std::string(map.tokens()[sign].text));
  value.is_temporary = result.is_temporary || result.type != value.type;
  value.is_const = result.is_const;
  return value;
}

ExpressionValue ExpressionValues::value_of_call(const CodeMap& map, Index name) {
  const Tokens& tokens = map.tokens();
  const std::string_view word = tokens[name].text;
  if (!tokens.is_word(name)) {
    return {};
  }
  if (const MappedVariable* const object = map.local_at(name)) {
    return value_of_called_object(tree_, object->type_name);
  }
  if (tree_.has_class(word)) {
    return {word, true};
  }
  const ExpressionValue result =
      result_of(std::string(word), tokens.items(tokens.inside(name + 1)).size());
  const bool is_of_glm = tokens[name - 1] == "::" && tokens[name - 2] == "glm";
  const bool is_overloaded_by_value =
      !tokens.is_any(name - 1, ". -> ::") && result.is_temporary && result.type.empty();
  if (tokens.is_any(name, vector_functions) && (is_of_glm || is_overloaded_by_value)) {
    return value_of_vector_function(map, name);
  }
  if (!tree_.functions(word).empty()) {
    // The member function of an outside class may share its name with one of the tree's.
    const bool is_of_unknown_object = tokens.is_any(name - 1, ". ->") &&
                                      !tree_.has_class(value_of(map, {name - 2, name - 1}).type);
    return is_of_unknown_object ? ExpressionValue() : result;
  }
  if (tokens.is_any(name, "normalize cross") && !tokens.is_any(name - 1, ". ->")) {
    return value_of_vector_function(map, name);
  }
  // CUDA's make_float3 gives a float3. Any other name matters only if it is that of a type.
  const std::string_view maker = "make_";
  return {word.substr(word.starts_with(maker) ? maker.size() : 0),
          !tokens.is_any(name - 1, ". ->")};
}

ExpressionValue ExpressionValues::value_of_vector_function(const CodeMap& map, Index name) {
  const Tokens& tokens = map.tokens();
  const Span first_argument = {name + 2, tokens.find_outside(name + 2, ",")};
  return {value_of(map, first_argument).type, true};
}

ExpressionValue ExpressionValues::result_of(const std::string& function,
                                            std::optional<std::size_t> count) {
  const auto [entry, is_new] = results_.try_emplace({function, count});
  ExpressionValue& value = entry->second;
  if (!is_new) {
    return value;
  }
  bool is_first = true;
  for (const TreeFunction& one : tree_.functions(function)) {
    if (count && !may_take(one, *count)) {
      continue;
    }
    if (is_first) {
      value = {one->result.type_name, true};
      is_first = false;
    }
    value.is_temporary = value.is_temporary && !one->result.is_reference;
    value.is_const = value.is_const || one->result.is_const;
    if (one->result.type_name != value.type || one->result.is_pointer || one->result.is_builtin) {
      value.type = {};
    }
  }
  return value;
}

}  // namespace cuweld
