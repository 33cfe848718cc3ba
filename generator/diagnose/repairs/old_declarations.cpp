// Declarations and spellings that MSVC has kept from before the standard.

#include <fmt/format.h>

#include <algorithm>

#include "diagnose/reading/variable_syntax.hpp"
#include "diagnose/repairs/dialect_finding.hpp"
#include "diagnose/repairs/microsoft_dialect.hpp"
#include "support/pattern.hpp"

namespace cuweld {
namespace {

class OldDeclarationsChecker {
 public:
  OldDeclarationsChecker(const CodeMap& map, Findings& findings)
      : map_(map), tokens_(map.tokens()), findings_(findings) {}

  void check(bool has_tr1) {
    for (Index at = 0; at < tokens_.size(); ++at) {
      if (tokens_.is_word(at) && (at == 0 || tokens_.is_any(at - 1, "; { }"))) {
        check_second_types(at);
      }
      if (tokens_[at].kind == TokenKind::number) {
        check_suffix(at);
      } else if (tokens_.is_any(at, "struct class union enum")) {
        check_specifiers_of_type(at);
      } else if (tokens_[at] == "each" && tokens_[at - 1] == "for") {
        check_for_each(at);
      } else if (tokens_[at] == "tr1" && tokens_[at - 2] == "std" && !has_tr1) {
        report(at, "std::tr1", "std", {map_.replace({at - 1, at + 1}, "")});
      }
    }
    for (const MappedFunction& function : map_.functions) {
      const Index last = function.whole.end - 2;
      if (!function.has_body && tokens_[last] == "NULL" && tokens_[last - 1] == "=" &&
          tokens_.mentions(function.head(), "virtual")) {
        report(last, "= NULL for a pure function", "= 0", {map_.replace({last, last + 1}, "0")});
      }
    }
  }

 private:
  void report(Index at, const std::string& subject, const std::string& standard_form,
              std::vector<SourceEdit> edits) {
    report_dialect(map_, tokens_[at].line, subject, standard_form, std::move(edits), findings_);
  }

  /// With the spaces that follow.
  [[nodiscard]] SourceEdit removal_of(Span span) const {
    const std::string_view piece = map_.piece(span);
    const std::string_view text = map_.file->text();
    const auto start = static_cast<std::size_t>(piece.data() - text.data());
    return {map_.file,
            text.substr(start, text.find_first_not_of(" \t", start + piece.size()) - start), ""};
  }

  /// Finds `static struct Point {...};`, which declares no variable.
  void check_specifiers_of_type(Index keyword) {
    Index first = keyword;
    while (tokens_.is_any(first - 1, "static extern const")) {
      --first;
    }
    if (first != keyword && tokens_.is_word(keyword + 1) && tokens_[keyword + 2] == "{" &&
        tokens_[tokens_.after(keyword + 2)] == ";") {
      report(keyword, tokens_.text({first, keyword}) + " before a type that has no variable",
             "the type alone", {removal_of({first, keyword})});
    }
  }

  /// Finds `__device__ int n, double x;`. On Windows, nvcc gave each variable the type before it.
  void check_second_types(Index first) {
    const MappedVariable variable = read_variable(tokens_, first);
    if (variable.type.empty() || !variable.has_name || variable.is_const ||
        !tokens_.is_any(variable.name + 1, "= , [") ||
        !tokens_.mentions({first, variable.type.first}, "__device__ __constant__ __shared__")) {
      return;
    }
    const std::string specifiers = tokens_.text({first, variable.type.first});
    for (const Span item : tokens_.items({first, tokens_.find_outside(first, ";")})) {
      if (item.first != first && read_variable(tokens_, item.first).is_builtin) {
        const std::string_view comma = tokens_[item.first - 1].text;
        const bool has_gap = comma.end() != tokens_[item.first].text.begin();
        report(item.first, "a second type in one declaration", "a declaration for each type",
               {{map_.file, comma, fmt::format("; {}{}", specifiers, has_gap ? "" : " ")}});
      }
    }
  }

