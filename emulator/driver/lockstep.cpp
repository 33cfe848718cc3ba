#include "driver/lockstep.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "source/declarations.hpp"

namespace cuweld::driver {
namespace {

/// `order` tells which of the places on one line comes first.
std::string in_step(std::string_view type, Index order) {
  return fmt::format("::cuweld::emulator::in_step<{}>({{__builtin_FILE(), __builtin_LINE(), {}}})",
                     type, order);
}

/// Where an assignment begins, with the `++` that may stand before its target.
Index start_of(const Assignment& assignment) {
  return std::min(assignment.sign, assignment.target.first);
}

}  // namespace

void Lockstep::rewrite(std::string_view name, Span parameters, Span body) {
  if (!volatile_names_.is_used() || file_.origin_of(body.first) != Origin::user) {
    return;
  }
  Index head_end = 0;
  for (Index at = body.first + 1; at < body.end; ++at) {
    if (at < head_end || !starts_statement(at)) {
      continue;
    }
    if (tokens_.is_any(at, "if while for switch")) {
      head_end = tokens_.after(tokens_.find_outside(at, "("));
      const Span whole = read_statement(tokens_, at);
      if (tokens_[at] == "if" && tokens_[at - 1] != "else" && may_store(whole)) {
        file_.enclose(whole, "{ ", fmt::format(" {}; }}", in_step("volatile int", whole.end)));
      }
    } else if (const Index end = tokens_.find_outside(at, ";"); tokens_[end] == ";") {
      rewrite_statement({at, end}, {parameters.first, body.end});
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

// A plain local variable may be volatile too, but no other lane can see it.
bool Lockstep::may_be_shared(Span target, Span function) const {
  if (target.end > target.first + 1) {
    return !tokens_.mentions(target, "{");
  }
  for (Index at = function.first; at < target.first; ++at) {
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

// The statement may be a chain or a list, as in: sum = sums[i] = sum + 1, done = true;
void Lockstep::rewrite_statement(Span statement, Span function) {
  // In a declaration, a type comes before the first target, or is followed by brackets.
  const bool declares_pointer_to_array = tokens_.is_word(statement.first) &&
                                         tokens_[statement.first + 1] == "(" &&
                                         tokens_.is_any(statement.first + 2, "* &");
  const bool is_value_of_block = tokens_[statement.end + 1] == "}" && tokens_[statement.end + 2] == ")" &&
                                 tokens_.partner(statement.end + 2) + 1 == tokens_.partner(statement.end + 1);
  if (declares_pointer_to_array || is_value_of_block) {
    return;
  }
  Index next = statement.first;
  for (const Assignment& one : assignments_in(tokens_, statement)) {
    if (start_of(one) != next || tokens_.is_any(one.target.first, "auto using") ||
        (one.value.empty() && !tokens_.is_any(std::max(one.sign + 1, one.target.end), "; ,"))) {
      continue;
    }
    const bool is_chain = tokens_.find_outside(one.value.first, "= ; ,") < one.value.end;
    next = is_chain ? one.value.first : std::max({one.value.end, one.sign + 1, one.target.end}) + 1;
    if (!may_be_shared(one.target, function)) {
      continue;
    }
    const std::string type = fmt::format("decltype(({}))", tokens_.text(one.target));
    file_.enclose(one.target, fmt::format("({}, ", in_step(type, one.sign)), ")");
    if (one.value.end > one.value.first + 1 && tokens_[one.value.first] != "{") {
      file_.enclose(one.value, "(::cuweld::emulator::first(), ", ")");
    }
    file_.insert_before(statement.end, ", " + in_step(type, statement.end));
  }
}

}  // namespace cuweld::driver
