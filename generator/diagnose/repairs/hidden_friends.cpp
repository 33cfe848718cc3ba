// A function that is declared only as a friend is found only through an argument of its class.
// MSVC finds it always.

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "diagnose/repairs/dialect_finding.hpp"
#include "diagnose/repairs/microsoft_dialect.hpp"
#include "support/text.hpp"

namespace cuweld {
namespace {

/// Whether the type can be named outside the class, and leads no call to the class's friends.
bool is_unrelated_to_classes(const TreeMap& tree, const MappedVariable& variable) {
  const TreeVariable alias = tree.global(variable.type_name);
  return variable.is_builtin || (alias && alias->is_builtin) ||
         is_listed(variable.type_name, "size_t string FILE");
}

/// Whether the parameter is of a class of the tree's that has nothing to do with the friend's.
bool is_of_another_class(const TreeMap& tree, const TreeFunction& function,
                         const MappedVariable& parameter) {
  const Tokens& tokens = function.map->tokens();
  const Index start_of_class = tokens.partner(tokens.find_outside(function->whole.end, "}"));
  const auto may_be_nested = [&](const MappedClass& one) {
    return one.name == parameter.type_name && one.bases.end > start_of_class;
  };
  return tree.has_class(parameter.type_name) && parameter.type.end == parameter.type.first + 1 &&
         !has_item(tree.lineage_of(parameter.type_name), function->owner) &&
         std::ranges::none_of(function.map->classes, may_be_nested);
}

bool is_hidden_friend(const TreeMap& tree, const TreeFunction& function) {
  const Tokens& tokens = function.map->tokens();
  const auto is_unrelated = [&](const MappedVariable& one) {
    return is_unrelated_to_classes(tree, one) || is_of_another_class(tree, function, one);
  };
  return function->is_friend && function->template_types.empty() &&
         tokens[function->name_start - 1] != "::" &&
         !tokens.mentions(tokens.inside(function->open), "=") &&
         (is_unrelated(function->result) || tree.has_class(function->result.type_name)) &&
         std::ranges::all_of(function->parameters, is_unrelated);
}

/// Whether only hidden friends can answer the call whose name stands there.
bool needs_hidden_friend(const TreeMap& tree, const CodeMap& map, Index name) {
  const Tokens& tokens = map.tokens();
  const std::size_t count = tokens.items(tokens.inside(name + 1)).size();
  const auto files = reach(*map.file);
  bool has_hidden_friend = false;
  for (const TreeFunction& one : tree.functions(tokens[name].text)) {
    const bool is_seen = one.map == &map ? one->open < name : has_item(files, one.map->file);
    if (!one->is_friend && (is_seen || one->is_member())) {
      return false;
    }
    if (is_seen && one->parameters.size() == count) {
      if (!is_hidden_friend(tree, one)) {
        return false;
      }
      has_hidden_friend = true;
    }
  }
  return has_hidden_friend;
}

/// Empty for a class inside another, after which a declaration would be a member's.
std::vector<SourceEdit> declaration_after_class(const TreeFunction& function) {
  const Tokens& tokens = function.map->tokens();
  const Index end_of_class = tokens.find_outside(function->whole.end, "}");
  const Index outer = tokens.partner(tokens.find_outside(end_of_class + 1, "}"));
  if (tokens[outer] == "{" && !tokens.mentions({outer - 2, outer}, "namespace")) {
    return {};
  }
  const Index keyword = tokens.find_outside(function->whole.first, "friend");
  const Index end = function->has_body ? function->body.first - 1 : function->whole.end - 1;
  std::string before = tokens.text({function->whole.first, keyword});
  if (!before.empty()) {
    before += ' ';
  }
  return {
      function.map->insert_after(tokens.find_outside(end_of_class + 1, ";"),
                                 fmt::format("\n{}{};", before, tokens.text({keyword + 1, end})))};
}

}  // namespace

void check_hidden_friends(const TreeMap& tree, Findings& findings) {
  std::set<std::string_view> hidden;
  for (const CodeMap* const map : tree.files()) {
    for (const MappedFunction& function : map->functions) {
      if (is_hidden_friend(tree, {map, &function})) {
        hidden.insert(function.name);
      }
    }
  }
  if (hidden.empty()) {
    return;
  }
  std::set<std::string_view> needed;
  for (const CodeMap* const map : tree.files()) {
    const Tokens& tokens = map->tokens();
    for (Index at = 0; at < tokens.size(); ++at) {
      const std::string_view name = tokens[at].text;
      if (tokens[at + 1] == "(" && hidden.contains(name) && !needed.contains(name) &&
          !tokens.is_any(at - 1, ". ->") && map->function_at(at) != nullptr &&
          map->local_at(at) == nullptr && needs_hidden_friend(tree, *map, at)) {
        needed.insert(name);
      }
    }
  }
  for (const std::string_view name : needed) {
    for (const TreeFunction& one : tree.functions(name)) {
      if (is_hidden_friend(tree, one)) {
        report_dialect(*one.map, one.map->tokens()[one->open].line,
                       fmt::format("a call of {} that only a friend declaration declares", name),
                       "a declaration after the class", declaration_after_class(one), findings);
      }
    }
  }
}

}  // namespace cuweld
