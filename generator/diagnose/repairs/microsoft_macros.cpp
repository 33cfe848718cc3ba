// What only MSVC's traditional preprocessor accepts.

#include <fmt/format.h>

#include "diagnose/repairs/dialect_finding.hpp"
#include "diagnose/repairs/microsoft_dialect.hpp"
#include "support/pattern.hpp"

namespace cuweld {
namespace {

/// For each macro that is used, the least number of arguments that it is given.
using FewestArguments = std::unordered_map<std::string_view, std::size_t>;

struct MacroDefinition {
  const CodeMap* map;
  unsigned line;
  /// From the word `define` on.
  const Tokens& words;
};

/// Those in which there may be something to repair.
std::vector<MacroDefinition> pasting_and_variadic_macros(const TreeMap& tree) {
  std::vector<MacroDefinition> macros;
  for (const CodeMap* const map : tree.files()) {
    for (const Directive& directive : map->code.directives()) {
      const Tokens& words = directive.words;
      if (directive.is_define() && words.mentions({2, words.size()}, "## __VA_ARGS__")) {
        macros.push_back({map, directive.line, words});
      }
    }
  }
  return macros;
}

FewestArguments count_arguments(const TreeMap& tree, const std::vector<MacroDefinition>& macros) {
  std::set<std::string_view> names;
  for (const MacroDefinition& macro : macros) {
    names.insert(macro.words[1].text);
  }
  FewestArguments fewest;
  for (const CodeMap* const map : tree.files()) {
    const Tokens& tokens = map->tokens();
    for (Index at = 0; at < tokens.size(); ++at) {
      if (tokens[at + 1] == "(" && names.contains(tokens[at].text) &&
          map->code.at_line(tokens[at].line) == Presence::always) {
        const std::size_t count = tokens.items(tokens.inside(at + 1)).size();
        std::size_t& least = fewest.try_emplace(tokens[at].text, count).first->second;
        least = std::min(least, count);
      }
    }
  }
  return fewest;
}

/// As in `object.##name`, `"text"##name` and `operator##sign`.
bool pastes_no_token(const Tokens& words, Index paste) {
  const auto stands_alone = [&](Index at) {
    return words.is_any(at, "-> :: ( ) [ ] { } ;") || words[at].kind == TokenKind::string;
  };
  // L##"text" makes a wide string, and x##.f a number.
  const bool may_be_prefix = words.is_word(paste - 1) && words[paste + 1].kind == TokenKind::string;
  const bool is_member_access =
      words[paste - 1] == "." || (words[paste + 1] == "." && words[paste + 2] == "##");
  return !may_be_prefix && (stands_alone(paste - 1) || stands_alone(paste + 1) ||
                            is_member_access || words[paste - 1] == "operator");
}

void check_macro(const MacroDefinition& macro, std::size_t fewest_arguments, Findings& findings) {
  const Tokens& words = macro.words;
  const SourceFile* const file = macro.map->file;
  const bool is_given_no_more = fewest_arguments < words.items(words.inside(2)).size();
  for (Index at = words.after(2); at < words.size(); ++at) {
    if (words[at] == "##" && pastes_no_token(words, at)) {
      report_dialect(*macro.map, macro.line, "a ## that gives no token", "the two parts without it",
                     {{file, words[at].text, words[at - 1] == "operator" ? " " : ""}}, findings);
    } else if (words[at] == "__VA_ARGS__" && words[at - 1] == "," && words[at + 1] == ")" &&
               is_given_no_more) {
      report_dialect(*macro.map, macro.line, "a comma before an empty __VA_ARGS__", "##__VA_ARGS__",
                     {insertion_before(*file, words[at].text, "##")}, findings);
    }
  }
}

using PlainMacros = std::multimap<std::string_view, MacroDefinition>;

/// By name, those whose text is a single word or number, perhaps with a semicolon.
PlainMacros plain_macros(const TreeMap& tree) {
  PlainMacros macros;
  for (const CodeMap* const map : tree.files()) {
    for (const Directive& directive : map->code.directives()) {
      const Tokens& words = directive.words;
      if (directive.is_define() && words.size() == (words[3] == ";" ? 4 : 3)) {
        macros.emplace(words[1].text, MacroDefinition{map, directive.line, words});
      }
    }
  }
  return macros;
}

/// Finds `#pragma unroll STEPS`. GCC's preprocessor leaves a macro there as it is.
void check_unroll_counts(const TreeMap& tree, const PlainMacros& macros, Findings& findings) {
  for (const CodeMap* const map : tree.files()) {
    for (const Directive& directive : map->code.directives()) {
      const Tokens& words = directive.words;
      const Token& count = words[words[2] == "(" ? 3 : 2];
      const auto macro = macros.find(count.text);
      if (words[1] != "unroll" || macro == macros.end() ||
          macro->second.words[2].kind != TokenKind::number) {
        continue;
      }
      // The count is only a hint, so one that goes out of date changes no result.
      const std::string number(macro->second.words[2].text);
      report_dialect(*map, directive.line, "a macro in #pragma unroll", number,
                     {{map->file, count.text, number}}, findings);
    }
  }
}

/// Finds `#define FAST false;` above `#if FAST`.
void check_tested_semicolons(const PlainMacros& macros, Findings& findings) {
  for (const auto& [name, macro] : macros) {
    if (macro.words[3] == ";" &&
        matches(macro.map->file->text(), fmt::format(R"((?m)^\s*#\s*(el)?if[\s!(]+{}\b)", name))) {
      report_dialect(*macro.map, macro.words[3].line, "a semicolon in a macro that #if tests",
                     "the macro without it", {{macro.map->file, macro.words[3].text, ""}},
                     findings);
    }
  }
}

/// Finds `"in " __FUNCTION__`. Only for MSVC is that name a string, which can be joined to others.
void check_joined_function_names(const CodeMap& map, const Tokens& tokens, Findings& findings) {
  const std::string stand_in = "CUWELD_FUNCTION";
  for (Index at = 0; at < tokens.size(); ++at) {
    const bool is_joined = tokens[at - 1].kind == TokenKind::string ||
                           tokens[at + 1].kind == TokenKind::string ||
                           (tokens[at - 1] == "(" && tokens.is_word(at + 1));
    if (tokens[at] != "__FUNCTION__" || !is_joined ||
        map.code.at_line(tokens[at].line) != Presence::always) {
      continue;
    }
    report_dialect(map, tokens[at].line, "__FUNCTION__ joined to a string",
                   "it as an argument of its own", {{map.file, tokens[at].text, stand_in}},
                   findings);
    Repair& repair = findings.back().repair;
    repair.uses = {{stand_in, map.file, tokens[tokens[0] == "define" ? 0 : at].line}};
    repair.warning = "outside MSVC, this text now has the file's name in place of the function's";
  }
}

}  // namespace

void check_microsoft_macros(const TreeMap& tree, Findings& findings) {
  for (const CodeMap* const map : tree.files()) {
    if (map->mentions("__FUNCTION__")) {
      map->for_each_run(
          [&](const Tokens& tokens) { check_joined_function_names(*map, tokens, findings); });
    }
  }
  const PlainMacros plain = plain_macros(tree);
  check_unroll_counts(tree, plain, findings);
  check_tested_semicolons(plain, findings);
  const std::vector<MacroDefinition> macros = pasting_and_variadic_macros(tree);
  if (macros.empty()) {
    return;
  }
  const FewestArguments fewest = count_arguments(tree, macros);
  for (const MacroDefinition& macro : macros) {
    if (const auto used = fewest.find(macro.words[1].text); used != fewest.end()) {
      check_macro(macro, used->second, findings);
    }
  }
}

}  // namespace cuweld
