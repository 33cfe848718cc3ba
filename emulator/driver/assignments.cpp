#include "driver/assignments.hpp"

namespace cuweld::driver {
namespace {

constexpr std::string_view updates = "+= -= *= /= %= &= |= ^= <<= >>=";

/// Whether the `)` at `close` ends the head of a statement such as `if`.
bool ends_control(const Tokens& tokens, Index close) {
  return tokens.is_any(tokens.partner(close) - 1, "if while for switch constexpr");
}

bool ends_value(const Tokens& tokens, Index at) {
  if (tokens[at] == ")") {
    return !ends_control(tokens, at);
  }
  return tokens[at] == "]" || (tokens.is_word(at) && !tokens.is_any(at, "else do return"));
}

/// The expression, such as `*a.b[i]` or `((T*)p)[i]`, that ends just before `end`.
Span operand_before(const Tokens& tokens, Index end) {
  Index first = end;
  while (first > 0) {
    const Index last = first - 1;
    if (tokens[last] == "*" && tokens[last - 1] != ")" && ends_value(tokens, last - 1)) {
      // It multiplies, or is part of a type.
      break;
    }
    const bool is_its_name = tokens.is_word(last) && ends_value(tokens, last) &&
                             (first == end || tokens.is_any(first, ". -> :: ( [ < ++ --"));
    if (is_its_name || tokens.is_any(last, ". -> :: * ++ --")) {
      first = last;
    } else if (tokens.is_any(last, ") ]") && ends_value(tokens, last)) {
      first = tokens.partner(last);
    } else if (tokens[last] == ">" && tokens[first] == "(" && tokens.angle_partner(last) != last) {
      first = tokens.angle_partner(last);
    } else {
      break;
    }
  }
  return {first, end};
}

/// In `*p++` and `(int)n++`, only the last operand is counted up.
Span without_prefixes(const Tokens& tokens, Span operand) {
  const auto is_cast = [&](Index at) {
    return tokens[at] == "(" && tokens.after(at) < operand.end &&
           !tokens.is_any(tokens.after(at), "[ . ->");
  };
  while (tokens[operand.first] == "*" || is_cast(operand.first)) {
    operand.first = tokens.after(operand.first);
  }
  return operand;
}

/// The expression that starts at `first`, after a `++` or `--`.
Span operand_after(const Tokens& tokens, Index first) {
  Index end = first;
  while (tokens[end] == "*") {
    ++end;
  }
  do {
    end = tokens.is_any(end, ". -> ::") ? end + 2 : tokens.after(end);
  } while (tokens.is_any(end, ". -> :: [ ("));
  return {first, end};
}

/// Up to the `;`, to a comma that is outside any brackets, or to the `:` of an earlier `?`.
Span value_after(const Tokens& tokens, Index sign) {
  Span rest{sign + 1, sign};
  for (int questions = 0; questions >= 0;) {
    rest.end = tokens.find_outside(rest.end + 1, "; ? :");
    if (!tokens.is_any(rest.end, "? :")) {
      break;
    }
    questions += tokens[rest.end] == "?" ? 1 : -1;
  }
  // In `a = x < y, b = y > x`, what lies between the two signs is no list of template arguments.
  const Index comma = tokens.find_outside(rest.first, ",");
  if (comma < rest.end && tokens[tokens.find_outside(comma, "= > ;")] == "=") {
    rest.end = comma;
  }
  return rest.empty() ? rest : tokens.items(rest).front();
}

}  // namespace

std::vector<Assignment> assignments_in(const Tokens& tokens, Span code) {
  std::vector<Assignment> found;
  for (Index at = code.first; at < code.end; ++at) {
    if (tokens[at].kind != TokenKind::symbol) {
      continue;
    }
    if (tokens.is_any(at, "++ --")) {
      const Span target = ends_value(tokens, at - 1)
                              ? without_prefixes(tokens, operand_before(tokens, at))
                              : operand_after(tokens, at + 1);
      found.push_back({target, {}, at, true});
    } else if (tokens[at] == "=" || tokens.is_any(at, updates)) {
      found.push_back({operand_before(tokens, at), value_after(tokens, at), at, tokens[at] != "="});
    }
  }
  std::erase_if(found, [](const Assignment& one) { return one.target.empty(); });
  return found;
}

}  // namespace cuweld::driver
