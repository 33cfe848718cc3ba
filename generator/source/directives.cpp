#include "source/directives.hpp"

#include "support/text.hpp"

namespace cuweld {

Tokens words_of_directive(const Token& directive) {
  std::vector<Token> words;
  Lexer lexer(directive.text.substr(1), directive.line);
  while (const std::optional<Token> token = lexer.next_past_comments()) {
    if (token->kind != TokenKind::directive) {
      words.push_back(*token);
    }
  }
  return Tokens(std::move(words));
}

bool macro_has_parameters(const Tokens& words) {
  return words[2] == "(" && words[1].text.end() == words[2].text.begin();
}

IfPart if_part_of(std::string_view keyword) {
  if (is_any_of(keyword, {"if", "ifdef", "ifndef"})) {
    return IfPart::first_branch;
  }
  if (is_any_of(keyword, {"else", "elif", "elifdef", "elifndef"})) {
    return IfPart::later_branch;
  }
  return keyword == "endif" ? IfPart::end : IfPart::none;
}

}  // namespace cuweld
