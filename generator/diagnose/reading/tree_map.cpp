#include "diagnose/reading/tree_map.hpp"

#include "support/pattern.hpp"
#include "support/text.hpp"

namespace cuweld {
namespace {

bool names_old_standard(const Flag& flag) {
  return flag.role == Role::standard && matches(flag.value, "(98|03|0x|11|1y|14)$");
}

}  // namespace

bool may_take(const TreeFunction& function, std::size_t count) {
  const Tokens& tokens = function.map->tokens();
  return function->parameters.size() == count ||
         tokens.mentions(tokens.inside(function->open), "= ...");
}

TreeMap::TreeMap(const Project& project)
    : is_from_visual_studio_(project.units().finder().is_from_visual_studio()),
      is_cxx17_(is_from_visual_studio_ || project.find_flag(names_old_standard) == nullptr) {
  std::unordered_set<const SourceFile*> seen;
  for (const SourceFile* const source : project.units().built_sources()) {
    const Unit unit = project.units().unit_of(*source);
    for (const UnitFile& one : unit.files) {
      if (one.is_certain && !unit.is_c() && seen.insert(one.file).second) {
        files_.push_back(&project.units().map_of(*one.file));
        add_names_of(*files_.back());
      }
    }
  }
}

void TreeMap::add_names_of(const CodeMap& map) {
  const Tokens& tokens = map.tokens();
  for (const MappedClass& one : map.classes) {
    Members& members = classes_[one.name];
    for (const Span base : tokens.items(one.bases)) {
      add_once(members.bases, tokens[tokens.name_ending_at(base.end - 1)].text);
    }
    for (const MappedVariable& variable : one.members) {
      members.variables[tokens[variable.name].text] = {&map, &variable};
    }
  }
  for (const MappedFunction& function : map.functions) {
    functions_[function.name].push_back({&map, &function});
    if (function.is_member() && !function.is_qualified) {
      classes_[function.owner].functions.insert(function.name);
    }
  }
  for (const MappedVariable& variable : map.globals) {
    globals_[tokens[variable.name].text] = {&map, &variable};
  }
}

const std::vector<TreeFunction>& TreeMap::functions(std::string_view name) const {
  static const std::vector<TreeFunction> none;
  const auto found = functions_.find(name);
  return found != functions_.end() ? found->second : none;
}

Words TreeMap::lineage_of(std::string_view name) const {
  // Classes that share a name can make a line of any length.
  constexpr std::size_t longest = 32;
  Words lineage;
  if (has_class(name)) {
    lineage.push_back(name);
  }
  for (std::size_t next = 0; next < lineage.size(); ++next) {
    for (const std::string_view base : classes_.at(lineage[next]).bases) {
      if (has_class(base) && lineage.size() < longest) {
        add_once(lineage, base);
      }
    }
  }
  return lineage;
}

bool TreeMap::has_member(std::string_view owner, std::string_view name) const {
  const auto found = classes_.find(owner);
  return found != classes_.end() &&
         (found->second.variables.contains(name) || found->second.functions.contains(name));
}

TreeVariable TreeMap::member(std::string_view owner, std::string_view name) const {
  for (const std::string_view one : lineage_of(owner)) {
    const Members& members = classes_.at(one);
    if (const auto found = members.variables.find(name); found != members.variables.end()) {
      return found->second;
    }
  }
  return {};
}

TreeVariable TreeMap::global(std::string_view name) const {
  const auto found = globals_.find(name);
  return found != globals_.end() ? found->second : TreeVariable();
}

TreeVariable TreeMap::variable_at(const CodeMap& map, Index at) const {
  const Tokens& tokens = map.tokens();
  const MappedFunction* const function = map.function_at(at);
  const std::string_view owner = function != nullptr ? function->owner : "";
  if (!tokens.is_word(at) || tokens[at - 1] == "::") {
    return {};
  }
  if (tokens.is_any(at - 1, ". ->")) {
    if (tokens[at - 2] == "this") {
      return member(owner, tokens[at].text);
    }
    // A longer chain is not followed.
    const TreeVariable object =
        tokens.is_any(at - 3, ". ->") ? TreeVariable() : variable_at(map, at - 2);
    return object ? member(object->type_name, tokens[at].text) : TreeVariable();
  }
  if (const MappedVariable* const local = map.local_at(at)) {
    return {&map, local};
  }
  if (const TreeVariable of_class = member(owner, tokens[at].text)) {
    return of_class;
  }
  const auto own = map.private_globals.find(tokens[at].text);
  return own != map.private_globals.end() ? TreeVariable{&map, &own->second}
                                          : global(tokens[at].text);
}

TreeVariable TreeMap::sure_variable_at(const CodeMap& map, Index at) const {
  const TreeVariable variable = variable_at(map, at);
  if (variable.map != &map && variable.thing == global(map.tokens()[at].text).thing) {
    return {};
  }
  return variable;
}

}  // namespace cuweld
