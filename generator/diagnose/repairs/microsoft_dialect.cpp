#include "diagnose/repairs/microsoft_dialect.hpp"

#include <array>

#include "diagnose/analysis.hpp"
#include "diagnose/compat_includes.hpp"
#include "diagnose/repairs/dialect_finding.hpp"
#include "diagnose/repairs/jumps.hpp"
#include "diagnose/repairs/respellings.hpp"
#include "support/platform.hpp"

namespace cuweld {
namespace {

/// GCC before 14 has these only outside std.
constexpr std::string_view functions_missing_from_std =
    "acosf asinf atanf atan2f ceilf cosf coshf expf fabsf floorf fmodf frexpf ldexpf logf log10f "
    "modff powf sinf sinhf sqrtf tanf tanhf ceill fabsl floorl logl powl sqrtl";

/// Elsewhere the word may be a macro that stands for a namespace or a keyword.
bool is_of_visual_studio(const TreeMap& tree, const CodeMap& /*map*/) {
  return tree.is_from_visual_studio();
}

constexpr std::array microsoft_spellings = std::to_array<Respelling>({
    {"friend __host__? __device__? __forceinline__|__inline__|inline? [static]", "",
     "static in a friend declaration", "it without static"},
    {"[unsigned|long|short] int main (", "", "a main that returns no int", "int main"},
    {"[unsigned|long|bool|float|double] main (", "int", "a main that returns no int", "int main"},
    {"template < > [static]", "", "static before a specialisation", "it without static"},
    {">|(|,|;|{|const [typename] NAME NAME|*|&", "", "typename before a plain name",
     "the name alone", is_of_visual_studio},
    // libstdc++ has parameters of these names, so they cannot be defined away.
    {"(|, [__in|__out|__inout|__in_opt|__out_opt|__inout_opt] NAME", "",
     "an annotation of a parameter", "the parameter without it"},
    {") const? [abstract] ;", "= 0", "abstract for a pure function", "= 0"},
    {") const? override? [sealed] ;|{", "final", "sealed", "final"},
    {"class|struct NAME [sealed] :|{", "final", "sealed", "final"},
    {"sizeof [bool|char|short|int|float|double] )|;|,", "({})", "sizeof without brackets",
     "brackets around the type"},
    {"std :: [uniform_real|uniform_int] <", "{}_distribution", "a distribution's name from TR1",
     "its name with _distribution"},
});

class DialectChecker {
 public:
  DialectChecker(const CodeMap& map, Findings& findings)
      : map_(map), file_(*map.file), tokens_(map.tokens()), findings_(findings) {}

  void check() {
    for (Index at = 0; at < tokens_.size(); ++at) {
      if (tokens_[at].kind == TokenKind::string) {
        check_format(at);
      } else if (tokens_.is_word(at) && file_.kind != FileKind::c) {
        check_word(at);
      }
    }
  }

 private:
  void check_word(Index at) {
    const Token& word = tokens_[at];
    if (word == "void") {
      check_main(at);
    } else if (word == "class" || word == "struct") {
      check_members(at);
    } else if (word == "std") {
      check_math_function(at);
      check_filesystem(at);
    } else if (word == "template") {
      check_instantiation(at);
    } else if (word == "goto") {
      check_jump(at);
    } else if (word == "throw") {
      check_thrown_exception(at);
    } else if (word == "exception") {
      check_base_exception(at);
    } else if (word == "swap") {
      check_swap(at);
    } else if (word == "unsigned" || word == "long") {
      check_cast(at);
    }
  }

  /// The text from the start of one token to the start of another.
  [[nodiscard]] std::string_view text_between(Index first, Index end) const {
    return {tokens_[first].text.data(), tokens_[end].text.data()};
  }

  void report(Index at, const std::string& subject, const std::string& standard_form,
              std::vector<SourceEdit> edits) {
    report_dialect(map_, tokens_[at].line, subject, standard_form, std::move(edits), findings_);
  }

  [[nodiscard]] bool is_body_of_lambda(Index open) const {
    const Index before = tokens_[open - 1] == ")" ? tokens_.partner(open - 1) - 1 : open - 1;
    return tokens_[open] == "{" && tokens_.is_any(before, "] __device__ mutable");
  }

  void check_main(Index at) {
    const Index name = at + (tokens_[at + 1] == "__cdecl" ? 2 : 1);
    if (!tokens_.is_any(name, "main _tmain") || tokens_[name + 1] != "(" ||
        !file_.outline.has_main()) {
      return;
    }
    std::vector<SourceEdit> edits = {{&file_, tokens_[at].text, "int"}};
    const Span body = tokens_.inside(tokens_.after(name + 1));
    for (Index inner = body.first; inner < body.end; ++inner) {
      if (is_body_of_lambda(inner)) {
        inner = tokens_.partner(inner);
      } else if (tokens_[inner] == "return" && tokens_[inner + 1] == ";") {
        edits.push_back(map_.insert_after(inner, " 0"));
      }
    }
    report(at, "void main", "int main", std::move(edits));
  }

