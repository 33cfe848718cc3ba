#include "driver/loops/parser.hpp"

#include <algorithm>

#include "driver/loops/expression_parser.hpp"
#include "source/declarations.hpp"

namespace cuweld::driver::loops {
namespace {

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

class Parser {
 public:
  Parser(const Tokens& tokens, const TypeNames& types, Kernel& kernel)
      : tokens_(tokens), types_(types), kernel_(kernel), expressions_(tokens, types, kernel) {}

  void read_kernel(Index parameters, Index body) {
    for (const Declarator& parameter : read_parameters(tokens_, parameters)) {
      read_parameter(parameter);
    }
    at_ = body;
    for (Statement& statement : read_body()) {
      kernel_.body.push_back(std::move(statement));
    }
  }

 private:
  using enum Statement::Kind;

  void read_parameter(const Declarator& parameter) {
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

  void describe(Variable& variable) const {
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

  static void add_declaration(Variable& variable, Span span, Statements& list) {
    list.push_back({.kind = declaration, .span = span, .variable = &variable});
  }

  void expect(std::string_view token) {
    if (tokens_[at_] != token) {
      expressions_.give_up(at_);
    }
    ++at_;
  }

  /// What a control statement controls, with or without braces.
  Statements read_body() {
    const std::size_t scope = expressions_.open_scope();
    Statements body;
    if (tokens_[at_] == "{") {
      const Index close = tokens_.partner(at_++);
      while (at_ < close) {
        read_label_or_statement(body);
      }
      expect("}");
    } else {
      read_statement_into(body);
    }
    expressions_.close_scope(scope);
    return body;
  }

  void read_label_or_statement(Statements& list) {
    if (!tokens_.is_any(at_, "case default")) {
      read_statement_into(list);
      return;
    }
    const Span span{at_, tokens_.find_outside(at_, ": ? ;") + 1};
    expressions_.find_names(span);
    at_ = span.end - 1;
    expect(":");
    list.push_back({.kind = label, .span = span});
  }

  void read_statement_into(Statements& list) {
    while (tokens_[at_] == "[" && tokens_[at_ + 1] == "[") {
      at_ = tokens_.after(at_);
    }
    Statement statement{.span = {at_, at_}};
    if (tokens_[at_] == "{") {
      statement.body = read_body();
    } else if (tokens_.is_any(at_, "if switch")) {
      read_choice(statement);
    } else if (tokens_.is_any(at_, "for while do")) {
      read_loop(statement);
    } else if (tokens_.is_any(at_, "break continue return")) {
      read_jump(statement);
    } else {
      read_simple_statement(list);
      return;
    }
    statement.span.end = at_;
    list.push_back(std::move(statement));
  }

  Expression read_condition() {
    const Span inside = tokens_.inside(at_);
    expect("(");
    if (starts_declaration_here()) {
      // `if (a * b)` and `if (a & b)` look like declarations too.
      const Index next = tokens_.find_outside(at_, "= ; {");
      if (next < inside.end) {
        expressions_.give_up(next);
      }
    }
    at_ = inside.end + 1;
    return expressions_.read(inside);
  }

  void read_choice(Statement& choice) {
    choice.kind = tokens_[at_++] == "if" ? branch : selection;
    choice.is_constexpr = tokens_[at_] == "constexpr";
    at_ += choice.is_constexpr ? 1 : 0;
    choice.expression = read_condition();
    choice.body = read_body();
    if (choice.kind == branch && tokens_[at_] == "else") {
      ++at_;
      choice.otherwise = read_body();
    }
  }

  void read_loop(Statement& statement) {
    statement.kind = loop;
    const Token& keyword = tokens_[at_++];
    if (keyword == "do") {
      statement.is_do_loop = true;
      statement.body = read_body();
      expect("while");
      statement.expression = read_condition();
      expect(";");
      return;
    }
    const std::size_t scope = expressions_.open_scope();
    if (keyword == "while") {
      statement.expression = read_condition();
    } else {
      read_head_of_for(statement);
    }
    statement.body = read_body();
    expressions_.close_scope(scope);
  }

  void read_head_of_for(Statement& statement) {
    const Index close = tokens_.partner(at_);
    expect("(");
    read_simple_statement(statement.start);
    const Span condition{at_, tokens_.find_outside(at_, ";")};
    if (!condition.empty()) {
      statement.expression = expressions_.read(condition);
    }
    at_ = condition.end;
    expect(";");
    if (at_ < close) {
      add_expression(expressions_.read({at_, close}), statement.step);
    }
    at_ = close + 1;
  }

  void read_jump(Statement& jump) {
    const Token& keyword = tokens_[at_++];
    if (keyword == "return") {
      jump.kind = returns;
      if (const Span value{at_, tokens_.find_outside(at_, ";")}; !value.empty()) {
        jump.expression = expressions_.read(value);
        at_ = value.end;
      }
    } else {
      jump.kind = keyword == "break" ? breaks : continues;
    }
    expect(";");
  }

  static void add_expression(Expression whole, Statements& list) {
    if (whole.kind == Expression::Kind::comma) {
      for (Expression& part : whole.operands) {
        add_expression(std::move(part), list);
      }
      return;
    }
    const Span span = whole.span;
    list.push_back({.kind = expression, .span = span, .expression = std::move(whole)});
  }

  void read_simple_statement(Statements& list) {
    const Span span{at_, tokens_.find_outside(at_, ";")};
    if (span.empty() || tokens_[at_] == "static_assert") {
      // The kernel's other copy checks the assertion.
      at_ = span.end;
    } else if (tokens_[at_] == "using") {
      read_alias(span, list);
    } else if (starts_declaration_here()) {
      read_variables(list);
    } else {
      Expression whole = expressions_.read(span);
      // `T(x);` declares x.
      if (whole.kind == Expression::Kind::cast && !tokens_.is_any(at_, "( static_cast")) {
        expressions_.give_up(at_);
      }
      add_expression(std::move(whole), list);
      at_ = span.end;
    }
    expect(";");
  }

  [[nodiscard]] bool is_specifier(Index at) const {
    return tokens_.is_any(at, type_keywords) || tokens_.is_any(at, type_qualifiers) ||
           tokens_.is_any(at, storage_words) || is_attribute(at);
  }

  /// Only those that change neither a variable's type nor what it does.
  [[nodiscard]] bool is_attribute(Index at) const {
    return tokens_[at] == "alignas" ||
           (tokens_[at] == "__attribute__" && tokens_.is_any(at + 3, "aligned unused") &&
            tokens_.items(tokens_.inside(at + 2)).size() == 1);
  }

  [[nodiscard]] bool starts_declaration_here() const {
    if (is_specifier(at_)) {
      return true;
    }
    const Variable* const variable = expressions_.look_up(at_);
    if ((variable != nullptr && variable->role != Variable::Role::type) ||
        (!tokens_.is_word(at_) && tokens_[at_] != "::")) {
      return false;
    }
    const Index next = expressions_.end_of_name(at_);
    const bool groups_name = tokens_[next] == "(" && tokens_.is_any(next + 1, "* &") &&
                             types_.has(tokens_[next - 1].text);
    return tokens_.is_word(next) || tokens_.is_any(next, "* & &&") || groups_name;
  }

  void read_alias(Span span, Statements& list) {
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
    at_ = span.end;
  }

  Span read_specifiers() {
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

  [[nodiscard]] Variable::Role role_of(Span specifiers) const {
    using enum Variable::Role;
    if (tokens_.mentions(specifiers, "typedef")) {
      return type;
    }
    if (tokens_.mentions(specifiers, "__shared__")) {
      return tokens_.mentions(specifiers, "extern") ? dynamic_shared : shared;
    }
    return tokens_.mentions(specifiers, "static extern constexpr") ? constant : local;
  }

  void read_declarator(Variable& variable) {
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
    if (is_grouped) {
      expect(")");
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

  void read_initialiser(Variable& variable) {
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

  void read_variables(Statements& list) {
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
        return;
      }
    }
  }

  const Tokens& tokens_;
  const TypeNames& types_;
  Kernel& kernel_;
  ExpressionParser expressions_;
  Index at_ = 0;
};

}  // namespace

Kernel parse_function(const Tokens& tokens, const TypeNames& types, Index parameters, Index body) {
  Kernel kernel;
  Parser(tokens, types, kernel).read_kernel(parameters, body);
  return kernel;
}

Kernel parse_kernel(const Tokens& tokens, const TypeNames& types, Index parameters, Index body) {
  if (tokens.mentions(tokens.inside(parameters), "& && __grid_constant__")) {
    throw KeepsFibers{"a parameter is a reference or a grid constant", parameters};
  }
  for (Index at = body; at < tokens.partner(body); ++at) {
    if (tokens[at] == "return" && tokens[at + 1] != ";") {
      throw KeepsFibers{"it has a lambda, or returns what a call gives", at};
    }
  }
  Kernel kernel = parse_function(tokens, types, parameters, body);
  if (std::ranges::any_of(kernel.body, jumps_out)) {
    throw KeepsFibers{"it has a break or a continue outside any loop", body};
  }
  return kernel;
}

}  // namespace cuweld::driver::loops
