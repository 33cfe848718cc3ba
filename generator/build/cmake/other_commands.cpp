// project(), and the commands whose work is not followed.

#include <fmt/format.h>

#include <algorithm>

#include "build/cmake/interpreter.hpp"
#include "build/flags.hpp"
#include "support/pattern.hpp"
#include "support/text.hpp"

namespace cuweld {
namespace {

/// These change neither a variable nor how anything is compiled.
constexpr std::string_view inert_commands =
    "add_custom_target add_dependencies add_feature_info add_test block catch_discover_tests "
    "cmake_minimum_required cmake_policy cmake_print_variables configure_file "
    "configure_package_config_file cuda_build_clean_target cuweld_add_test cuweld_discover_tests "
    "cuweld_install_package cuweld_kernel_budget define_property doxygen_add_docs else elseif "
    "enable_testing endblock endforeach endfunction endif endmacro endwhile export feature_summary "
    "find_package_handle_standard_args generate_export_header gtest_add_tests gtest_discover_tests "
    "include_guard install mark_as_advanced message remove_definitions set_directory_properties "
    "set_package_properties set_tests_properties source_group write_basic_package_version_file";

/// These write to variables that they are given by name, and do nothing else of note.
constexpr std::string_view computing_commands =
    "add_custom_command aux_source_directory cmake_dependent_option cmake_host_system_information "
    "cmake_parse_arguments cmake_path cuda_select_nvcc_arch_flags exec_program execute_process "
    "file find_file find_library find_path find_program get_cmake_property get_directory_property "
    "get_filename_component get_property get_source_file_property get_target_property list math "
    "option pkg_check_modules pkg_search_module separate_arguments set site_name string "
    "try_compile try_run unset";

void enable_languages(const CMakeCall& call, std::size_t first, CMakeState& state) {
  for (std::size_t i = first; i < call.arguments.size(); ++i) {
    const bool is_described =
        i > 0 && is_any_of(call.word(i - 1), {"VERSION", "DESCRIPTION", "HOMEPAGE_URL"});
    if (has_item(split(call.word(i), ';'), "CUDA")) {
      state.project->has_cuda_language = true;
    } else if (has_unknown(call.word(i)) && !is_described) {
      state.project->language_doubt = call.place.text() + " enables languages that are not known";
    }
  }
}

void start_project(const CMakeCall& call, CMakeState& state) {
  if (!state.project->place.is_in_tree() && state.directory == &state.directories.front()) {
    state.project->place = call.place;
    state.variables.set("CMAKE_PROJECT_NAME", call.list(0, 1));
  }
  state.variables.set("PROJECT_NAME", call.list(0, 1));
  for (const std::string& prefix : {std::string("PROJECT"), call.word(0)}) {
    state.variables.set(prefix + "_SOURCE_DIR", state.variables.value("CMAKE_CURRENT_SOURCE_DIR"));
    state.variables.set(prefix + "_BINARY_DIR", state.variables.value("CMAKE_CURRENT_BINARY_DIR"));
  }
  enable_languages(call, 1, state);
}

/// A variable that a command names may keep what it had, or hold anything else.
void forget_named_variables(const CMakeCall& call, CMakeState& state) {
  for (const TracedText& argument : call.arguments) {
    if (const TracedText* const before = state.variables.find(argument.text())) {
      TracedText after = *before;
      after.weaken(Certainty::conditional);
      if (!has_unknown(after.text())) {
        after.add_item(call.text(unknown_value(argument.text())), ";");
      }
      state.variables.set(argument.text(), std::move(after));
    }
  }
}

/// A source that a rule of the project's own compiles is not left out for its language.
void note_own_rule(const CMakeCall& call, CMakeState& state) {
  const auto names_kernels = [](const TracedText& word) {
    return kind_of(word.text()) == FileKind::cuda;
  };
  if (call.has("COMMAND") && std::ranges::any_of(call.arguments, names_kernels)) {
    state.project->language_doubt = call.place.text() + " has a rule of its own for a .cu file";
  }
  add_stray_list(call.list(0), state.build);
}

}  // namespace

void run_other_command(const CMakeCall& call, CMakeState& state) {
  const std::string& name = call.command.name;
  if (name == "project") {
    start_project(call, state);
  } else if (name == "enable_language") {
    enable_languages(call, 0, state);
  } else if (name == "cuweld_enable_cuda") {
    state.project->has_cuda_language = true;
  } else if (is_any_of(name, {"cuweld_embed_kernels", "cuweld_compile_kernels"})) {
    // The file is built, though as no target's source.
    add_stray_list(call.list(1), state.build);
  } else if (name == "add_custom_command") {
    note_own_rule(call, state);
  } else if (name == "separate_arguments" && call.arguments.size() == 1) {
    const TracedText words = state.variables.value(call.word(0));
    state.variables.set(call.word(0), {replace_all(words.text(), " ", ";"), words.origin()});
  } else if (is_listed(name, computing_commands) || name.starts_with("check_")) {
    forget_named_variables(call, state);
  } else if (!is_listed(name, inert_commands)) {
    forget_named_variables(call, state);
    add_stray_list(call.list(0), state.build);
    state.note_unread_code(call.place, name + "()");
    for (const TracedText& argument : call.arguments) {
      for (CMakeTarget* target : state.targets_named(argument.text())) {
        target->doubt = fmt::format("{} hands {} to {}(), which was not read", call.place.text(),
                                    target->name, name);
      }
    }
  }
}

}  // namespace cuweld
