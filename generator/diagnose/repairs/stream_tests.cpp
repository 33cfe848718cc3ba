// Before C++11 a stream turned into a pointer wherever one would do. Now it turns into a bool, and
// only in a condition.

#include <fmt/format.h>

#include "diagnose/repairs/dialect_finding.hpp"
#include "diagnose/repairs/outdated_cxx.hpp"
#include "support/text.hpp"

namespace cuweld {
namespace {

bool names_stream(const TreeMap& tree, const CodeMap& map, Index name) {
  const TreeVariable variable = tree.sure_variable_at(map, name);
  return variable && !variable->is_pointer && !variable->is_array &&
         is_listed(variable->type_name,
                   "ifstream ofstream fstream istream ostream istringstream stringstream") &&
         !tree.has_class(variable->type_name);
}

/// It is a variable, a call of getline, or a read with >>.
bool is_stream(const TreeMap& tree, const CodeMap& map, Span value) {
  const Tokens& tokens = map.tokens();
  if (tokens[value.first] == "(" && tokens.after(value.first) == value.end) {
    value = tokens.inside(value.first);
  }
  const Index first = value.first + (tokens[value.first] == "std" ? 2 : 0);
  if (tokens[first] == "getline") {
    return tokens.after(first + 1) == value.end && tree.functions("getline").empty() &&
           names_stream(tree, map, first + 2);
  }
  const Index name = tokens.is_any(first + 1, ". ->") ? first + 2 : first;
  const bool is_read = tokens[name + 1] == ">" && tokens[name + 2] == ">" &&
                       tokens.find_outside(name, "&& || ? ;") >= value.end;
  return (name + 1 == value.end || is_read) && names_stream(tree, map, name);
}

void check_stream_value(const TreeMap& tree, const CodeMap& map, Span value, Findings& findings) {
  if (!value.empty() && is_stream(tree, map, value)) {
    report_dialect(map, map.tokens()[value.first].line,
                   "a stream that stands for a bool or a pointer", "bool(...) around it",
                   {map.insert_before(value.first, "bool("), map.insert_after(value.end - 1, ")")},
                   findings);
  }
}

/// The operand before a comparison's sign. It is empty if more than one value stands there.
Span compared_value(const Tokens& tokens, Index sign) {
  Index first = tokens.partner(sign - 1);
  if (tokens[first] == "(" && tokens[first - 1] == "getline") {
    first -= tokens[first - 2] == "::" ? 3 : 1;
  } else if (tokens.is_any(first - 1, ". ->")) {
    first -= 2;
  }
  return tokens.is_any(first - 1, "( && || return") ? Span{first, sign} : Span{};
}

void check_streams_in(const TreeMap& tree, const CodeMap& map, const MappedFunction& function,
                      Findings& findings) {
  const Tokens& tokens = map.tokens();
  for (Index at = function.body.first; at < function.body.end; ++at) {
    if ((tokens[at] == "==" || tokens[at] == "!=") && tokens.is_any(at + 1, "0 NULL false")) {
      check_stream_value(tree, map, compared_value(tokens, at), findings);
    } else if ((tokens[at] == "return" && function.result.type_name == "bool") ||
               (tokens[at] == "=" && tokens[at - 2] == "bool")) {
      check_stream_value(tree, map, {at + 1, tokens.find_outside(at, ", ;")}, findings);
    }
  }
}

}  // namespace

void check_stream_tests(const TreeMap& tree, Findings& findings) {
  for (const CodeMap* const map : tree.files()) {
    for (const MappedFunction& function : map->functions) {
      check_streams_in(tree, *map, function, findings);
    }
  }
}

}  // namespace cuweld
