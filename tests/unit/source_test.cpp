#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>

#include "source/declarations.hpp"
#include "source/launch_syntax.hpp"
#include "source/statement_syntax.hpp"
#include "support/edits.hpp"
#include "support/encoding.hpp"
#include "support/text.hpp"

namespace cuweld {
namespace {

std::vector<std::string> words_of(std::string_view text) {
  std::vector<std::string> words;
  Lexer lexer(text);
  while (const std::optional<Token> token = lexer.next()) {
    words.emplace_back(token->text);
  }
  return words;
}

/// Text made of the pieces that a lexer finds hardest.
std::string any_code() {
  const std::vector<std::string> pieces = split(
      "a|R|u8|1|'|\"|(|)|[|]|{|}|<|>|<<<|>>>|/|*|\\|\n|\r\n|\r| "
      "|#|;|,|.|=|::|template|if|else|operator",
      '|');
  std::string text;
  for (const std::string& piece :
       *rc::gen::container<std::vector<std::string>>(rc::gen::elementOf(pieces))) {
    text += piece;
  }
  return text;
}

}  // namespace

TEST(Lexer, KnowsWhatIsNotCode) {
  EXPECT_EQ(words_of("a /* \" */ \"//\" R\"x()\")x\" 1'000 '\\''\n #define b \\\n c\nd"),
            split("a|/* \" */|\"//\"|R\"x()\")x\"|1'000|'\\''|#define b \\\n c|d", '|'));
}

TEST(Lexer, EndsALineWithALoneCarriageReturn) {
  EXPECT_EQ(words_of("// a\rb\n#define c \\\r d\re"), split("// a|b|#define c \\\r d|e", '|'));
}

RC_GTEST_PROP(SavedText, GivesBackEveryByte, ()) {
  const std::string bytes = any_code();
  const SavedText saved(bytes);
  RC_ASSERT(saved.encode(saved.text()) == bytes);
}

RC_GTEST_PROP(Lexer, TokensAdvanceAndKnowTheirLines, ()) {
  const std::string text = any_code();
  const char* end = text.data();
  Lexer lexer(text);
  while (const std::optional<Token> token = lexer.next()) {
    RC_ASSERT(!token->text.empty());
    RC_ASSERT(token->text.data() - end >= 0);
    RC_ASSERT(std::string_view(end, token->text.data()).find_first_not_of(" \r\n\\") ==
              std::string_view::npos);
    const std::string before = with_unix_line_ends({text.data(), token->text.data()});
    RC_ASSERT(token->line ==
              1U + std::ranges::count(before, '\n') + std::ranges::count(before, '\r'));
    end = token->text.data() + token->text.size();
  }
  RC_ASSERT(end - text.data() <= std::ssize(text));
}

RC_GTEST_PROP(Tokens, EveryReaderStaysInsideAnyText, ()) {
  const std::string text = any_code();
  const Tokens tokens(text);
  for (Index at = 0; at < tokens.size(); ++at) {
    RC_ASSERT(tokens.partner(tokens.partner(at)) == at);
    RC_ASSERT(declaration_start(tokens, at) <= at);
    RC_ASSERT(read_declaration(tokens, at).span.first == at);
    RC_ASSERT(read_statement(tokens, at).first == at);
    if (const std::optional<LaunchSyntax> launch =
            starts_launch(tokens, at) ? read_launch(tokens, at) : std::nullopt) {
      RC_ASSERT(tokens[launch->arguments].text == "(");
    }
  }
}

TEST(Declarations, ReadsALaunchAsVisualStudioFormatsIt) {
  const Tokens tokens("x = 1; ns::k<a<b>> << <n >> 1, 2 >> > (p);");
  Index at = 0;
  while (!starts_launch(tokens, at)) {
    ++at;
  }
  const LaunchSyntax launch = read_launch(tokens, at).value_or(LaunchSyntax{});
  EXPECT_EQ(tokens.text(launch.callee), "ns::k<a<b>>");
  EXPECT_EQ(tokens.text(launch.configuration), "n >> 1, 2");
}

RC_GTEST_PROP(Edits, ChangeNothingElse,
              (const std::string& before, const std::string& piece, const std::string& after)) {
  const std::string text = before + piece + after;
  Edits edits(text);
  const std::string_view middle = std::string_view(text).substr(before.size(), piece.size());
  edits.replace(middle, "new");
  RC_ASSERT(edits.result() == before + "new" + after);
}

}  // namespace cuweld
