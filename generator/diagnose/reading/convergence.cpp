#include "diagnose/reading/convergence.hpp"

#include <algorithm>

#include "diagnose/reading/uniform_values.hpp"
#include "source/statement_syntax.hpp"

namespace cuweld {
namespace {

/// An if, a switch or a loop.
struct Control {
  Span statement;
  Span test;
};

/// The way from a function's body down to one of its tokens.
struct ControlPath {
  /// The outermost comes first.
  std::vector<Control> controls = {};
  /// The statement, or the test, that has the token.
  Span expression = {};
};

Span statement_around(const Tokens& tokens, Index first, Index at) {
  Span statement = read_statement(tokens, first);
  while (statement.end <= at && !statement.empty()) {
    statement = read_statement(tokens, statement.end);
  }
  return statement;
}

ControlPath path_to(const Tokens& tokens, Index body, Index at) {
  ControlPath path;
  Span statement = {body, tokens.after(body)};
  while (statement.contains(at) && statement.first < at) {
    const Index first = statement.first;
    if (tokens[first] == "{") {
      statement = statement_around(tokens, first + 1, at);
    } else if (tokens[first] == "do") {
      const Span inner = read_statement(tokens, first + 1);
      path.controls.push_back({statement, tokens.inside(inner.end + 1)});
      statement = inner.contains(at) ? inner : path.controls.back().test;
    } else if (tokens.is_any(first, "if switch for while")) {
      const Index open = tokens[first + 1] == "constexpr" ? first + 2 : first + 1;
      const Span test = tokens.inside(open);
      if (!test.contains(at) || tokens.is_any(first, "for while")) {
        path.controls.push_back({statement, test});
      }
      const Span inner = read_statement(tokens, tokens.after(open));
      if (test.contains(at)) {
        statement = test;
      } else {
        statement = inner.contains(at) ? inner : read_statement(tokens, inner.end + 1);
      }
    } else {
      break;
    }
  }
  path.expression = statement;
  return path;
}

/// Follows the lanes through the body of one function.
class LaneFlow {
 public:
  LaneFlow(OldSources& sources, const Spot& call, Index body)
      : sources_(sources),
        call_(call),
        tokens_(call.tokens()),
        body_(body),
        values_(sources, call, tokens_.inside(body)) {}

  Lanes lanes() {
    const ControlPath path = path_to(tokens_, body_, call_.at);
    if (!is_taken_by_all(path, call_.at) || is_argument_of_macro(path)) {
      return Lanes::unknown;
    }
    // A jump after the call matters only in a loop that comes back to it.
    const auto loop = std::ranges::find_if(path.controls, [&](const Control& one) {
      return tokens_.is_any(one.statement.first, "for while do");
    });
    const Index end = loop != path.controls.end() ? loop->statement.end : call_.at;
    Lanes lanes = tokens_.mentions(tokens_.inside(body_), "goto") ? Lanes::unknown : Lanes::all;
    for (Index at = body_; at < end && lanes != Lanes::unknown; ++at) {
      if (tokens_.is_any(at, "return break continue") && at != path.expression.first) {
        lanes = std::max(lanes, lanes_after_jump(at));
      }
    }
    return lanes;
  }

 private:
  bool is_taken_by_all(const ControlPath& path, Index at) {
    const Index first = path.expression.first;
    // A macro in front of a statement may be a loop or a test.
    const bool has_macro_in_front = tokens_[first + 1] == "(" && tokens_.is_word(first) &&
                                    tokens_[first] != "return" && tokens_.after(first + 1) <= at &&
                                    tokens_.is_word(tokens_.after(first + 1));
    return path.expression.contains(at) && !has_macro_in_front &&
           !tokens_.mentions({first, at}, "? && || { if else for while do") &&
           std::ranges::all_of(path.controls,
                               [&](const Control& one) { return values_.is_uniform(one.test); });
  }

  /// A macro may evaluate its argument in only some lanes, as MAX does.
  [[nodiscard]] bool is_argument_of_macro(const ControlPath& path) const {
    const Passage& code = *call_.passage;
    for (Index open = code.bracket_around(call_.at); open > path.expression.first;
         open = code.bracket_around(open)) {
      const std::string_view callee = tokens_[open - 1].text;
      if (tokens_[open] == "(" && (looks_like_macro(callee) || sources_.tree().has_name(callee))) {
        return true;
      }
    }
    return false;
  }

  Lanes lanes_after_jump(Index jump) {
    const ControlPath path = path_to(tokens_, body_, jump);
    if (is_taken_by_all(path, jump)) {
      return Lanes::all;
    }
    if (tokens_[jump] == "return") {
      return call_.function()->is_kernel ? Lanes::all_but_returned : Lanes::unknown;
    }
    const std::string_view targets =
        tokens_[jump] == "break" ? "for while do switch" : "for while do";
    const auto left = std::find_if(
        path.controls.rbegin(), path.controls.rend(),
        [&](const Control& one) { return tokens_.is_any(one.statement.first, targets); });
    const bool skips_call = left == path.controls.rend() || left->statement.contains(call_.at);
    return skips_call ? Lanes::unknown : Lanes::all;
  }

  OldSources& sources_;
  const Spot& call_;
  const Tokens& tokens_;
  Index body_;
  UniformValues values_;
};

/// The brace that opens the body of the function around a spot, or -1.
Index body_around(const Spot& spot) {
  const Passage& code = *spot.passage;
  Index body = -1;
  for (Index open = code.bracket_around(spot.at); open >= 0; open = code.bracket_around(open)) {
    if (code.scope_at(open + 1) == Passage::Scope::function) {
      body = open;
    }
  }
  return body;
}

}  // namespace

Lanes Convergence::lanes_at(const Spot& call) {
  const Function* const function = call.function();
  const Index body = body_around(call);
  if (function == nullptr || body < 0) {
    return Lanes::unknown;
  }
  const Lanes entering = function->is_kernel ? Lanes::all : lanes_entering(*function);
  if (entering == Lanes::unknown) {
    return entering;
  }
  return std::max(entering, LaneFlow(sources_, call, body).lanes());
}

Lanes Convergence::lanes_entering(const Function& function) {
  // A function that calls itself meets this first answer.
  const auto [known, is_new] = entering_.try_emplace(function.text, Lanes::unknown);
  // No name shows where constructors and operators are called.
  if (!is_new || function.text == function.owner || function.text == "operator") {
    return known->second;
  }
  std::optional<Lanes> lanes;
  for (const Spot& use : sources_.find({function.text})) {
    if (use.is_in_macro() || body_around(use) >= 0) {
      const bool is_called = use.tokens().is_any(use.at + 1, "( <");
      lanes = std::max(lanes.value_or(Lanes::all), is_called ? lanes_at(use) : Lanes::unknown);
    }
  }
  known->second = lanes.value_or(Lanes::unknown);
  return known->second;
}

}  // namespace cuweld
