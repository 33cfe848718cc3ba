#include "build/scripts/variables.hpp"

#include <set>

#include "build/scripts/shell_words.hpp"
#include "support/pattern.hpp"
#include "support/text.hpp"

namespace cuweld {
namespace {

constexpr int deepest_reference = 12;
constexpr std::size_t longest_expansion = 1 << 16;

/// Make's patsubst.
std::string substitute(const std::string& from, const std::string& to, const std::string& words) {
  const std::vector<std::string> ends = split(trim(from), '%');
  std::string result;
  for (const std::string& word : split_words(words)) {
    const bool fits = ends.size() == 2 && word.size() >= ends[0].size() + ends[1].size() &&
                      word.starts_with(ends[0]) && word.ends_with(ends[1]);
    if (fits) {
      const std::size_t length = word.size() - ends[0].size() - ends[1].size();
      result += replace_all(to, "%", word.substr(ends[0].size(), length));
    } else {
      result += word;
    }
    result += ' ';
  }
  return result;
}

/// Makefiles use these without setting them, and they are empty as a rule.
bool is_for_the_user_to_set(const std::string& name) {
  return is_any_of(name, {"CFLAGS", "CXXFLAGS", "CPPFLAGS", "FFLAGS", "LDFLAGS", "LDLIBS"});
}

}  // namespace

TracedText ScriptVariables::expand(const TracedText& source, int depth) {
  static const Pattern reference(R"((?x)
      \$ (?: ( \( (?: [^()]++ | (?1) )*+ \) ) | ( \{ [^}]*+ \} ) | ( \w++ | . ) )
    | ` [^`]* `
  )");
  TracedText result;
  const char* done = source.text().data();
  for (const Match& match : reference.find_all(source.text())) {
    const std::string_view whole = match.view(0);
    result.add(source.part({done, whole.data()}));
    done = whole.data() + whole.size();

    const bool runs_command = !is_make_ && !match.view(1).empty();
    const bool is_too_much = depth > deepest_reference ||
                             result.text().size() > longest_expansion || --references_left_ < 0;
    if (runs_command || is_too_much) {
      result.add(unknown_value(), source.origin_of(whole));
      continue;
    }
    std::string inside = match.subject();
    if (match.view(3).empty() && inside.size() >= 2) {
      inside = inside.substr(1, inside.size() - 2);
    }
    result.add(look_up(inside, source.origin_of(whole), depth + 1));
  }
  result.add(source.part({done, source.text().data() + source.text().size()}));
  return result;
}

TracedText ScriptVariables::look_up(const std::string& reference, Origin origin, int depth) {
  if (const auto found = values_.find(reference); found != values_.end()) {
    // A shell expands a value when it is assigned, and make when it is used.
    return is_make_ ? expand(found->second, depth) : found->second;
  }
  if (is_make_ && is_for_the_user_to_set(reference) && !has_unread_include_) {
    return {};
  }
  if (matches(reference, R"(^\w+$)")) {
    return {unknown_value(reference), origin};
  }
  const std::optional<std::string> result =
      is_make_ ? call_function(reference, depth) : std::nullopt;
  return {result.value_or(unknown_value()), origin};
}

std::optional<std::string> ScriptVariables::call_function(const std::string& reference, int depth) {
  const auto value_of = [&](const std::string& text) { return expand({text, {}}, depth).text(); };
  // As in $(SOURCES:.cu=.o) or $(SOURCES:%.cu=build/%.o).
  if (const Match endings = search(reference, R"(^(\w+):%?([^=%]*)=([^%]*%)?(.*))")) {
    const std::string start = endings[3].empty() ? "%" : endings[3];
    return substitute("%" + value_of(endings[2]), value_of(start + endings[4]),
                      value_of("$(" + endings[1] + ")"));
  }
  if (const Match call = search(reference, R"(^patsubst\s+([^,]*),\s*([^,]*),(.*))")) {
    return substitute(value_of(call[1]), value_of(call[2]), value_of(call[3]));
  }
  // The result is a path, but only the program's name matters here.
  if (const Match call =
          search(reference, R"(^shell\s+(?:which|command -v)\s+([\w+.-]+)[^|;]*$)")) {
    return call[1];
  }
  if (const Match call = search(reference, R"(^wildcard\s+(.*))")) {
    return matching_files(value_of(call[1]));
  }
  return std::nullopt;
}

std::string ScriptVariables::matching_files(const std::string& globs) const {
  std::string result;
  for (const std::string& glob : split_words(globs)) {
    const Match parts = search(glob, R"(^([\w./-]*/)?\*(\.\w+)$)");
    if (!parts) {
      result += unknown_value() + " ";
      continue;
    }
    std::set<std::string> names;
    std::error_code ignored;
    for (const fs::directory_entry& entry : fs::directory_iterator(folder_ / parts[1], ignored)) {
      if (entry.path().extension() == parts[2]) {
        names.insert(entry.path().filename().string());
      }
    }
    for (const std::string& name : names) {
      result += parts[1] + name + " ";
    }
  }
  return result;
}

}  // namespace cuweld
