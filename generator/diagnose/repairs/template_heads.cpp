// What MSVC lets a class template leave out, or say twice.

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "diagnose/repairs/dialect_finding.hpp"
#include "diagnose/repairs/microsoft_dialect.hpp"
#include "support/text.hpp"

namespace cuweld {
namespace {

/// Finds `template <class T> friend ...` in a class template that has a T already.
void check_repeated_parameters(const CodeMap& map, const MappedFunction& function,
                               Findings& findings) {
  const Tokens& tokens = map.tokens();
  const Words& types = function.template_types;
  if (function.is_qualified || tokens[function.whole.first] != "template") {
    return;
  }
  for (auto type = types.begin(); type != types.end(); ++type) {
    const std::string other = fmt::format("Other{}", *type);
    if (std::find(types.begin(), type, *type) == type || map.mentions(other)) {
      continue;
    }
    std::vector<SourceEdit> edits;
    for (Index at = function.whole.first; at < function.whole.end; ++at) {
      if (tokens[at] == *type) {
        edits.push_back(map.replace({at, at + 1}, other));
      }
    }
    report_dialect(map, tokens[function.open].line, "a template parameter named like its class's",
                   "another name for it", std::move(edits), findings);
  }
}

/// The bases of a class that depend on its template's parameters, without `public` and its kin.
std::vector<Span> dependent_bases_of(const Tokens& tokens, const MappedClass& derived) {
  std::vector<Span> bases;
  for (Span base : tokens.items(derived.bases)) {
    while (tokens.is_any(base.first, "public protected private virtual")) {
      ++base.first;
    }
    const auto is_mentioned = [&](std::string_view type) { return tokens.mentions(base, type); };
    if (tokens[base.end - 1] == ">" && std::ranges::any_of(derived.template_types, is_mentioned)) {
      bases.push_back(base);
    }
  }
  return bases;
}

/// Finds the types that a class takes from a dependent base as if they were its own.
void check_types_of_base(const TreeMap& tree, const CodeMap& map, const MappedClass& derived,
                         Span base, Findings& findings) {
  const Tokens& tokens = map.tokens();
  const std::string_view base_name = tokens[tokens.name_ending_at(base.end - 1)].text;
  const Span body = tokens.inside(derived.bases.end);
  std::set<std::string_view> seen;
  for (Index at = body.first; at < body.end; ++at) {
    const std::string_view name = tokens[at].text;
    // Only a name's first mention tells, since that may be the class's own declaration of it.
    if (!tokens.is_word(at) || !seen.insert(name).second || tokens.is_any(at - 1, ":: . ->") ||
        tokens.is_any(at + 1, "; =") || tree.has_member(derived.name, name) || tree.global(name) ||
        tree.has_class(name) || has_item(derived.template_types, name)) {
      continue;
    }
    if (const TreeVariable member = tree.member(base_name, name); member && member->is_typedef) {
      const std::string line = fmt::format("using typename {}::{};", tokens.text(base), name);
      report_dialect(map, tokens[at].line, "a dependent base's type without its class", line,
                     {map.insert_after(derived.bases.end, " " + line)}, findings);
    }
  }
}

/// Finds `Derived() : Base(1) {}` in a class that derives from `Base<T>`.
void check_base_initialisers(const CodeMap& map, const MappedClass& derived, Span base,
                             Findings& findings) {
  const Tokens& tokens = map.tokens();
  const Span body = tokens.inside(derived.bases.end);
  const Span arguments = {tokens.angle_partner(base.end - 1), base.end};
  const std::string_view name = tokens[arguments.first - 1].text;
  for (Index at = body.first; at < body.end; at = tokens.after(at)) {
    if (tokens[at] == name && name != derived.name && tokens[at - 2] == ")" &&
        tokens[at - 1] == ":" && tokens[at + 1] == "(") {
      const std::string text = tokens.text(arguments);
      report_dialect(map, tokens[at].line, "a dependent base without its arguments",
                     std::string(name) + text, {map.insert_after(at, text)}, findings);
    }
  }
}

}  // namespace

void check_template_heads(const TreeMap& tree, Findings& findings) {
  for (const CodeMap* const map : tree.files()) {
    for (const MappedFunction& function : map->functions) {
      check_repeated_parameters(*map, function, findings);
    }
    for (const MappedClass& one : map->classes) {
      for (const Span base : dependent_bases_of(map->tokens(), one)) {
        check_base_initialisers(*map, one, base, findings);
        // For GCC, such a name means a namesake outside the class.
        if (tree.is_from_visual_studio()) {
          check_types_of_base(tree, *map, one, base, findings);
        }
      }
    }
  }
}

}  // namespace cuweld
