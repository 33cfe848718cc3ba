// MSVC binds a temporary to a reference that is not const, as in `normalize(a - b)`.

#include <fmt/format.h>

#include <algorithm>

#include "diagnose/reading/expression_values.hpp"
#include "diagnose/repairs/dialect_finding.hpp"
#include "diagnose/repairs/microsoft_dialect.hpp"
#include "diagnose/repairs/reference_edits.hpp"

namespace cuweld {
namespace {

bool is_operator(const MappedFunction& function) {
  return function.name.starts_with("operator") &&
         function.name.find_first_of("+-*/=%^") != std::string::npos;
}

/// The number of the operand of `-v`, which keeps it apart from those of `v - w`.
constexpr std::size_t only_operand = 2;

/// A member operator's parameter is its second operand.
std::size_t operand_number(const MappedFunction& function, std::size_t parameter) {
  if (is_operator(function) && !function.is_member() && function.parameters.size() == 1) {
    return only_operand;
  }
  return parameter + (is_operator(function) && function.is_member() ? 1 : 0);
}

/// What a function's declarations share. It is the same for `f(Vec&)` and `f(const Vec&)`.
std::string signature_of(const MappedFunction& function) {
  std::string signature =
      fmt::format("{}::{}", function.is_member() ? function.owner : "", function.name);
  for (const MappedVariable& parameter : function.parameters) {
    signature += fmt::format(" {}{}", parameter.type_name, parameter.is_pointer ? "*" : "");
  }
  return signature;
}

class TemporariesChecker {
 public:
  TemporariesChecker(const TreeMap& tree, Findings& findings)
      : tree_(tree), values_(tree), findings_(findings) {}

  void check() {
    for (const CodeMap* const map : tree_.files()) {
      for (const MappedFunction& function : map->functions) {
        add_function({map, &function});
      }
    }
    for (const CodeMap* const map : tree_.files()) {
      for (const MappedFunction& function : map->functions) {
        if (!refusing_.empty()) {
          find_temporaries(*map, function);
        }
      }
    }
    for (const auto& [signature, all] : declarations_) {
      check_parameters(all);
      check_result(all);
    }
  }

 private:
  /// A function's name, the number of an argument or operand, and its class.
  using Slot = std::tuple<std::string_view, std::size_t, std::string_view>;

  void add_function(const TreeFunction& function) {
    declarations_[signature_of(*function.thing)].push_back(function);
    for (std::size_t i = 0; i < function->parameters.size(); ++i) {
      const MappedVariable& parameter = function->parameters[i];
      const Slot slot = {function->name, operand_number(*function.thing, i), parameter.type_name};
      if (refers_to_changeable_object(*function.thing, parameter)) {
        refusing_.insert(slot);
        refusing_names_.insert(function->name);
      } else if (!parameter.is_pointer) {
        accepting_.insert(slot);
      }
    }
  }

  void find_temporaries(const CodeMap& map, const MappedFunction& function) {
    const Tokens& tokens = map.tokens();
    for (Index at = tokens.after(function.open); at < function.whole.end; ++at) {
      const MappedVariable* const local = tokens.is_word(at - 1) ? map.local_at(at - 1) : nullptr;
      const bool follows_new_variable = local != nullptr && local->name == at - 1;
      if (tokens[at] == "(") {
        look_at_call(map, follows_new_variable ? local->type_name : tokens[at - 1].text, at);
      } else if (!follows_new_variable && tokens.is_any(at, "+ - * / % ^ = += -= *= /= == !=")) {
        look_at_operator(map, at);
      } else if (tokens[at] == "<" && tokens[at - 1] == "<") {
        const Index end = tokens.find_outside(at + 1, "< ; ,");
        look_at_argument(map, "operator<<", 1, {at + 1, end});
      }
    }
  }

  void look_at_call(const CodeMap& map, std::string_view name, Index open) {
    if (refusing_names_.contains(name)) {
      std::size_t number = 0;
      for (const Span argument : map.tokens().items(map.tokens().inside(open))) {
        look_at_argument(map, name, number++, argument);
      }
    }
  }

  void look_at_operator(const CodeMap& map, Index sign) {
    const Tokens& tokens = map.tokens();
    const auto name = refusing_names_.find("operator" + std::string(tokens[sign].text));
    if (name == refusing_names_.end()) {
      return;
    }
    if (is_binary_operator(tokens, sign)) {
      look_at_argument(map, *name, 0, operand_of(tokens, sign, -1));
      look_at_argument(map, *name, 1, operand_of(tokens, sign, 1));
    } else {
      const Index open = tokens.is_word(sign + 1) ? sign + 2 : sign + 1;
      if (tokens[open] == "(" && !tokens.is_any(tokens.after(open), ". -> [")) {
        look_at_argument(map, *name, only_operand, {sign + 1, tokens.after(open)});
      }
    }
  }

