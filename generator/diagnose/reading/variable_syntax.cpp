#include "diagnose/reading/variable_syntax.hpp"

namespace cuweld {
namespace {

constexpr std::string_view words_before_a_type =
    "static extern const volatile inline constexpr typedef mutable register friend virtual "
    "explicit struct class enum union typename __host__ __device__ __global__ __constant__ "
    "__shared__ __managed__ __forceinline__ __forceinline __inline__ __inline";
constexpr std::string_view words_of_builtin_types =
    "void bool char short int long float double signed unsigned __int8 __int16 __int32 __int64";
constexpr std::string_view words_that_start_no_type =
    "return delete new else goto case throw using namespace template operator do sizeof if for "
    "while switch break continue default public protected private";

Index end_of_type_name(const Tokens& tokens, Index first, std::string_view& last_word) {
  Index at = tokens[first] == "::" ? first + 1 : first;
  while (tokens.is_word(at) && !tokens.is_any(at, words_that_start_no_type)) {
    last_word = tokens[at].text;
    at = tokens.may_open_angle(at + 1) ? tokens.angle_partner(at + 1) + 1 : at + 1;
    if (tokens[at] != "::") {
      return tokens[at - 1] == "<" ? first : at;
    }
    ++at;
  }
  return first;
}

MappedVariable with_declarator(const Tokens& tokens, Index at, MappedVariable variable) {
  variable.is_pointer = false;
  variable.is_reference = false;
  for (; tokens.is_any(at, "* & && const volatile __restrict__ __restrict"); ++at) {
    variable.is_pointer = variable.is_pointer || tokens[at] == "*";
    variable.is_reference = variable.is_reference || tokens[at] == "&";
    variable.is_const = variable.is_const || tokens[at] == "const";
  }
  variable.name = at;
  variable.has_name = tokens.is_word(at);
  variable.is_array = tokens[variable.has_name ? at + 1 : at] == "[";
  return variable;
}

}  // namespace

MappedVariable read_variable(const Tokens& tokens, Index first) {
  MappedVariable variable;
  for (; tokens.is_word(first) && tokens.is_any(first, words_before_a_type); ++first) {
    variable.is_const = variable.is_const || tokens[first] == "const";
    variable.is_typedef = variable.is_typedef || tokens[first] == "typedef";
  }
  Index end = first;
  for (; tokens.is_any(end, words_of_builtin_types); ++end) {
    variable.type_name = tokens[end].text;
    variable.is_builtin = true;
  }
  if (!variable.is_builtin) {
    end = end_of_type_name(tokens, first, variable.type_name);
  }
  variable.type = {first, end};
  return with_declarator(tokens, end, variable);
}

std::vector<MappedVariable> read_variable_list(const Tokens& tokens, Index first) {
  std::vector<MappedVariable> variables;
  MappedVariable next = read_variable(tokens, first);
  while (!next.type.empty() && next.has_name && tokens.is_any(next.name + 1, "= ; , [ ( { :")) {
    variables.push_back(next);
    const Index end = tokens.find_outside(next.name + 1, ", ;");
    if (tokens[end] != ",") {
      break;
    }
    next = with_declarator(tokens, end + 1, next);
  }
  return variables;
}

}  // namespace cuweld
