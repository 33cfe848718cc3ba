#include "diagnose/reading/code_map.hpp"

#include <algorithm>
#include <optional>
#include <unordered_set>

#include "diagnose/reading/variable_syntax.hpp"
#include "support/text.hpp"

namespace cuweld {
namespace {

/// The body of a namespace or a class, or the whole file.
struct MappedScope {
  Span span;
  /// An index into CodeMap::classes.
  std::optional<std::size_t> owner = {};
  Words template_types = {};
  bool is_in_namespace = false;
  bool is_in_named_namespace = false;
  bool has_c_linkage = false;
};

class CodeMapReader {
 public:
  explicit CodeMapReader(CodeMap& map) : map_(map), tokens_(map.tokens()) {}

  void read() {
    pending_.push_back({{0, tokens_.size()}});
    while (!pending_.empty()) {
      const MappedScope scope = std::move(pending_.back());
      pending_.pop_back();
      for (Index at = scope.span.first; at < scope.span.end;) {
        at = std::max(at + 1, read_statement(at, scope));
      }
    }
    std::ranges::sort(map_.functions, {}, &MappedFunction::open);
    for (const MappedFunction& function : map_.functions) {
      read_locals(function);
    }
  }

 private:
  /// Returns where the next one starts.
  Index read_statement(Index first, MappedScope scope) {
    if (tokens_.is_any(first, "public protected private")) {
      return first + 2;
    }
    const Index start = read_template_heads(first, scope.template_types);
    Index stop = tokens_.find_outside(start, "; { ( = operator");
    while (
        tokens_[stop] == "(" &&
        tokens_.is_any(stop - 1, "__align__ __launch_bounds__ __declspec __attribute__ alignas")) {
      stop = tokens_.find_outside(tokens_.after(stop), "; { ( = operator");
    }
    if (tokens_[stop] == "{") {
      read_block({start, stop}, std::move(scope));
      return tokens_.after(stop);
    }
    if (tokens_[stop] == "operator" || opens_parameters(stop)) {
      return read_function({first, stop}, start, scope);
    }
    if (scope.owner && tokens_[start] == "using" && tokens_[start + 2] == "=") {
      map_.classes[*scope.owner].members.push_back(
          {.name = start + 1, .has_name = true, .is_typedef = true});
    }
    for (const MappedVariable& variable : read_variable_list(tokens_, start)) {
      if (scope.owner) {
        map_.classes[*scope.owner].members.push_back(variable);
      } else if (!scope.is_in_namespace) {
        map_.globals.push_back(variable);
      } else if (!scope.is_in_named_namespace) {
        map_.private_globals[tokens_[variable.name].text] = variable;
      }
    }
    return tokens_.find_outside(stop, ";") + 1;
  }

  Index read_template_heads(Index at, Words& types) const {
    while (tokens_[at] == "template" && tokens_[at + 1] == "<") {
      const Index close = tokens_.angle_partner(at + 1);
      for (; at <= close; ++at) {
        if (tokens_[at] == "template" && tokens_.angle_partner(at + 1) < close) {
          // A parameter that is a template has parameters of its own.
          at = tokens_.angle_partner(at + 1);
        } else if (tokens_.is_any(at, "class typename") && tokens_.is_any(at + 2, ", > =")) {
          types.push_back(tokens_[at + 1].text);
        }
      }
    }
    return at;
  }

  [[nodiscard]] bool opens_parameters(Index at) const {
    return tokens_[at] == "(" && tokens_.is_word(at - 1) &&
           (tokens_.is_word(at + 1) || tokens_.is_any(at + 1, ") :: ..."));
  }

  void read_block(Span head, MappedScope scope) {
    scope.span = tokens_.inside(head.end);
    if (tokens_.mentions(head, "namespace")) {
      scope.is_in_namespace = true;
      scope.is_in_named_namespace =
          scope.is_in_named_namespace || tokens_[head.end - 1] != "namespace";
    } else if (tokens_[head.end - 1].kind == TokenKind::string) {
      scope.has_c_linkage = true;
    } else if (tokens_.mentions(head, "enum") || !tokens_.mentions(head, "class struct union")) {
      return;
    } else {
      const Index colon = tokens_.find_outside(head.first, ": {");
      const Index name = tokens_.name_ending_at(colon - (tokens_[colon - 1] == "final" ? 2 : 1));
      // The members of an anonymous union belong to the class around it.
      if (!scope.owner || !tokens_.is_any(name, "struct union")) {
        scope.owner = map_.classes.size();
        map_.classes.push_back({tokens_[name].text, {colon + 1, head.end}, scope.template_types});
      }
    }
    pending_.push_back(std::move(scope));
  }

  /// `head` ends at the word `operator`, or else at the bracket after the name.
  Index read_function(Span head, Index start, const MappedScope& scope) {
    MappedFunction function;
    function.name_start = head.end - 1;
    function.open = head.end;
    if (tokens_[head.end] == "operator") {
      function.name_start = head.end;
      function.open = tokens_.find_outside(tokens_.after(head.end + 1), "( ; {");
    }
    const Index after = tokens_.after(function.open);
    // A macro that stands for declarations has no semicolon.
    if (tokens_[function.open] != "(" ||
        (tokens_.is_word(after) &&
         !tokens_.is_any(after, "const volatile noexcept throw override final"))) {
      return after;
    }
    const Index last = start_of_body(after);
    function.whole = {head.first, tokens_.after(last)};
    function.has_body = tokens_[last] == "{";
    function.body = tokens_.inside(last);
    function.name = without_spaces(tokens_.text({function.name_start, function.open}));
    function.result = read_variable(tokens_, start);
    for (const Span item : tokens_.items(tokens_.inside(function.open))) {
      function.parameters.push_back(read_variable(tokens_, item.first));
    }
    if (tokens_[function.open + 1] == "void" && tokens_[function.open + 2] == ")") {
      function.parameters.clear();
    }
    place_in(scope, function);
    map_.functions.push_back(std::move(function));
    return tokens_.after(last);
  }

