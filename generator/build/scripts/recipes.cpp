#include "build/scripts/recipes.hpp"

#include <fmt/format.h>

#include <array>
#include <map>
#include <set>
#include <utility>

#include "build/scripts/make_patterns.hpp"
#include "build/scripts/shell_words.hpp"
#include "support/pattern.hpp"
#include "support/text.hpp"

namespace cuweld {
namespace {

struct BuiltInCompiler {
  std::string_view ending;
  std::string_view command;
};

constexpr std::array built_in_compilers = {
    BuiltInCompiler{".c", "$(CC) $(CFLAGS) $(CPPFLAGS)"},
    BuiltInCompiler{".cc", "$(CXX) $(CXXFLAGS) $(CPPFLAGS)"},
    BuiltInCompiler{".cpp", "$(CXX) $(CXXFLAGS) $(CPPFLAGS)"},
    BuiltInCompiler{".f", "$(FC) $(FFLAGS)"},
    BuiltInCompiler{".F", "$(FC) $(FFLAGS) $(CPPFLAGS)"},
};

class BuiltInRules {
 public:
  BuiltInRules(const std::vector<Rule>& rules, ScriptVariables& variables, fs::path folder)
      : variables_(variables), folder_(std::move(folder)) {
    for (const Rule& rule : rules) {
      if (!rule.lines.empty()) {
        note_what_it_makes(rule);
      }
    }
  }

  void add_for(const Rule& rule) {
    const Origin origin = rule.targets.origin();
    const std::string target(trim(variables_.expand(rule.targets).text()));
    const std::string inputs = variables_.expand(rule.prerequisites).text();
    for (const std::string& input : split_words(inputs)) {
      for (const auto& [ending, compiler] : built_in_compilers) {
        const std::string source = fs::path(input).replace_extension(ending).string();
        if (input == target + std::string(ending)) {
          add(target, inputs, fmt::format("{} $(LDFLAGS) $^ $(LDLIBS) -o $@", compiler), origin);
        } else if (input.ends_with(".o") && !has_pattern_for(ending) && is_only_source(source)) {
          add(input, source, fmt::format("{} -c $< -o $@", compiler), origin);
        }
      }
      if (input == target + ".o" && !has_pattern_for(".o")) {
        add(target, inputs, "$(CC) $(LDFLAGS) $^ $(LDLIBS) -o $@", origin);
      }
    }
  }

  [[nodiscard]] const std::vector<Rule>& rules() const { return added_; }

 private:
  void note_what_it_makes(const Rule& rule) {
    for (const std::string& target : split_words(variables_.expand(rule.targets).text())) {
      if (contains(target, "%") || has_unknown(target)) {
        pattern_endings_.insert(search(rule.prerequisites.text(), R"(%(\.\w+))")[1]);
      } else {
        made_.insert(target);
      }
    }
  }

  /// A pattern whose sources have no known ending may be for any.
  [[nodiscard]] bool has_pattern_for(std::string_view ending) const {
    return pattern_endings_.contains(std::string(ending)) || pattern_endings_.contains("");
  }

  [[nodiscard]] bool is_only_source(const std::string& source) const {
    return is_present(folder_ / source) &&
           !is_present(folder_ / fs::path(source).replace_extension(".cu"));
  }

  void add(const std::string& made, const std::string& from, const std::string& command,
           Origin origin) {
    if (made_.insert(made).second) {
      added_.push_back({{made, origin}, {from, origin}, {{command, origin}}});
    }
  }

