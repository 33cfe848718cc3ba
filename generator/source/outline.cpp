#include "source/outline.hpp"

#include <algorithm>
#include <unordered_set>

#include "cuda/libraries.hpp"
#include "cuda/removed_names.hpp"
#include "source/declarations.hpp"
#include "source/function_body.hpp"
#include "source/launch_syntax.hpp"
#include "support/pattern.hpp"
#include "support/text.hpp"

namespace cuweld {
namespace {

/// Whether a word may be CUDA's. It is asked of every word, so it is quick and errs towards yes.
bool belongs_to_cuda(std::string_view word) {
  static const std::unordered_set<std::string_view> other_words = [] {
    std::unordered_set<std::string_view> words = {"threadIdx", "blockIdx",      "blockDim",
                                                  "gridDim",   "__syncthreads", "__global__"};
    for (const RemovedName& removed : removed_names()) {
      words.insert(removed.name);
    }
    return words;
  }();
  if (word.size() <= 4) {
    return false;
  }
  return word.starts_with("cu") || other_words.contains(word) ||
         (word.starts_with('n') && library_with_function(word) != nullptr);
}

struct Scope {
  std::string owner;
  Linkage linkage = Linkage::cxx;
  bool is_local = false;
  bool is_template = false;
  int depth = 0;
  bool is_class = false;
};

class OutlineReader {
 public:
  explicit OutlineReader(std::string_view text) : code_(text), tokens_(code_.tokens()) {}

  Outline read() {
    read_scope({0, tokens_.size()}, {});
    for (Index at = 0; at < tokens_.size(); ++at) {
      read_use(at);
    }
    for (const Token& directive : code_.directives()) {
      read_directive(directive);
    }
    return std::move(outline_);
  }

 private:
  [[nodiscard]] Mention mention(Index at) const {
    return {tokens_[at].text, tokens_[at].line, code_.at_line(tokens_[at].line)};
  }

  void note_cxx(Index at, std::string_view what) {
    outline_.cxx_features.push_back({what, tokens_[at].line, code_.at_line(tokens_[at].line)});
  }

  void read_use(Index at) {
    if (tokens_.is_word(at)) {
      if (belongs_to_cuda(tokens_[at].text) && is_used_as_cuda(at)) {
        outline_.cuda_words.push_back(mention(at));
      } else if (tokens_[at] == "__device__" &&
                 (tokens_[at - 1] == "]" ||
                  (tokens_[at - 1] == "__host__" && tokens_[at - 2] == "]")) &&
                 tokens_[at + 1] == "(") {
        outline_.device_lambdas.push_back(mention(at));
      } else if (tokens_[at] == "std" && tokens_[at - 1] == "namespace" && tokens_[at + 1] == ";") {
        outline_.uses_namespace_std = true;
      }
    } else if (starts_launch(tokens_, at) && tokens_[at + 3] != "<") {
      const Index name = name_of_launched(tokens_, at);
      outline_.launches.push_back(
          {tokens_[name].text, tokens_[at].line, code_.at_line(tokens_[at].line)});
    }
  }

  /// Tells CUDA's names from a project's own variables and members that are spelled the same.
  [[nodiscard]] bool is_used_as_cuda(Index at) const {
    const std::string_view word = tokens_[at].text;
    const bool is_member = tokens_[at - 1] == "." || tokens_[at - 1] == "->";
    if (word.ends_with("Idx") || word.ends_with("Dim")) {
      return !is_member && tokens_[at + 1] == ".";
    }
    if (word.starts_with("cu") || word.starts_with('n') || word.starts_with('_')) {
      return !is_member &&
             (word.starts_with("cuda") || word == "__global__" || tokens_[at + 1] == "(");
    }
    return is_member;
  }

  void read_directive(const Token& directive) {
    static const Pattern include(R"(^#\s*include\s*([<"]?)([ \t]*[^>"\s][^>"\r\n]*))");
    static const Pattern define(R"((?s)^#\s*define\s+(\w+)(.*))");
    const Condition condition = code_.at_line(directive.line);
    if (const Match included = include.find(directive.text)) {
      const bool in_c = std::ranges::any_of(extern_c_lines_, [&](const auto& lines) {
        return lines.first <= directive.line && directive.line <= lines.second;
      });
      outline_.includes.push_back(
          {{included.view(2), directive.line, condition}, included.view(1) == "<", in_c});
    } else if (const Match macro = define.find(directive.text)) {
      outline_.names.insert(macro.view(1));
      outline_.outer_names.insert(macro.view(1));
      // A macro may never be used.
      Condition in_macro = condition;
      in_macro.is_uncertain = true;
      Lexer body(macro.view(2), directive.line);
      while (const std::optional<Token> token = body.next()) {
        if (token->kind == TokenKind::word && token->text.starts_with("cuda")) {
          outline_.cuda_words.push_back({token->text, token->line, in_macro});
        }
      }
    }
  }

