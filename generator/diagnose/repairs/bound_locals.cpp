// MSVC binds a temporary to a local reference that is not const, as in `Vec& sum = a + b;`. With
// `Vec&& sum`, the temporary lives just as long, and the name can be used in the same ways.

#include "diagnose/reading/expression_values.hpp"
#include "diagnose/repairs/dialect_finding.hpp"
#include "diagnose/repairs/microsoft_dialect.hpp"
#include "diagnose/repairs/reference_edits.hpp"

namespace cuweld {
namespace {

/// Finds `stream.str()` and `list.begin()`, which give their results by value.
bool is_temporary_of_library(const TreeMap& tree, const Tokens& tokens, Span value,
                             std::string_view type) {
  const Index name = tokens.partner(value.end - 1) - 1;
  if (name != value.first + 2 || tokens[name + 1] != "(" || !tokens.is_any(name - 1, ". ->") ||
      !tree.functions(tokens[name].text).empty()) {
    return false;
  }
  if (type == "string" || type == "wstring") {
    return tokens.is_any(name, "str substr");
  }
  return type.ends_with("iterator") && tokens.is_any(name, "begin end rbegin rend find");
}

bool is_bound_to_temporary(const TreeMap& tree, ExpressionValues& values, const CodeMap& map,
                           const MappedVariable& local) {
  const Tokens& tokens = map.tokens();
  const TreeVariable alias = tree.global(local.type_name);
  if (alias && (alias->is_const || alias->is_reference)) {
    return false;
  }
  const Span initialiser = {local.name + 2, tokens.find_outside(local.name, ", ;")};
  const ExpressionValue value = values.value_of(map, initialiser);
  const bool has_its_type =
      value.type == local.type_name || (local.type_name == "auto" && tree.has_class(value.type));
  return (value.is_temporary && has_its_type && !value.is_const) ||
         is_temporary_of_library(tree, tokens, initialiser, local.type_name);
}

}  // namespace

void check_bound_locals(const TreeMap& tree, Findings& findings) {
  ExpressionValues values(tree);
  for (const CodeMap* const map : tree.files()) {
    const Tokens& tokens = map->tokens();
    for (Index at = 0; at < tokens.size(); ++at) {
      const MappedVariable* const local =
          tokens[at - 1] == "&" && tokens[at + 1] == "=" ? map->local_at(at) : nullptr;
      if (local == nullptr || local->name != at) {
        continue;
      }
      const MappedFunction& function = *map->function_at(at);
      if (function.body.contains(at) && refers_to_changeable_object(function, *local) &&
          is_bound_to_temporary(tree, values, *map, *local)) {
        report_dialect(*map, tokens[at].line, "a temporary for a reference that is not const",
                       "&& in place of &", {map->insert_after(at - 1, "&")}, findings);
      }
    }
  }
}

}  // namespace cuweld
