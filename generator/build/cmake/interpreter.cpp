#include "build/cmake/interpreter.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <limits>
#include <utility>

#include "build/cmake/arguments.hpp"
#include "build/cmake/packages.hpp"
#include "support/pattern.hpp"
#include "support/text.hpp"

namespace cuweld {
namespace {

constexpr int deepest_nesting = 100;

/// What they hold at the end of a directory counts for all its targets.
constexpr std::array flag_variables = {"CMAKE_C_FLAGS",          "CMAKE_CXX_FLAGS",
                                       "CMAKE_CUDA_FLAGS",       "CMAKE_Fortran_FLAGS",
                                       "CMAKE_EXE_LINKER_FLAGS", "CMAKE_SHARED_LINKER_FLAGS",
                                       "CUDA_NVCC_FLAGS"};
constexpr std::array other_directory_variables = {"CMAKE_CUDA_ARCHITECTURES", "CMAKE_C_COMPILER",
                                                  "CMAKE_CXX_COMPILER"};
constexpr std::array configurations = {"_DEBUG", "_RELEASE", "_RELWITHDEBINFO", "_MINSIZEREL"};

void keep_directory_variables(CMakeState& state) {
  Properties& properties = state.directory->properties;
  for (const std::string name : flag_variables) {
    properties[name] = state.variables.value(name);
    for (const char* const configuration : configurations) {
      TracedText flags = state.variables.value(name + configuration);
      flags.weaken(Certainty::conditional);
      properties[name].add_item(flags, ";");
    }
  }
  for (const std::string name : other_directory_variables) {
    properties[name] = state.variables.value(name);
  }
}

/// How many commands follow the first before the one that closes its block.
std::size_t length_of_body(std::span<const CMakeCommand> commands) {
  std::size_t end = 1;
  while (end < commands.size() && commands[end].depth > commands[0].depth) {
    ++end;
  }
  return end - 1;
}

std::vector<TracedText> items_of_loop(const CMakeCall& call, const CMakeVariables& variables) {
  if (call.word(1) == "RANGE" || call.word(2) == "ZIP_LISTS") {
    return {call.text(unknown_value(call.word(0)))};
  }
  if (call.word(1) != "IN") {
    return call.list(1).split_at(";");
  }
  TracedText items;
  const std::size_t first_item = call.index_of("ITEMS");
  for (std::size_t i = 3; call.word(2) == "LISTS" && i < first_item; ++i) {
    items.add_item(value_of_variable(call.word(i), variables, call.arguments[i].origin()), ";");
  }
  items.add_item(call.list(first_item + 1), ";");
  return items.split_at(";");
}

std::vector<VersionChoice> version_choices_in(const SourceFile& file) {
  std::vector<VersionChoice> choices;
  // The depth of the if() whose endif() ends the last choice.
  constexpr int none_open = std::numeric_limits<int>::max();
  int open_depth = none_open;
  for (const CMakeCommand& command : file.cmake.commands) {
    if (command.depth > open_depth) {
      choices.back().last_line =
          command.arguments.empty() ? command.line : command.arguments.back().line;
      continue;
    }
    open_depth = none_open;
    if (is_any_of(command.name, {"if", "elseif"}) &&
        matches(command.text, R"((?i)(CUDA|NVCC)\w*_VERSION)")) {
      // An elseif() lies one deeper than its if().
      open_depth = command.name == "if" ? command.depth : command.depth - 1;
      choices.push_back({&file, command.line, command.line});
    }
  }
  return choices;
}

}  // namespace

void CMakeInterpreter::read_directory(const SourceFile& lists) {
  CMakeDirectory* const parent = state_.directory;
  state_.directory =
      &state_.directories.emplace_back(parent != nullptr ? *parent : CMakeDirectory());
  state_.directory->folder = lists.folder().generic_string();
  state_.variables.enter_scope();
  if (parent == nullptr) {
    set_folder("CMAKE_SOURCE_DIR", state_.directory->folder);
    state_.variables.set("CMAKE_BINARY_DIR", {binary_root, {}});
  }
  set_folder("CMAKE_CURRENT_SOURCE_DIR", state_.directory->folder);
  state_.variables.set("CMAKE_CURRENT_BINARY_DIR",
                       {fmt::format("{}/{}", binary_root, state_.directory->folder), {}});
  read_file(lists);
  keep_directory_variables(state_);
  state_.variables.leave_scope();
  state_.directory = parent;
}

void CMakeInterpreter::set_folder(const std::string& variable, const std::string& folder) {
  state_.variables.set(variable,
                       {fmt::format("{}{}{}", source_root, folder.empty() ? "" : "/", folder), {}});
}

void CMakeInterpreter::read_file(const SourceFile& file) {
  if (!open_files_.insert(&file).second) {
    return;
  }
  if (coverage_.files.insert(&file).second) {
    for (const CMakeCommand& command : file.cmake.commands) {
      if (is_any_of(command.name, {"add_subdirectory", "subdirs"})) {
        coverage_.unfollowed.insert(&command);
      }
    }
    std::ranges::copy(version_choices_in(file), std::back_inserter(state_.build.version_choices));
  }
  const TracedText outer = state_.variables.value("CMAKE_CURRENT_LIST_DIR");
  set_folder("CMAKE_CURRENT_LIST_DIR", file.folder().generic_string());
  run({&file, file.cmake.commands});
  state_.variables.set("CMAKE_CURRENT_LIST_DIR", outer);
  open_files_.erase(&file);
  if (file.cmake.broken_line) {
    const Place place{&file, *file.cmake.broken_line};
    state_.directory->doubt = place.text() + " is not a complete CMake command";
    state_.project->language_doubt = state_.directory->doubt;
  }
}

CMakeCall CMakeInterpreter::expand(const CMakeCommand& command, const SourceFile& file) {
  CMakeCall call = expand_call(command, file, state_.variables);
  --coverage_.budget;
  for (const TracedText& argument : call.arguments) {
    coverage_.budget -= 1 + std::ssize(argument.text()) / 64;
  }
  return call;
}

CMakeInterpreter::Flow CMakeInterpreter::run(Block block) {
  if (depth_ == deepest_nesting) {
    coverage_.budget = 0;
  }
  ++depth_;
  Flow flow = Flow::onward;
  for (std::size_t at = 0; at < block.commands.size() && flow == Flow::onward; ++at) {
    if (coverage_.budget <= 0) {
      flow = Flow::leave_file;
      break;
    }
    const CMakeCommand& command = block.commands[at];
    const std::size_t length = length_of_body(block.commands.subspan(at));
    const Block body{block.file, block.commands.subspan(at + 1, length)};
    if (command.name == "if") {
      flow = run_if({block.file, block.commands.subspan(at, length + 1)});
    } else if (command.name == "foreach") {
      flow = run_foreach(expand(command, *block.file), body);
    } else if (command.name == "while") {
      state_.variables.merge({run_undecided(body), {}});
    } else if (is_any_of(command.name, {"function", "macro"})) {
      const CMakeCall call = expand(command, *block.file);
      callables_.insert_or_assign(to_lower(call.word(0)), Callable{body, call.list(1).split_at(";"),
                                                                   command.name == "macro"});
    } else {
      flow = run_command(expand(command, *block.file));
    }
    at += length;
  }
  --depth_;
  return flow;
}

CMakeInterpreter::Flow CMakeInterpreter::run_repeatable(Block body) {
  ++state_.repeating_blocks;
  const Flow flow = run(body);
  --state_.repeating_blocks;
  return flow;
}

CMakeVariables::Values CMakeInterpreter::run_undecided(Block body) {
  const int outer = std::exchange(state_.branch, ++branches_so_far_);
  state_.variables.enter_branch();
  run(body);
  state_.branch = outer;
  return state_.variables.leave_branch();
}

/// `block` runs from the if() to just before its endif().
CMakeInterpreter::Flow CMakeInterpreter::run_if(Block block) {
  const int inner_depth = block.commands[0].depth + 1;
  const auto starts_branch = [&](const CMakeCommand& command) {
    return command.depth == inner_depth && is_any_of(command.name, {"elseif", "else"});
  };
  std::vector<CMakeVariables::Values> outcomes;
  bool is_covered = false;
  for (auto head = block.commands.begin(); head != block.commands.end() && !is_covered;) {
    const auto next = std::find_if(head + 1, block.commands.end(), starts_branch);
    const Block body{block.file, {head + 1, next}};
    const std::optional<bool> holds =
        head->name == "else" ? true : decide_condition(expand(*head, *block.file), state_);
    is_covered = holds == true;
    if (is_covered && outcomes.empty()) {
      return run(body);
    }
    if (holds != false) {
      outcomes.push_back(run_undecided(body));
    }
    head = next;
  }
  if (!is_covered) {
    outcomes.emplace_back();
  }
  state_.variables.merge(outcomes);
  return Flow::onward;
}

CMakeInterpreter::Flow CMakeInterpreter::run_foreach(const CMakeCall& call, Block body) {
  for (TracedText& item : items_of_loop(call, state_.variables)) {
    --coverage_.budget;
    state_.variables.set(call.word(0), std::move(item));
    const Flow flow = run_repeatable(body);
    if (flow == Flow::leave_file) {
      return flow;
    }
    if (flow == Flow::leave_loop) {
      break;
    }
  }
  return Flow::onward;
}

CMakeInterpreter::Flow CMakeInterpreter::run_command(const CMakeCall& call) {
  const std::string& name = call.command.name;
  if (name == "return") {
    for (std::size_t i = 1; i < call.arguments.size(); ++i) {
      state_.variables.set_in_parent(call.word(i), state_.variables.value(call.word(i)));
    }
    return Flow::leave_file;
  }
  if (is_any_of(name, {"break", "continue"})) {
    return name == "break" ? Flow::leave_loop : Flow::next_round;
  }
  if (run_data_command(call, state_) || run_target_command(call, state_)) {
    return Flow::onward;
  }
  if (name == "add_subdirectory") {
    add_subdirectory(call, call.word(0));
  } else if (name == "subdirs") {
    for (const TracedText& folder : call.arguments) {
      add_subdirectory(call, folder.text());
    }
  } else if (name == "include") {
    include(call);
  } else if (name == "find_package") {
    find_package(call);
  } else if (const auto own = callables_.find(name); own != callables_.end()) {
    // The body may define this name anew, so the call works on a copy.
    return call_own(Callable(own->second), call);
  } else {
    run_other_command(call, state_);
  }
  return Flow::onward;
}

CMakeInterpreter::Flow CMakeInterpreter::call_own(const Callable& callable, const CMakeCall& call) {
  CMakeVariables::Values bound = {{"ARGV", call.list(0)},
                                  {"ARGN", call.list(callable.parameters.size())},
                                  {"ARGC", call.text(std::to_string(call.arguments.size()))}};
  for (std::size_t i = 0; i < std::max(call.arguments.size(), callable.parameters.size()); ++i) {
    bound[fmt::format("ARGV{}", i)] = call.list(i, i + 1);
    if (i < callable.parameters.size()) {
      bound[callable.parameters[i].text()] = call.list(i, i + 1);
    }
  }
  if (!callable.is_macro) {
    state_.variables.enter_scope();
    set_folder("CMAKE_CURRENT_FUNCTION_LIST_DIR", callable.body.file->folder().generic_string());
  }
  // A macro has no scope, so what its parameters hide is put back afterwards.
  CMakeVariables::Values hidden;
  for (auto& [name, value] : bound) {
    hidden[name] = value_of_variable(name, state_.variables, {call.place.file, call.place.line});
    state_.variables.set(name, std::move(value));
  }
  const Flow flow = run_repeatable(callable.body);
  if (!callable.is_macro) {
    state_.variables.leave_scope();
    return Flow::onward;
  }
  for (auto& [name, value] : hidden) {
    state_.variables.set(name, std::move(value));
  }
  return flow;
}

void CMakeInterpreter::add_subdirectory(const CMakeCall& call, const std::string& folder) {
  const SourceFile* const lists =
      state_.tree.at(tree_path(state_.whole_path(folder + "/CMakeLists.txt")));
  coverage_.unfollowed.erase(&call.command);
  // What FetchContent downloads has a variable of its own, and is not in the tree.
  if (has_unknown(folder) && !unknown_name(folder).ends_with("_DIR")) {
    coverage_.has_lost_a_folder = true;
  }
  if (lists != nullptr) {
    read_directory(*lists);
  } else {
    state_.note_unread_code(call.place, "a folder that was not read");
  }
}

const SourceFile* CMakeInterpreter::find_module(const std::string& name) const {
  for (const TracedText& folder : state_.variables.value("CMAKE_MODULE_PATH").split_at(";")) {
    const std::string path = fmt::format("{}/{}.cmake", folder.text(), name);
    if (const SourceFile* const file = state_.tree.at(tree_path(state_.whole_path(path)))) {
      return file;
    }
  }
  return nullptr;
}

void CMakeInterpreter::include(const CMakeCall& call) {
  const std::string& name = call.word(0);
  if (name == "FindCUDA" || fs::path(name).filename() == "Cuweld.cmake") {
    return;
  }
  const SourceFile* file = find_module(name);
  if (file == nullptr) {
    file = state_.tree.at(tree_path(state_.whole_path(name)));
  }
  // A bare name is a module of CMake's or of a package, and those only define commands.
  const bool is_module = name.find_first_of("./") == std::string::npos && !has_unknown(name);
  if (file != nullptr) {
    read_file(*file);
  } else if (!is_module) {
    state_.note_unread_code(call.place, "a file that was not read");
    state_.directory->doubt = call.place.text() + " includes a file that was not read";
  }
}

void CMakeInterpreter::find_package(const CMakeCall& call) {
  const std::string& name = call.word(0);
  if (is_any_of(name, {"CUDA", "CUDAToolkit", "Cuweld"}) || is_plain_package(name)) {
    return;
  }
  if (const SourceFile* const finder = find_module("Find" + name)) {
    read_file(*finder);
  } else {
    state_.note_unread_code(call.place, "the package " + replace_all(name, unknown_value(), ""));
  }
}

}  // namespace cuweld
