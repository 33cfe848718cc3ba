#include "diagnose/repairs/name_clashes.hpp"

#include <algorithm>

#include "diagnose/analysis.hpp"
#include "diagnose/reading/reading_order.hpp"
#include "diagnose/reading/system_headers.hpp"
#include "diagnose/reading/tree_map.hpp"
#include "diagnose/repairs/taken_names.hpp"
#include "source/directives.hpp"
#include "support/platform.hpp"

namespace cuweld {
namespace {

struct OwnName {
  const CodeMap* map;
  Index at;
  const TakenName* taken;
  bool is_function;
  /// Its type is the library's, so GCC without nvcc takes it for the definition of that function.
  bool may_replace_library = false;

  [[nodiscard]] std::string_view name() const { return map->tokens()[at].text; }
  [[nodiscard]] unsigned line() const { return map->tokens()[at].line; }
};

std::vector<OwnName> taken_names_in(const CodeMap& map) {
  std::vector<OwnName> names;
  for (const MappedVariable& variable : map.globals) {
    if (const TakenName* const taken = clash_of(map.tokens(), variable)) {
      names.push_back({&map, variable.name, taken, false});
    }
  }
  for (const MappedFunction& function : map.functions) {
    if (const TakenName* const taken = clash_of(map.tokens(), function)) {
      const std::string_view result = function.result.type_name;
      const bool has_usual_result = function.name == "random"
                                        ? result == "long"
                                        : is_any_of(result, {"float", "double", "long"});
      names.push_back({&map, function.name_start, taken, true, has_usual_result});
    }
  }
  std::erase_if(
      names, [&](const OwnName& one) { return map.code.at_line(one.line()) != Presence::always; });
  return names;
}

/// Gives one global name a new spelling, in the files that can see it.
class Renamer {
 public:
  Renamer(const TreeMap& tree, const OwnName& own)
      : tree_(tree), own_(own), new_name_("my_" + std::string(own.name())) {}

  void rename_in(const CodeMap& map) {
    const Tokens& tokens = map.tokens();
    std::set<Index> members;
    for (const MappedClass& one : map.classes) {
      for (const MappedVariable& member : one.members) {
        members.insert(member.name);
      }
    }
    for (const MappedFunction& function : map.functions) {
      if (function.is_member()) {
        members.insert(function.name_start);
      }
    }
    for (Index at = 0; at < tokens.size(); ++at) {
      is_certain_ = is_certain_ && tokens[at] != new_name_;
      if (tokens[at] != own_.name() || is_qualified(tokens, at)) {
        continue;
      }
      if (tokens[at - 1] != "::" && (members.contains(at) || is_hidden_at(map, at))) {
        is_ever_hidden_ = true;
      } else if (!is_call_of_library(map, at)) {
        edits_.push_back(map.replace({at, at + 1}, new_name_));
      }
    }
    rename_in_unread_text(map);
  }

  /// Empty if it is not certain what each mention means.
  [[nodiscard]] std::vector<SourceEdit> edits() const {
    return is_certain_ && !(is_ever_hidden_ && has_unread_mention_) ? edits_
                                                                    : std::vector<SourceEdit>();
  }
  [[nodiscard]] const std::string& new_name() const { return new_name_; }

 private:
  static bool is_qualified(const Tokens& tokens, Index at) {
    return tokens.is_any(at - 1, ". ->") ||
           (tokens[at - 1] == "::" && tokens.is_word(at - 2) && tokens[at - 2] != "return");
  }

  [[nodiscard]] bool is_hidden_at(const CodeMap& map, Index at) const {
    const MappedFunction* const function = map.function_at(at);
    const auto has_it = [&](std::string_view owner) {
      return tree_.has_member(owner, own_.name());
    };
    return map.local_at(at) != nullptr ||
           (function != nullptr && function->is_member() &&
            std::ranges::any_of(tree_.lineage_of(function->owner), has_it));
  }

  /// As in `time(NULL)`, where the project's `time` is a variable.
  [[nodiscard]] bool is_call_of_library(const CodeMap& map, Index at) const {
    const auto is_declared_here = [&](const MappedVariable& one) { return one.name == at; };
    const TreeVariable global = tree_.global(own_.name());
    return !own_.is_function && map.tokens()[at + 1] == "(" && !(global && global->is_typedef) &&
           std::ranges::none_of(map.globals, is_declared_here);
  }

  /// In macros and in the branches for Windows, nothing is known of scopes.
  void rename_in_unread_text(const CodeMap& map) {
    std::vector<Token> directives;
    const Tokens all(map.file->text(), &directives);
    for (Index at = 0; at < all.size(); ++at) {
      if (all[at] == own_.name() && map.code.at_line(all[at].line) == Presence::never) {
        rename_unread(map, all, at);
      }
    }
    for (const Token& directive : directives) {
      const Tokens words = words_of_directive(directive);

      if (words[0] != "define" ||
          (macro_has_parameters(words) && words.mentions(words.inside(2), own_.name()))) {
        continue;
      }
      is_certain_ = is_certain_ && words[1] != own_.name();
      for (Index at = 2; at < words.size(); ++at) {
        if (words[at] == own_.name()) {
          rename_unread(map, words, at);
        }
      }
    }
  }

