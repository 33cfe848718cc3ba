#include "driver/loops/declaration_parser.hpp"

namespace cuweld::driver::loops {
namespace {

void add_declaration(Variable& variable, Span span, Statements& list) {
  list.push_back({.kind = Statement::Kind::declaration, .span = span, .variable = &variable});
}

/// Such a variable may be an array's bound, so it must stay a constant wherever its address goes.
bool is_made_of_literals(const Variable& one) {
  using enum Expression::Kind;
  const auto is_other = [](const Expression& part) {
    if (part.variable != nullptr) {
      return part.variable->role != Variable::Role::constant || !is_scalar(part.variable->sort);
    }
    return part.kind != literal && part.kind != parentheses && part.kind != unary &&
           part.kind != binary;
  };
  return one.role == Variable::Role::local && one.is_const && is_scalar(one.sort) &&
         one.initialiser && !any_part(*one.initialiser, is_other);
}

}  // namespace

void DeclarationParser::read_parameter(const Declarator& parameter) {
  if (parameter.is_pack) {
    expressions_.give_up(parameter.name - 1);
  }
  if (!parameter.is_named) {
    return;
  }
  Variable& variable = kernel_.variables.emplace_back();
  variable.role = Variable::Role::parameter;
  variable.name = parameter.name;
  variable.specifiers = {parameter.span.first, parameter.name};
  variable.declarator = {parameter.name, parameter.span.end};
  if (tokens_[parameter.name + 1] == "[") {
    variable.sort = Sort::scalar;
  } else {
    describe(variable);
  }
  add_declaration(variable, parameter.span, kernel_.body);
  expressions_.declare(variable);
}

void DeclarationParser::describe(Variable& variable) const {
  variable.sort = types_.sort_of(tokens_, variable.specifiers, variable.declarator);
  variable.has_attribute = tokens_.mentions(variable.specifiers, "alignas __attribute__") ||
                           tokens_.mentions(variable.declarator, "alignas __attribute__");
  variable.is_auto = tokens_.mentions(variable.specifiers, "auto");
  // Only a const after the last star makes the variable itself const.
  for (const Span span : {variable.specifiers, Span{variable.declarator.first, variable.name}}) {
    for (Index at = span.first; at < span.end; ++at) {
      if (tokens_[at] == "<") {
        at = tokens_.angle_partner(at);
      } else if (tokens_.is_any(at, "const constexpr *")) {
        variable.is_const = tokens_[at] != "*";
      }
    }
  }
}

bool DeclarationParser::is_specifier(Index at) const {
  return tokens_.is_any(at, type_keywords) || tokens_.is_any(at, type_qualifiers) ||
         tokens_.is_any(at, storage_words) || is_attribute(at);
}

// Only those that change neither a variable's type nor what it does.
bool DeclarationParser::is_attribute(Index at) const {
  return tokens_[at] == "alignas" ||
         (tokens_[at] == "__attribute__" && tokens_.is_any(at + 3, "aligned unused") &&
          tokens_.items(tokens_.inside(at + 2)).size() == 1);
}

bool DeclarationParser::starts_declaration(Index at) const {
  if (is_specifier(at)) {
    return true;
  }
  const Variable* const variable = expressions_.look_up(at);
  if ((variable != nullptr && variable->role != Variable::Role::type) ||
      (!tokens_.is_word(at) && tokens_[at] != "::")) {
    return false;
  }
  const Index next = expressions_.end_of_name(at);
  const bool groups_name =
      tokens_[next] == "(" && tokens_.is_any(next + 1, "* &") && types_.has(tokens_[next - 1].text);
  return tokens_.is_word(next) || tokens_.is_any(next, "* & &&") || groups_name;
}

void DeclarationParser::read_alias(Span span, Statements& list) {
  at_ = span.first;
  if (tokens_[at_ + 2] != "=") {
    expressions_.give_up(at_);
  }
  Variable& alias = kernel_.variables.emplace_back();
  alias.role = Variable::Role::type;
  alias.name = at_ + 1;
  alias.specifiers = {at_, at_ + 1};
  alias.declarator = {at_ + 1, span.end};
  expressions_.find_names({at_ + 3, span.end});
  expressions_.declare(alias);
  add_declaration(alias, span, list);
}

Span DeclarationParser::read_specifiers() {
  const Index first = at_;
  for (bool has_type = false;;) {
    if (is_attribute(at_)) {
      at_ = tokens_.after(at_ + 1);
    } else if (is_specifier(at_)) {
      has_type = has_type || tokens_.is_any(at_, type_keywords);
      ++at_;
    } else if (!has_type) {
      at_ = expressions_.end_of_name(at_);
      has_type = true;
    } else {
      expressions_.find_names({first, at_});
      return {first, at_};
    }
  }
}

Variable::Role DeclarationParser::role_of(Span specifiers) const {
  using enum Variable::Role;
  if (tokens_.mentions(specifiers, "typedef")) {
    return type;
  }
  if (tokens_.mentions(specifiers, "__shared__")) {
    return tokens_.mentions(specifiers, "extern") ? dynamic_shared : shared;
  }
  return tokens_.mentions(specifiers, "static extern constexpr") ? constant : local;
}

void DeclarationParser::read_declarator(Variable& variable) {
  const Index first = at_;
  const auto skip_stars = [&] {
    while (tokens_.is_any(at_, "* & &&") || tokens_.is_any(at_, type_qualifiers)) {
      ++at_;
    }
  };
  skip_stars();
  const bool is_grouped = tokens_[at_] == "(" && tokens_.is_any(at_ + 1, "* &");
  at_ += is_grouped ? 1 : 0;
  skip_stars();
  if (!tokens_.is_word(at_)) {
    expressions_.give_up(at_);
  }
  variable.name = at_++;
  if (is_grouped && tokens_[at_++] != ")") {
    expressions_.give_up(at_ - 1);
  }
  for (; tokens_[at_] == "["; at_ = tokens_.after(at_)) {
    variable.dimensions += is_grouped ? 0 : 1;
  }
  while (is_attribute(at_)) {
    at_ = tokens_.after(at_ + 1);
  }
  expressions_.find_names({variable.name + 1, at_});
  variable.declarator = {first, at_};
}

void DeclarationParser::read_initialiser(Variable& variable) {
  variable.has_equals_sign = tokens_[at_] == "=";
  if (!tokens_.is_any(at_, "= ( {")) {
    return;
  }
  if (tokens_[at_] == "(" && tokens_[at_ + 1] == ")") {
    expressions_.give_up(at_);
  }
  Expression value =
      variable.has_equals_sign ? expressions_.read_value(at_ + 1) : expressions_.read_list(at_);
  at_ = value.span.end;
  if (is_scalar(variable.sort) && value.kind == Expression::Kind::list &&
      value.operands.size() == 1) {
    variable.initialiser = std::move(value.operands[0]);
    variable.has_equals_sign = true;
  } else {
    variable.initialiser = std::move(value);
  }
}

Index DeclarationParser::read_variables(Index first, Statements& list) {
  at_ = first;
  const Span specifiers = read_specifiers();
  for (;; ++at_) {
    Variable& variable = kernel_.variables.emplace_back();
    variable.specifiers = specifiers;
    variable.role = role_of(specifiers);
    read_declarator(variable);
    describe(variable);
    if (variable.role == Variable::Role::constant &&
        (!variable.is_const || tokens_.mentions(specifiers, "extern"))) {
      throw KeepsFibers{"it has a static or extern variable", variable.name};
    }
    expressions_.declare(variable);
    read_initialiser(variable);
    if (is_made_of_literals(variable)) {
      variable.role = Variable::Role::constant;
    }
    add_declaration(variable, {variable.declarator.first, at_}, list);
    if (tokens_[at_] != ",") {
      return at_;
    }
  }
}

}  // namespace cuweld::driver::loops