  void place_in(const MappedScope& scope, MappedFunction& function) const {
    const Index colons = function.name_start - (tokens_[function.name_start - 1] == "~" ? 2 : 1);
    if (scope.owner) {
      function.owner = map_.classes[*scope.owner].name;
    } else if (tokens_[colons] == "::") {
      function.owner = tokens_[tokens_.name_ending_at(colons - 1)].text;
      function.is_qualified = true;
    }
    function.template_types = scope.template_types;
    function.is_friend = tokens_.mentions(function.head(), "friend");
    function.is_in_namespace = scope.is_in_namespace;
    function.has_c_linkage =
        (scope.has_c_linkage && !scope.owner) || tokens_.mentions(function.head(), "\"C\"");
  }

  /// Or the semicolon that stands in its place. A member's initialiser may have braces too.
  [[nodiscard]] Index start_of_body(Index after_parameters) const {
    Index at = tokens_.find_outside(after_parameters, "; { :");
    if (tokens_[at] == ":") {
      at = tokens_.find_outside(at, "; {");
      while (tokens_[at] == "{" && !tokens_.is_any(at - 1, ") }")) {
        at = tokens_.find_outside(tokens_.after(at), "; {");
      }
    }
    return at;
  }

  void read_locals(const MappedFunction& function) {
    add_locals(function.parameters, function.whole.end);
    std::vector<Index> ends_of_blocks = {function.body.end};
    for (Index at = function.body.first; at < function.body.end; ++at) {
      while (ends_of_blocks.back() < at) {
        ends_of_blocks.pop_back();
      }
      if (tokens_[at - 2] == "for" && tokens_[at - 1] == "(") {
        const Index end = tokens_.find_outside(tokens_.after(at - 1), "; {");
        add_locals(read_variable_list(tokens_, at), tokens_.after(end));
      } else if (tokens_.is_word(at) && tokens_.is_any(at - 1, "; { }")) {
        add_locals(read_variable_list(tokens_, at), ends_of_blocks.back());
      } else if (tokens_[at] == "{") {
        ends_of_blocks.push_back(tokens_.partner(at));
      }
    }
  }

  void add_locals(const std::vector<MappedVariable>& variables, Index end_of_scope) {
    for (MappedVariable variable : variables) {
      if (variable.has_name) {
        variable.end_of_scope = end_of_scope;
        map_.locals[tokens_[variable.name].text].push_back(variable);
      }
    }
  }

  CodeMap& map_;
  const Tokens& tokens_;
  std::vector<MappedScope> pending_;
};

}  // namespace

CodeMap::CodeMap(const SourceFile& source) : file(&source), code(source.text()) {
  CodeMapReader(*this).read();
  std::unordered_set<std::string_view> words;
  for_each_run([&](const Tokens& run) {
    for (Index at = 0; at < run.size(); ++at) {
      if (run.is_word(at)) {
        words.insert(run[at].text);
      }
    }
  });
  words_.assign(words.begin(), words.end());
  std::ranges::sort(words_);
}

bool CodeMap::mentions(std::string_view word) const {
  return std::ranges::binary_search(words_, word);
}

void CodeMap::for_each_run(const std::function<void(const Tokens&)>& visit) const {
  visit(tokens());
  for (const Directive& directive : code.directives()) {
    if (directive.is_define()) {
      visit(directive.words);
    }
  }
}

const MappedFunction* CodeMap::function_at(Index at) const {
  const auto next = std::ranges::upper_bound(functions, at, {}, &MappedFunction::open);
  if (next == functions.begin() || !std::prev(next)->whole.contains(at)) {
    return nullptr;
  }
  return &*std::prev(next);
}

const MappedVariable* CodeMap::local_at(Index at) const {
  const auto named = locals.find(tokens()[at].text);
  const MappedFunction* const function = named != locals.end() ? function_at(at) : nullptr;
  if (function == nullptr) {
    return nullptr;
  }
  auto one = std::ranges::upper_bound(named->second, at, {}, &MappedVariable::name);
  while (one != named->second.begin() && std::prev(one)->name > function->open) {
    --one;
    if (at < one->end_of_scope) {
      return &*one;
    }
  }
  return nullptr;
}

std::string_view CodeMap::piece(Span span) const {
  return text_through(tokens()[span.first], tokens()[span.end - 1]);
}

SourceEdit CodeMap::replace(Span span, std::string text) const {
  return {file, piece(span), std::move(text)};
}

SourceEdit CodeMap::insert_before(Index at, std::string text) const {
  return insertion_before(*file, tokens()[at].text, std::move(text));
}

SourceEdit CodeMap::insert_after(Index at, std::string text) const {
  return insertion_after(*file, tokens()[at].text, std::move(text));
}

}  // namespace cuweld
