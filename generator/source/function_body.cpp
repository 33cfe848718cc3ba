#include "source/function_body.hpp"

#include <algorithm>
#include <unordered_map>

#include "source/launch_syntax.hpp"
#include "source/statement_syntax.hpp"

namespace cuweld {
namespace {

/// The words after which a name is used, where any other word would be the type that declares it.
constexpr std::string_view before_operand = "return else do";

class FunctionBodyReader {
 public:
  FunctionBodyReader(const ConditionalCode& code, Function& function, Outline& outline)
      : code_(code), tokens_(code.tokens()), function_(function), outline_(outline) {}

  void read(Span body) {
    for (const Parameter& parameter : function_.parameters) {
      local_ends_[parameter.name] = body.end;
    }
    for (const std::string& parameter : function_.template_parameters) {
      local_ends_[parameter] = body.end;
    }
    std::vector<Index> block_ends = {body.end};
    for (Index at = body.first; at < body.end; ++at) {
      if (tokens_.is_word(at)) {
        read_word(at, block_ends.back());
      } else if (tokens_[at] == "{") {
        block_ends.push_back(tokens_.partner(at));
      } else if (at == block_ends.back()) {
        block_ends.pop_back();
      }
    }
  }

 private:
  void read_word(Index at, Index block_end) {
    if (tokens_[at] == "constexpr" && tokens_[at - 1] == "if" && at >= discardable_end_) {
      discardable_end_ = read_statement(tokens_, at - 1).end;
    }
    if (declares_local(at)) {
      Index& end = local_ends_[tokens_[at].text];
      end = std::max(end, block_end);
      return;
    }
    read_call(at);
    if (!function_.is_host) {
      read_host_only_name(at);
    }
  }

  [[nodiscard]] Mention mention(Index at) const {
    Mention found{tokens_[at].text, tokens_[at].line, code_.at_line(tokens_[at].line)};
    found.condition.is_uncertain = found.condition.is_uncertain || at < discardable_end_;
    return found;
  }

  [[nodiscard]] bool follows_type(Index at) const {
    return tokens_.is_word(at - 1) && !tokens_.is_any(at - 1, before_operand);
  }

  [[nodiscard]] bool is_member(Index at) const {
    return tokens_[at - 1] == "." || tokens_[at - 1] == "->" || tokens_[at - 1] == "::";
  }

  [[nodiscard]] bool is_local(Index at) const {
    const auto found = local_ends_.find(tokens_[at].text);
    return found != local_ends_.end() && at < found->second;
  }

  [[nodiscard]] bool declares_local(Index at) const {
    const Token& before = tokens_[at - 1];
    const Token& after = tokens_[at + 1];
    if (after == "(") {
      // In host code, `T name(x);` is as likely to declare a function.
      return !function_.is_host && follows_type(at);
    }
    if (after == ")") {
      const bool is_function_pointer =
          before == "*" && tokens_[at - 2] == "(" && tokens_[at + 2] == "(";
      return is_function_pointer || follows_type(at);
    }
    if (after == "=") {
      return !is_member(at);
    }
    if (after != ";" && after != "," && after != "{" && after != ":") {
      return false;
    }
    const bool follows_pointer_type =
        (before == "*" || before == "&") && (tokens_.is_word(at - 2) || tokens_[at - 2] == ">");
    return follows_type(at) || follows_pointer_type || before == ">" ||
           (before == "," && after == ";");
  }

  /// The token after a name and any template arguments.
  [[nodiscard]] Index after_name(Index at) const {
    if (tokens_[at + 1] != "<") {
      return at + 1;
    }
    const Index close = tokens_.angle_partner(at + 1);
    return close == at + 1 ? close : close + 1;
  }

  /// A template that is only named counts too, since it is compiled all the same.
  [[nodiscard]] bool is_called(Index at) const {
    if (tokens_[at + 1] != "<") {
      return tokens_[at + 1] == "(";
    }
    return starts_launch(tokens_, at + 1) ||
           (tokens_[at + 2] != "<" && !is_local(at) && after_name(at) != at + 1);
  }

  void read_call(Index at) {
    if (is_member(at)) {
      if (tokens_[at + 1] == "(") {
        const Index object = tokens_[at - 2] == "]" ? tokens_.partner(at - 2) - 1 : at - 2;
        function_.scoped_calls.push_back({mention(at), tokens_[object].text});
      }
    } else if (is_called(at) && !follows_type(at) &&
               !tokens_.is_any(at, "if for while switch return sizeof") && !is_local(at)) {
      function_.calls.push_back(mention(at));
    }
  }

  /// Whether the name stands in a way that needs its code on the device.
  [[nodiscard]] bool needs_code(Index at, HostOnlyName::Kind kind) const {
    const Index next = after_name(at);
    switch (kind) {
      case HostOnlyName::Kind::c_function:
        // The compiler works out strlen("text") by itself.
        return tokens_[next] == "(" &&
               !(tokens_[at] == "strlen" && tokens_[next + 1].kind == TokenKind::string);
      case HostOnlyName::Kind::function:
        return tokens_[next] == "(";
      case HostOnlyName::Kind::traits:
        return tokens_[next] == "::" && tokens_[next + 2] == "(";
      case HostOnlyName::Kind::type:
        return tokens_.is_word(next) && tokens_.is_any(next + 1, "; = ( {") &&
               !tokens_.mentions({at - 3, at}, "typedef");
      case HostOnlyName::Kind::stream:
        return tokens_[next] == "<" && tokens_[next + 1] == "<";
    }
    return false;
  }

  /// Whether what is in the parentheses after this word may never be compiled.
  [[nodiscard]] bool may_drop_arguments(Index at) const {
    return tokens_[at + 1] == "(" && (looks_like_macro(tokens_[at].text) ||
                                      tokens_.is_any(at, "assert sizeof decltype noexcept"));
  }

  void read_host_only_name(Index at) {
    if (at < droppable_end_) {
      return;
    }
    if (may_drop_arguments(at)) {
      droppable_end_ = tokens_.partner(at + 1);
      return;
    }
    const HostOnlyName* const name = find_host_only(tokens_[at].text);
    if (name == nullptr) {
      return;
    }
    const bool is_in_other_scope = tokens_[at - 3] == "::" && tokens_.is_word(at - 4) &&
                                   !tokens_.is_any(at - 4, before_operand);
    const bool is_qualified =
        tokens_[at - 1] == "::" && tokens_[at - 2] == "std" && !is_in_other_scope;
    if (is_member(at) && !is_qualified && tokens_[at + 1] == ";") {
      // A using-declaration brings in a namesake from another library.
      local_ends_[tokens_[at].text] = tokens_.size();
    }
    const bool is_bare = !is_member(at) && !is_local(at) && !name->has_device_namesake;
    if ((is_qualified || is_bare) && needs_code(at, name->kind)) {
      outline_.host_only_uses.push_back(
          {mention(at), name, outline_.functions.size(), is_qualified});
    }
  }

  const ConditionalCode& code_;
  const Tokens& tokens_;
  Function& function_;
  Outline& outline_;
  /// Each local name, with the token at which it stops hiding a function of that name.
  std::unordered_map<std::string_view, Index> local_ends_;
  /// The end of the outermost `if constexpr` so far.
  Index discardable_end_ = 0;
  /// The end of the last arguments that may be dropped.
  Index droppable_end_ = 0;
};

}  // namespace

void read_function_body(const ConditionalCode& code, Span body, Function& function,
                        Outline& outline) {
  FunctionBodyReader(code, function, outline).read(body);
}

}  // namespace cuweld