  ScriptVariables& variables_;
  fs::path folder_;
  std::set<std::string> made_;
  std::set<std::string> pattern_endings_;
  std::vector<Rule> added_;
};

std::string first_word(const std::string& text) { return search(text, R"(\S+)")[0]; }

std::string with_stem_in_each(const std::string& patterns, const std::string& stem) {
  std::string words;
  for (const std::string& one : make_words(patterns)) {
    words += with_stem(one, stem) + " ";
  }
  return words;
}

std::size_t size_of(const Rule& rule) {
  std::size_t size = rule.prerequisites.text().size();
  for (const TracedText& line : rule.lines) {
    size += sizeof line + line.text().size();
  }
  return size;
}

/// Make gives a recipe the prerequisites of every rule for its target, and not only of its own.
class Prerequisites {
 public:
  Prerequisites(const std::vector<Rule>& rules, ScriptVariables& variables)
      : variables_(variables) {
    for (const Rule& rule : rules) {
      if (!rule.lines.empty()) {
        continue;
      }
      for (const std::string& target : make_words(variables.expand(rule.targets).text())) {
        // What is added to an object is its headers, of which there may be thousands.
        if (!contains(target, "%") && !has_unknown(target) && !target.ends_with(".o")) {
          rules_without_recipe_[target].push_back(&rule);
        }
      }
    }
  }

  std::string of(const std::string& target, const Rule& with_recipe) {
    std::vector<const Rule*> rules = std::exchange(rules_without_recipe_[target], {});
    rules.insert(rules.begin(), &with_recipe);
    std::set<std::string> seen;
    std::vector<std::string> words;
    for (const Rule* rule : rules) {
      for (const std::string& word : make_words(variables_.expand(rule->prerequisites).text())) {
        if (seen.insert(word).second) {
          words.push_back(word);
        }
      }
    }
    return fmt::format("{}", fmt::join(words, " "));
  }

 private:
  ScriptVariables& variables_;
  std::map<std::string, std::vector<const Rule*>> rules_without_recipe_;
};

}  // namespace

std::vector<Rule> without_static_patterns(std::vector<Rule> rules, ScriptVariables& variables) {
  // Each target gets a copy of the recipe. Past this size, its sources are reported as not checked.
  constexpr std::size_t most_copied_bytes = 1 << 24;
  std::size_t copied_bytes = 0;
  std::vector<Rule> ordinary;
  for (Rule& rule : rules) {
    const TracedText after_targets = variables.expand(rule.prerequisites);
    const Match patterns = search(after_targets.text(), R"(^\s*([^\s:%]*%[^\s:]*)\s*:(.*))");
    if (!patterns) {
      ordinary.push_back(std::move(rule));
      continue;
    }
    const Origin origin = rule.targets.origin();
    for (const std::string& target : make_words(variables.expand(rule.targets).text())) {
      const std::optional<std::string> stem = stem_of(target, patterns.view(1));
      if (stem && copied_bytes < most_copied_bytes) {
        ordinary.push_back(
            {{target, origin}, {with_stem_in_each(patterns[2], *stem), origin}, rule.lines});
        copied_bytes += size_of(ordinary.back());
      }
    }
  }
  return ordinary;
}

void add_built_in_rules(std::vector<Rule>& rules, ScriptVariables& variables,
                        const fs::path& folder) {
  BuiltInRules built_in(rules, variables, folder);
  for (const Rule& rule : rules) {
    built_in.add_for(rule);
  }
  rules.insert(rules.end(), built_in.rules().begin(), built_in.rules().end());
}

std::vector<ScriptCommand> commands_of(const std::vector<Rule>& rules, ScriptVariables& variables) {
  Prerequisites all_prerequisites(rules, variables);
  std::vector<ScriptCommand> commands;
  for (const Rule& rule : rules) {
    if (rule.lines.empty()) {
      continue;
    }
    const std::string target = first_word(variables.expand(rule.targets).text());
    const std::string prerequisites = all_prerequisites.of(target, rule);
    for (const TracedText& line : rule.lines) {
      const Origin origin = line.origin();
      variables.set("@", {target, origin});
      variables.set("<", {first_word(prerequisites), origin});
      for (const char* const all : {"^", "+", "?"}) {
        variables.set(all, {prerequisites, origin});
      }
      TracedText expanded = variables.expand(line);
      expanded.weaken(origin.certainty);
      const std::size_t first_new = commands.size();
      add_commands(expanded, commands);
      for (std::size_t i = first_new; i < commands.size(); ++i) {
        commands[i].end_of_recipe = line.last_origin();
      }
    }
  }
  return commands;
}

}  // namespace cuweld
