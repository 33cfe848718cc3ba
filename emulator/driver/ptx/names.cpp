#include "driver/ptx/names.hpp"

#include <fmt/format.h>

#include "driver/ptx/refusal.hpp"
#include "driver/ptx/values.hpp"
#include "support/text.hpp"

namespace cuweld::driver::ptx {
namespace {

/// A number in a name, which is never large. -1 for any other text.
int small_number(std::string_view digits) {
  constexpr std::size_t most_digits = 6;
  return is_number(digits) && digits.size() <= most_digits ? leading_number(digits) : -1;
}

/// Spells a register's name with what C++ allows in one.
std::string as_identifier(std::string_view name) {
  std::string identifier;
  for (const char letter : name) {
    if (std::isalnum(static_cast<unsigned char>(letter)) != 0) {
      identifier += letter;
    } else {
      identifier += fmt::format("_{:x}", static_cast<unsigned char>(letter));
    }
  }
  return identifier;
}

}  // namespace

bool declares(const Statement& declaration, std::string_view name) {
  if (declaration.kind != Statement::Kind::declaration) {
    return false;
  }
  const std::string_view declared = declaration.name;
  const std::size_t bracket = declared.find('<');
  if (bracket == std::string_view::npos) {
    return declared == name;
  }
  if (!name.starts_with(declared.substr(0, bracket))) {
    return false;
  }
  const int number = small_number(name.substr(bracket));
  return number >= 0 &&
         number < small_number(declared.substr(bracket + 1, declared.size() - bracket - 2));
}

std::vector<const Statement*> lasting_declarations(const std::vector<Statement>& statements) {
  std::vector<const Statement*> lasting;
  int closed_braces = 0;
  for (std::size_t at = statements.size(); at-- > 0;) {
    const Statement::Kind kind = statements[at].kind;
    if (kind == Statement::Kind::close_scope) {
      ++closed_braces;
    } else if (kind == Statement::Kind::open_scope && closed_braces > 0) {
      --closed_braces;
    } else if (kind == Statement::Kind::declaration && closed_braces == 0) {
      lasting.push_back(&statements[at]);
    }
  }
  return lasting;
}

std::string operand_variable(std::size_t number) { return fmt::format("cuweld_{}", number); }

Names::Names(const std::vector<Statement>& statements, const std::vector<AsmOperand>& operands,
             EarlierDeclarations earlier)
    : statements_(statements), operands_(operands), earlier_(std::move(earlier)) {
  // A brace may have its partner in another asm statement.
  std::vector<std::size_t> open = {0};
  for (std::size_t at = 0; at < statements.size(); ++at) {
    if (statements[at].kind == Statement::Kind::open_scope) {
      open.push_back(at);
    }
    scopes_.push_back({open.back(), statements.size()});
    if (statements[at].kind == Statement::Kind::close_scope) {
      for (std::size_t inside = open.back(); inside <= at; ++inside) {
        scopes_[inside].end = std::min(scopes_[inside].end, at);
      }
      open.pop_back();
      if (open.empty()) {
        open.push_back(at + 1);
      }
    }
  }
}

bool Names::is_visible(std::size_t declaration, std::size_t position) const {
  return scopes_[declaration].first <= position && position < scopes_[declaration].end;
}

std::size_t Names::find_label(std::string_view name, std::size_t position) const {
  std::optional<std::size_t> innermost;
  for (std::size_t at = 0; at < statements_.size(); ++at) {
    if (statements_[at].kind == Statement::Kind::label && statements_[at].name == name &&
        is_visible(at, position) && (!innermost || is_visible(*innermost, at))) {
      innermost = at;
    }
  }
  if (!innermost) {
    throw Refusal(
        fmt::format("a PTX branch to {}, outside its asm statement, is not emulated", name));
  }
  return *innermost;
}

std::vector<Register> Names::find_operand(std::string_view digits) const {
  const auto number = static_cast<std::size_t>(small_number(digits));
  if (number >= operands_.size()) {
    throw Refusal(fmt::format("the asm statement has no operand %{}", digits));
  }
  const char letter = operands_[number].letter();
  const int bits = letter == 'h' ? 16 : (letter == 'r' || letter == 'f' ? 32 : 64);
  return {{operand_variable(number), bits}};
}

std::vector<Register> Names::find_declared(std::string_view name, std::size_t position) {
  std::optional<Statement> declaration;
  std::optional<std::size_t> local_at;
  for (std::size_t at = position; at-- > 0 && !declaration;) {
    if (declares(statements_[at], name) && is_visible(at, position)) {
      declaration = statements_[at];
      if (scopes_[at].end < statements_.size()) {
        local_at = at;
      }
    }
  }
  if (!declaration) {
    declaration = earlier_(name);
  }
  if (!declaration) {
    return {};
  }

  // A register of 128 bits is kept as a vector of two halves.
  const int bits = std::min(bits_of_type(declaration->type), 64);
  const int length = declaration->type == "b128" ? 2 : declaration->length;
  std::vector<Register> elements;
  for (int element = 0; element < length; ++element) {
    const std::string identifier = fmt::format("{}_{}", as_identifier(name), element);
    if (local_at) {
      elements.push_back({fmt::format("cuweld_{}_{}", *local_at, identifier), bits});
      variables_.insert(elements.back().code);
    } else {
      elements.push_back(
          {fmt::format("cuweld_ptx::lasting_register<{}u>()", std::hash<std::string>{}(identifier)),
           bits});
    }
  }
  return elements;
}

std::vector<Register> Names::find_register(std::string_view name, std::size_t position) {
  if (name.starts_with('%') && is_number(name.substr(1))) {
    return find_operand(name.substr(1));
  }
  const std::size_t dot = name.find('.');
  std::vector<Register> elements = find_declared(name.substr(0, dot), position);
  if (dot == std::string_view::npos) {
    return elements;
  }
  const std::string_view field = name.substr(dot + 1);
  const std::size_t element =
      std::min(std::string_view("xyzw").find(field), std::string_view("rgba").find(field));
  if (field.size() != 1 || element >= elements.size()) {
    return {};
  }
  return {elements[element]};
}

}  // namespace cuweld::driver::ptx
