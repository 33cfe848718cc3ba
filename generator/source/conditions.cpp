#include "source/conditions.hpp"

#include <utility>

#include "support/pattern.hpp"
#include "support/text.hpp"

namespace cuweld {
namespace {

struct OpenIf {
  Condition outside;
  /// What holds in its #else.
  Condition otherwise;
  int open_braces = 0;
};

Condition both(Condition a, Condition b) {
  return {a.needs_nvcc || b.needs_nvcc, a.needs_cxx || b.needs_cxx,
          a.is_uncertain || b.is_uncertain, a.checks_version || b.checks_version,
          a.is_never || b.is_never};
}

/// What holds where a test passes, and where it fails.
std::pair<Condition, Condition> read_test(std::string_view keyword, std::string_view test) {
  static const Pattern simple(R"(^\s*(!?)\s*\(?\s*(?:defined\b)?\s*\(?\s*(\w+)[\s)]*(?:/\*.*)?$)");
  static const Pattern version(
      R"(VERSION|_VER\b|_VER_|__CUDA_ARCH__|HIP|ROCM|MUSA|DEVICE_EMULATION)");
  const Condition unknown{.is_uncertain = true,
                          .checks_version = static_cast<bool>(version.find(test))};
  std::pair<Condition, Condition> result{unknown, unknown};
  const Match match = simple.find(test);
  if (is_listed(match.view(2), "__CUDACC__ __NVCC__ __CUDA_ARCH__")) {
    result.first = {.needs_nvcc = true, .needs_cxx = true};
  } else if (match.view(2) == "__cplusplus") {
    result.first = {.needs_cxx = true};
  } else if (match.view(2) == "0") {
    result = {{.is_never = true}, {}};
  } else if (match.view(2) == "1") {
    result = {{}, {.is_never = true}};
  }
  if (keyword.ends_with("ndef") || match.view(1) == "!") {
    std::swap(result.first, result.second);
  }
  return result;
}

/// Follows the #if lines of one file.
class Nesting {
 public:
  [[nodiscard]] Condition now() const { return now_; }

  void count_brace(const Token& token) {
    if (!open_.empty() && token.kind == TokenKind::symbol) {
      open_.back().open_braces += static_cast<int>(token == "{") - static_cast<int>(token == "}");
    }
  }

  /// `is_guard` says that this is the file's include guard.
  void follow(std::string_view keyword, std::string_view test, bool is_guard) {
    const IfPart part = if_part_of(keyword);
    if (part == IfPart::first_branch) {
      const auto [passes, fails] = is_guard
                                       ? std::pair<Condition, Condition>{{}, {.is_never = true}}
                                       : read_test(keyword, test);
      open_.push_back({now_, fails});
      now_ = both(now_, passes);
    } else if (part == IfPart::end && !open_.empty()) {
      now_ = open_.back().outside;
      open_.pop_back();
    } else if (part == IfPart::later_branch && !open_.empty()) {
      OpenIf& open = open_.back();
      const auto [passes, fails] =
          keyword == "else" ? std::pair<Condition, Condition>{} : read_test(keyword, test);
      open.otherwise.is_never = open.otherwise.is_never || open.open_braces != 0;
      now_ = both(both(open.outside, open.otherwise), passes);
      open.otherwise = both(open.otherwise, fails);
    }
  }

 private:
  std::vector<OpenIf> open_;
  Condition now_;
};

/// Whether the first #if of a file tests a macro that is named as guards are, or that the next
/// directive defines.
bool is_include_guard(std::string_view directive, Lexer rest) {
  const Match tested = search(directive, R"(^#\s*(?:ifndef\s+|if\s*!\s*defined[\s(]*)(\w+))");
  if (matches(tested.view(1), R"(^(?!HAVE|NO_|USE_)\w+_(H|HH|HPP|CUH|INCLUDED)_*$)")) {
    return true;
  }
  const std::optional<Token> next = rest.next_past_comments();
  return tested && next && search(next->text, R"(^#\s*define\s+(\w+))").view(1) == tested.view(1);
}

}  // namespace

ConditionalCode::ConditionalCode(std::string_view text) {
  static const Pattern directive(R"((?s)^#\s*(\w+)(.*))");
  std::vector<Token> code;
  Nesting nesting;
  bool has_met_if = false;
  Lexer lexer(text);
  while (const std::optional<Token> token = lexer.next_past_comments()) {
    if (token->kind == TokenKind::directive) {
      const Match parts = directive.find(token->text);
      if (if_part_of(parts.view(1)) != IfPart::none) {
        const bool is_guard = !has_met_if && code.empty() && is_include_guard(token->text, lexer);
        has_met_if = true;
        nesting.follow(parts.view(1), parts.view(2), is_guard);
        conditions_.change_below(token->line, nesting.now());
      } else if (!nesting.now().is_never) {
        directives_.push_back(*token);
      }
    } else if (!nesting.now().is_never) {
      nesting.count_brace(*token);
      code.push_back(*token);
    }
  }
  tokens_ = Tokens(std::move(code));
}

}  // namespace cuweld
