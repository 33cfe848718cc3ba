#include "adopt/cmake_facts.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "adopt/cuda_settings.hpp"
#include "build/cmake/arguments.hpp"
#include "build/readers.hpp"
#include "diagnose/includes.hpp"
#include "support/pattern.hpp"
#include "support/text.hpp"

namespace cuweld {
namespace {

void read_model(const SourceTree& tree, CMakeFacts& facts) {
  Build build;
  read_cmake_projects(tree, build);
  for (const BuildTarget& target : build.targets) {
    facts.own_targets.insert(target.name);
  }
  for (const std::shared_ptr<const CMakeProject>& project : build.cmake_projects) {
    if (!project->file->folder().empty() && project->place.is_in_tree() && !project->may_be_added) {
      facts.separate_projects.insert(project->file);
    }
  }
}

/// Gives true if the project cannot be configured past this command without CUDA.
bool read_command(const CMakeCommand& command, bool is_top_file, CMakeFacts& facts) {
  const bool finds = loads_find_cuda(command);
  const bool enables =
      is_any_of(command.name, {"project", "enable_language"}) && command.has("CUDA");
  if (finds) {
    facts.had_find_cuda = true;
  }
  if (is_top_file && command.name == "cuweld_enable_cuda") {
    facts.has_cuweld = true;
  }
  if (((finds || enables) && command.depth > 0) ||
      (command.name == "if" && command.has("CUDA_FOUND"))) {
    facts.is_optional = true;
  }
  const std::string value = to_upper(command.value(1));
  if (command.value(0) == "CUDA_SEPARABLE_COMPILATION" && is_any_of(value, {"ON", "TRUE", "1"})) {
    facts.is_separable = true;
  }
  if (command.value(0) == "CUDA_PROPAGATE_HOST_FLAGS" && !value.empty() &&
      is_false_constant(value)) {
    facts.propagates_host_flags = false;
  }
  return is_top_file && command.depth == 0 &&
         (enables || (finds && command.has("REQUIRED")) || command.name.starts_with("cuda_add_"));
}

}  // namespace

CMakeFacts read_cmake_facts(const SourceTree& tree) {
  CMakeFacts facts;
  bool is_required = false;
  for (const SourceFile& file : tree.files()) {
    if (file.cmake.broken_line && file.path.ends_with("CMakeLists.txt")) {
      throw Error(fmt::format("{}:{}: this is not a complete CMake command", file.path,
                              *file.cmake.broken_line),
                  "correct that line, or restore the file from version control");
    }
    for (std::size_t i = 0; i < file.included.size(); ++i) {
      if (file.included[i] == nullptr && is_cccl_header(file.outline.includes[i].text)) {
        facts.uses_thrust = true;
      }
    }
    for (const CMakeCommand& command : file.cmake.commands) {
      is_required = read_command(command, file.path == "CMakeLists.txt", facts) || is_required;
    }
  }
  if (is_required) {
    facts.is_optional = false;
  }
  read_model(tree, facts);
  return facts;
}

bool is_own_cmake_file(const SourceFile& file) {
  return file.kind == FileKind::cmake &&
         !matches(file.path, R"((?i)(^|/)FindCUDA[./]|Config\.cmake$|cmake_install\.cmake$)");
}

}  // namespace cuweld
