#include "driver/loops/type_names.hpp"

#include <algorithm>
#include <functional>

#include "source/declarations.hpp"

namespace cuweld::driver::loops {

TypeNames::TypeNames(const Tokens& tokens) : tokens_(tokens) {
  for (Index at = 0; at < tokens_.size(); ++at) {
    const Token& token = tokens_[at];
    if (token == "typedef") {
      note_typedef(at);
    } else if (token == "using" && tokens_[at + 2] == "=") {
      note(at + 1, sort_of(tokens_, {at + 3, tokens_.find_outside(at, ";")}));
    } else if (token == "struct" || token == "class" || token == "union" || token == "enum" ||
               token == "typename") {
      note_class_or_parameter(at);
    }
  }
}

bool TypeNames::has(std::string_view word) const {
  return sorts_.contains(word) || is_parameter(word);
}

bool TypeNames::is_parameter(std::string_view word) const {
  const auto [first, last] = parameters_.equal_range(word);
  return std::any_of(first, last, [&](const auto& parameter) {
    const std::string_view scope = parameter.second;
    return std::less_equal()(scope.data(), word.data()) &&
           std::less()(word.data(), scope.data() + scope.size());
  });
}

// A word that stands for different sorts in different scopes tells nothing.
void TypeNames::note(Index name, Sort sort) {
  const auto entry = sorts_.emplace(tokens_[name].text, sort).first;
  if (entry->second != sort) {
    entry->second = Sort::unknown;
  }
}

void TypeNames::note_typedef(Index keyword) {
  const std::vector<Declarator> names = read_declaration(tokens_, keyword).variables;
  for (const Declarator& one : names) {
    const bool is_plain = names.size() == 1 && !tokens_.mentions(one.span, "{ __attribute__");
    if (is_plain) {
      note(one.name, sort_of(tokens_, {keyword, one.name}, {one.name, one.span.end}));
    } else {
      const bool is_class = tokens_.is_any(keyword + 1, "struct class union");
      note(one.name, is_class ? Sort::object : Sort::unknown);
    }
  }
}

void TypeNames::note_class_or_parameter(Index keyword) {
  Index name = keyword + 1;
  while (tokens_[name] == "__attribute__" || tokens_[name] == "alignas") {
    name = tokens_.after(name + 1);
  }
  if (!tokens_.is_word(name) || tokens_[name] == "class" || tokens_[name] == "struct") {
    return;
  }
  if (tokens_.is_any(keyword - 1, "< , >") && tokens_.is_any(name + 1, ", > =")) {
    const Index end =
        std::min(tokens_.partner(tokens_.find_outside(name, "{ ;")), tokens_.size() - 1);
    parameters_.emplace(tokens_[name].text,
                        std::string_view(tokens_[name].text.begin(), tokens_[end].text.end()));
  } else if (tokens_[keyword] == "enum" || tokens_[keyword - 1] == "enum") {
    note(name, Sort::scalar);
  } else if (tokens_[keyword] != "typename") {
    note(name, Sort::object);
  }
}

Sort TypeNames::sort_of(const Tokens& tokens, Span specifiers, Span declarator) const {
  bool is_pointer = false;
  for (const Span span : {specifiers, declarator}) {
    for (Index at = span.first; at < span.end; ++at) {
      if (tokens.is_any(at, "& &&")) {
        return Sort::reference;
      }
      if (tokens[at] == "[") {
        // In `(*rows)[4]`, the bound is that of what it points to.
        return tokens[at - 1] == ")" ? Sort::scalar : Sort::object;
      }
      is_pointer = is_pointer || tokens[at] == "*";
      if (tokens[at] == "<") {
        at = tokens.angle_partner(at);
      } else if (tokens[at] == "__attribute__" || tokens[at] == "alignas") {
        at = tokens.partner(at + 1);
      }
    }
  }
  return is_pointer ? Sort::scalar : sort_of_words(tokens, specifiers);
}

Sort TypeNames::sort_of_words(const Tokens& tokens, Span specifiers) const {
  if (tokens.mentions(specifiers, "volatile")) {
    return Sort::object;
  }
  Sort sort = Sort::unknown;
  for (Index at = specifiers.first; at < specifiers.end; at = tokens.after(at)) {
    if (tokens[at] == "<") {
      at = tokens.angle_partner(at);
    } else if (tokens.is_any(at, "float double bool void")) {
      return Sort::scalar;
    } else if (tokens.is_any(at, "auto decltype")) {
      return Sort::unknown;
    } else if (tokens.is_any(at, type_keywords)) {
      sort = Sort::integer;
    } else if (is_parameter(tokens[at].text)) {
      sort = Sort::unknown;
    } else if (const auto known = sorts_.find(tokens[at].text); known != sorts_.end()) {
      sort = known->second;
    }
  }
  return sort;
}

}  // namespace cuweld::driver::loops