  /// Finds the `Shape::` in `class Shape { float Shape::area(); };`.
  void check_members(Index keyword) {
    // Macros and attributes may stand before the name.
    Index name = keyword + 1;
    while (tokens_.is_word(name) && tokens_[name + 1] != "final" &&
           (tokens_.is_word(name + 1) || tokens_[name + 1] == "(")) {
      name = tokens_[name + 1] == "(" ? tokens_.after(name + 1) : name + 1;
    }
    if (!tokens_.is_word(name) || !tokens_.is_any(name + 1, "{ : final")) {
      return;
    }
    const Span body = tokens_.inside(tokens_.find_outside(name, "{ ;"));
    bool may_declare = true;
    for (Index at = body.first; at < body.end; at = tokens_.after(at)) {
      if (tokens_.is_any(at, "; {")) {
        may_declare = true;
      } else if (tokens_.is_any(at, "= ( friend using typedef")) {
        may_declare = false;
      } else if (may_declare && tokens_[at] == tokens_[name].text && is_qualifier_of_function(at)) {
        report(at, fmt::format("{0}:: before a member inside {0}", tokens_[at].text),
               "the member's name alone", {{&file_, text_between(at, at + 2), ""}});
      }
    }
  }

  [[nodiscard]] bool is_qualifier_of_function(Index at) const {
    return tokens_[at - 1] != "::" && tokens_[at + 1] == "::" &&
           (tokens_.is_any(at + 2, "~ operator") ||
            (tokens_.is_word(at + 2) && tokens_[at + 3] == "(" && tokens_[at + 4] != "*"));
  }

  /// Finds `template List<int>;`.
  void check_instantiation(Index keyword) {
    if (tokens_.is_any(keyword - 1, "; { }") && tokens_.may_open_angle(keyword + 2) &&
        tokens_[tokens_.angle_partner(keyword + 2) + 1] == ";") {
      report(keyword, "an instantiation without the word class", "template class",
             {map_.insert_after(keyword, " class")});
    }
  }

  void check_jump(Index keyword) {
    const std::string_view name = tokens_[keyword + 1].text;
    // The first jump to a label passes all that the later ones do.
    if (keyword < next_labels_[name]) {
      return;
    }
    const Jump jump = follow_jump(tokens_, keyword);
    next_labels_[name] = jump.label;
    std::vector<SourceEdit> edits = edits_for_jump(map_, jump);
    if (!edits.empty()) {
      report(keyword, "a goto past a variable's initialisation",
             "braces around the statements that it skips", std::move(edits));
    }
  }

  void check_math_function(Index at) {
    if (tokens_[at - 1] == "::" || tokens_[at + 1] != "::" ||
        !tokens_.is_any(at + 2, functions_missing_from_std)) {
      return;
    }
    // The colons stay, so that no function of the project's can be taken for it.
    const std::string name(tokens_[at + 2].text);
    report(at, "std::" + name, "::" + name, {{&file_, tokens_[at].text, ""}});
  }

  /// MSVC's <filesystem> had its names in std::experimental.
  void check_filesystem(Index at) {
    const std::vector<Include>& includes = file_.outline.includes;
    const auto has_header = [&](std::string_view name) {
      return std::ranges::find(includes, name, &Include::text) != includes.end();
    };
    if (tokens_[at + 2] == "experimental" && tokens_[at + 4] == "filesystem" &&
        has_header("filesystem") && !has_header("experimental/filesystem")) {
      const Index end = tokens_[at + 6] == "v1" ? at + 7 : at + 5;
      report(at, "std::experimental::filesystem from <filesystem>", "std::filesystem",
             {map_.replace({at + 2, end}, "filesystem")});
    }
  }

  void check_thrown_exception(Index keyword) {
    const Index first = keyword + (tokens_[keyword + 1] == "new" ? 2 : 1);
    const bool has_std = tokens_[first] == "std" && tokens_[first + 1] == "::";
    const Index name = has_std ? first + 2 : first;
    if (tokens_[name] != "exception" || tokens_[name + 1] != "(" ||
        (!has_std && !file_.outline.uses_namespace_std)) {
      return;
    }
    const Span arguments = tokens_.inside(name + 1);
    // A name alone may be another exception, which is copied.
    const bool is_name = arguments.end == arguments.first + 1 && tokens_.is_word(arguments.first);
    if (tokens_.items(arguments).size() != 1 || (is_name && contains(file_.text(), "catch"))) {
      return;
    }
    report_exception({name});
  }

