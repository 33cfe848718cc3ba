#include "driver/ptx/asm_statement.hpp"

namespace cuweld::driver::ptx {
namespace {

/// R"END(TEXT)END"
std::string_view raw_literal_text(std::string_view literal) {
  const std::size_t open = literal.find('(');
  const std::size_t close = literal.rfind(')');
  if (open == std::string_view::npos || close == std::string_view::npos || close < open) {
    return {};
  }
  return literal.substr(open + 1, close - open - 1);
}

std::string literal_text(std::string_view literal) {
  if (literal.starts_with('R')) {
    return std::string(raw_literal_text(literal));
  }
  std::string text;
  for (std::size_t at = 1; at + 1 < literal.size(); ++at) {
    if (literal[at] != '\\') {
      text += literal[at];
      continue;
    }
    const char escaped = literal[++at];
    if (escaped == 'n') {
      text += '\n';
    } else if (escaped == 't' || escaped == 'r' || escaped == 'v' || escaped == 'f') {
      text += ' ';
    } else {
      text += escaped;
    }
  }
  return text;
}

}  // namespace

std::string read_literals(const Tokens& tokens, Index& at) {
  std::string text;
  for (; tokens[at].kind == TokenKind::string; ++at) {
    text += literal_text(tokens[at].text);
  }
  return text;
}

std::optional<AsmStatement> read_asm_statement(const Tokens& tokens, Index at) {
  const Index open = tokens.find_outside(at, "( ;");
  AsmStatement statement;
  statement.close = tokens.partner(open);
  if (statement.close <= open || tokens[open + 1].kind != TokenKind::string) {
    return std::nullopt;
  }
  Index next = open + 1;
  statement.text = read_literals(tokens, next);

  constexpr std::size_t clobbers = 3;
  for (std::size_t colons = 0; next < statement.close && colons < clobbers;) {
    if (tokens[next] == ":" || tokens[next] == "::") {
      colons += tokens[next++].text.size();
    } else if (tokens[next] == ",") {
      ++next;
    } else {
      std::string constraint = read_literals(tokens, next);
      if (colons == 0 || constraint.empty() || tokens[next] != "(" ||
          tokens.partner(next) <= next + 1) {
        return std::nullopt;
      }
      statement.operands.push_back({std::move(constraint), next, colons == 1});
      next = tokens.after(next);
    }
  }
  return statement;
}

}  // namespace cuweld::driver::ptx