  void rename_unread(const CodeMap& map, const Tokens& tokens, Index at) {
    if (!is_qualified(tokens, at)) {
      has_unread_mention_ = true;
      edits_.push_back({map.file, tokens[at].text, new_name_});
    }
  }

  const TreeMap& tree_;
  OwnName own_;
  std::string new_name_;
  std::vector<SourceEdit> edits_;
  bool is_certain_ = true;
  bool is_ever_hidden_ = false;
  bool has_unread_mention_ = false;
};

class GlobalClashChecker {
 public:
  explicit GlobalClashChecker(const Units& units) : units_(units), tree_(units.code()) {
    for (const CodeMap* const map : tree_.files()) {
      if (std::vector<OwnName> names = taken_names_in(*map); !names.empty()) {
        suspects_[map->file] = std::move(names);
      }
    }
  }

  void check(Findings& findings) {
    if (suspects_.empty()) {
      return;
    }
    for (const SourceFile* const source : units_.built_sources()) {
      find_clashes(units_.unit_of(*source));
    }
    for (const auto& [name, own] : clashes_) {
      Renamer renamer(tree_, own);
      for (const SourceFile* const file : files_that_see(own)) {
        renamer.rename_in(units_.map_of(*file));
      }
      Finding& finding = findings.emplace_back(about(name, {own.map->file, own.line()}, false));
      finding.repair.edits = renamer.edits();
      if (!finding.repair.empty()) {
        finding.fix = "rename it, or run cuweld check --fix, which calls it " + renamer.new_name();
      }
    }
  }

 private:
  void find_clashes(const Unit& unit) {
    for (const UnitFile& one : unit.files) {
      const auto names = suspects_.find(one.file);
      if (names == suspects_.end() || !one.is_certain || unit.is_c()) {
        continue;
      }
      for (const OwnName& own : names->second) {
        if (clashes_in(unit, own)) {
          clashes_.try_emplace(own.name(), own);
        }
      }
    }
  }

  [[nodiscard]] bool clashes_in(const Unit& unit, const OwnName& own) const {
    const bool is_allowed =
        own.may_replace_library && !unit.is_cuda && !tree_.is_from_visual_studio();
    const bool is_cxx17 = tree_.is_cxx17() || unit.includes("thrust/version.h");
    // A library of which nothing is known is likely to bring the C library's common headers.
    const bool may_come_with_library = tree_.is_from_visual_studio() && !own.taken->is_in_std &&
                                       own.taken->header != "unistd.h" &&
                                       !unit.has_only_known_headers();
    // Both <cmath> and <string> bring std::byte.
    const bool is_included = unit.includes(own.taken->header) || may_come_with_library ||
                             (own.name() == "byte" && unit.includes("string"));
    return is_included && !is_allowed && (is_cxx17 || !own.taken->needs_cxx17) &&
           (!own.taken->is_in_std || sees_all_of_std(unit));
  }

  /// A using-directive inside a function reaches no further.
  [[nodiscard]] bool sees_all_of_std(const Unit& unit) const {
    return std::ranges::any_of(unit.files, [&](const UnitFile& one) {
      if (!one.is_certain || !one.file->outline.uses_namespace_std) {
        return false;
      }
      const Tokens& tokens = units_.map_of(*one.file).tokens();
      for (Index at = 0; at < tokens.size(); at = tokens.after(at)) {
        if (tokens[at] == "using" && tokens[at + 1] == "namespace" && tokens[at + 2] == "std") {
          return true;
        }
      }
      return false;
    });
  }

  [[nodiscard]] bool is_declared_in(const ReadLines& lines, const OwnName& own) const {
    const CodeMap& map = units_.map_of(*lines.file);
    const auto is_there = [&](Index name) {
      const Token& token = map.tokens()[name];
      return token == own.name() && token.line < lines.end;
    };
    if (!own.is_function) {
      return std::ranges::any_of(map.globals, is_there, &MappedVariable::name);
    }
    return std::ranges::any_of(map.functions, [&](const MappedFunction& one) {
      // One under an #if stands in for the library's, whose name it must keep.
      return is_there(one.name_start) && one.owner.empty() &&
             std::ranges::all_of(one.parameters, &MappedVariable::is_builtin) &&
             map.code.at_line(map.tokens()[one.open].line) == Presence::always;
    });
  }

  [[nodiscard]] std::set<const SourceFile*> files_that_see(const OwnName& own) const {
    std::set<const SourceFile*> files;
    for (const SourceFile* const source : units_.built_sources()) {
      // A header that has been read to its end before the declaration cannot mean it.
      bool is_declared = false;
      for (const ReadLines& lines : reading_order(units_, *source)) {
        is_declared = is_declared || is_declared_in(lines, own);
        if (is_declared) {
          files.insert(lines.file);
        }
      }
    }
    return files;
  }

  const Units& units_;
  const TreeMap& tree_;
  std::unordered_map<const SourceFile*, std::vector<OwnName>> suspects_;
  std::map<std::string_view, OwnName> clashes_;
};

}  // namespace

void check_name_clashes(const Project& project, Findings& findings) {
  if (!on_windows) {
    check_macros_above_headers(project, findings);
    check_names_of_macros(project, findings);
    GlobalClashChecker(project.units()).check(findings);
  }
  check_thrust_namespace(project, findings);
}

}  // namespace cuweld