  void look_at_argument(const CodeMap& map, std::string_view name, std::size_t number,
                        Span argument) {
    const ExpressionValue value = values_.value_of(map, argument);
    const Slot slot = {name, number, value.type};
    if (value.is_temporary && refusing_.contains(slot) && !accepting_.contains(slot) &&
        map.code.at_line(map.tokens()[argument.first].line) == Presence::always) {
      given_temporaries_.insert(slot);
      classes_of_temporaries_.insert(value.type);
    }
  }

  /// The library copies temporaries and const objects, as when a vector grows.
  [[nodiscard]] bool is_copy_from_visual_studio(const MappedFunction& function) const {
    return tree_.is_from_visual_studio() && function.parameters.size() == 1 &&
           function.parameters[0].type_name == function.owner &&
           (function.name == function.owner || function.name == "operator=") &&
           !accepting_.contains(
               {function.name, operand_number(function, 0), function.parameters[0].type_name});
  }

  /// Expressions are read only roughly. So once a class is known to rely on MSVC, all of its
  /// operators are repaired.
  [[nodiscard]] bool is_given_temporary(const MappedFunction& function, std::size_t i) const {
    const MappedVariable& parameter = function.parameters[i];
    if (!is_operator(function)) {
      return given_temporaries_.contains({function.name, i, parameter.type_name});
    }
    const bool is_assigned_to = operand_number(function, i) == 0 && function.name.ends_with('=') &&
                                !function.name.ends_with("==") && !function.name.ends_with("!=");
    return !is_assigned_to && classes_of_temporaries_.contains(parameter.type_name);
  }

  void check_parameters(const Declarations& all) {
    std::set<std::size_t> parameters;
    for (std::size_t i = 0; i < all[0]->parameters.size(); ++i) {
      const auto refuses = [&](const TreeFunction& one) {
        return refers_to_changeable_object(*one.thing, one->parameters[i]);
      };
      if (is_given_temporary(*all[0].thing, i) && std::ranges::all_of(all, refuses)) {
        parameters.insert(i);
      }
    }
    if (parameters.empty() && is_copy_from_visual_studio(*all[0].thing) &&
        refers_to_changeable_object(*all[0].thing, all[0]->parameters[0]) &&
        can_become_const(tree_, all, 0)) {
      parameters.insert(0);
    }
    if (!parameters.empty()) {
      report(all[0],
             fmt::format("a temporary for a parameter of {} that is not const", all[0]->name),
             "const before the reference", edits_to_take_temporaries(tree_, all, parameters));
    }
  }

  /// The object itself may be returned beside them, since the caller can keep neither.
  bool returns_temporaries(const TreeFunction& function) {
    const Tokens& tokens = function.map->tokens();
    bool returns_one = false;
    for (Index at = function->body.first; at < function->body.end; ++at) {
      if (tokens[at] == "return" && (tokens[at + 1] != "*" || tokens[at + 2] != "this")) {
        const ExpressionValue value =
            values_.value_of(*function.map, {at + 1, tokens.find_outside(at, ";")});
        if (!value.is_temporary || value.type != function->result.type_name) {
          return false;
        }
        returns_one = true;
      }
    }
    return returns_one;
  }

  /// Finds `Vec& operator+(const Vec& v) { return Vec(x + v.x); }`.
  void check_result(const Declarations& all) {
    std::vector<SourceEdit> edits;
    for (const TreeFunction& one : all) {
      const Tokens& tokens = one.map->tokens();
      if (!refers_to_changeable_object(*one.thing, one->result) ||
          tokens.mentions(one->head(), "virtual") || (one->has_body && !returns_temporaries(one))) {
        return;
      }
      const Index sign = one->result.name - 1;
      edits.push_back({one.map->file,
                       {one.map->piece(one->result.type).end(), tokens[sign + 1].text.begin()},
                       " "});
    }
    if (std::ranges::any_of(all, [](const TreeFunction& one) { return one->has_body; })) {
      report(all[0], fmt::format("a reference to a temporary as the result of {}", all[0]->name),
             "the result's type without its &", std::move(edits));
    }
  }

  void report(const TreeFunction& function, const std::string& subject,
              const std::string& standard_form, std::vector<SourceEdit> edits) {
    report_dialect(*function.map, function.map->tokens()[function->open].line, subject,
                   standard_form, std::move(edits), findings_);
  }

  const TreeMap& tree_;
  ExpressionValues values_;
  Findings& findings_;
  std::map<std::string, Declarations> declarations_;
  std::set<Slot> refusing_;
  std::set<Slot> accepting_;
  std::set<Slot> given_temporaries_;
  std::set<std::string_view> refusing_names_;
  std::set<std::string_view> classes_of_temporaries_;
};

}  // namespace

void check_bound_temporaries(const TreeMap& tree, Findings& findings) {
  TemporariesChecker(tree, findings).check();
}

}  // namespace cuweld
