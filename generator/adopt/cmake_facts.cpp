#include "adopt/cmake_facts.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "adopt/architectures.hpp"
#include "adopt/cmake_edits.hpp"
#include "adopt/cmake_link_items.hpp"
#include "adopt/cmake_subprojects.hpp"
#include "adopt/cuda_settings.hpp"
#include "build/readers.hpp"
#include "diagnose/includes.hpp"
#include "support/pattern.hpp"
#include "support/text.hpp"

namespace cuweld {
namespace {

struct DemandingHeaders {
  std::string_view folder;
  LeastStandard least;
};

/// What the versions that are installed today need.
constexpr std::array demanding_headers = std::to_array<DemandingHeaders>({
    {"opencv2/", {11, "OpenCV 4"}},
    {"boost/math/", {14, "Boost.Math"}},
    {"boost/geometry", {14, "Boost.Geometry"}},
    {"gtest/", {14, "GoogleTest"}},
    {"pcl/", {14, "PCL"}},
    {"ceres/", {17, "Ceres"}},
    {"torch/", {17, "PyTorch"}},
});

LeastStandard least_standard_for(std::string_view header) {
  if (is_cccl_header(header)) {
    return {17, "CUDA 13's Thrust and CUB"};
  }
  for (const DemandingHeaders& row : demanding_headers) {
    if (header.starts_with(row.folder)) {
      return row.least;
    }
  }
  return {};
}

/// Raises `least` for what the sources of one kind include, reading each header once.
void find_least_standard(const SourceTree& tree, FileKind kind, LeastStandard& least) {
  std::vector<const SourceFile*> pending;
  for (const SourceFile& file : tree.files()) {
    if (file.kind == kind) {
      pending.push_back(&file);
    }
  }
  std::set<const SourceFile*> seen;
  while (!pending.empty()) {
    const SourceFile& file = *pending.back();
    pending.pop_back();
    if (!seen.insert(&file).second) {
      continue;
    }
    for (std::size_t i = 0; i < file.included.size(); ++i) {
      const LeastStandard needed = least_standard_for(file.outline.includes[i].text);
      if (file.included[i] != nullptr) {
        pending.push_back(file.included[i]);
      } else if (needed.number > least.number) {
        least = needed;
      }
    }
  }
}

void read_target_facts(const BuildTarget& target, CMakeFacts& facts) {
  facts.own_targets.insert(target.name);
  if (target.command != nullptr && facts.on_linux(*target.command) == OnLinux::never) {
    return;
  }
  facts.targets.push_back(target);
  for (const BuildSource& source : target.sources) {
    if (source.is_ignored && source.is_certain) {
      facts.skipped_sources.push_back(fmt::format("{} in {}", source.path, target.name));
    }
  }
}

void choose_cmake_files(const SourceTree& tree, CMakeFacts& facts) {
  Build build;
  read_cmake_projects(tree, build);
  if (tree.at("CMakeLists.txt") == nullptr) {
    facts.subprojects = cuda_projects_in_subfolders(tree, build);
  }
  std::set<const SourceFile*> left_alone;
  for (const std::shared_ptr<const CMakeProject>& project : build.cmake_projects) {
    const std::string folder = folder_prefix_of(*project->file);
    if (!folder.empty() && project->place.is_in_tree() && !project->may_be_added &&
        !has_item(facts.subprojects, project->file)) {
      facts.separate_projects.push_back(project->file);
      const std::vector<const SourceFile*> its_files = tree.files_in(folder);
      left_alone.insert(its_files.begin(), its_files.end());
    }
  }
  for (const SourceFile& file : tree.files()) {
    if (is_own_cmake_file(file) && !left_alone.contains(&file)) {
      facts.files.push_back(&file);
    }
  }
  facts.runs_on_linux = find_what_runs_on_linux(facts.files);
  for (const BuildTarget& target : build.targets) {
    if (!left_alone.contains(target.place.file)) {
      read_target_facts(target, facts);
    }
  }
}

void index_file_names(const SourceTree& tree, CMakeFacts& facts) {
  for (const SourceFile& file : tree.files()) {
    facts.paths_by_lower_case.emplace(to_lower(file.path), file.path);
    for (const Include& include : file.outline.includes) {
      facts.included_names.emplace(include.text);
      facts.used_file_names.insert(to_lower(search(include.text, R"([^/\\]*$)").view(0)));
    }
    if (const Match module = search(file.path, R"((?:^|/)Find(\w+)\.cmake$)")) {
      facts.own_find_modules.emplace(to_lower(module.view(1)), module[1]);
    }
  }
}

void find_kept_variables(const CMakeCommand& command, CMakeFacts& facts) {
  // Where FindCUDA may not be loaded, finding a toolkit is not enough to make CUDA_FOUND true. And
  // a template can ask for the variable by name.
  if ((loads_find_cuda(command) && command.depth > 0) || command.name == "configure_file") {
    facts.kept_variables.insert("CUDA_FOUND");
  }
  if (chooses_toolchain(command) || is_any_of(command.name, {"message", "mark_as_advanced"})) {
    return;
  }
  const bool is_test = is_any_of(command.name, {"if", "elseif", "else", "endif"});
  for (const CMakeArgument& argument : command.arguments) {
    const std::optional<Successor> successor = successor_of_variable(argument.text);
    if (successor && (!is_test || successor->name.empty())) {
      facts.kept_variables.emplace(argument.text);
    }
  }
}

void read_command_facts(const CMakeCommand& command, CMakeFacts& facts) {
  facts.loads_find_cuda = facts.loads_find_cuda || loads_find_cuda(command);
  if (const std::optional<Assignment> assignment = assignment_in(command)) {
    ++facts.assignments[assignment->variable];
  }
  if (makes_target(command)) {
    facts.named_targets.emplace(command.value(0));
  }
  if (is_any_of(command.name, {"macro", "function"})) {
    facts.own_commands.insert(to_lower(command.value(0)));
  }
  if (command.name != "message" &&
      std::ranges::any_of(command.arguments, names_special_architecture, &CMakeArgument::value)) {
    facts.has_special_architecture = true;
  }
  find_kept_variables(command, facts);
}

void read_names_on_linux(const CMakeCommand& command, CMakeFacts& facts) {
  const std::string first = to_lower(command.value(0));
  if (command.name == "project") {
    facts.project_names.insert(first);
  } else if (command.name == "find_package" || command.name.starts_with("pkg_")) {
    facts.searches.insert(first);
  } else if (command.name == "include" && first.starts_with("find")) {
    facts.searches.insert(fs::path(first.substr(std::string_view("find").size())).stem().string());
  } else if (matches(command.name, "^(fetchcontent|externalproject|cpm|conan|hunter)")) {
    facts.fetches_packages = true;
  } else if (is_any_of(command.name, {"add_custom_command", "configure_file", "file"})) {
    for (const CMakeArgument& argument : command.arguments) {
      facts.used_file_names.insert(to_lower(search(argument.value, "[^/]*$").view(0)));
    }
  }
}

void read_facts_of_linux(const SourceTree& tree, CMakeFacts& facts) {
  facts.bundled = find_bundled_libraries(tree.root());
  facts.project_names.insert(to_lower(tree.root().filename().string()));
  for (const CMakeCommand* const command : facts.commands_on_linux()) {
    read_names_on_linux(*command, facts);
  }
  survey_links(facts);
}

template <typename Test>
bool has_command(const std::vector<const SourceFile*>& files, Test test) {
  return std::ranges::any_of(files, [&](const SourceFile* file) {
    return std::ranges::any_of(file->cmake.commands, test);
  });
}

void find_reserved_targets(CMakeFacts& facts) {
  const auto has_module = [&](std::string_view module) {
    return has_command(facts.files, [&](const CMakeCommand& one) {
      return one.name == "include" && one.value(0) == module;
    });
  };
  const bool has_tests = has_module("CTest") || has_command(facts.files, [](const auto& one) {
                           return one.name == "enable_testing";
                         });
  for (const std::string& name : facts.named_targets) {
    if (is_any_of(name, {"all", "clean", "help", "install"}) || (name == "test" && has_tests) ||
        (name == "package" && has_module("CPack"))) {
      facts.reserved_targets.insert(name);
    }
  }
}

bool allows_for_no_cuda(const CMakeCommand& command) {
  const bool looks_for_cuda = loads_find_cuda(command) || enables_cuda_language(command);
  return (looks_for_cuda && command.depth > 0) ||
         (command.name == "if" && command.has("CUDA_FOUND"));
}

bool cannot_do_without_cuda(const CMakeCommand& command) {
  return command.depth == 0 &&
         (enables_cuda_language(command) || command.name.starts_with("cuda_add_") ||
          (loads_find_cuda(command) && command.has("REQUIRED")));
}

}  // namespace

OnLinux CMakeFacts::on_linux(const CMakeCommand& command) const {
  const auto found = runs_on_linux.find(&command);
  return found != runs_on_linux.end() ? found->second : OnLinux::perhaps;
}

std::vector<const CMakeCommand*> CMakeFacts::commands_on_linux() const {
  std::vector<const CMakeCommand*> commands;
  for (const auto& [command, runs] : runs_on_linux) {
    if (runs != OnLinux::never) {
      commands.push_back(command);
    }
  }
  return commands;
}

bool is_authors_path(const std::string& path) {
  std::error_code unreadable;
  return matches(path, "^(/home/|/Users/|/media/|/mnt/)|(^|/)[A-Za-z]:/") && !contains(path, "$") &&
         !fs::exists(path, unreadable);
}

std::string ending_in_tree(const std::string& path, const CMakeFacts& facts) {
  const fs::path& root = facts.tree->root();
  for (std::size_t slash = path.find('/'); slash != std::string::npos;
       slash = path.find('/', slash + 1)) {
    std::string ending = path.substr(slash + 1);
    const std::string before = to_lower(fs::path(path.substr(0, slash)).filename().string());
    std::error_code unreadable;
    // Many libraries have a folder such as include, so its name alone proves nothing.
    const bool is_own = facts.tree->at(ending) != nullptr || facts.project_names.contains(before);
    if (is_own && !ending.starts_with('/') && fs::exists(root / ending, unreadable)) {
      return ending;
    }
  }
  return {};
}

CMakeFacts read_cmake_facts(const SourceTree& tree) {
  CMakeFacts facts{&tree};
  choose_cmake_files(tree, facts);
  index_file_names(tree, facts);
  for (const SourceFile* const file : facts.files) {
    if (file->cmake.broken_line && file->path.ends_with("CMakeLists.txt")) {
      throw Error(fmt::format("{}:{}: this is not a complete CMake command", file->path,
                              *file->cmake.broken_line),
                  "correct that line, or restore the file from version control");
    }
    for (const CMakeCommand& command : file->cmake.commands) {
      read_command_facts(command, facts);
    }
  }
  read_facts_of_linux(tree, facts);
  find_reserved_targets(facts);
  std::vector<const SourceFile*> tops = facts.subprojects;
  if (const SourceFile* const top = tree.at("CMakeLists.txt")) {
    tops = {top};
  }
  facts.has_cuweld =
      has_command(tops, [](const CMakeCommand& one) { return one.name == "cuweld_enable_cuda"; });
  facts.compiles_with_find_cuda = has_command(facts.files, [&](const CMakeCommand& one) {
    return compiles_with_find_cuda(one) && !facts.own_commands.contains(one.name);
  });
  // cuweld_compile_sources keeps such a target from compiling the files that it has compiled.
  const auto compiles_apart = [](const CMakeCommand& one) {
    return compiles_with_find_cuda(one) && !one.name.starts_with("cuda_add_");
  };
  if (has_command(facts.files, compiles_apart)) {
    facts.skipped_sources.clear();
  }
  facts.is_optional =
      has_command(facts.files, allows_for_no_cuda) && !has_command(tops, cannot_do_without_cuda);
  facts.is_old = facts.compiles_with_find_cuda || has_command(tops, asks_for_old_cmake);
  find_least_standard(tree, FileKind::cxx, facts.least_for_host);
  find_least_standard(tree, FileKind::cuda, facts.least_for_kernels);
  return facts;
}

}  // namespace cuweld