  void read_scope(Span span, Scope scope) {
    constexpr int deepest = 100;
    for (Index at = span.first; at < span.end && scope.depth < deepest;) {
      at = std::max(at + 1, read_item(at, scope));
    }
  }

  /// Reads the block that opens at `open`, and returns where it ends.
  Index read_block(Index open, Scope inner) {
    ++inner.depth;
    read_scope(tokens_.inside(open), std::move(inner));
    return tokens_.after(open);
  }

  Index read_item(Index at, Scope& scope) {
    if (!tokens_.is_word(at) && tokens_[at] != "[") {
      return tokens_.after(at);
    }
    if (tokens_[at + 1] == ":") {
      return at + 2;
    }
    if (const std::optional<Index> next = end_of_opaque_macro(at)) {
      outline_.has_opaque_macros = true;
      if (matches(tokens_[at].text, "EXTERN|DECLS|BEGIN|START|_C$")) {
        scope.linkage = Linkage::unknown;
      }
      return *next;
    }
    if (tokens_[at] == "namespace" || (tokens_[at] == "inline" && tokens_[at + 1] == "namespace")) {
      return read_namespace(at, scope);
    }
    if (tokens_[at] == "extern" && tokens_[at + 1].kind == TokenKind::string) {
      note_cxx(at, "extern \"C\" outside #ifdef __cplusplus");
      Scope inner = scope;
      inner.linkage = tokens_[at + 1] == "\"C\"" ? Linkage::c : Linkage::cxx;
      if (tokens_[at + 2] != "{") {
        return read_entity(at + 2, inner);
      }
      extern_c_lines_.emplace_back(tokens_[at].line, tokens_[tokens_.partner(at + 2)].line);
      return read_block(at + 2, inner);
    }
    return read_entity(at, scope);
  }

  /// The token after a macro that stands for whole declarations. Empty if the word is no macro, or
  /// seems to begin a declaration, as in `TEST(a, b) {` and `HOST_DEVICE float f();`.
  [[nodiscard]] std::optional<Index> end_of_opaque_macro(Index at) const {
    if (!looks_like_macro(tokens_[at].text)) {
      return std::nullopt;
    }
    if (tokens_[at + 1] == "(") {
      const Index next = tokens_.after(at + 1);
      return tokens_.is_any(next, "{ :") ? std::nullopt : std::optional(next);
    }
    const bool ends_its_line = tokens_[at + 1].line != tokens_[at].line;
    const bool stands_alone =
        ends_its_line && tokens_[at + 2] != "(" &&
        !matches(tokens_[at].text, "DEVICE|HOST|INLINE|GLOBAL|KERNEL|GPU|FUNC|API|_HD");
    return stands_alone ? std::optional(at + 1) : std::nullopt;
  }

  Index read_namespace(Index at, const Scope& outer) {
    note_cxx(at, "a namespace");
    const Index open = tokens_.find_outside(at, "{ ;");
    if (tokens_[open] != "{") {
      return open;
    }
    const bool is_unnamed = tokens_[open - 1] == "namespace";
    return read_block(open,
                      {.owner = is_unnamed ? outer.owner : std::string(tokens_[open - 1].text),
                       .linkage = outer.linkage,
                       .is_local = outer.is_local || is_unnamed,
                       .depth = outer.depth});
  }

  Index read_entity(Index start, const Scope& scope) {
    const bool is_instantiation = tokens_[start] == "template" && tokens_[start + 1] != "<";
    const Declaration declaration = read_declaration(tokens_, start);
    const Index first =
        declaration.specifiers + (is_instantiation || tokens_[start] == "typedef" ? 1 : 0);
    if (tokens_[start] == "template" || (tokens_[start] == "class" && tokens_.is_word(start + 1))) {
      note_cxx(start, tokens_[start] == "class" ? "a class" : "a template");
    }
    const bool is_class = tokens_.is_any(first, "class struct union") && !declaration.is_function;
    if (is_instantiation ||
        (declaration.template_parameters && declaration.template_parameters->empty())) {
      add_instantiation(declaration, is_class ? first + 1 : declaration.name);
    }
    const Index open = is_class ? tokens_.find_outside(first, "{ ; =") : first;
    if (tokens_[open] == "{") {
      outline_.types.push_back(tokens_[first + 1].text);
      return read_block(open, {.owner = std::string(tokens_[first + 1].text),
                               .is_local = true,
                               .is_template = scope.is_template || declaration.template_parameters,
                               .depth = scope.depth,
                               .is_class = true});
    }
    if (tokens_[first] == "enum" && tokens_[first + 2] == "{") {
      outline_.types.push_back(tokens_[first + 1].text);
    }
    if (declaration.is_function && !is_instantiation && tokens_[start] != "typedef") {
      add_function(declaration, declaration.name, declaration.parameters, scope);
    } else if (!is_instantiation) {
      add_variables(declaration, scope);
    }
    add_further_functions(declaration, scope);
    return declaration.span.end;
  }

