#include "diagnose/reading/linux_code.hpp"

#include <unordered_map>

#include "support/text.hpp"

namespace cuweld {
namespace {

constexpr std::string_view macros_of_linux = "__linux__ __linux __unix__ __unix __GNUC__";
constexpr std::string_view macros_of_other_systems =
    "_WIN32 WIN32 _WIN64 WIN64 __WIN32__ __WIN32 _WINDOWS __WINDOWS__ _WIN32_WCE _MSC_VER "
    "_MSC_FULL_VER __MINGW32__ __MINGW64__ __CYGWIN__ __BORLANDC__ __WATCOMC__ __INTELLISENSE__ "
    "__APPLE__ __MACH__ MACOSX __MACOSX __FreeBSD__ __ANDROID__ __QNX__ __EMSCRIPTEN__";

/// Follows the directives of one file.
class LinuxBranches {
 public:
  [[nodiscard]] Presence now() const { return nesting_.now(); }

  /// `words` is the directive without its #.
  void follow(const Tokens& words, bool is_guard) {
    const IfPart part = if_part_of(words[0].text);
    if (part == IfPart::first_branch) {
      nesting_.open();
      nesting_.enter_branch(is_guard ? Presence::always : test_of(words));
    } else if (part == IfPart::later_branch && nesting_.is_open()) {
      nesting_.enter_branch(words[0] == "else" ? Presence::always : test_of(words));
    } else if (part == IfPart::end && nesting_.is_open()) {
      nesting_.close();
    } else if (now() != Presence::never && words.is_any(0, "define undef")) {
      follow_definition(words);
    }
  }

 private:
  void follow_definition(const Tokens& words) {
    const std::string_view name = words[1].text;
    if (words[0] == "undef") {
      defined_.erase(name);
    } else if (now() == Presence::always) {
      defined_[name] = words.size() == 3 ? value_of_test(words, {2, 3}) : std::nullopt;
    } else if (defined_.contains(name)) {
      defined_[name] = std::nullopt;
    }
  }

  [[nodiscard]] TestValue value_of_test(const Tokens& words, Span test) const {
    return value_of_if_test(words, test, [&](std::string_view name, MacroQuestion question) {
      return look_up(name, question);
    });
  }

  [[nodiscard]] TestValue look_up(std::string_view name, MacroQuestion question) const {
    if (const auto own = defined_.find(name); own != defined_.end()) {
      return question == MacroQuestion::is_defined ? 1 : own->second;
    }
    if (is_listed(name, macros_of_other_systems)) {
      return 0;
    }
    const bool is_defined = is_listed(name, macros_of_linux);
    return is_defined && question == MacroQuestion::is_defined ? TestValue(1) : std::nullopt;
  }

  [[nodiscard]] Presence test_of(const Tokens& words) const {
    if (words[0].text.ends_with("def")) {
      const Presence is_defined = presence_of(look_up(words[1].text, MacroQuestion::is_defined));
      return words[0].text.ends_with("ndef") ? opposite(is_defined) : is_defined;
    }
    return presence_of(value_of_test(words, {1, words.size()}));
  }

  IfNesting nesting_;
  /// The macros that the file is sure to have defined so far, with their values if those are known.
  std::unordered_map<std::string_view, TestValue> defined_;
};

/// Whether an #if tests for a macro that the next line defines as nothing, or as 1.
bool guards_rest_of_file(const Tokens& words, Lexer rest) {
  const bool is_negated = words[0] == "ifndef" || (words[1] == "!" && words[2] == "defined");
  if (!is_negated) {
    return false;
  }
  const std::optional<Token> next = rest.next_past_comments();
  if (!next || next->kind != TokenKind::directive) {
    return false;
  }
  const Tokens definition = words_of_directive(*next);
  const Token& tested = words[words.size() - (words[words.size() - 1] == ")" ? 2 : 1)];
  return definition[0] == "define" && definition[1] == tested.text &&
         (definition.size() == 2 || definition[2] == "1");
}

}  // namespace

LinuxCode::LinuxCode(std::string_view text) {
  std::vector<Token> code;
  LinuxBranches branches;
  Lexer lexer(text);
  while (const std::optional<Token> token = lexer.next_past_comments()) {
    if (token->kind == TokenKind::directive) {
      Tokens words = words_of_directive(*token);
      branches.follow(words, code.empty() && guards_rest_of_file(words, lexer));
      if (if_part_of(words[0].text) != IfPart::none) {
        presence_.change_below(token->line, branches.now());
      } else if (branches.now() != Presence::never) {
        directives_.push_back({*token, std::move(words)});
      }
    } else if (branches.now() != Presence::never) {
      code.push_back(*token);
    }
  }
  // The tokens of a whole tree are kept at once, so spare room would add up.
  code.shrink_to_fit();
  tokens_ = Tokens(std::move(code));
}

}  // namespace cuweld
