// MSVC looks up a template's names only when it is instantiated, and so needs no `typename`, and no
// `this->` for what a base class has.

#include <fmt/format.h>

#include <algorithm>
#include <iterator>

#include "diagnose/reading/variable_syntax.hpp"
#include "diagnose/repairs/dialect_finding.hpp"
#include "diagnose/repairs/microsoft_dialect.hpp"
#include "support/text.hpp"

namespace cuweld {
namespace {

/// Finds `std::vector<T>::iterator`. A class's own types, as in `List<T>::Node`, are known in it.
void check_typename(const CodeMap& map, Span type, const Words& template_types,
                    std::string_view current_class, Findings& findings) {
  const Tokens& tokens = map.tokens();
  if (type.end - type.first >= 3 && tokens[type.end - 2] == "::" &&
      !tokens.is_any(type.first - 1, "typename struct class enum") &&
      tokens[type.first - 2] != "typename" && tokens[type.first] != current_class &&
      tokens.mentions_any({type.first, type.end - 2}, template_types)) {
    report_dialect(map, tokens[type.first].line, "a dependent type without typename",
                   "typename " + tokens.text(type), {map.insert_before(type.first, "typename ")},
                   findings);
  }
}

void check_typenames_of_locals(const CodeMap& map, Findings& findings) {
  std::map<Index, Span> types;
  for (const auto& [name, variables] : map.locals) {
    for (const MappedVariable& variable : variables) {
      types[variable.type.first] = variable.type;
    }
  }
  for (const auto& [first, type] : types) {
    const MappedFunction* const function = map.function_at(first);
    if (function != nullptr && function->body.contains(first)) {
      check_typename(map, type, function->template_types, function->owner, findings);
    }
  }
}

/// C++20 needs no typename in these places.
void check_typenames_of_declarations(const CodeMap& map, Findings& findings) {
  for (const MappedClass& one : map.classes) {
    for (const MappedVariable& member : one.members) {
      check_typename(map, member.type, one.template_types, one.name, findings);
    }
  }
  for (const MappedFunction& function : map.functions) {
    if (function.result.type.end <= function.name_start) {
      const std::string_view current_class = function.is_qualified ? "" : function.owner;
      check_typename(map, function.result.type, function.template_types, current_class, findings);
    }
    for (const MappedVariable& parameter : function.parameters) {
      check_typename(map, parameter.type, function.template_types, function.owner, findings);
    }
  }
}

/// The names that the standard library gives to types alone.
constexpr std::string_view names_of_member_types =
    "value_type size_type difference_type iterator const_iterator reverse_iterator result_type "
    "element_type key_type mapped_type";

/// Finds dependent types in aliases and in template arguments.
class NestedTypenames {
 public:
  NestedTypenames(const TreeMap& tree, const CodeMap& map)
      : tree_(tree), map_(map), tokens_(map.tokens()) {
    for (Index at = 0; at < tokens_.size(); ++at) {
      while (!templates_.empty() && templates_.back().end <= at) {
        templates_.pop_back();
      }
      if (tokens_[at] == "template" && tokens_[at + 1] == "<") {
        at = enter_template(at + 1);
      } else if (!templates_.empty()) {
        look_at(at);
      }
    }
  }

  /// No standard accepts these.
  Findings of_arguments;
  /// C++20 accepts these.
  Findings of_aliases_and_casts;

 private:
  struct OpenTemplate {
    Index end = 0;
    Words types;
    std::string_view class_name;
  };

  /// Returns the bracket that closes its parameters.
  Index enter_template(Index open) {
    const Index close = tokens_.angle_partner(open);
    OpenTemplate entered = templates_.empty() ? OpenTemplate() : templates_.back();
    entered.end = tokens_.after(tokens_.find_outside(close, "; {"));
    for (Index at = open; at < close; ++at) {
      if (tokens_.is_any(at, "class typename") && tokens_.is_any(at + 2, ", > =")) {
        entered.types.push_back(tokens_[at + 1].text);
      }
    }
    if (tokens_.is_any(close + 1, "class struct")) {
      entered.class_name = tokens_[close + 2].text;
    }
    templates_.push_back(std::move(entered));
    return close;
  }

  void look_at(Index at) {
    if (tokens_[at] == "using" && tokens_[at + 2] == "=") {
      aliases_.insert(tokens_[at + 1].text);
      check(read_variable(tokens_, at + 3).type, of_aliases_and_casts);
    } else if (tokens_.may_open_angle(at) && tokens_.angle_partner(at) != at) {
      const bool is_cast = tokens_[at - 1].text.ends_with("_cast");
      for (const Span argument : tokens_.items({at + 1, tokens_.angle_partner(at)})) {
        const MappedVariable read = read_variable(tokens_, argument.first);
        if (read.name == argument.end && is_sure_to_be_type(read)) {
          check(read.type, is_cast ? of_aliases_and_casts : of_arguments);
        }
      }
    }
  }

