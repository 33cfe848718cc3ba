// Reads a Makefile's lines: conditions, assignments and rules.

#include <set>

#include "build/scripts/recipes.hpp"
#include "build/scripts/shell_words.hpp"
#include "support/pattern.hpp"
#include "support/text.hpp"

namespace cuweld {
namespace {

constexpr std::uintmax_t largest_included_file = 1 << 20;

class MakefileReader {
 public:
  MakefileReader(const SourceTree& tree, const SourceFile& file)
      : tree_(tree), file_(file), variables_(BuildSystem::make, tree.root() / file.folder()) {}

  Script read() {
    script_.choices.file = &file_;
    read_lines(logical_lines(file_.text(), &file_));
    rules_ = without_static_patterns(std::move(rules_), variables_);
    // A file that was not read may have changed make's defaults, or added rules.
    if (!variables_.has_unread_include()) {
      for (const auto& [name, program] :
           {std::pair{"CC", "cc"}, {"CXX", "g++"}, {"FC", "f77"}, {"AR", "ar"}}) {
        if (!variables_.has(name)) {
          variables_.set(name, {program, {}});
        }
      }
      add_built_in_rules(rules_, variables_, tree_.root() / file_.folder());
    }
    script_.commands = commands_of(rules_, variables_);
    return std::move(script_);
  }

 private:
  void read_lines(std::vector<TracedText> lines) {
    for (TracedText& line : lines) {
      if (open_blocks_ > 0) {
        line.weaken(Certainty::conditional);
      }
      if (is_in_rule_ && line.text().starts_with('\t')) {
        rules_.back().lines.push_back(line.part(search(line.text(), R"(^[\s@+-]*(.*))").view(1)));
      } else if (!read_directive(line) && !read_assignment(line)) {
        read_rule(line);
      }
    }
  }

  bool read_directive(const TracedText& line) {
    const Match directive =
        search(line.text(), R"(^\s*(ifn?eq|ifn?def|define|endif|endef|-?include)\b(?!\s*[:+?]?=))");
    if (!directive) {
      return false;
    }
    if (directive[1].ends_with("include")) {
      read_included(line);
    } else if (directive[1].starts_with("end")) {
      open_blocks_ = std::max(0, open_blocks_ - 1);
    } else {
      ++open_blocks_;
      note_switch(line);
    }
    return true;
  }

  void read_included(const TracedText& line) {
    // Lists of dependencies hold no commands.
    if (matches(line.text(), R"(\.d\b)")) {
      return;
    }
    const std::string name = search(line.text(), R"(^\s*include\s+([\w./-]+)\s*$)")[1];
    const fs::path path = tree_.root() / file_.folder() / name;
    // A file that is not there is given the largest size there is.
    std::error_code failure;
    if (name.empty() || fs::file_size(path, failure) > largest_included_file ||
        !included_.insert(name).second) {
      variables_.note_unread_include();
      return;
    }
    const SourceFile* const file = tree_.at(file_.folder() / name);
    script_.included.insert(file);
    read_lines(
        logical_lines(file != nullptr ? file->text() : SavedText(read_file(path)).text(), file));
  }

  void note_switch(const TracedText& line) {
    static const Pattern test(R"re((?x) ^\s* (?|
        ifeq  \s*\(\s* "?\$[({] (\w+) [)}]"? \s*,\s* "? (\w+)
      | ifneq \s*\(\s* "?\$[({] (\w+) [)}]"? \s*,\s* "? (?:0|no|) "? \s*\)
      | ifdef \s+ (\w+)
    ))re");
    if (const Match match = test.find(line.text())) {
      script_.choices.switches.push_back(
          {match[1], match[2].empty() ? "1" : match[2], line.origin().place()});
    }
  }

  bool read_assignment(const TracedText& line) {
    if (const Match set = search(
            line.text(), R"(^\s*(?:(?:export|override)\s+)?([\w.-]+)\s*([:+?]*)=\s*(.*?)\s*$)")) {
      is_in_rule_ = false;
      assign(set[1], set[2], line.part(set.view(3)));
      script_.variables.push_back({set[1], set[3], line.origin().place()});
      return true;
    }
    // It holds for some targets only, as in: debug: FLAGS += -G
    if (const Match specific = search(line.text(), R"(^[^:=]+:\s*(\w+)\s*[:+?]*=(.*))")) {
      TracedText value = line.part(specific.view(2));
      value.weaken(Certainty::conditional);
      variables_.append(specific[1], value);
      return true;
    }
    return false;
  }

  /// `how` is what stands before the `=`.
  void assign(const std::string& name, const std::string& how, TracedText value) {
    if (how == "?" && variables_.has(name)) {
      return;
    }
    if (how.starts_with(':')) {
      value = variables_.expand(value);
    }
    if (open_blocks_ > 0) {
      value.weaken(Certainty::conditional);
    }
    if (how == "+" || open_blocks_ > 0) {
      variables_.append(name, value);
    } else {
      variables_.set(name, value);
    }
  }

  void read_rule(const TracedText& line) {
    // The old way to write a pattern rule, as in .cu.o:
    if (const Match suffixes = search(line.text(), R"(^(\.\w+)(\.\w+)\s*:\s*$)")) {
      rules_.push_back({{"%" + suffixes[2], line.origin()}, {"%" + suffixes[1], line.origin()}});
      is_in_rule_ = true;
    } else if (const Match head =
                   search(line.text(), R"(^((?:[^:$]++|\$\([^)]*\)|\$)+)::?([^|;]*))")) {
      rules_.push_back({line.part(head.view(1)), line.part(head.view(2))});
      is_in_rule_ = true;
    }
  }

  const SourceTree& tree_;
  const SourceFile& file_;
  ScriptVariables variables_;
  Script script_;
  std::vector<Rule> rules_;
  std::set<std::string> included_;
  bool is_in_rule_ = false;
  /// How many conditions and definitions are around the line.
  int open_blocks_ = 0;
};

}  // namespace

Script read_makefile(const SourceTree& tree, const SourceFile& file) {
  return MakefileReader(tree, file).read();
}

}  // namespace cuweld