  /// Finds a class whose constructor hands a text to its base std::exception.
  void check_base_exception(Index base) {
    const Index open = base + 1;
    if (tokens_[open] != "{" || tokens_[base - (tokens_[base - 1] == "::" ? 3 : 1)] != "public") {
      return;
    }
    std::vector<Index> names = {base};
    for (Index at = open + 1; at < tokens_.partner(open); at = tokens_.after(at)) {
      if (tokens_[at] != "exception" || tokens_[at + 1] != "(") {
        continue;
      }
      if (tokens_.items(tokens_.inside(at + 1)).size() != 1) {
        return;
      }
      names.push_back(at);
    }
    // One that is given another exception copies it, which is standard.
    const bool has_text = tokens_.mentions(tokens_.inside(open), "char string");
    if (names.size() > 1 && has_text) {
      report_exception(names);
    }
  }

  void report_exception(const std::vector<Index>& names) {
    std::vector<SourceEdit> edits;
    edits.reserve(names.size() + 1);
    for (const Index name : names) {
      edits.push_back(map_.replace({name, name + 1}, "runtime_error"));
    }
    const std::vector<Include>& includes = file_.outline.includes;
    if (std::ranges::find(includes, "stdexcept", &Include::text) == includes.end()) {
      const std::size_t place = place_for_include(file_, tokens_[names[0]].line);
      edits.push_back(
          {&file_, std::string_view(file_.text()).substr(place, 0), "#include <stdexcept>\n"});
    }
    report(names.back(), "std::exception with a text", "std::runtime_error", std::move(edits));
  }

  /// Finds `list.swap(std::vector<int>());`.
  void check_swap(Index at) {
    const Span argument = tokens_.inside(at + 1);
    const Index type = argument.first + (tokens_[argument.first] == "std" ? 2 : 0);
    if (tokens_[at - 1] != "." || !tokens_.is_any(at - 3, "; { }") ||
        !tokens_.is_any(type, "vector deque list map set queue") || tokens_[type + 1] != "<" ||
        tokens_.after(tokens_.angle_partner(type + 1) + 1) != argument.end) {
      return;
    }
    const std::string form =
        fmt::format("{}.swap({})", tokens_.text(argument), tokens_[at - 2].text);
    report(at, "a swap with a temporary", form, {map_.replace({at - 2, argument.end + 1}, form)});
  }

  /// Finds `unsigned int(x)`, where a cast may have only one word.
  void check_cast(Index at) {
    Index open = at + 1;
    while (tokens_.is_any(open, "char short int long double")) {
      ++open;
    }
    if (open == at + 1 || tokens_[open] != "(" || tokens_.is_any(open + 1, ") * &") ||
        !tokens_.is_any(at - 1, "= += -= *= |= == != return + - * / % ? [ ( ,")) {
      return;
    }
    // In a list of parameters it may be the type of a function.
    if (tokens_.is_any(open + 1, "const void char int unsigned long float double") &&
        tokens_[open + 2] != "(") {
      return;
    }
    const std::string type = tokens_.text({at, open});
    report(at, fmt::format("a cast of the form {}(x)", type), fmt::format("({})(x)", type),
           {map_.insert_before(at, "("), map_.insert_after(open - 1, ")")});
  }

  /// glibc takes %I64d for a number that is 64 letters wide.
  void check_format(Index at) {
    for (const Match& format :
         pattern(R"((?<!%)%[-+0#]*\d*(I64)[diuxXo])").find_all(tokens_[at].text)) {
      report(at, "I64 in a format", "ll in its place", {{&file_, format.view(1), "ll"}});
    }
  }

  const CodeMap& map_;
  const SourceFile& file_;
  const Tokens& tokens_;
  Findings& findings_;
  std::map<std::string_view, Index> next_labels_;
};

}  // namespace

void check_microsoft_dialect(const Project& project, Findings& findings) {
  if (on_windows) {
    return;
  }
  const TreeMap& tree = project.units().code();
  for (const UnitFile& one : compiled_files(project.units())) {
    if (one.is_certain) {
      DialectChecker(project.units().map_of(*one.file), findings).check();
    }
  }
  check_bound_locals(tree, findings);
  check_bound_temporaries(tree, findings);
  check_changed_types(tree, findings);
  check_dependent_names(tree, findings);
  check_hidden_friends(tree, findings);
  check_integer_arguments(tree, findings);
  check_late_declarations(tree, findings);
  check_microsoft_macros(tree, findings);
  check_old_declarations(tree, findings);
  check_respellings(tree, microsoft_spellings, findings);
  check_template_heads(tree, findings);
}

}  // namespace cuweld
