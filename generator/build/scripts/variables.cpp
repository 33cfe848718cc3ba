#include "build/scripts/variables.hpp"

#include <set>

#include "build/scripts/shell_words.hpp"
#include "support/pattern.hpp"
#include "support/text.hpp"

namespace cuweld {
namespace {

constexpr int deepest_reference = 12;
constexpr std::size_t longest_expansion = 1 << 16;
/// A function's result counts as one reference for this many of its bytes.
constexpr std::size_t bytes_for_a_reference = 256;

/// Makefiles use these without setting them, and they are empty as a rule.
bool is_for_the_user_to_set(const std::string& name) {
  return is_any_of(name, {"CFLAGS", "CXXFLAGS", "CPPFLAGS", "FFLAGS", "LDFLAGS", "LDLIBS"});
}

}  // namespace

TracedText ScriptVariables::expand(const TracedText& source, int depth) {
  static const Pattern reference(R"((?x)
      \$ (?: ( \( (?: [^()]++ | (?1) )*+ \) ) | ( \{ (?: [^{}]++ | (?2) )*+ \} ) | ( \w++ | . ) )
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
  std::optional<TracedText> result;
  if (is_make_) {
    result = call_function(reference, origin, depth);
  }
  if (!result) {
    return {unknown_value(), origin};
  }
  references_left_ -= static_cast<int>(result->text().size() / bytes_for_a_reference);
  return *result;
}

std::optional<TracedText> ScriptVariables::call_function(const std::string& reference,
                                                         Origin origin, int depth) {
  // $(SOURCES:.cu=.o) is short for $(SOURCES:%.cu=%.o), and that for a patsubst.
  if (const Match change = search(reference, R"(^(\w+):([^=]*)=(.*))")) {
    const std::string start = contains(change[2], "%") ? "" : "%";
    return call_text_function(*text_function_named("patsubst"),
                              {start + change[2], start + change[3], "$(" + change[1] + ")"},
                              origin, depth);
  }
  // The result is a path, but only the program's name matters here.
  if (const Match call =
          search(reference, R"(^shell\s+(?:which|command -v)\s+([\w+.-]+)[^|;]*$)")) {
    return TracedText(call[1], origin);
  }
  const Match call = search(reference, R"(^([\w-]+)\s+(.*))");
  if (!call) {
    return std::nullopt;
  }
  if (call[1] == "wildcard") {
    return TracedText(matching_files(expand({call[2], {}}, depth).text()), origin);
  }
  if (call[1] == "foreach") {
    return call_foreach(split_arguments(call.view(2), 3), origin, depth);
  }
  if (const TextFunction* const function = text_function_named(call.view(1))) {
    return call_text_function(*function, split_arguments(call.view(2), function->argument_count),
                              origin, depth);
  }
  return std::nullopt;
}

std::optional<TracedText> ScriptVariables::call_text_function(
    const TextFunction& function, const std::vector<std::string>& arguments, Origin origin,
    int depth) {
  std::vector<TracedText> expanded;
  expanded.reserve(arguments.size());
  for (const std::string& argument : arguments) {
    expanded.push_back(expand({argument, origin}, depth));
  }
  return function.call(expanded, origin);
}

std::optional<TracedText> ScriptVariables::call_foreach(const std::vector<std::string>& arguments,
                                                        Origin origin, int depth) {
  if (arguments.size() != 3) {
    return std::nullopt;
  }
  const std::string name(trim(arguments[0]));
  const TracedText list = expand({arguments[1], origin}, depth);
  auto outer_value = values_.extract(name);
  TracedText result;
  for (const TracedText& word : list.split_at(" \t")) {
    if (result.text().size() > longest_expansion || --references_left_ < 0) {
      result.add_item({unknown_value(), origin}, " ");
      break;
    }
    set(name, word);
    result.add_item(expand({arguments[2], origin}, depth), " ");
  }
  values_.erase(name);
  values_.insert(std::move(outer_value));
  return result;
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
