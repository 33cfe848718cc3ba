// Turns Visual Studio's projects into targets.

#include <fmt/format.h>

#include "build/msbuild/configurations.hpp"
#include "build/msbuild/notes.hpp"
#include "build/msbuild/selection.hpp"
#include "build/msbuild/symbols.hpp"
#include "build/readers.hpp"
#include "support/text.hpp"

namespace cuweld {
namespace msbuild {
namespace {

void add_settings(Workspace& workspace, const SourceFile& file, Build& build) {
  if (file.kind != FileKind::visual_studio || to_lower(file.path).ends_with(".sln")) {
    return;
  }
  try {
    for (BuildVariable& setting : list_settings(workspace.files.load(file.path))) {
      if (setting.name == "Import" && matches(setting.value, R"(CUDA [\d.]+\.props)")) {
        build.toolkit_imports.push_back(setting.place);
      }
      build.variables.push_back(std::move(setting));
    }
  } catch (const Error&) {
    // The damage is reported if a project uses the file.
    return;
  }
}

/// A damaged project stops the reading, unless it is one that the solutions do without.
std::vector<Candidate> read_candidates(Workspace& workspace, Build& build) {
  const std::vector<ListedProject> projects = list_projects(workspace, build.notes);
  std::vector<Candidate> candidates;
  if (projects.empty()) {
    return candidates;
  }
  const MovedPaths moved(workspace.tree, workspace.paths);
  const bool has_solution = std::ranges::any_of(
      projects, [](const ListedProject& project) { return project.solution != nullptr; });
  for (const ListedProject& project : projects) {
    try {
      candidates.push_back({project, read_release_and_debug(workspace, moved, project)});
    } catch (const Error& error) {
      if (project.solution != nullptr || !has_solution) {
        throw;
      }
      build.notes.push_back(fmt::format("{} was not read: {}", project.file->path, error.what()));
    }
  }
  return candidates;
}

void add_target(const ReadProject& project, Build& build) {
  for (const BuildSource& source : project.target.sources) {
    build.steps.push_back(source.compile);
  }
  for (const GpuFile& file : project.gpu_files) {
    build.steps.push_back(file.source.compile);
    build.gpu_files.push_back(file);
  }
  build.steps.push_back(project.target.link);
  build.targets.push_back(project.target);
}

}  // namespace
}  // namespace msbuild

void read_visual_studio(const SourceTree& tree, Build& build) {
  msbuild::Workspace workspace(tree);
  for (const SourceFile& file : tree.files()) {
    msbuild::add_settings(workspace, file, build);
  }
  std::vector<msbuild::Candidate> candidates = msbuild::read_candidates(workspace, build);
  msbuild::select_projects(workspace, candidates, build.notes);
  std::map<std::size_t, std::size_t> target_of;
  for (std::size_t index = 0; index < candidates.size(); ++index) {
    if (candidates[index].is_kept) {
      target_of[index] = build.targets.size();
      msbuild::add_target(candidates[index].read, build);
    }
  }
  for (const auto& [candidate, target] : target_of) {
    for (const std::size_t used : candidates[candidate].uses) {
      build.targets[target].uses.push_back(target_of.at(used));
    }
  }
  std::ranges::move(msbuild::notes_about(candidates), std::back_inserter(build.notes));
  for (const auto& [candidate, target] : target_of) {
    msbuild::drop_clashing_libraries(build, build.targets[target]);
  }
}

}  // namespace cuweld
