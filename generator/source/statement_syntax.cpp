#include "source/statement_syntax.hpp"

#include <algorithm>
#include <vector>

namespace cuweld {
namespace {

/// The first token of the statement that an if, a switch or a loop controls.
Index controlled_by(const Tokens& tokens, Index keyword) {
  if (tokens[keyword] == "do") {
    return keyword + 1;
  }
  return tokens.after(keyword + (tokens[keyword + 1] == "constexpr" ? 2 : 1));
}

}  // namespace

Span read_statement(const Tokens& tokens, Index start) {
  std::vector<Index> open_controls;
  for (Index at = start;;) {
    if (tokens[at] == "[" && tokens[at + 1] == "[") {
      at = tokens.after(at);
      continue;
    }
    if (tokens.is_any(at, "if do while for switch")) {
      open_controls.push_back(at);
      at = controlled_by(tokens, at);
      continue;
    }
    at = tokens[at] == "{" ? tokens.after(at) : tokens.find_outside(at, ";") + 1;
    bool has_else = false;
    for (; !open_controls.empty() && !has_else; open_controls.pop_back()) {
      has_else = tokens[open_controls.back()] == "if" && tokens[at] == "else";
      if (tokens[open_controls.back()] == "do") {
        at = tokens.find_outside(at, ";") + 1;
      }
    }
    if (!has_else) {
      return {start, std::min(at, tokens.size())};
    }
    ++at;
  }
}

}  // namespace cuweld