  /// A template's argument may be a value too, as OpenCV's `DataType<T>::type` is.
  [[nodiscard]] bool is_sure_to_be_type(const MappedVariable& read) const {
    const Index before_colons = read.type.end - 3;
    if (tokens_.is_any(read.type.end - 1, names_of_member_types) ||
        (tokens_[read.type.first] == "std" && read.type_name == "type")) {
      return true;
    }
    if (tokens_[before_colons] != ">") {
      return false;
    }
    const std::string_view owner = tokens_[tokens_.name_ending_at(before_colons)].text;
    if (const TreeVariable member = tree_.member(owner, read.type_name)) {
      return member->is_typedef;
    }
    return aliases_.contains(read.type_name) && tree_.has_class(owner);
  }

  void check(Span type, Findings& findings) const {
    const MappedFunction* const function = map_.function_at(type.first);
    if (function == nullptr || tokens_[type.first] != function->owner) {
      check_typename(map_, type, templates_.back().types, templates_.back().class_name, findings);
    }
  }

  const TreeMap& tree_;
  const CodeMap& map_;
  const Tokens& tokens_;
  std::vector<OpenTemplate> templates_;
  /// The names that this file's templates have given to types so far.
  std::set<std::string_view> aliases_;
};

class DependentBases {
 public:
  explicit DependentBases(const TreeMap& tree) : tree_(tree) {
    std::set<std::string_view> with_known_base;
    for (const CodeMap* const map : tree.files()) {
      const Tokens& tokens = map->tokens();
      for (const MappedClass& one : map->classes) {
        if (tokens.items(one.bases).size() == 1 &&
            tokens.mentions_any(one.bases, one.template_types)) {
          derived_.insert(one.name);
        } else if (!one.bases.empty()) {
          with_known_base.insert(one.name);
        }
      }
      for (Index at = 0; at < tokens.size(); ++at) {
        if (tokens[at] == "using") {
          at = std::max(at, tokens.find_outside(at, "; =") - 1);
          brought_in_.insert(tokens[at].text);
        }
      }
    }
    // A specialisation has the template's name, and sees its base's members.
    for (const std::string_view name : with_known_base) {
      derived_.erase(name);
    }
  }

  void check(const CodeMap& map, const MappedFunction& function, Findings& findings) const {
    const Tokens& tokens = map.tokens();
    if (!function.is_member() || !derived_.contains(function.owner) ||
        tokens.mentions(function.head(), "static")) {
      return;
    }
    const Words lineage = tree_.lineage_of(function.owner);
    for (Index at = function.body.first; at < function.body.end; ++at) {
      if (is_member_of_base(map, at, lineage)) {
        const std::string name(tokens[at].text);
        report_dialect(map, tokens[at].line, "a dependent base's member without this->",
                       "this->" + name, {map.insert_before(at, "this->")}, findings);
      }
    }
  }

 private:
  [[nodiscard]] bool is_member_of_base(const CodeMap& map, Index at, const Words& lineage) const {
    const Tokens& tokens = map.tokens();
    const std::string_view name = tokens[at].text;
    const auto has_it = [&](std::string_view owner) { return tree_.has_member(owner, name); };
    if (!tokens.is_word(at) || std::ranges::none_of(lineage, has_it) || has_it(lineage[0]) ||
        tokens.is_any(at - 1, ". -> :: ~ template") || tokens[at + 1] == "::" ||
        brought_in_.contains(name) || tree_.has_class(name) || map.local_at(at) != nullptr) {
      return false;
    }
    if (const TreeVariable variable = tree_.member(lineage[0], name)) {
      return !variable->is_typedef && (tree_.is_from_visual_studio() || !tree_.global(name));
    }
    // For GCC, a call with arguments may mean a function outside the class.
    return tokens[at + 1] == "(" && (tree_.is_from_visual_studio() || tokens[at + 2] == ")");
  }

  const TreeMap& tree_;
  /// The class templates whose one base depends on their parameters.
  std::set<std::string_view> derived_;
  /// The names of all using-declarations.
  std::set<std::string_view> brought_in_;
};

}  // namespace

void check_dependent_names(const TreeMap& tree, Findings& findings) {
  const DependentBases bases(tree);
  for (const CodeMap* const map : tree.files()) {
    if (!map->mentions("template")) {
      continue;
    }
    check_typenames_of_locals(*map, findings);
    const NestedTypenames nested(tree, *map);
    std::ranges::copy(nested.of_arguments, std::back_inserter(findings));
    if (tree.is_from_visual_studio() || !nested.of_arguments.empty()) {
      std::ranges::copy(nested.of_aliases_and_casts, std::back_inserter(findings));
      check_typenames_of_declarations(*map, findings);
    }
    for (const MappedFunction& function : map->functions) {
      bases.check(*map, function, findings);
    }
  }
}

}  // namespace cuweld
