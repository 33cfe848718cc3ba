#include "source/launch_syntax.hpp"

#include <algorithm>

namespace cuweld {
namespace {

/// The `<` of a kernel's template arguments, given their `>`. A less-than among them, as in
/// `k<N < 4>`, looks like that bracket. But a launch has no value to compare, so an earlier `<`
/// that is still open must be the real one.
Index start_of_kernel_arguments(const Tokens& tokens, Index close) {
  Index open = tokens.angle_partner(close);
  if (open == close) {
    return close;
  }
  for (Index at = open - 1; at > 0 && !tokens.is_any(at, "; { } ( [ ? : =");
       at = std::min(at, tokens.partner(at)) - 1) {
    if (tokens.may_open_angle(at)) {
      open = at;
    } else if (tokens[at] == ">") {
      // One that closes no template arguments ends an earlier launch.
      if (tokens.angle_partner(at) == at) {
        break;
      }
      at = tokens.angle_partner(at);
    }
  }
  return open;
}

/// The first token of the expression that ends just before `end` and names a kernel.
Index callee_start(const Tokens& tokens, Index end) {
  constexpr std::string_view controls = "if while for switch constexpr";
  constexpr std::string_view before_expression = "else do return";
  const auto ends_operand = [&](Index at) {
    if (tokens[at] == ")") {
      return !tokens.is_any(tokens.partner(at) - 1, controls);
    }
    return tokens.is_any(at, "] >") ||
           (tokens.is_word(at) && !tokens.is_any(at, before_expression));
  };
  Index first = end;
  while (ends_operand(first - 1)) {
    const Index last = first - 1;
    first = std::min(
        last, tokens[last] == ">" ? start_of_kernel_arguments(tokens, last) : tokens.partner(last));
    if (tokens.is_word(last)) {
      first -= tokens[first - 1] == "template" ? 1 : 0;
      if (!tokens.is_any(first - 1, ":: . ->")) {
        break;
      }
      --first;
    } else if (first == last) {
      return last + 1;
    }
  }
  return first;
}

}  // namespace

bool starts_launch(const Tokens& tokens, Index at) {
  return tokens[at] == "<" && tokens[at + 1] == "<" && tokens[at + 2] == "<" &&
         !tokens.is_any(at - 1, "operator <");
}

Index name_of_launched(const Tokens& tokens, Index at) {
  return tokens[at - 1] == ">" ? start_of_kernel_arguments(tokens, at - 1) - 1 : at - 1;
}

std::optional<LaunchSyntax> read_launch(const Tokens& tokens, Index at) {
  // The last `>>>(` counts, since nested templates in the configuration can end in one too.
  std::optional<Index> arguments;
  for (Index next = at + 3; next < tokens.size() && tokens[next] != ";" &&
                            tokens.partner(next) >= next && !starts_launch(tokens, next);
       next = tokens.after(next)) {
    if (tokens[next] == "(" && tokens[next - 1] == ">" && tokens[next - 2] == ">" &&
        tokens[next - 3] == ">") {
      arguments = next;
    }
  }
  const Span callee{callee_start(tokens, at), at};
  if (!arguments || callee.empty() || tokens.partner(*arguments) == *arguments) {
    return std::nullopt;
  }
  return LaunchSyntax{callee, {at + 3, *arguments - 3}, *arguments};
}

}  // namespace cuweld
