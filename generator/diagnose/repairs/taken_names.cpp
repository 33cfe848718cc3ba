#include "diagnose/repairs/taken_names.hpp"

#include <algorithm>
#include <array>

#include "support/text.hpp"

namespace cuweld {
namespace {

constexpr TakenName in_math = {"math.h"};
constexpr TakenName in_stdlib = {"stdlib.h"};
constexpr TakenName in_stdint = {"stdint.h"};

struct TakenNames {
  TakenName where;
  std::string_view names;
};

/// No variable or type can have one of these names.
constexpr std::array names_of_functions = std::to_array<TakenNames>({
    {in_math,
     "y0 y1 yn j0 j1 jn gamma lgamma tgamma signgam round trunc rint nan log2 exp2 exp10 cbrt erf "
     "remainder finite significand drem fdim fma fmin fmax fadd fsub fmul fdiv dadd dsub dmul "
     "sincos scalb logb ilogb nextafter exp10f y0f y1f j0f j1f"},
    {in_stdlib, "random srandom drand48 select initstate setstate realpath"},
    {{"string.h"}, "index rindex ffs basename bzero bcopy"},
    {{"time.h"}, "time clock timezone daylight getdate"},
    {{"unistd.h"},
     "link read write sync pause pipe sleep access alarm nice dup close fork brk "
     "truncate optind"},
    {{"string", true}, "begin end next prev move hash rank"},
    {{"string", true, true}, "data size empty"},
    {{"cmath", true, true}, "byte beta"},
    {{"array", true}, "array"},
    {{"chrono", true}, "ratio"},
    {{"tuple", true}, "tuple tie ignore"},
    {{"memory", true}, "align ref"},
    {{"functional", true}, "function bind"},
    {{"algorithm", true}, "count search partition"},
    {{"algorithm", true, true}, "sample"},
});

struct TakenFunctions {
  TakenName where;
  std::string_view names;
  std::size_t parameters;
};

/// All their parameters are floating. Visual Studio has had C99's functions only since 2013.
constexpr std::array floating_functions = std::to_array<TakenFunctions>({
    {in_math, "round roundf trunc truncf rint log2 log2f exp2 cbrt erf erfc gamma lround", 1},
    {in_math, "fmin fmax fminf fmaxf", 2},
    {in_stdlib, "random drand48", 0},
});

struct TakenType {
  TakenName where;
  std::string_view names;
  /// What it is on Linux, without the words `int` and `signed`.
  std::string_view type;
};

constexpr std::array taken_types = std::to_array<TakenType>({
    {in_stdlib, "uint u_int", "unsigned"},
    {in_stdlib, "ushort u_short", "unsigned short"},
    {in_stdlib, "ulong u_long", "unsigned long"},
    {in_stdlib, "int32_t", ""},
    {in_stdlib, "int64_t ssize_t", "long"},
    {in_stdint, "uint32_t", "unsigned"},
    {in_stdint, "uint64_t", "unsigned long"},
});

std::string plain_spelling_of(const Tokens& tokens, Span type) {
  std::string spelling;
  for (Index at = type.first; at < type.end; ++at) {
    if (tokens[at] == "unsigned") {
      spelling.insert(0, "unsigned ");
    } else if (!tokens.is_any(at, "int signed __int32")) {
      spelling += std::string(tokens[at].text) + " ";
    }
  }
  return std::string(trim(spelling));
}

}  // namespace

const TakenName* clash_of(const Tokens& tokens, const MappedVariable& variable) {
  const std::string_view name = tokens[variable.name].text;
  for (const TakenType& one : taken_types) {
    if (variable.is_typedef && variable.is_builtin && is_listed(name, one.names) &&
        plain_spelling_of(tokens, variable.type) != one.type) {
      return &one.where;
    }
  }
  for (const TakenNames& one : names_of_functions) {
    if (is_listed(name, one.names)) {
      return &one.where;
    }
  }
  return nullptr;
}

const TakenName* clash_of(const Tokens& tokens, const MappedFunction& function) {
  const auto is_floating = [&](const MappedVariable& one) {
    return tokens.is_any(one.type.first, "float double") && !one.is_pointer && !one.is_array &&
           !one.is_reference;
  };
  if (!function.has_body || !function.owner.empty() || function.is_in_namespace) {
    return nullptr;
  }
  for (const TakenFunctions& one : floating_functions) {
    if (function.parameters.size() == one.parameters && is_listed(function.name, one.names) &&
        std::ranges::all_of(function.parameters, is_floating)) {
      return &one.where;
    }
  }
  return nullptr;
}

}  // namespace cuweld
