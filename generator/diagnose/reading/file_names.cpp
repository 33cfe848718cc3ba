#include "diagnose/reading/file_names.hpp"

#include <algorithm>
#include <unordered_map>

namespace cuweld {
namespace {

/// What follows one of these is not being declared.
constexpr std::string_view words_before_a_use =
    "return else do case throw new delete sizeof const volatile static extern inline unsigned "
    "signed typedef register and or not";

bool is_declared_at(const Tokens& tokens, Index at) {
  if (tokens[at - 1] == "}") {
    return tokens.is_any(at + 1, "; ,");
  }
  if (!tokens.is_any(at + 1, "; = , [ ( ) { > :")) {
    return false;
  }
  if (tokens[at - 1] == "::") {
    return tokens[at - 3] == "using";
  }
  // A product looks like a pointer, but seldom ends like one. Functions are in the outline.
  if (tokens.is_any(at - 1, "* &")) {
    return tokens.is_any(at + 1, "= [") || tokens[at - 2] == "(" ||
           tokens.is_any(at - 3, "typedef struct");
  }
  return tokens.is_word(at - 1) && !tokens.is_any(at - 1, words_before_a_use);
}

/// Programs write shaders as the argument of a macro that makes a string of them.
bool is_shader_in_macro(const Tokens& tokens, Index at) {
  return tokens[at - 1] == "=" && tokens[at + 1] == "(" && looks_like_macro(tokens[at].text) &&
         tokens.mentions(tokens.inside(at + 1), ";");
}

NameUse::Form form_at(const Tokens& tokens, Index at) {
  if (tokens[at + 1] == "(") {
    return NameUse::Form::call;
  }
  return tokens.is_word(at + 1) || tokens[at + 1] == "<" || tokens[at + 1] == "::"
             ? NameUse::Form::type
             : NameUse::Form::other;
}

class FileNamesReader {
 public:
  FileNamesReader(const SourceFile& file, const LinuxCode& code) : file_(file), code_(code) {}

  FileNames read() {
    read_code(code_.tokens());

    for (const Function& function : file_.outline.functions) {
      // A macro at the start of a declaration can make a call look like a function with no type.
      if (!function.head.empty() && code_.at_line(function.line) != Presence::never) {
        names_.declared.insert(function.text);
      }
    }
    // Whoever defines a function _tmain still needs the macro of that name.
    names_.declared.erase("_tmain");
    for (const Directive& directive : code_.directives()) {
      if (directive.is_define()) {
        read_macro(directive);
      }
    }
    for (const Include& include : file_.outline.includes) {
      names_.includes.push_back(code_.at_line(include.line));
    }
    names_.uses.shrink_to_fit();
    return std::move(names_);
  }

 private:
  void read_code(const Tokens& tokens) {
    for (Index at = 0; at < tokens.size(); ++at) {
      if (!tokens.is_word(at)) {
        continue;
      }
      if (is_shader_in_macro(tokens, at)) {
        at = tokens.partner(at + 1);
        continue;
      }
      if (tokens[at] == "enum") {
        read_enumerators(tokens, at);
      }
      if (is_declared_at(tokens, at)) {
        names_.declared.insert(tokens[at].text);
      }
      add_use(tokens, at, tokens[at].line, false);
    }
  }

  void read_enumerators(const Tokens& tokens, Index keyword) {
    const Index open = tokens.find_outside(keyword + 1, "{ ; , enum");
    if (tokens[open] == "{") {
      for (const Span item : tokens.items(tokens.inside(open))) {
        names_.declared.insert(tokens[item.first].text);
      }
    }
  }

  void read_macro(const Directive& directive) {
    const Tokens& words = directive.words;
    names_.declared.insert(words[1].text);
    for (Index at = 2; at < words.size(); ++at) {
      if (words.is_word(at)) {
        add_use(words, at, directive.line, true);
      }
    }
  }

  void add_use(const Tokens& tokens, Index at, unsigned line, bool is_in_macro) {
    if (tokens[at - 1] == "." || tokens[at - 1] == "->") {
      return;
    }
    NameUse use{
        tokens[at].text, {}, line, form_at(tokens, at), code_.at_line(line) == Presence::always,
        is_in_macro};
    use.is_given_iterator = use.form == NameUse::Form::call && tokens[at + 4] == "begin";
    if (tokens[at - 1] == "::" && !tokens.is_any(at - 2, words_before_a_use) &&
        (tokens.is_word(at - 2) || tokens[at - 2] == ">")) {
      // cuda::std is not std.
      const bool is_nested = tokens[at - 3] == "::" && tokens.is_word(at - 4);
      use.scope = tokens[is_nested ? at - 3 : at - 2].text;
    }
    const auto is_alike = [&](std::size_t index) {
      const NameUse& other = names_.uses[index];
      return other.scope == use.scope && other.form == use.form &&
             other.is_certain == use.is_certain && other.is_in_macro == use.is_in_macro &&
             other.is_given_iterator == use.is_given_iterator;
    };
    std::vector<std::size_t>& earlier = uses_by_name_[use.name];
    if (std::ranges::none_of(earlier, is_alike)) {
      earlier.push_back(names_.uses.size());
      names_.uses.push_back(use);
    }
  }

  const SourceFile& file_;
  const LinuxCode& code_;
  FileNames names_;
  std::unordered_map<std::string_view, std::vector<std::size_t>> uses_by_name_;
};

}  // namespace

FileNames read_file_names(const SourceFile& file, const LinuxCode& code) {
  return FileNamesReader(file, code).read();
}

}  // namespace cuweld
