// MSVC, and GCC before 11, compare a pointer with 0 by <, <=, > and >=.

#include <fmt/format.h>

#include <algorithm>

#include "diagnose/repairs/dialect_finding.hpp"
#include "diagnose/repairs/outdated_cxx.hpp"

namespace cuweld {
namespace {

constexpr std::string_view library_functions_of_pointers =
    "malloc calloc realloc fopen fgets getenv strstr strchr strrchr strtok strpbrk memchr";
constexpr std::string_view before_a_comparison = "( && || return = ;";
constexpr std::string_view after_a_comparison = ") && || ? ;";

bool names_pointer(const TreeMap& tree, const CodeMap& map, Index name) {
  const TreeVariable variable = tree.sure_variable_at(map, name);
  return variable && variable->is_pointer;
}

/// The operand is a variable, a member, a call, or an assignment in brackets.
bool is_pointer_operand(const TreeMap& tree, const CodeMap& map, Span operand) {
  const Tokens& tokens = map.tokens();
  const Index first = operand.first;
  if (tokens[first] == "(") {
    return tokens.after(first) == operand.end && tokens[first + 2] == "=" &&
           names_pointer(tree, map, first + 1);
  }
  if (tokens[first + 1] != "(") {
    return names_pointer(tree, map, operand.end - 1);
  }
  const std::vector<TreeFunction>& own = tree.functions(tokens[first].text);
  if (own.empty()) {
    return tokens.is_any(first, library_functions_of_pointers);
  }
  return std::ranges::all_of(
      own, [](const TreeFunction& one) { return one->result.is_pointer && !one->is_member(); });
}

Span pointer_operand_before(const Tokens& tokens, Index sign) {
  Index first = tokens.partner(sign - 1);
  if (tokens[first] == "(" && tokens.is_word(first - 1) && tokens[first - 1] != "return") {
    --first;
  } else if (tokens.is_word(first) && tokens.is_any(first - 1, ". ->")) {
    first -= 2;
  }
  return {first, sign};
}

Span pointer_operand_after(const Tokens& tokens, Index sign) {
  const Index first = sign + 1;
  if (tokens.is_any(first + 1, ". ->")) {
    return {first, first + 3};
  }
  return {first, tokens.after(tokens[first + 1] == "(" ? first + 1 : first)};
}

void check_pointer_order(const TreeMap& tree, const CodeMap& map, Index sign, Findings& findings) {
  const Tokens& tokens = map.tokens();
  const bool is_zero_first = tokens.is_any(sign - 1, "0 NULL nullptr");
  const Index zero = is_zero_first ? sign - 1 : sign + 1;
  const MappedFunction* const function = map.function_at(sign);
  if (function == nullptr || !tokens.is_any(zero, "0 NULL nullptr")) {
    return;
  }
  const Span operand =
      is_zero_first ? pointer_operand_after(tokens, sign) : pointer_operand_before(tokens, sign);
  // nvcc accepts the comparison, but then hands host code to GCC.
  const bool is_device_code = tokens.mentions(function->head(), "__global__ __device__") &&
                              !tokens.mentions(function->head(), "__host__");
  if (is_device_code || !tokens.is_any(std::min(operand.first, zero) - 1, before_a_comparison) ||
      !tokens.is_any(std::max(operand.end, zero + 1), after_a_comparison) ||
      !is_pointer_operand(tree, map, operand)) {
    return;
  }
  // The other two signs always give the same answer, and keep it with a pointer for the zero.
  Span replaced = {zero, zero + 1};
  std::string form = "(void*)0";
  if (tokens[sign] == (is_zero_first ? "<" : ">")) {
    replaced = {sign, sign + 1};
    form = "!=";
  } else if (tokens[sign] == (is_zero_first ? ">=" : "<=")) {
    replaced = {sign, sign + 1};
    form = "==";
  }
  report_dialect(map, tokens[sign].line,
                 fmt::format("a pointer that is compared by {}", tokens[sign].text), form,
                 {map.replace(replaced, form)}, findings);
}

}  // namespace

void check_pointer_comparisons(const TreeMap& tree, Findings& findings) {
  for (const CodeMap* const map : tree.files()) {
    for (Index at = 0; at < map->tokens().size(); ++at) {
      if (map->tokens()[at].kind == TokenKind::symbol && map->tokens().is_any(at, "< <= > >=")) {
        check_pointer_order(tree, *map, at, findings);
      }
    }
  }
}

}  // namespace cuweld
