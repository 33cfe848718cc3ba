// What MSVC lets a class template leave out, or say twice.

#include <fmt/format.h>

#include <algorithm>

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

/// Finds `Derived() : Base(1) {}` in a class that derives from `Base<T>`.
void check_base_initialisers(const CodeMap& map, const MappedClass& derived, Findings& findings) {
  const Tokens& tokens = map.tokens();
  const Span body = tokens.inside(derived.bases.end);
  for (const Span base : tokens.items(derived.bases)) {
    const Span arguments = {tokens.angle_partner(base.end - 1), base.end};
    const auto is_mentioned = [&](std::string_view type) {
      return tokens.mentions(arguments, type);
    };
    if (tokens[base.end - 1] != ">" || std::ranges::none_of(derived.template_types, is_mentioned)) {
      continue;
    }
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
}

}  // namespace

void check_template_heads(const TreeMap& tree, Findings& findings) {
  for (const CodeMap* const map : tree.files()) {
    for (const MappedFunction& function : map->functions) {
      check_repeated_parameters(*map, function, findings);
    }
    for (const MappedClass& one : map->classes) {
      check_base_initialisers(*map, one, findings);
    }
  }
}

}  // namespace cuweld
