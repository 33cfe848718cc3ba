#include "diagnose/reading/passage.hpp"

#include "source/directives.hpp"

namespace cuweld {

Passage::Passage(std::vector<Token> code) : tokens_(std::move(code)) { find_brackets(); }

Passage::Passage(const Token& definition) : tokens_(words_of_directive(definition)) {
  find_brackets();
  body_ = macro_has_parameters(tokens_) ? tokens_.after(2) : 2;
}

void Passage::find_brackets() {
  Index open = -1;
  for (Index at = 0; at < tokens_.size(); ++at) {
    if (tokens_.partner(at) < at) {
      open = brackets_[tokens_.partner(at)];
    }
    brackets_.push_back(open);
    if (tokens_.partner(at) > at) {
      open = at;
    }
  }
}

Passage::Scope Passage::scope_at(Index at) const {
  const Index open = bracket_around(at);
  if (open < 0) {
    return Scope::file;
  }
  if (tokens_[open] != "{") {
    return Scope::parentheses;
  }
  for (Index head = open - 1; head >= 0 && !tokens_.is_any(head, "; { } ) = ("); --head) {
    if (tokens_[head] == "namespace" || tokens_[head].kind == TokenKind::string) {
      return Scope::file;
    }
    if (tokens_.is_any(head, "struct class union")) {
      return Scope::type;
    }
  }
  return Scope::function;
}

bool Passage::is_operand_name(Index at) const {
  return at >= body_ && tokens_.is_word(at) &&
         !tokens_.is_any(at, "return else case do if while sizeof new delete throw goto");
}

Span Passage::object_before(Index access) const {
  Index first = access - 1;
  while (first > body_) {
    first = tokens_.partner(first);
    const Index before = first - 1;
    if (before < body_) {
      break;
    }
    const bool is_subscript_or_call =
        tokens_[first] == "[" ||
        (tokens_[first] == "(" && (is_operand_name(before) || tokens_[before] == "]"));
    const Index angle = tokens_[before] == ">" ? tokens_.angle_partner(before) : before;
    if (is_subscript_or_call) {
      first = before;
    } else if (tokens_[first] == "(" && angle < before) {
      first = angle - 1;
    } else if (tokens_[before] == "::" && !is_operand_name(before - 1)) {
      return {before, access};
    } else if (tokens_.is_any(before, ". -> :: ##")) {
      first = before - 1;
    } else {
      break;
    }
  }
  return {first, access};
}

Index Passage::name_before(Index access) const {
  Index at = access - 1;
  while (tokens_.partner(at) < at) {
    const Index before = tokens_.partner(at) - 1;
    at = tokens_[at] == "]" || is_operand_name(before) ? before : at - 1;
  }
  return at;
}

bool Passage::is_address_operator(Index at) const {
  if (tokens_[at] != "&") {
    return false;
  }
  // After a cast to a pointer, it cannot be a bitwise and.
  const bool follows_cast = tokens_[at - 1] == ")" && tokens_[at - 2] == "*";
  const bool follows_operand = is_operand_name(at - 1) || tokens_.is_any(at - 1, ") ]") ||
                               tokens_[at - 1].kind == TokenKind::number;
  return at == body_ || follows_cast || !follows_operand;
}

bool Passage::may_be_written(Span expression) const {
  return tokens_.is_any(expression.end, "= += -= *= /= %= &= |= ^= <<= >>= ++ --") ||
         tokens_.is_any(expression.first - 1, "++ --") || is_address_operator(expression.first - 1);
}

/// -1 if what follows the name shows that it is not being declared.
Index Passage::before_declarator(Index name) const {
  Index next = name + 1;
  while (tokens_.is_any(next, "[ (")) {
    next = tokens_.after(next);
  }
  if (!tokens_.is_word(name) || !tokens_.is_any(next, "; , ) = { : const")) {
    return -1;
  }
  Index before = name - 1;
  while (tokens_.is_any(before, "* & && const volatile __restrict__")) {
    --before;
  }
  return before;
}

/// Empty if no type can end there.
Span Passage::type_ending_at(Index last) const {
  const Index word = tokens_.name_ending_at(last);
  if (!is_operand_name(word) || tokens_.is_any(word, "struct class union enum namespace")) {
    return {};
  }
  Index before = word - 1;
  while (is_operand_name(before) || tokens_[before] == "::") {
    --before;
  }
  const bool starts_declaration = before < body_ || tokens_.is_any(before, "; { } ( ) , : >") ||
                                  tokens_[before].kind == TokenKind::string;
  return starts_declaration ? Span{word, last + 1} : Span{};
}

Index Passage::end_of_scope(Index name) const {
  const Index open = bracket_around(name);
  if (scope_at(name) == Scope::file) {
    return tokens_.size();
  }
  if (tokens_[open] == "{") {
    return tokens_.partner(open);
  }
  // A parameter, or a loop's variable, is known in what follows the parentheses.
  return tokens_.partner(tokens_.find_outside(tokens_.after(open), "{ ;"));
}

void Passage::find_declarations() const {
  // In `int a = f(), b;` this gives b its type.
  DeclaredName first_in_list = {};
  for (Index at = body_; at < tokens_.size(); ++at) {
    if (tokens_.is_any(at, "; {")) {
      first_in_list = {};
    }
    const Index before = before_declarator(at);
    Span type = type_ending_at(before);
    if (tokens_[before] == "using") {
      type = {at + 2, tokens_.find_outside(at, ";")};
    } else if (tokens_[before] == "," && bracket_around(at) == bracket_around(first_in_list.name)) {
      type = first_in_list.type;
    }
    if (type.empty()) {
      continue;
    }
    const DeclaredName declared = {at, type, end_of_scope(at)};
    declarations_[tokens_[at].text].push_back(declared);
    if (scope_at(at) != Scope::parentheses) {
      first_in_list = declared;
    }
  }
}

const std::vector<DeclaredName>& Passage::declarations_of(std::string_view name) const {
  if (!has_found_declarations_) {
    find_declarations();
    has_found_declarations_ = true;
  }
  return declarations_[name];
}

}  // namespace cuweld
