#include "build/msbuild/expander.hpp"

#include <fmt/format.h>

#include <utility>

#include "build/msbuild/conditions.hpp"
#include "build/msbuild/syntax.hpp"
#include "support/text.hpp"

namespace cuweld::msbuild {
namespace {

/// Takes the start of `rest` if it fits.
Match take_start(std::string_view& rest, std::string_view expression) {
  rest = trim(rest);
  Match match = search(rest, expression);
  rest.remove_prefix(match.view(0).size());
  return match;
}

/// Takes the arguments in parentheses that `rest` starts with, if it does.
std::vector<std::string> take_arguments(std::string_view& rest) {
  rest = trim(rest);
  if (!rest.starts_with('(')) {
    return {};
  }
  const std::size_t end = closing_parenthesis(rest, 0);
  if (end == std::string_view::npos) {
    throw Unevaluable("a parenthesis is not closed");
  }
  const std::string_view inside = rest.substr(1, end - 1);
  rest.remove_prefix(end + 1);
  return split_arguments(inside);
}

/// The gap that keeps a call from being made, or else empty.
std::string gap_before(const Result& object, const Call& call) {
  const std::vector<std::string> names =
      gaps_in(fmt::format("{} {}", object.text, fmt::join(call.arguments, " ")));
  return names.empty() ? "" : names[0];
}

/// Such a call on an installation's folder gives another of its folders, which is all that matters.
bool only_reshapes_path(const Call& call) {
  return matches(call.name, "(?i)^(Combine|GetFullPath|Normalize|EnsureTrailingSlash|Trim)");
}

void apply_item_function(const Call& call, std::vector<ProjectItem>& items) {
  if (is_same_name(call.name, "Count")) {
    items = {{"", std::to_string(items.size())}};
  } else if (is_same_name(call.name, "Reverse")) {
    std::ranges::reverse(items);
  } else if (is_same_name(call.name, "Distinct")) {
    std::set<std::string, NameOrder> seen;
    std::erase_if(items, [&](const ProjectItem& one) { return !seen.insert(one.path).second; });
  } else if (is_same_name(call.name, "WithMetadataValue")) {
    std::erase_if(items, [&](const ProjectItem& one) {
      return !is_same_name(unescaped(value_of(one.metadata, call.text(0))), call.text(1));
    });
  } else {
    for (ProjectItem& item : items) {
      item.path = call_method({item.path}, call).text;
    }
  }
}

std::string shortened(std::string_view text) {
  constexpr std::size_t longest_shown = 200;
  const std::string line = pattern(R"(\s+)").replace(trim(text), " ");
  return line.size() > longest_shown ? line.substr(0, longest_shown) + "..." : line;
}

}  // namespace

void Expander::note_failure(std::string_view text, const Unevaluable& failure) const {
  scope_.note(element_.place(),
              fmt::format("cannot evaluate {}, so what depends on it was left out: {}",
                          shortened(text), shortened(failure.what())));
}

std::string Expander::replace_each(std::string_view text, std::string_view opening,
                                   const Replacer& replace) const {
  std::string result;
  while (true) {
    const std::size_t start = text.find(opening);
    const std::size_t end =
        start == std::string_view::npos ? start : closing_parenthesis(text, start + 1);
    if (end == std::string_view::npos) {
      return result.append(text);
    }
    const std::string_view expression = text.substr(start, end + 1 - start);
    result += text.substr(0, start);
    try {
      result += replace(trim(expression.substr(2, expression.size() - 3)));
    } catch (const Unevaluable& failure) {
      note_failure(expression, failure);
      result += unknown_gap;
    }
    if (result.size() > longest_value) {
      throw Error(fmt::format("{}: the macro {} grows past the limit of {} MiB",
                              element_.place().text(), shortened(expression), longest_value >> 20),
                  "remove the property that repeats itself");
    }
    text.remove_prefix(end + 1);
  }
}

std::string Expander::expand_metadata(std::string_view text, const ProjectItem& item) const {
  return replace_each(text, "%(", [&](std::string_view body) -> std::string {
    const Match use = search(body, R"(^(?:([\w-]+)\s*\.\s*)?([\w-]+)$)");
    const std::optional<std::string> part = scope_.path_metadata(item, use.view(2));
    // Defaults have no path yet. ProjectScope::finish fills it in for each item.
    if (!use || (part && item.path.empty())) {
      return fmt::format("%({})", body);
    }
    if (!use.view(1).empty() && !is_same_name(use.view(1), item.type)) {
      return "";
    }
    return part.value_or(value_of(item.metadata, use.view(2)));
  });
}

std::string Expander::property_or_gap(std::string_view name) const {
  if (std::optional<std::string> value = scope_.property(name, *element_.file)) {
    return std::move(*value);
  }
  scope_.result.gaps.try_emplace(std::string(name), element_.place());
  return scope_.is_empty_if_unset(name) ? "" : fmt::format("$({})", name);
}

std::string Expander::as_operand(const std::string& value) const {
  return unescaped(scope_.assume_empty(value));
}

Call Expander::read_call(std::string_view& rest, int depth) const {
  Call call;
  if (const Match index = take_start(rest, R"(^\[([^\]]*)\])")) {
    call = {"Chars", {index[1]}};
  } else if (const Match member = take_start(rest, R"(^(?:\.|::)\s*(\w+))")) {
    call = {member[1], take_arguments(rest)};
  } else {
    throw Unevaluable("it is neither a property nor a function that cuweld has");
  }
  for (std::string& argument : call.arguments) {
    argument = as_operand(expand_properties(argument, depth + 1));
  }
  return call;
}

std::string Expander::evaluate_property(std::string_view body, int depth) const {
  if (depth > deepest_nesting) {
    throw Unevaluable(fmt::format("it is nested more than {} deep", deepest_nesting));
  }
  if (body.empty()) {
    return "";
  }
  if (body == name_in_unknown_gap) {
    return std::string(unknown_gap);
  }
  Result value;
  std::string type = take_start(body, R"(^\[([\w.]+)\](?=::))")[1];
  if (type.empty()) {
    std::string stored = property_or_gap(take_start(body, R"(^[\w-]*)").view(0));
    if (body.empty()) {
      return stored;
    }
    value.text = as_operand(stored);
  }
  while (!trim(body).empty()) {
    const Call call = read_call(body, depth);
    if (const std::string gap = gap_before(value, call); !gap.empty()) {
      if (gap == name_in_unknown_gap || only_reshapes_path(call)) {
        return fmt::format("$({})", gap);
      }
      throw Unevaluable(fmt::format("$({}) depends on what is installed", gap));
    }
    if (type.empty()) {
      value = call_method(value, call);
    } else if (is_same_name(type + call.name, "System.EnvironmentGetEnvironmentVariable")) {
      return property_or_gap(call.text(0));
    } else {
      const CallSite site{scope_.workspace.paths, scope_.project.folder(), element_.file->folder()};
      value = call_static(std::exchange(type, ""), call, site);
    }
  }
  return value.stored();
}

std::string Expander::expand_properties(std::string_view text, int depth) const {
  return replace_each(text, "$(",
                      [&](std::string_view body) { return evaluate_property(body, depth); });
}

std::string Expander::expand_properties(std::string_view text) const {
  return expand_properties(text, 0);
}

std::vector<ProjectItem> Expander::evaluate_items(std::string_view& rest) const {
  const std::string type = take_start(rest, R"(^(?:\w|-(?!>))*)")[0];
  std::vector<ProjectItem> items;
  std::ranges::copy_if(scope_.result.items, std::back_inserter(items),
                       [&](const ProjectItem& item) { return is_same_name(item.type, type); });
  while (const Match step = take_start(rest, R"(^->\s*(?:'([^']*)'|(\w+)))")) {
    if (!step.view(2).empty()) {
      apply_item_function({step[2], take_arguments(rest)}, items);
      continue;
    }
    for (ProjectItem& item : items) {
      item.path = unescaped(expand_metadata(step.view(1), item));
    }
    std::erase_if(items, [](const ProjectItem& item) { return item.path.empty(); });
  }
  return items;
}

std::string Expander::joined_items(std::string_view body) const {
  std::vector<std::string> paths;
  for (const ProjectItem& item : evaluate_items(body)) {
    paths.push_back(escaped(item.path));
  }
  const Match separator = take_start(body, R"(^,\s*'([^']*)')");
  if (!trim(body).empty()) {
    throw Unevaluable("it is no list of items that cuweld knows");
  }
  return fmt::format("{}", fmt::join(paths, separator ? separator.view(1) : ";"));
}

std::optional<std::vector<ProjectItem>> Expander::items_in(std::string_view text) const {
  if (!text.starts_with("@(") || closing_parenthesis(text, 1) != text.size() - 1) {
    return std::nullopt;
  }
  std::string_view body = text.substr(2, text.size() - 3);
  std::vector<ProjectItem> items = evaluate_items(body);
  return trim(body).empty() ? std::optional(std::move(items)) : std::nullopt;
}

std::string Expander::expand(std::string_view text) const {
  std::string value(text);
  if (item_ != nullptr) {
    // The metadata in a transform are those of its own items.
    value.clear();
    for (const Match& piece :
         pattern(R"((?s)(@\((?:'[^']*+'|[^')])*+\))|@?[^@]*+)").find_all(text)) {
      value += piece.view(1).empty() ? expand_metadata(piece.view(0), *item_) : piece[0];
    }
  }
  value = expand_properties(value);
  if (pass_ != Pass::items) {
    return value;
  }
  return replace_each(value, "@(", [&](std::string_view body) { return joined_items(body); });
}

bool Expander::path_exists(const std::string& written) const {
  // These elements look from their own file's folder, and all others from the project's.
  const bool is_from_file =
      is_any_of(element_.node.name(), {"Import", "ImportGroup", "PropertyGroup"});
  const PathFinder& paths = scope_.workspace.paths;
  const std::string path =
      paths.locate(is_from_file ? element_.file->folder() : scope_.project.folder(), written);
  if (is_on_another_machine(path)) {
    throw Unevaluable(fmt::format("{} is on another machine", written));
  }
  return paths.exists(path);
}

bool Expander::condition_holds() const {
  const std::string condition = element_.attribute("Condition");
  const auto expand_operand = [&](std::string_view text) {
    std::string value = as_operand(expand(text));
    if (contains(value, unknown_gap)) {
      throw Unevaluable("it uses a value that could not be evaluated");
    }
    return value;
  };
  try {
    return msbuild::condition_holds(
        condition, {expand_operand, [&](const std::string& path) { return path_exists(path); }});
  } catch (const Unevaluable& failure) {
    note_failure(fmt::format("the condition \"{}\"", trim(condition)), failure);
    return false;
  }
}

}  // namespace cuweld::msbuild
