#include "diagnose/repairs/reference_edits.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "support/text.hpp"

namespace cuweld {
namespace {

/// The token after `v.x` or `v.e[0]`, if that is a number or a pointer. Else it is `at`.
Index end_of_plain_member(const TreeMap& tree, const Tokens& tokens, Index at,
                          std::string_view type) {
  if (tokens[at + 1] != ".") {
    return at;
  }
  if (!tree.has_class(type)) {
    return tokens.is_any(at + 2, "x y z w") ? at + 3 : at;
  }
  const TreeVariable member = tree.member(type, tokens[at + 2].text);
  if (!member || (!member->is_builtin && !member->is_pointer)) {
    return at;
  }
  if (member->is_array && tokens[at + 3] != "[") {
    return at;
  }
  return tokens[at + 3] == "[" ? tokens.after(at + 3) : at + 3;
}

bool may_change_a_number(const TreeMap& tree, std::string_view callee) {
  const auto is_reference_to_number = [](const MappedVariable& parameter) {
    return parameter.is_reference && !parameter.is_const && parameter.is_builtin;
  };
  return callee == "swap" ||
         std::ranges::any_of(tree.functions(callee), [&](const TreeFunction& one) {
           return !one->template_types.empty() ||
                  std::ranges::any_of(one->parameters, is_reference_to_number);
         });
}

bool only_reads_at(const TreeMap& tree, const TreeFunction& function, Index at,
                   std::string_view type) {
  const Tokens& tokens = function.map->tokens();
  if (tokens[at - 1] == "&") {
    return tokens.is_any(at - 2, "== !=") || tokens.is_any(at + 1, "== !=");
  }
  const Index end = end_of_plain_member(tree, tokens, at, type);
  const bool is_bound = (tokens[at - 1] == "=" && tokens[at - 3] == "&") ||
                        (tokens[at - 1] == "return" && function->result.is_reference) ||
                        (tokens[at - 1] == ">" && tokens[at - 2] == ">");
  return end != at && !is_bound && !tokens.is_any(at - 1, "++ --") &&
         !tokens.is_any(end, "( [ = += -= *= /= %= &= |= ^= <<= >>= ++ --");
}

bool only_reads(const TreeMap& tree, const TreeFunction& function, std::size_t position) {
  const Tokens& tokens = function.map->tokens();
  const MappedVariable& parameter = function->parameters[position];
  // An override in another class would no longer match.
  if (tokens.mentions({function->whole.first, function->body.first}, "virtual override")) {
    return false;
  }
  for (Index at = tokens.after(function->open); at < function->whole.end; ++at) {
    const bool is_use = function.map->local_at(at) != nullptr &&
                        function.map->local_at(at)->name == parameter.name &&
                        !tokens.is_any(at - 1, ". -> ::");
    if (is_use && !only_reads_at(tree, function, at, parameter.type_name)) {
      return false;
    }
    if (tokens[at + 1] == "(" && may_change_a_number(tree, tokens[at].text)) {
      return false;
    }
  }
  return true;
}

/// An overload of a copy would be a move, which takes away the class's other implicit members.
bool can_be_overloaded(const TreeFunction& function) {
  const Tokens& tokens = function.map->tokens();
  const auto is_plain = [&](const MappedVariable& one) {
    return !one.type.empty() && tokens.is_any(one.name + (one.has_name ? 1 : 0), ", ) = [");
  };
  const bool is_copy =
      function->name == "operator=" ||
      (function->name == function->owner && function->parameters[0].type_name == function->owner);
  return !is_copy && !tokens.mentions(function->head(), "__global__") &&
         std::ranges::all_of(function->parameters, is_plain);
}

std::string head_of_overload(const TreeFunction& function) {
  const Tokens& tokens = function.map->tokens();
  std::string head;
  for (Index at = function->whole.first; at < function->open; ++at) {
    const bool is_qualifier =
        tokens[at] == function->owner && at + 2 == function->name_start && tokens[at + 1] == "::";
    if (is_qualifier) {
      ++at;
    } else if (!tokens.is_any(at, "virtual extern \"C\"")) {
      const bool has_gap = function.map->piece({at, at + 2}).size() >
                           tokens[at].text.size() + tokens[at + 1].text.size();
      head += std::string(tokens[at].text) + (has_gap ? " " : "");
    }
  }
  if (function->owner.empty() &&
      !tokens.mentions(function->head(), "inline static template __forceinline__ __inline__")) {
    head.insert(0, "inline ");
  }
  const bool needs_linkage =
      function->has_c_linkage && !tokens.mentions(function->head(), "static");
  return needs_linkage ? "extern \"C++\" " + head : head;
}

std::string body_of_overload(const TreeFunction& function, const std::vector<std::string>& names) {
  const Tokens& tokens = function.map->tokens();
  const std::string call = fmt::format("{}({})", function->name, fmt::join(names, ", "));
  if (function->name == function->owner) {
    return fmt::format(": {} {{}}", call);
  }
  // Inside a class, its own operators would hide a friend that is called by name.
  if (function->is_friend && tokens[function->name_start] == "operator") {
    const std::string sign = function->name.substr(tokens[function->name_start].text.size());
    return names.size() == 1 ? fmt::format("{{ return {}{}; }}", sign, names[0])
                             : fmt::format("{{ return {} {} {}; }}", names[0], sign, names[1]);
  }
  const bool is_const = tokens[tokens.after(function->open)] == "const";
  return fmt::format("{}{{ return {}; }}", is_const ? "const " : "", call);
}

/// For each of the function's parameters, `changes` says what becomes of it.
enum class ParameterChange { none, to_const, to_temporary };

std::string overload_of(const TreeFunction& function, const std::vector<ParameterChange>& changes) {
  const Tokens& tokens = function.map->tokens();
  const std::vector<Span> items = tokens.items(tokens.inside(function->open));
  std::vector<std::string> parameters;
  std::vector<std::string> names;
  for (std::size_t i = 0; i < changes.size(); ++i) {
    const MappedVariable& one = function->parameters[i];
    names.push_back(one.has_name ? std::string(tokens[one.name].text)
                                 : fmt::format("arg{}", i + 1));
    std::string type = tokens.text({items[i].first, one.name});
    std::string rest = tokens.text({one.name + (one.has_name ? 1 : 0), items[i].end});
    if (changes[i] == ParameterChange::to_const) {
      type.insert(0, "const ");
    } else if (changes[i] == ParameterChange::to_temporary) {
      type += "&";
      rest.clear();
    }
    parameters.push_back(
        fmt::format("{} {}{}{}", type, names[i], rest.starts_with('=') ? " " : "", rest));
  }
  return fmt::format("{}({}) {}", head_of_overload(function), fmt::join(parameters, ", "),
                     body_of_overload(function, names));
}

/// One overload for each choice of the parameters that are given a temporary.
SourceEdit overloads_after(const TreeFunction& function, std::vector<ParameterChange> changes,
                           const std::vector<std::size_t>& positions) {
  const Tokens& tokens = function.map->tokens();
  const std::string_view indent =
      function.map->file->indent_of_line(tokens[function->whole.first].line);
  std::string text;
  for (std::size_t choice = 1; choice < std::size_t{1} << positions.size(); ++choice) {
    for (std::size_t i = 0; i < positions.size(); ++i) {
      const bool is_chosen = ((choice >> i) & 1U) != 0;
      changes[positions[i]] = is_chosen ? ParameterChange::to_temporary : ParameterChange::none;
    }
    text += fmt::format("\n{}{}", indent, overload_of(function, changes));
  }
  return function.map->insert_after(function->whole.end - 1, text);
}

/// Those that no other comes before, in their own file or in one that it includes.
Declarations first_declarations(const Declarations& all) {
  std::set<const SourceFile*> declaring;
  Declarations firsts;
  for (const TreeFunction& one : all) {
    if (!one->is_qualified && declaring.insert(one.map->file).second) {
      firsts.push_back(one);
    }
  }
  std::erase_if(firsts, [&](const TreeFunction& one) {
    return std::ranges::any_of(reach(*one.map->file), [&](const SourceFile* file) {
      return file != one.map->file && declaring.contains(file);
    });
  });
  return firsts;
}

}  // namespace

bool refers_to_changeable_object(const MappedFunction& function, const MappedVariable& variable) {
  return variable.is_reference && !variable.is_const && !variable.is_pointer &&
         !variable.is_builtin && !variable.type.empty() &&
         !variable.type_name.ends_with("stream") &&
         !has_item(function.template_types, variable.type_name);
}

bool can_become_const(const TreeMap& tree, const Declarations& all, std::size_t position) {
  const bool may_override = tree.lineage_of(all[0]->owner).size() > 1 &&
                            all[0]->name != all[0]->owner && all[0]->name != "operator=";
  return !may_override &&
         std::ranges::any_of(all, [](const TreeFunction& one) { return one->has_body; }) &&
         std::ranges::all_of(
             all, [&](const TreeFunction& one) { return only_reads(tree, one, position); });
}

std::vector<SourceEdit> edits_to_take_temporaries(const TreeMap& tree, const Declarations& all,
                                                  const std::set<std::size_t>& parameters) {
  constexpr std::size_t most_overloaded_parameters = 3;
  std::vector<SourceEdit> edits;
  std::vector<ParameterChange> changes(all[0]->parameters.size(), ParameterChange::none);
  std::vector<std::size_t> overloaded;
  for (const std::size_t position : parameters) {
    if (!can_become_const(tree, all, position)) {
      overloaded.push_back(position);
      continue;
    }
    changes[position] = ParameterChange::to_const;
    for (const TreeFunction& one : all) {
      const Index type = one->parameters[position].type.first;
      const bool has_keyword = one.map->tokens().is_any(type - 1, "struct class typename");
      edits.push_back(one.map->insert_before(has_keyword ? type - 1 : type, "const "));
    }
  }
  if (overloaded.empty()) {
    return edits;
  }
  if (overloaded.size() > most_overloaded_parameters ||
      !std::ranges::all_of(all, can_be_overloaded)) {
    return {};
  }
  for (const TreeFunction& one : first_declarations(all)) {
    edits.push_back(overloads_after(one, changes, overloaded));
  }
  return edits;
}

}  // namespace cuweld
