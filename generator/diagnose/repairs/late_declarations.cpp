// MSVC reads a template's body only when it is instantiated, so the body may call a function that
// is declared further down.

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "diagnose/repairs/dialect_finding.hpp"
#include "diagnose/repairs/microsoft_dialect.hpp"

namespace cuweld {
namespace {

/// The function further down that alone can answer the call, or null.
const MappedFunction* late_callee(const TreeMap& tree, const CodeMap& map, Index name) {
  const Tokens& tokens = map.tokens();
  const Index open =
      tokens.may_open_angle(name + 1) ? tokens.angle_partner(name + 1) + 1 : name + 1;
  if (tokens[open] != "(" || tokens.is_any(name - 1, ". ->") || map.local_at(name) != nullptr) {
    return nullptr;
  }
  const std::size_t count = tokens.items(tokens.inside(open)).size();
  const MappedFunction* callee = nullptr;
  for (const TreeFunction& one : tree.functions(tokens[name].text)) {
    if (!may_take(one, count)) {
      continue;
    }
    if (one.map != &map || one->open < name || !one->owner.empty() || callee != nullptr) {
      return nullptr;
    }
    callee = one.thing;
  }
  return callee;
}

/// A plain call may find a later function through an argument's class, and one with a namespace
/// may mean a library's. Code from Visual Studio is taken to rely on neither.
bool needs_earlier_declaration(const TreeMap& tree, const Tokens& tokens, Index name,
                               const MappedFunction& callee) {
  if (tokens[name - 1] != "::" && tree.is_from_visual_studio()) {
    return true;
  }
  if (tokens[name - 1] != "::") {
    // A library may have a function of this name too, but hardly a template.
    return tokens[name + 1] == "<" && !callee.template_types.empty() &&
           std::ranges::all_of(callee.parameters, &MappedVariable::is_builtin);
  }
  const Index scope = tokens.partner(tokens.find_outside(callee.whole.end, "}"));
  return tokens[scope - 2] == "namespace" && tokens[scope - 1] == tokens[name - 2].text;
}

/// Whether the callee's head means the same before the caller, and may be repeated.
bool can_be_declared_before(const Tokens& tokens, const MappedFunction& caller,
                            const MappedFunction& callee) {
  Index at = caller.whole.end;
  for (; at < callee.whole.first && tokens[at] != "}"; at = tokens.after(at)) {
    if (tokens[at] == "template") {
      at = tokens.angle_partner(at + 1);
    } else if (tokens.is_any(at, "class struct union enum typedef using")) {
      return false;
    }
  }
  return at == callee.whole.first && callee.has_body &&
         !tokens.mentions({callee.whole.first, callee.body.first}, "= auto");
}

void check_calls_in_template(const TreeMap& tree, const CodeMap& map, const MappedFunction& caller,
                             std::set<const MappedFunction*>& declared, Findings& findings) {
  const Tokens& tokens = map.tokens();
  for (Index at = caller.body.first; at < caller.body.end; ++at) {
    const MappedFunction* const callee = tokens.is_word(at) ? late_callee(tree, map, at) : nullptr;
    if (callee == nullptr || !needs_earlier_declaration(tree, tokens, at, *callee) ||
        !can_be_declared_before(tokens, caller, *callee) || !declared.insert(callee).second) {
      continue;
    }
    const std::string head = tokens.text({callee->whole.first, callee->body.first - 1});
    report_dialect(map, tokens[at].line,
                   fmt::format("a call of {} before its declaration", callee->name),
                   "a declaration before this template",
                   {map.insert_before(caller.whole.first, head + ";\n\n")}, findings);
  }
}

}  // namespace

void check_late_declarations(const TreeMap& tree, Findings& findings) {
  std::set<const MappedFunction*> declared;
  for (const CodeMap* const map : tree.files()) {
    for (const MappedFunction& function : map->functions) {
      if (!function.template_types.empty()) {
        check_calls_in_template(tree, *map, function, declared, findings);
      }
    }
  }
}

}  // namespace cuweld
