#include "driver/loops/parser.hpp"

#include <algorithm>

#include "driver/loops/declaration_parser.hpp"

namespace cuweld::driver::loops {
namespace {

class Parser {
 public:
  Parser(const Tokens& tokens, const TypeNames& types, Kernel& kernel)
      : tokens_(tokens),
        kernel_(kernel),
        expressions_(tokens, types, kernel),
        declarations_(tokens, types, kernel, expressions_) {}

  void read_kernel(Index parameters, Index body) {
    for (const Declarator& parameter : read_parameters(tokens_, parameters)) {
      declarations_.read_parameter(parameter);
    }
    at_ = body;
    for (Statement& statement : read_body()) {
      kernel_.body.push_back(std::move(statement));
    }
  }

 private:
  using enum Statement::Kind;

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
    if (declarations_.starts_declaration(at_)) {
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
      declarations_.read_alias(span, list);
      at_ = span.end;
    } else if (declarations_.starts_declaration(at_)) {
      at_ = declarations_.read_variables(at_, list);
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

  const Tokens& tokens_;
  Kernel& kernel_;
  ExpressionParser expressions_;
  DeclarationParser declarations_;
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
