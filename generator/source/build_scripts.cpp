#include "source/build_scripts.hpp"

#include <algorithm>
#include <map>
#include <optional>
#include <set>
#include <utility>

#include "support/pattern.hpp"
#include "support/text.hpp"

namespace cuweld {
namespace {

/// Text in which each byte remembers where it was written.
struct Traced {
  struct Origin {
    unsigned line;
    bool is_conditional;
    /// Of an included Makefile.
    const std::string* file = nullptr;
  };
  std::string text;
  std::vector<Origin> origins;

  void add(std::string_view more, Origin origin) {
    text += more;
    origins.resize(text.size(), origin);
  }
  void add(const Traced& more, std::size_t from = 0, std::size_t length = std::string::npos) {
    length = std::min(length, more.text.size() - from);
    text.append(more.text, from, length);
    const auto first = more.origins.begin() + static_cast<std::ptrdiff_t>(from);
    origins.insert(origins.end(), first, first + static_cast<std::ptrdiff_t>(length));
  }
  [[nodiscard]] Traced part(std::string_view piece) const {
    Traced result;
    if (!piece.empty()) {
      result.add(*this, piece.data() - text.data(), piece.size());
    }
    return result;
  }
};

const std::string unknown_word(1, unknown_text);

/// Joins continued lines, and drops comments.
std::vector<Traced> logical_lines(std::string_view text, const std::string* file = nullptr) {
  std::vector<Traced> lines;
  unsigned number = 0;
  bool is_continued = false;
  for (const std::string& whole : split(text, '\n')) {
    std::string_view line = whole;
    line.remove_suffix(line.ends_with('\r') ? 1 : 0);
    if (!std::exchange(is_continued, line.ends_with('\\'))) {
      lines.emplace_back();
    }
    lines.back().add(
        is_continued ? std::string(line.substr(0, line.size() - 1)) + " " : std::string(line),
        {++number, false, file});
  }
  for (Traced& line : lines) {
    if (const Match comment = search(line.text, R"((?<![^\s])#.*)")) {
      line.text.resize(comment.view(0).data() - line.text.data());
    }
  }
  return lines;
}

std::string unquoted(std::string_view word) {
  static const Pattern piece(R"re('([^']*)'|"((?:[^"\\]++|\\.)*+)"|\\(.)|([^'"\\]+))re");
  std::string text;
  for (const Match& match : piece.find_all(word)) {
    text +=
        match.view(0).starts_with('"') ? replace_all(match.view(2), "\\\"", "\"") : match.subject();
  }
  return text;
}

void add_commands(const Traced& line, bool is_conditional, std::vector<ScriptCommand>& commands) {
  static const Pattern token(
      R"re(([;&|()]+|\d?>+&?\s*\S*)|(?:[^\s;&|()>'"\\]++|\\.|'[^']*+'|"(?:[^"\\]++|\\.)*+")++)re");
  commands.emplace_back();
  for (const Match& match : token.find_all(line.text)) {
    if (match.view(1).empty()) {
      const Traced::Origin origin = line.origins[match.view(0).data() - line.text.data()];
      commands.back().push_back({unquoted(match.view(0)), origin.line,
                                 origin.is_conditional || is_conditional,
                                 origin.file != nullptr ? *origin.file : ""});
    } else if (!contains(match.view(1), ">")) {
      commands.emplace_back();
    }
  }
}

class ScriptVariables {
 public:
  ScriptVariables(bool is_make, fs::path folder) : is_make_(is_make), folder_(std::move(folder)) {}

  [[nodiscard]] bool has(const std::string& name) const { return values_.contains(name); }

  /// A value that is set under a condition is kept beside the earlier one, as either may hold.
  void assign(const std::string& name, Traced value, bool appends, bool is_conditional) {
    for (Traced::Origin& origin : value.origins) {
      origin.is_conditional = origin.is_conditional || is_conditional;
    }
    Traced& stored = values_[name];
    if (!appends && !is_conditional) {
      stored = {};
    }
    stored.add(stored.text.empty() ? "" : " ", {0, false});
    stored.add(value);
  }

  Traced expand(const Traced& source, int depth = 0) {
    static const Pattern reference(
        R"(\$(?:(\((?:[^()]++|(?1))*+\))|(\{[^}]*+\})|(\w++|.))|`[^`]*`)");
    constexpr int deepest = 12;
    constexpr std::size_t longest = 1 << 16;
    Traced result;
    std::size_t at = 0;
    for (const Match& match : reference.find_all(source.text)) {
      const std::size_t start = match.view(0).data() - source.text.data();
      result.add(source, at, start - at);
      at = start + match.view(0).size();
      const std::string_view group = match.view(match.view(1).empty() ? 2 : 1);
      const std::string inside(group.empty() ? match.view(3) : group.substr(1, group.size() - 2));
      if (depth > deepest || result.text.size() > longest || ++steps_ > 200000 ||
          (!is_make_ && !match.view(1).empty())) {
        result.add(unknown_word, source.origins[start]);
      } else {
        result.add(look_up(inside, source.origins[start], depth + 1));
      }
    }
    result.add(source, at);
    return result;
  }

 private:
  Traced look_up(const std::string& inside, Traced::Origin origin, int depth) {
    const auto value_of = [&](const std::string& text) {
      Traced argument;
      argument.add(text, origin);
      return expand(argument, depth).text;
    };
    if (const auto found = values_.find(inside); found != values_.end()) {
      return is_make_ ? expand(found->second, depth) : found->second;
    }
    Traced result;
    if (const Match endings = search(inside, R"(^(\w+):%?([^=%]*)=([^%]*%)?(.*))");
        endings && is_make_) {
      result.add(substitute("%" + value_of(endings[2]),
                            value_of((endings[3].empty() ? "%" : endings[3]) + endings[4]),
                            value_of("$(" + endings[1] + ")")),
                 origin);
    } else if (const Match patsubst = search(inside, R"(^patsubst\s+([^,]*),\s*([^,]*),(.*))")) {
      result.add(substitute(value_of(patsubst[1]), value_of(patsubst[2]), value_of(patsubst[3])),
                 origin);
    } else if (const Match wildcard = search(inside, R"(^wildcard\s+(.*))")) {
      result.add(matching_files(value_of(wildcard[1])), origin);
    } else if (!is_make_ || !is_listed(inside, "CFLAGS CXXFLAGS CPPFLAGS FFLAGS LDFLAGS LDLIBS") ||
               has(unknown_word)) {
      result.add(unknown_word + (matches(inside, R"(^\w+$)") ? inside : ""), origin);
    }
    return result;
  }

  static std::string substitute(const std::string& from, const std::string& to,
                                const std::string& words) {
    const std::vector<std::string> ends = split(trim(from), '%');
    std::string result;
    for (const std::string& word : split_words(words)) {
      const bool fits = ends.size() == 2 && word.size() >= ends[0].size() + ends[1].size() &&
                        word.starts_with(ends[0]) && word.ends_with(ends[1]);
      result += (fits ? replace_all(to, "%",
                                    word.substr(ends[0].size(),
                                                word.size() - ends[0].size() - ends[1].size()))
                      : word) +
                " ";
    }
    return result;
  }

  [[nodiscard]] std::string matching_files(const std::string& globs) const {
    std::string result;
    for (const std::string& glob : split_words(globs)) {
      const Match parts = search(glob, R"(^([\w./-]*/)?\*(\.\w+)$)");
      std::error_code ignored;
      for (const fs::directory_entry& entry :
           fs::directory_iterator(parts ? folder_ / parts[1] : fs::path(), ignored)) {
        result += entry.path().extension() == parts[2]
                      ? parts[1] + entry.path().filename().string() + " "
                      : "";
      }
      result += parts ? "" : unknown_word + " ";
    }
    return result;
  }

  bool is_make_;
  fs::path folder_;
  std::map<std::string, Traced> values_;
  int steps_ = 0;
};

struct Recipe {
  Traced targets;
  Traced prerequisites;
  Traced line;
  bool is_conditional;
};

Traced plain(std::string_view text, unsigned line = 0) {
  Traced traced;
  traced.add(text, {line, false});
  return traced;
}

std::vector<ScriptCommand> expand_recipes(const std::vector<Recipe>& recipes,
                                          ScriptVariables& variables) {
  std::vector<ScriptCommand> commands;
  for (const Recipe& recipe : recipes) {
    const Traced prerequisites = variables.expand(recipe.prerequisites);
    const unsigned line = recipe.line.origins.empty() ? 0 : recipe.line.origins[0].line;
    variables.assign("@",
                     plain(search(variables.expand(recipe.targets).text, R"(\S+)").view(0), line),
                     false, false);
    variables.assign("<", plain(search(prerequisites.text, R"(\S+)").view(0), line), false, false);
    for (const char* const all : {"^", "+", "?"}) {
      variables.assign(all, plain(prerequisites.text, line), false, false);
    }
    add_commands(variables.expand(recipe.line), recipe.is_conditional, commands);
  }
  return commands;
}

/// The targets of the recipes; a pattern is given as % and its source's ending.
std::set<std::string> made_by(const std::vector<Recipe>& recipes, ScriptVariables& variables) {
  std::set<std::string> made;
  for (const Recipe& recipe : recipes) {
    for (const std::string& target : split_words(variables.expand(recipe.targets).text)) {
      const std::string source = search(recipe.prerequisites.text, R"(%(\.\w+))")[1];
      made.insert(contains(target, "%") || contains(target, unknown_word) ? "%" + source : target);
    }
  }
  return made;
}

/// What make does by itself for the programs and objects that have no recipe.
void add_built_in_recipes(const std::vector<Recipe>& rules, ScriptVariables& variables,
                          const fs::path& folder, std::vector<Recipe>& recipes) {
  std::set<std::string> made = made_by(recipes, variables);
  for (const Recipe& rule : rules) {
    const unsigned line = rule.targets.origins.empty() ? 0 : rule.targets.origins[0].line;
    const auto add = [&](const std::string& target, const std::string& inputs,
                         const std::string& command) {
      if (made.insert(target).second) {
        recipes.push_back(
            {plain(target, line), plain(inputs, line), plain(command, line), rule.is_conditional});
      }
    };
    const std::string target(trim(variables.expand(rule.targets).text));
    const std::string inputs = variables.expand(rule.prerequisites).text;
    for (const std::string& input : split_words(inputs)) {
      for (const auto& [ending, compiler] :
           {std::pair{".c", "$(CC) $(CFLAGS)"}, {".cpp", "$(CXX) $(CXXFLAGS)"}}) {
        const std::string source = fs::path(input).replace_extension(ending).string();
        std::error_code ignored;
        if (input == target + ending) {
          add(target, inputs, compiler + std::string(" $(CPPFLAGS) $(LDFLAGS) $^ $(LDLIBS) -o $@"));
        } else if (input.ends_with(".o") && !made.contains("%" + std::string(ending)) &&
                   !made.contains("%") && fs::exists(folder / source, ignored) &&
                   !fs::exists(folder / fs::path(input).replace_extension(".cu"), ignored)) {
          const std::string& object = input;
          add(object, source, compiler + std::string(" $(CPPFLAGS) -c $< -o $@"));
        }
      }
      if (input == target + ".o" && !made.contains("%") && !made.contains("%.o")) {
        add(target, inputs, "$(CC) $(LDFLAGS) $^ $(LDLIBS) -o $@");
      }
    }
  }
}

/// With the lines of each Makefile that it includes by a plain name. `names` keeps those alive.
std::vector<Traced> with_included_lines(std::string_view text, const fs::path& folder,
                                        std::set<std::string>& names,
                                        const std::string* file = nullptr) {
  std::vector<Traced> lines;
  for (Traced& line : logical_lines(text, file)) {
    const std::string name = search(line.text, R"(^\s*include\s+([\w./-]+)\s*$)")[1];
    std::error_code failure;
    if (name.empty() || names.contains(name) || fs::file_size(folder / name, failure) > 1U << 20) {
      lines.push_back(std::move(line));
    } else {
      std::ranges::move(
          with_included_lines(read_file(folder / name), folder, names, &*names.insert(name).first),
          std::back_inserter(lines));
    }
  }
  return lines;
}

/// `how` is what stands before the `=`.
void assign_as_make(ScriptVariables& variables, const std::string& name, const std::string& how,
                    const Traced& value, bool is_conditional) {
  if (how != "?" || !variables.has(name)) {
    variables.assign(name, how.starts_with(':') ? variables.expand(value) : value, how == "+",
                     is_conditional);
  }
}

}  // namespace

std::vector<std::string> split_words(std::string_view line) {
  std::vector<std::string> words;
  for (const Match& word :
       pattern(R"re((?:[^\s'"\\]++|\\.|'[^']*+'|"(?:[^"\\]++|\\.)*+")++)re").find_all(line)) {
    words.push_back(unquoted(word.view(0)));
  }
  return words;
}

std::vector<ScriptCommand> read_shell_script(std::string_view text) {
  ScriptVariables variables(false, {});
  std::vector<ScriptCommand> commands;
  int depth = 0;
  std::string document_end;
  for (const Traced& line : logical_lines(text)) {
    if (!document_end.empty()) {
      document_end = trim(line.text) == document_end ? "" : document_end;
      continue;
    }
    document_end = search(line.text, R"((?<!<)<<-?\s*['"]?([A-Za-z_]\w*))")[1];
    depth += static_cast<int>(matches(line.text, R"(^\s*(if|case)\b)"));
    if (const Match loop = search(line.text, R"(^\s*for\s+(\w+)\s+in\s+([^;]*))")) {
      variables.assign(loop[1], variables.expand(line.part(loop.view(2))), false, false);
    }
    if (const Match assignment = search(
            line.text, R"re(^\s*(?:export\s+)?(\w+)(\+?)=(?:"([^"]*)"|'([^']*)'|(\S*))\s*$)re")) {
      const std::string_view value =
          std::max({assignment.view(3), assignment.view(4), assignment.view(5)});
      variables.assign(assignment[1], variables.expand(line.part(value)), assignment[2] == "+",
                       depth > 0);
    } else {
      add_commands(variables.expand(line), depth > 0, commands);
    }
    depth -= static_cast<int>(depth > 0 && matches(line.text, R"((^|;)\s*(fi|esac)\b)"));
  }
  return commands;
}

std::vector<ScriptCommand> read_makefile(std::string_view text, const fs::path& folder) {
  ScriptVariables variables(true, folder);
  std::vector<Recipe> recipes;
  std::vector<Recipe> rules;
  std::optional<Recipe> rule;
  int depth = 0;
  std::set<std::string> included;
  for (const Traced& line : with_included_lines(text, folder, included)) {
    if (rule && line.text.starts_with('\t')) {
      recipes.push_back({rule->targets, rule->prerequisites,
                         line.part(search(line.text, R"(^[\s@+-]*(.*))").view(1)), depth > 0});
    } else if (
        const Match word = search(
            line.text,
            R"(^\s*(ifn?eq|ifn?def|define|endif|endef|-?include)\b(?!.*\.d\b)(?!\s*[:+?]?=))")) {
      depth = std::max(0, depth + (word[1].starts_with("end")
                                       ? -1
                                       : static_cast<int>(!word[1].ends_with("include"))));
      if (word[1].ends_with("include")) {
        variables.assign(unknown_word, {}, false, false);
      }
    } else if (const Match set =
                   search(line.text,
                          R"(^\s*(?:(?:export|override)\s+)?([\w.-]+)\s*([:+?]*)=\s*(.*?)\s*$)")) {
      rule.reset();
      assign_as_make(variables, set[1], set[2], line.part(set.view(3)), depth > 0);
    } else if (const Match specific = search(line.text, R"(^[^:=]+:\s*(\w+)\s*[:+?]*=(.*))")) {
      variables.assign(specific[1], line.part(specific.view(2)), true, true);
    } else if (const Match suffixes = search(line.text, R"(^(\.\w+)(\.\w+)\s*:\s*$)")) {
      rule = {plain("%" + suffixes[2]), plain("%" + suffixes[1]), {}, false};
    } else if (const Match head =
                   search(line.text, R"(^((?:[^:$]++|\$\([^)]*\)|\$)+)::?([^|;]*))")) {
      rule = rules.emplace_back(
          Recipe{line.part(head.view(1)), line.part(head.view(2)), {}, depth > 0});
    }
  }
  // Make's own defaults, which an included file may have changed.
  for (const auto& [name, program] : {std::pair{"CC", "cc"}, {"CXX", "g++"}, {"AR", "ar"}}) {
    if (!variables.has(name) && !variables.has(unknown_word)) {
      variables.assign(name, plain(program), false, false);
    }
  }
  if (!variables.has(unknown_word)) {
    add_built_in_recipes(rules, variables, folder, recipes);
  }
  return expand_recipes(recipes, variables);
}

}  // namespace cuweld