  void check_for_each(Index each) {
    const Index in = tokens_.find_outside(each + 2, "in");
    if (tokens_[each + 1] == "(" && tokens_[in] == "in") {
      report(each, "for each", "a range-based for",
             {removal_of({each, each + 1}), map_.replace({in, in + 1}, ":")});
    }
  }

  void check_suffix(Index at) {
    const std::string_view number = tokens_[at].text;
    if (number.ends_with("i64") || number.ends_with("I64")) {
      report(at, "the suffix i64", "LL", {{map_.file, number.substr(number.size() - 3), "LL"}});
    }
  }

  const CodeMap& map_;
  const Tokens& tokens_;
  Findings& findings_;
};

/// Finds `enum Colour;`. MSVC gives every such enumeration the type int, and with that said, it can
/// be declared ahead.
void check_enumerations_declared_ahead(const TreeMap& tree, Findings& findings) {
  struct Enumeration {
    std::vector<SourceEdit> edits;
    const CodeMap* declared_in = nullptr;
    unsigned line = 0;
  };
  std::map<std::string_view, Enumeration> enumerations;
  for (const CodeMap* const map : tree.files()) {
    const Tokens& tokens = map->tokens();
    if (!map->mentions("enum")) {
      continue;
    }
    for (Index at = 0; at < tokens.size(); ++at) {
      if (tokens[at] != "enum" || !tokens.is_any(at + 2, "; {") || !tokens.is_word(at + 1)) {
        continue;
      }
      Enumeration& enumeration = enumerations[tokens[at + 1].text];
      enumeration.edits.push_back(map->insert_after(at + 1, " : int"));
      if (tokens[at + 2] == ";") {
        enumeration.declared_in = map;
        enumeration.line = tokens[at].line;
      }
    }
  }
  for (auto& [name, one] : enumerations) {
    if (one.declared_in != nullptr) {
      report_dialect(*one.declared_in, one.line, "an enum that is declared ahead without its type",
                     fmt::format("enum {} : int, here and in its definition", name),
                     std::move(one.edits), findings);
    }
  }
}

/// Whether other files declare it as an ordinary function, and none of them defines it.
bool is_declared_for_others(const TreeMap& tree, const CodeMap& map,
                            const MappedFunction& function) {
  bool is_declared = false;
  for (const TreeFunction& one : tree.functions(function.name)) {
    if (one.map == &map || one->owner != function.owner ||
        one->parameters.size() != function.parameters.size()) {
      continue;
    }
    if (one->has_body || one.map->tokens().mentions(one->head(), "inline __forceinline__")) {
      return false;
    }
    is_declared = true;
  }
  return is_declared;
}

/// Finds an inline function that only one source defines. MSVC keeps its code for the others.
void check_inline_definitions(const TreeMap& tree, const CodeMap& map, Findings& findings) {
  const Tokens& tokens = map.tokens();
  if (map.file->is_included || !map.mentions("inline")) {
    return;
  }
  for (const MappedFunction& function : map.functions) {
    const Index keyword = function.whole.first;
    if (tokens[keyword] == "inline" && function.has_body && function.template_types.empty() &&
        (function.is_qualified || !function.is_member()) &&
        !tokens.mentions(function.head(), "static __device__") &&
        is_declared_for_others(tree, map, function)) {
      report_dialect(
          map, tokens[keyword].line, "an inline function that is declared for other sources",
          "it without inline",
          {{map.file, {tokens[keyword].text.data(), tokens[keyword + 1].text.data()}, ""}},
          findings);
    }
  }
}

/// libstdc++ has the namespace too, but only in headers of its own.
bool may_include_tr1(const CodeMap* map) {
  return std::ranges::any_of(map->file->outline.includes, [](const Include& one) {
    return matches(one.text, R"(\btr1/|^boost/)");
  });
}

}  // namespace

void check_old_declarations(const TreeMap& tree, Findings& findings) {
  const bool has_tr1 = std::ranges::any_of(tree.files(), may_include_tr1);
  for (const CodeMap* const map : tree.files()) {
    OldDeclarationsChecker(*map, findings).check(has_tr1);
    if (tree.is_from_visual_studio()) {
      check_inline_definitions(tree, *map, findings);
    }
  }
  check_enumerations_declared_ahead(tree, findings);
}

}  // namespace cuweld
