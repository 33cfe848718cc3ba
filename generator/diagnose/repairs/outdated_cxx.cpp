#include "diagnose/repairs/outdated_cxx.hpp"

#include <algorithm>
#include <array>

#include "diagnose/analysis.hpp"
#include "diagnose/repairs/dialect_finding.hpp"
#include "diagnose/repairs/respellings.hpp"
#include "support/platform.hpp"

namespace cuweld {
namespace {

bool sees_std(const TreeMap& /*tree*/, const CodeMap& map) {
  return map.file->outline.uses_namespace_std;
}

bool is_json11(const TreeMap& /*tree*/, const CodeMap& map) {
  return map.file->path.ends_with("json11.cpp");
}

constexpr std::array outdated_spellings = std::to_array<Respelling>({
    {";|{|} [auto] char|short|int|long|unsigned|float|double", "", "auto before a type",
     "the type alone"},
    {";|{ [const|static] NAME =", "{} int", "a variable with no type", "int before its name"},
    // With <locale>, std has a second function of each name.
    {"begin ( ) , [tolower|toupper] )", "::{}", "an overloaded function as an argument",
     ":: before its name", sees_std},
    // Many projects carry a json11 that compares its null values by their order.
    {"NUL , std :: [nullptr_t]", "add_pointer<void>::type", "an order of nullptr_t",
     "void* for nullptr_t", is_json11},
    {"void dump ( std :: [nullptr_t] ,", "add_pointer<void>::type", "an order of nullptr_t",
     "void* for nullptr_t", is_json11},
});

/// Finds `"error: "text` in a macro that has a parameter `text`. Since C++11 that is one token.
void check_literal_suffixes(const CodeMap& map, const Tokens& macro, Findings& findings) {
  for (Index at = macro.after(2); at < macro.size(); ++at) {
    const bool touches_string = macro[at - 1].kind == TokenKind::string &&
                                macro[at - 1].text.end() == macro[at].text.begin();
    if (touches_string && macro.is_word(at) &&
        (macro[at] == "__VA_ARGS__" || macro.mentions(macro.inside(2), macro[at].text))) {
      report_dialect(map, macro[at].line, "a macro's parameter that touches a string",
                     "a space between them", {insertion_before(*map.file, macro[at].text, " ")},
                     findings);
    }
  }
}

void check_exception_lists(const CodeMap& map, const Tokens& tokens, Findings& findings) {
  for (Index at = 0; at < tokens.size(); ++at) {
    if (starts_exception_list(tokens, at)) {
      const std::string_view list = text_through(tokens[at], tokens[tokens.partner(at + 1)]);
      report_dialect(map, tokens[at].line, "a list of exceptions", "noexcept(false)",
                     {{map.file, list, "noexcept(false)"}}, findings);
    }
  }
}

/// Finds `&(std::ostringstream() << x)`. That gave a reference to the stream's base class, and now
/// gives the temporary itself. flush() gives the reference as before.
void check_temporary_streams(const CodeMap& map, const Tokens& tokens, Findings& findings) {
  for (Index at = 0; at < tokens.size(); ++at) {
    if (tokens[at + 2] != ")" || tokens[at + 3] != "<" ||
        !tokens.is_any(at, "ostringstream stringstream")) {
      continue;
    }
    Index before = at - (tokens[at - 1] == "::" ? 3 : 1);
    while (tokens[before] == "(") {
      --before;
    }
    // A const reference takes a temporary too.
    const bool is_cast = tokens.is_any(before, "> )") && tokens[before - 1] == "&" &&
                         !tokens.mentions({before - 5, before}, "const");
    if (tokens[before] == "&" || is_cast) {
      report_dialect(map, tokens[at].line, "a reference to a temporary stream",
                     ".flush() before the first <<", {{map.file, tokens[at + 2].text, ").flush()"}},
                     findings);
    }
  }
}

/// Finds `make_pair<A, B>(a, b)`. With the types written out, it now takes only temporaries.
void check_pairs(const TreeMap& tree, const CodeMap& map, Findings& findings) {
  const Tokens& tokens = map.tokens();
  const auto is_variable = [&](Span argument) {
    const Index last =
        tokens[argument.end - 1] == "]" ? tokens.partner(argument.end - 1) - 1 : argument.end - 1;
    return last == argument.first && tree.variable_at(map, last);
  };
  for (Index at = 0; at < tokens.size(); ++at) {
    if (tokens[at] != "make_pair" || !tokens.may_open_angle(at + 1) ||
        (tokens[at - 1] == "::" && tokens[at - 2] != "std")) {
      continue;
    }
    const Index close = tokens.angle_partner(at + 1);
    if (tokens.items({at + 2, close}).size() == 2 && !tokens.mentions({at, close}, "&") &&
        std::ranges::any_of(tokens.items(tokens.inside(close + 1)), is_variable)) {
      report_dialect(map, tokens[at].line, "make_pair of a variable, with its types written out",
                     "pair in its place", {map.replace({at, at + 1}, "pair")}, findings);
    }
  }
}

/// Finds `return false;` in a function that gives a pointer.
void check_false_pointers(const CodeMap& map, Findings& findings) {
  const Tokens& tokens = map.tokens();
  for (const MappedFunction& function : map.functions) {
    // A lambda or a local class has a result of its own.
    if (!function.result.is_pointer || tokens.mentions(function.body, "struct class")) {
      continue;
    }
    for (Index at = function.body.first; at < function.body.end; ++at) {
      if (tokens[at] == "[" && tokens.is_any(at - 1, "= ( ,")) {
        break;
      }
      if (tokens[at] == "return" && tokens[at + 1] == "false" && tokens[at + 2] == ";") {
        report_dialect(map, tokens[at].line, "false for a null pointer", "0",
                       {map.replace({at + 1, at + 2}, "0")}, findings);
      }
    }
  }
}

/// CUDA 13's Thrust and CUB need C++17, whatever the build asks for.
bool uses_thrust_or_cub(const Project& project) {
  return std::ranges::any_of(project.files(), [](const SourceFile& file) {
    return std::ranges::any_of(file.outline.includes, is_cccl_header, &Include::text);
  });
}

}  // namespace

bool starts_exception_list(const Tokens& tokens, Index keyword) {
  if (tokens[keyword] != "throw" || tokens[keyword + 1] != "(" || tokens[keyword + 2] == ")") {
    return false;
  }
  // A throw statement follows a `)` only after a condition, or a macro that stands for one.
  const Index close = keyword - (tokens[keyword - 1] == "const" ? 2 : 1);
  const Index name = tokens.partner(close) - 1;
  return tokens[close] == ")" && !tokens.is_any(name, "if while for") &&
         tokens[name - 1] != "define" && !looks_like_macro(tokens[name].text);
}

void check_outdated_cxx(const Project& project, Findings& findings) {
  if (on_windows) {
    return;
  }
  const TreeMap& tree = project.units().code();
  const bool is_cxx17 = tree.is_cxx17() || uses_thrust_or_cub(project);
  for (const CodeMap* const map : tree.files()) {
    map->for_each_run([&](const Tokens& tokens) {
      if (tokens[0] == "define") {
        check_literal_suffixes(*map, tokens, findings);
      }
      if (is_cxx17 && map->mentions("throw")) {
        check_exception_lists(*map, tokens, findings);
      }
      if (map->mentions("ostringstream") || map->mentions("stringstream")) {
        check_temporary_streams(*map, tokens, findings);
      }
    });
    if (map->mentions("make_pair")) {
      check_pairs(tree, *map, findings);
    }
    check_false_pointers(*map, findings);
  }
  check_respellings(tree, outdated_spellings, findings);
  check_pointer_comparisons(tree, findings);
  check_stream_tests(tree, findings);
}

}  // namespace cuweld
