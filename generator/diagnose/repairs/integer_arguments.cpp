// Calls whose integer arguments no longer choose one function: std::min of a size_t and of a type
// that was the same on Windows, and abs of an unsigned number.

#include <fmt/format.h>

#include <algorithm>

#include "diagnose/repairs/dialect_finding.hpp"
#include "diagnose/repairs/microsoft_dialect.hpp"
#include "support/text.hpp"

namespace cuweld {
namespace {

/// Arithmetic on two of them gives the later one.
enum class IntegerType { plain, unsigned_int, size, unsigned_long_long, unknown };

IntegerType type_of_integer_literal(std::string_view number) {
  const std::size_t digits = std::min(number.find_first_not_of("0123456789"), number.size());
  const std::string_view suffix = number.substr(digits);
  constexpr std::size_t most_digits_of_int = 9;
  if (is_listed(suffix, "ull ULL")) {
    return IntegerType::unsigned_long_long;
  }
  if (digits > most_digits_of_int) {
    return IntegerType::unknown;
  }
  if (suffix.empty()) {
    return IntegerType::plain;
  }
  return is_listed(suffix, "u U") ? IntegerType::unsigned_int : IntegerType::unknown;
}

IntegerType type_of_integer_variable(const TreeVariable& variable) {
  if (!variable || variable->is_pointer || variable->is_array) {
    return IntegerType::unknown;
  }
  const std::string type = variable.map->tokens().text(variable->type);
  if (type == "int") {
    return IntegerType::plain;
  }
  if (is_any_of(type, {"unsigned", "unsigned int", "uint", "uint32_t"})) {
    return IntegerType::unsigned_int;
  }
  if (variable->type_name == "size_t") {
    return IntegerType::size;
  }
  return type == "unsigned long long" ? IntegerType::unsigned_long_long : IntegerType::unknown;
}

IntegerType type_of_integer_term(const TreeMap& tree, const CodeMap& map, Span term) {
  const Tokens& tokens = map.tokens();
  const Index length = term.end - term.first;
  const bool is_member = tokens.is_any(term.first + 1, ". ->");
  if (length == 1 && tokens[term.first].kind == TokenKind::number) {
    return type_of_integer_literal(tokens[term.first].text);
  }
  if (tokens[term.first] == "sizeof") {
    return IntegerType::size;
  }
  if (length == 1 || (length == 3 && is_member)) {
    return type_of_integer_variable(tree.variable_at(map, term.end - 1));
  }
  if (is_member && is_any_of(tokens.text({term.first + 2, term.end}), {"size()", "length()"})) {
    const TreeVariable object = tree.variable_at(map, term.first);
    if (object && !tree.has_class(object->type_name) &&
        is_listed(object->type_name,
                  "vector string deque list map set host_vector device_vector")) {
      return IntegerType::size;
    }
  }
  return IntegerType::unknown;
}

IntegerType type_of_integer(const TreeMap& tree, const CodeMap& map, Span expression) {
  IntegerType type = IntegerType::plain;
  for (Index at = expression.first; at < expression.end && type != IntegerType::unknown;) {
    const Index end = std::min(map.tokens().find_outside(at, "+ - * / % ,"), expression.end);
    type = std::max(type, type_of_integer_term(tree, map, {at, end}));
    at = end + 1;
  }
  return type;
}

void check_min_or_max(const TreeMap& tree, const CodeMap& map, Index name, Findings& findings) {
  const Tokens& tokens = map.tokens();
  const std::vector<Span> arguments = tokens.items(tokens.inside(name + 1));
  if (arguments.size() != 2) {
    return;
  }
  const IntegerType left = type_of_integer(tree, map, arguments[0]);
  const IntegerType right = type_of_integer(tree, map, arguments[1]);
  const IntegerType other = left == IntegerType::size ? right : left;
  if ((left == IntegerType::size || right == IntegerType::size) &&
      (other == IntegerType::unsigned_int || other == IntegerType::unsigned_long_long)) {
    report_dialect(map, tokens[name].line,
                   fmt::format("std::{} of a size_t and another type", tokens[name].text),
                   fmt::format("std::{}<size_t>", tokens[name].text),
                   {map.insert_after(name, "<size_t>")}, findings);
  }
}

/// C's abs, which was once the only one outside std, takes an int.
void check_abs(const TreeMap& tree, const CodeMap& map, Index name, Findings& findings) {
  const Tokens& tokens = map.tokens();
  const Span argument = tokens.inside(name + 1);
  const IntegerType type = type_of_integer(tree, map, argument);
  if (type == IntegerType::unsigned_int || type == IntegerType::size) {
    report_dialect(
        map, tokens[name].line, "abs of an unsigned number", "a cast to int",
        {map.insert_before(argument.first, "int("), map.insert_after(argument.end - 1, ")")},
        findings);
  }
}

bool has_own_abs(const TreeMap& tree) {
  const auto takes_number = [](const TreeFunction& one) {
    return !one->template_types.empty() ||
           std::ranges::any_of(one->parameters, [](const MappedVariable& parameter) {
             return parameter.is_builtin || is_listed(parameter.type_name, "uint uint32_t");
           });
  };
  const auto defines_macro = [](const CodeMap* map) {
    return std::ranges::any_of(map->code.directives(), [](const Directive& directive) {
      return directive.words[1] == "abs";
    });
  };
  return std::ranges::any_of(tree.functions("abs"), takes_number) ||
         std::ranges::any_of(tree.files(), defines_macro);
}

}  // namespace

void check_integer_arguments(const TreeMap& tree, Findings& findings) {
  const bool is_abs_of_library = !has_own_abs(tree);
  for (const CodeMap* const map : tree.files()) {
    const Tokens& tokens = map->tokens();
    if (!map->mentions("min") && !map->mentions("max") && !map->mentions("abs")) {
      continue;
    }
    for (Index at = 0; at < tokens.size(); ++at) {
      if (tokens[at + 1] != "(") {
        continue;
      }
      if (tokens[at - 2] == "std" && tokens.is_any(at, "min max")) {
        check_min_or_max(tree, *map, at, findings);
      } else if (tokens[at] == "abs" && is_abs_of_library && !tokens.is_any(at - 1, ". -> ::")) {
        check_abs(tree, *map, at, findings);
      }
    }
  }
}

}  // namespace cuweld