  void add_further_functions(const Declaration& declaration, const Scope& scope) {
    if (tokens_[declaration.span.first] == "typedef") {
      return;
    }
    for (const Index name : declaration.further_functions) {
      add_function(declaration, name, name + 1, scope);
    }
  }

  void add_instantiation(const Declaration& declaration, Index name) {
    while (tokens_[name + 1] == "::") {
      name += 2;
    }
    const Index end = declaration.is_function ? tokens_.after(declaration.parameters)
                                              : tokens_.find_outside(name, "{ ;");
    outline_.instantiations.push_back({mention(name), tokens_.text({declaration.specifiers, end}),
                                       tokens_[declaration.span.end - 1].line});
  }

  void add_variables(const Declaration& declaration, const Scope& scope) {
    const Span head = declaration.head();
    for (const Declarator& variable : declaration.variables) {
      if (std::ranges::binary_search(declaration.further_functions, variable.name)) {
        continue;
      }
      outline_.names.insert(tokens_[variable.name].text);
      if (!scope.is_class) {
        outline_.outer_names.insert(tokens_[variable.name].text);
      }
      if (!scope.is_local && !tokens_.mentions(head, "static extern typedef using") &&
          !tokens_.is_any(variable.name - 1, "struct class enum union")) {
        outline_.variables.push_back(tokens_[variable.name].text);
      } else if (tokens_.mentions(head, "extern") &&
                 tokens_.mentions(head, "__device__ __constant__")) {
        outline_.extern_device_variables.push_back(tokens_[variable.name].text);
      }
      if (!scope.is_local && !declaration.template_parameters &&
          tokens_.mentions(head, "__device__ __constant__") &&
          !tokens_.mentions(head, "static extern inline const constexpr")) {
        outline_.device_variables.push_back(mention(variable.name));
      }
    }
  }

  void add_function(const Declaration& declaration, Index name, Index parameters,
                    const Scope& scope) {
    const Span head = declaration.head();
    Function function;
    static_cast<Mention&>(function) = mention(name);
    function.line = tokens_[head.first].line;
    // A declaration that the file cuts short ends past the last token.
    function.last_line = tokens_[std::min(declaration.span.end, tokens_.size()) - 1].line;
    function.owner = scope.owner;
    if (tokens_[head.end - 1] == "::") {
      function.owner = tokens_[tokens_.name_ending_at(head.end - 2)].text;
    }
    function.head = tokens_.text(head);
    function.has_body = declaration.body.has_value();
    function.is_template = scope.is_template || declaration.template_parameters;
    function.is_local =
        scope.is_local ||
        tokens_.mentions(head, "static inline __inline__ __inline __forceinline__ constexpr");
    function.is_kernel = tokens_.mentions(head, "__global__");
    function.is_device = function.is_kernel || tokens_.mentions(head, "__device__");
    function.is_host = !function.is_device || tokens_.mentions(head, "__host__");
    for (Index at = head.first; at < head.end; ++at) {
      function.has_macro = function.has_macro || (looks_like_macro(tokens_[at].text) &&
                                                  at + 1 < head.end && tokens_.is_word(at + 1));
    }
    function.linkage =
        function.has_macro && scope.linkage == Linkage::cxx ? Linkage::unknown : scope.linkage;
    // A macro on the line above was taken for an item of its own, and may hold specifiers too.
    function.has_macro =
        function.has_macro || looks_like_macro(tokens_[declaration.span.first - 1].text);
    for (const Span item : tokens_.items(declaration.template_parameters.value_or(Span{}))) {
      function.template_parameters.emplace_back(
          tokens_[std::min(item.end, tokens_.find_outside(item.first, "= , >")) - 1].text);
    }
    read_signature(parameters, function);
    if (declaration.body) {
      read_function_body(code_, tokens_.inside(*declaration.body), function, outline_);
    }
    outline_.functions.push_back(std::move(function));
  }

  void read_signature(Index open, Function& function) {
    for (const Declarator& parameter : read_parameters(tokens_, open)) {
      const Index rest = parameter.name + (parameter.is_named ? 1 : 0);
      function.parameters.push_back(
          {tokens_.text({parameter.span.first, parameter.name}) +
               tokens_.text({rest, parameter.span.end}),
           std::string(parameter.is_named ? tokens_[parameter.name].text : "")});
      if (!looks_like_macro(function.text) && !function.head.empty() &&
          (tokens_[parameter.span.end] == "=" || tokens_[parameter.name - 1] == "&")) {
        note_cxx(parameter.name,
                 tokens_[parameter.span.end] == "=" ? "a default argument" : "a reference");
      }
    }
  }

  ConditionalCode code_;
  const Tokens& tokens_;
  Outline outline_;
  std::vector<std::pair<unsigned, unsigned>> extern_c_lines_;
};

}  // namespace

bool Outline::has_main() const {
  return std::ranges::any_of(functions, [](const Function& function) {
    return function.has_body && function.owner.empty() &&
           is_any_of(function.text, {"main", "_tmain"});
  });
}

Outline read_outline(std::string_view text) { return OutlineReader(text).read(); }

}  // namespace cuweld
