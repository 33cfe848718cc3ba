#include "kernel/other_languages.hpp"

#include <fmt/format.h>

#include <map>

#include "source/tokens.hpp"
#include "support/pattern.hpp"
#include "support/text.hpp"

namespace cuweld {
namespace {

Error not_cxx(std::string_view written, std::string_view instead) {
  return {fmt::format("the body has {}, and a body is C++", written),
          fmt::format("write {}", instead)};
}

/// What C++ has in place of a word before a parenthesis. It is empty if the word is not Fortran's.
std::string cxx_for_fortran_word(std::string_view word) {
  static const std::map<std::string, std::string> of_another_name = {
      {"alog", "log"},     {"alog10", "log10"}, {"amax1", "max"},    {"amin1", "min"},
      {"dabs", "abs"},     {"datan", "atan"},   {"datan2", "atan2"}, {"dble", "double"},
      {"dcos", "cos"},     {"dexp", "exp"},     {"dlog", "log"},     {"dlog10", "log10"},
      {"dmax1", "max"},    {"dmin1", "min"},    {"dmod", "fmod"},    {"dsign", "copysign"},
      {"dsin", "sin"},     {"dsqrt", "sqrt"},   {"dtan", "tan"},     {"dtanh", "tanh"},
      {"iabs", "abs"},     {"max0", "max"},     {"min0", "min"},     {"nint", "lround"},
      {"mod", "% or fmod"}};
  const std::string lower = to_lower(word);
  if (of_another_name.contains(lower)) {
    return of_another_name.at(lower);
  }
  const bool is_in_both = is_any_of(lower, {"abs", "atan", "atan2", "cos", "exp", "if", "log",
                                            "log10", "max", "min", "sin", "sqrt", "tan", "tanh"});
  return is_in_both && word != lower ? lower : "";
}

/// Whether the body gives the name a meaning, as `auto mod = [](int a) ...` does.
bool is_set_in(const Tokens& tokens, std::string_view name) {
  for (Index at = 0; at < tokens.size(); ++at) {
    if (tokens[at] == name && tokens[at + 1] == "=") {
      return true;
    }
  }
  return false;
}

void require_cxx_comparisons(const Tokens& tokens) {
  static const std::map<std::string, std::string> operators = {
      {"eq", "=="}, {"ne", "!="},  {"lt", "<"},  {"le", "<="}, {"gt", ">"},
      {"ge", ">="}, {"and", "&&"}, {"or", "||"}, {"not", "!"}};
  // The dots join the numbers beside them, as in 1.EQ.2, so the operators are no tokens.
  std::string code;
  for (Index at = 0; at < tokens.size(); ++at) {
    code += tokens[at].kind == TokenKind::string ? " " : tokens[at].text;
  }
  if (const Match found = search(code, R"((?i)\.(eq|ne|lt|le|gt|ge|and|or|not)\.)")) {
    throw not_cxx(found[0], operators.at(to_lower(found[1])));
  }
}

}  // namespace

void require_cxx_arithmetic(const std::string& body, const KernelDeclaration& kernel) {
  const Tokens tokens(body);
  for (Index at = 0; at < tokens.size(); ++at) {
    if (tokens[at].kind == TokenKind::number && matches(tokens[at].text, R"(^[\d.]+[dD]\d*$)")) {
      throw not_cxx(fmt::format("Fortran's exponent D in {}", tokens[at].text),
                    "e for it, as in 1.5e-3, which is a double already");
    }
    // In C++, a ** p multiplies by what p points to. Before a number it can only be a power.
    const KernelParameter* const exponent = kernel.find(std::string(tokens[at + 2].text));
    const bool is_before_number =
        tokens[at + 2].kind == TokenKind::number || (exponent != nullptr && !exponent->is_array());
    if (tokens[at] == "*" && tokens[at + 1] == "*" && is_before_number) {
      throw not_cxx("** for a power", "x * x, or pow(x, y)");
    }
  }
}

void require_cxx_names(const std::string& body) {
  const Tokens tokens(body);
  require_cxx_comparisons(tokens);
  for (Index at = 0; at < tokens.size(); ++at) {
    if (!tokens.is_word(at) || tokens.is_any(at - 1, ":: . ->") ||
        is_set_in(tokens, tokens[at].text)) {
      continue;
    }
    if (tokens.is_any(at, "math np numpy torch") && tokens[at + 1] == "." &&
        tokens[at + 3] == "(") {
      throw not_cxx(tokens.text({at, at + 3}),
                    "the formula for one element, with C's functions such as exp, tanh and max");
    }
    const std::string instead = tokens[at + 1] == "(" ? cxx_for_fortran_word(tokens[at].text) : "";
    if (!instead.empty()) {
      throw not_cxx(tokens[at].text, instead);
    }
  }
}

std::optional<Error> type_of_another_language(const std::string& type) {
  if (matches(type, R"((?i)^(real|integer|logical|complex|double precision)$)")) {
    return Error(fmt::format("{} is a type of Fortran's, and a kernel is declared in C", type),
                 "write double for REAL*8, float for REAL, int for INTEGER, bool for LOGICAL, and "
                 "cuDoubleComplex for COMPLEX*16");
  }
  if (matches(type, R"(^((torch|at)::)?Tensor$|^ndarray$)")) {
    return Error(fmt::format("a kernel cannot take a {}, only its elements", type),
                 "give their type and shape, as in: const float x[m][n], int m, int n. Python "
                 "then passes the array, and m and n come from it");
  }
  return std::nullopt;
}

}  // namespace cuweld
