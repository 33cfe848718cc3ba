#include "driver/lockstep.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "source/declarations.hpp"
#include "source/statement_syntax.hpp"

namespace cuweld::driver {
namespace {

/// `order` tells which of the places on one line comes first.
std::string step(std::string_view type, Index order) {
  return fmt::format("::cuweld::emulator::Step<{}>({{__builtin_FILE(), __builtin_LINE(), {}}})",
                     type, order);
}

/// Where an assignment begins, with the `++` that may stand before its target.
Index start_of(const Assignment& assignment) {
  return std::min(assignment.sign, assignment.target.first);
}

/// Whether the value would lose its meaning as an argument: 0 for a pointer, a list in braces, or
/// an overloaded function. None of these reads another lane's element.
bool needs_its_target(const Tokens& tokens, Span value) {
  if (value.empty() || tokens[value.first] == "{") {
    return true;
  }
  return !tokens.mentions(value, "( [ * . -> + - /");
}

}  // namespace

void Lockstep::rewrite(std::string_view name, Span parameters, Span body) {
  if (!volatile_names_.is_used() || file_.origin_of(body.first) != Origin::user) {
    return;
  }
  for (Index at = body.first; at < body.end; ++at) {
    if (tokens_[at] == "if" && tokens_[at - 1] != "else") {
      if (const Span whole = read_statement(tokens_, at); may_store(whole)) {
        file_.enclose(whole, "{ ", fmt::format(" {}.meet(); }}", step("volatile int", whole.end)));
      }
    }
  }
  for (const Assignment& one : assignments_in(tokens_, body)) {
    if (one.uses_old_value ||
        (may_start_expression(start_of(one)) && !looks_like_declarator(one.target))) {
      expressions_.insert(start_of(one));
      if (may_be_shared(one.target, parameters.first)) {
        rewrite_store(one);
      }
    }
  }
  if (may_store(body)) {
    storing_functions_.insert(name);
  }
}

bool Lockstep::starts_statement(Index at) const {
  if (tokens_[at - 1] == ")") {
    return tokens_.is_any(tokens_.partner(at - 1) - 1, "if while for switch constexpr");
  }
  if (tokens_[at - 1] == ":") {
    const Index label = declaration_start(tokens_, at - 1);
    return tokens_[label] == "case" || (label == at - 2 && tokens_.is_any(label - 1, "; { } :"));
  }
  if (tokens_[at - 1] == "}") {
    // A variable's name follows the braces in: struct { int n; } x = {1};
    const Index open = tokens_.partner(at - 1);
    return !tokens_.mentions({declaration_start(tokens_, open), open}, "struct union class enum");
  }
  return tokens_.is_any(at - 1, "; { else do");
}

// In a declaration, a type comes before the first name, and commas before the others.
bool Lockstep::may_start_expression(Index at) const {
  if (tokens_[at - 1] == ",") {
    return expressions_.contains(declaration_start(tokens_, at));
  }
  return starts_statement(at) || tokens_.is_any(at - 1, "return = (");
}

// As in: decltype(a) b = 1; T (*rows)[4] = all; or the designator in {.x = 1}.
bool Lockstep::looks_like_declarator(Span target) const {
  if (tokens_.is_any(target.first, ". decltype typeof __typeof__ auto alignas __attribute__")) {
    return true;
  }
  const Index open = tokens_.find_outside(target.first, "( [ . -> =");
  const bool starts_with_name = tokens_.is_word(target.first) || tokens_[target.first] == "::";
  return starts_with_name && !tokens_[target.first].text.ends_with("_cast") &&
         tokens_[open] == "(" && tokens_.is_any(open + 1, "* &");
}

// A plain local variable may be volatile too, but no other lane can see it.
bool Lockstep::may_be_shared(Span target, Index parameters) const {
  if (target.end > target.first + 1) {
    return !tokens_.mentions(target, "{");
  }
  // In a volatile member function, any name may be a member.
  if (tokens_.mentions({tokens_.after(parameters), tokens_.find_outside(parameters, "{")},
                       "volatile")) {
    return true;
  }
  for (Index at = parameters; at < target.first; ++at) {
    if (tokens_[at] == tokens_[target.first].text && tokens_.is_any(at - 1, "& &&") &&
        tokens_.is_any(at + 1, ", ) =")) {
      return true;
    }
  }
  return volatile_names_.is_shared(target.first);
}

bool Lockstep::may_store(Span code) const {
  for (Index at = code.first; at < code.end; ++at) {
    if (tokens_.is_word(at) && storing_functions_.contains(tokens_[at].text)) {
      return true;
    }
  }
  return std::ranges::any_of(assignments_in(tokens_, code), [&](const Assignment& one) {
    return one.target.end > one.target.first + 1 ? volatile_names_.has_any(one.target)
                                                 : volatile_names_.is_shared(one.target.first);
  });
}

void Lockstep::rewrite_store(const Assignment& store) {
  const std::string own =
      step(fmt::format("decltype(({}))", tokens_.text(store.target)), store.sign);
  if (needs_its_target(tokens_, store.value)) {
    const Index end = std::max({store.value.end, store.sign + 1, store.target.end});
    file_.enclose({start_of(store), end}, fmt::format("({}.meet(), ", own), ")");
  } else {
    file_.enclose(store.value, own + ".after(", ")");
  }
}

}  // namespace cuweld::driver
