// CMake's commands that compute the values of variables.

#include <algorithm>
#include <set>

#include "build/cmake/arguments.hpp"
#include "build/cmake/packages.hpp"
#include "build/flags.hpp"
#include "support/pattern.hpp"
#include "support/text.hpp"

namespace cuweld {
namespace {

bool run_set(const CMakeCall& call, CMakeState& state) {
  const std::string& name = call.word(0);
  const std::size_t end = std::min(call.index_of("CACHE"), call.index_of("PARENT_SCOPE"));
  TracedText value = call.list(1, end);
  state.build.variables.push_back({name, value.text(), call.place});
  if (call.has("CACHE")) {
    state.variables.set_in_cache(name, std::move(value), call.has("FORCE") || call.has("INTERNAL"));
  } else if (call.has("PARENT_SCOPE")) {
    state.variables.set_in_parent(name, value);
  } else {
    state.variables.set(name, std::move(value));
  }
  return true;
}

bool run_unset(const CMakeCall& call, CMakeState& state) {
  if (call.arguments.size() == 1) {
    state.variables.set(call.word(0), {});
  }
  return true;
}

bool run_option(const CMakeCall& call, CMakeState& state) {
  state.variables.set_in_cache(call.word(0), call.text(call.word(2).empty() ? "OFF" : call.word(2)),
                               false);
  return true;
}

TracedText without_items(const TracedText& list, const std::set<std::string>& unwanted) {
  TracedText kept;
  for (const TracedText& item : list.split_at(";")) {
    if (!unwanted.contains(path_from({}, tree_path(item.text())))) {
      kept.add_item(item, ";");
    }
  }
  return kept;
}

bool run_list(const CMakeCall& call, CMakeState& state) {
  const std::string& verb = call.word(0);
  TracedText list = state.variables.value(call.word(1));
  if (is_any_of(verb, {"APPEND", "PREPEND", "INSERT"})) {
    const TracedText added = call.list(verb == "INSERT" ? 3 : 2);
    state.build.variables.push_back({call.word(1), added.text(), call.place});
    list.add_item(added, ";");
  } else if (verb == "REMOVE_ITEM") {
    std::set<std::string> unwanted;
    for (const TracedText& item : call.list(2).split_at(";")) {
      unwanted.insert(path_from({}, tree_path(item.text())));
    }
    list = without_items(list, unwanted);
  } else if (is_any_of(verb, {"FILTER", "REMOVE_AT", "POP_BACK", "POP_FRONT"})) {
    list.weaken(Certainty::conditional);
  } else if (verb == "TRANSFORM" && call.word(2) == "PREPEND" && call.arguments.size() == 4) {
    for (const TracedText& item : std::exchange(list, {}).split_at(";")) {
      list.add_item(call.arguments[3], ";");
      list.add(item);
    }
  } else if (is_any_of(verb, {"GET", "LENGTH", "FIND", "JOIN", "SUBLIST"})) {
    const std::string& output = call.arguments.back().text();
    state.variables.set(output, call.text(unknown_value(output)));
    return true;
  } else {
    // The order and the repeats of a list do not matter here.
    return is_any_of(verb, {"SORT", "REVERSE", "REMOVE_DUPLICATES"});
  }
  if (state.variables.find(call.word(1)) != nullptr || !list.empty()) {
    state.variables.set(call.word(1), std::move(list));
  }
  return true;
}

TracedText joined(const CMakeCall& call, std::size_t first, std::string_view separator) {
  TracedText text;
  for (std::size_t i = first; i < call.arguments.size(); ++i) {
    text.add_item(call.arguments[i], separator);
  }
  return text;
}

bool run_string(const CMakeCall& call, CMakeState& state) {
  const std::string& verb = call.word(0);
  if (verb == "APPEND") {
    TracedText text = state.variables.value(call.word(1));
    text.add(joined(call, 2, ""));
    state.variables.set(call.word(1), std::move(text));
  } else if (verb == "CONCAT") {
    state.variables.set(call.word(1), joined(call, 2, ""));
  } else if (verb == "JOIN") {
    state.variables.set(call.word(2), joined(call, 3, call.word(1)));
  } else if (is_any_of(verb, {"TOLOWER", "TOUPPER"}) && !has_unknown(call.word(1))) {
    const TracedText text = joined(call, 1, "");
    state.variables.set(
        call.word(2),
        {verb == "TOLOWER" ? to_lower(call.word(1)) : to_upper(call.word(1)), text.origin()});
  } else if (verb == "REPLACE" && !call.word(1).empty() &&
             call.word(2).size() <= call.word(1).size() + 8) {
    // A much longer replacement could multiply a text's size, so its result is left unknown.
    const TracedText text = joined(call, 4, "");
    state.variables.set(call.word(3),
                        {replace_all(text.text(), call.word(1), call.word(2)), text.origin()});
  } else {
    return false;
  }
  return true;
}

/// The tree's files that fit a pattern with * in its last part, as whole paths.
std::vector<std::string> files_like(const std::string& glob, bool is_recursive,
                                    const CMakeState& state) {
  const fs::path path = tree_path(state.whole_path(glob));
  const std::string folder = (path.parent_path() / "").generic_string();
  const Pattern name("^\\Q" +
                     replace_all(replace_all(path.filename().string(), "\\", ""), "*", "\\E.*\\Q") +
                     "\\E$");
  std::vector<std::string> found;
  for (const SourceFile* file : state.tree.files_in(folder)) {
    const std::size_t slash = file->path.rfind('/');
    const std::string_view own_name = std::string_view(file->path).substr(slash + 1);
    const bool is_deeper = own_name.size() + folder.size() < file->path.size();
    if ((is_recursive || !is_deeper) && name.find(own_name)) {
      found.push_back(std::string(source_root) + "/" + file->path);
    }
  }
  return found;
}

bool run_file(const CMakeCall& call, CMakeState& state) {
  if (!is_any_of(call.word(0), {"GLOB", "GLOB_RECURSE"})) {
    return false;
  }
  TracedText files;
  for (std::size_t i = 2; i < call.arguments.size(); ++i) {
    const std::string& glob = call.word(i);
    if (is_any_of(glob, {"RELATIVE", "LIST_DIRECTORIES"})) {
      ++i;
    } else if (matches(glob, R"([\x01?\[]|\*.*/|(^|/)\*$)")) {
      // The tree knows only sources, so a bare * may also stand for folders that it has not seen.
      files.add_item(call.text(unknown_value(call.word(1))), ";");
    } else {
      for (const std::string& path : files_like(glob, call.word(0) == "GLOB_RECURSE", state)) {
        files.add_item({path, call.arguments[i].origin()}, ";");
      }
    }
  }
  state.variables.set(call.word(1), std::move(files));
  return true;
}

bool run_aux_source_directory(const CMakeCall& call, CMakeState& state) {
  TracedText files = state.variables.value(call.word(1));
  for (const std::string& path : files_like(call.word(0) + "/*", false, state)) {
    if (language_by_name(path)) {
      files.add_item(call.text(path), ";");
    }
  }
  state.variables.set(call.word(1), std::move(files));
  return true;
}

bool run_get_filename_component(const CMakeCall& call, CMakeState& state) {
  const fs::path path = call.word(1);
  const std::string& part = call.word(2);
  if (has_unknown(call.word(1)) || call.has("BASE_DIR")) {
    return false;
  }
  std::string result;
  if (part == "NAME") {
    result = path.filename().string();
  } else if (part == "NAME_WE") {
    result = split(path.filename().string(), '.')[0];
  } else if (part == "NAME_WLE") {
    result = path.stem().string();
  } else if (is_any_of(part, {"DIRECTORY", "PATH"}) && path != source_root) {
    result = path.parent_path().generic_string();
  } else if (is_any_of(part, {"ABSOLUTE", "REALPATH"})) {
    result = state.whole_path(call.word(1));
  } else {
    return false;
  }
  if (result == source_root.substr(1)) {
    result = logical_path(state.tree.root()).filename().string();
  }
  state.variables.set(call.word(0), {result, call.arguments[1].origin()});
  return true;
}

bool run_find(const CMakeCall& call, CMakeState& state) {
  const std::string& name = call.word(call.word(1) == "NAMES" ? 2 : 1);
  if (has_unknown(name)) {
    return false;
  }
  const std::string_view bare = link_name_of_file(name).empty() ? name : link_name_of_file(name);
  const bool is_library = call.command.name == "find_library";
  state.variables.set_in_cache(
      call.word(0), call.text(is_library ? found_library(bare) : found_header_folder(name)), true);
  return true;
}

bool run_parse_arguments(const CMakeCall& call, CMakeState& state) {
  const bool reads_argv = call.word(0) == "PARSE_ARGV";
  const std::size_t first = reads_argv ? 2 : 0;
  const std::string prefix = call.word(first) + "_";
  const std::vector<std::string> switches = split(call.word(first + 1), ';');
  const std::vector<std::string> singles = split(call.word(first + 2), ';');
  const std::vector<std::string> lists = split(call.word(first + 3), ';');
  std::map<std::string, TracedText> values = {{"UNPARSED_ARGUMENTS", {}}};
  for (const auto* const keywords : {&switches, &singles, &lists}) {
    for (const std::string& keyword : *keywords) {
      values[keyword] = call.text(keywords == &switches ? "FALSE" : "");
    }
  }
  const std::vector<TracedText> words =
      (reads_argv ? state.variables.value("ARGV") : call.list(4)).split_at(";");
  std::string current = "UNPARSED_ARGUMENTS";
  const auto skipped = static_cast<std::size_t>(reads_argv ? leading_number(call.word(1)) : 0);
  for (std::size_t i = skipped; i < words.size(); ++i) {
    const std::string& word = words[i].text();
    if (has_item(switches, word)) {
      values[word] = {"TRUE", words[i].origin()};
    } else if (values.contains(word)) {
      current = word;
      continue;
    } else {
      values[current].add_item(words[i], ";");
    }
    if (has_item(switches, word) || has_item(singles, current)) {
      current = "UNPARSED_ARGUMENTS";
    }
  }
  for (auto& [keyword, value] : values) {
    state.variables.set(prefix + keyword, std::move(value));
  }
  return true;
}

}  // namespace

bool run_data_command(const CMakeCall& call, CMakeState& state) {
  using Handler = bool (*)(const CMakeCall&, CMakeState&);
  static const std::map<std::string_view, Handler> handlers = {
      {"aux_source_directory", run_aux_source_directory},
      {"cmake_parse_arguments", run_parse_arguments},
      {"file", run_file},
      {"find_library", run_find},
      {"find_path", run_find},
      {"get_filename_component", run_get_filename_component},
      {"list", run_list},
      {"option", run_option},
      {"set", run_set},
      {"string", run_string},
      {"unset", run_unset},
  };
  const auto handler = handlers.find(call.command.name);
  return handler != handlers.end() && !call.arguments.empty() && handler->second(call, state);
}

}  // namespace cuweld
