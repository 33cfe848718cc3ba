// Turns each CMake project of a tree into targets and steps.

#include <fmt/format.h>

#include <algorithm>

#include "build/cmake/arguments.hpp"
#include "build/cmake/interpreter.hpp"
#include "build/cmake/steps.hpp"
#include "build/flags.hpp"
#include "build/readers.hpp"
#include "support/pattern.hpp"
#include "support/text.hpp"

namespace cuweld {
namespace {

/// What a source is compiled as, or nothing if it is not compiled.
std::optional<Language> language_of(const std::string& path, const Properties& own) {
  if (!is_false_constant(property_in(own, "HEADER_FILE_ONLY").text())) {
    return std::nullopt;
  }
  if (!property_in(own, "CUDA_SOURCE_PROPERTY_FORMAT").empty()) {
    return Language::cuda;
  }
  // If it may be compiled in several ways, the language that accepts the most counts.
  const std::vector<std::string> chosen = split(property_in(own, "LANGUAGE").text(), ';');
  if (has_item(chosen, "CUDA") || has_item(chosen, "HIP") || has_unknown(chosen[0])) {
    return Language::cuda;
  }
  for (const Language language : {Language::cxx, Language::c, Language::fortran}) {
    if (has_item(chosen, cmake_name_of(language))) {
      return language;
    }
  }
  return language_by_name(path);
}

bool has_settings(const Properties& own) {
  return std::ranges::any_of(own, [](const auto& property) {
    return property.first.starts_with("COMPILE_") || property.first == "INCLUDE_DIRECTORIES";
  });
}

class ProjectTranslator {
 public:
  explicit ProjectTranslator(CMakeState& state) : state_(state), build_(state.build) {}

  void translate() {
    for (const CMakeDirectory& directory : state_.directories) {
      Step step{BuildSystem::cmake, program_named("nvcc"), {state_.project->file, 1}};
      add_flags(directory_words(directory), step);
      build_.add_step(std::move(step));
    }
    std::map<const CMakeCommand*, int> targets_made_by;
    for (const CMakeTarget& target : state_.targets) {
      ++targets_made_by[target.command];
    }
    for (const CMakeTarget& target : state_.targets) {
      if (target.type) {
        indices_[&target] = build_.targets.size();
        build_.targets.push_back(
            {.name = target.name,
             .type = *target.type,
             .folder = target.directory->folder,
             .place = target.place,
             .sources = sources_of(target),
             .project = state_.project,
             .command = targets_made_by[target.command] == 1 ? target.command : nullptr,
             .uses_cuweld = target.uses_cuweld});
      }
    }
    for (const CMakeTarget& target : state_.targets) {
      if (target.type) {
        add_link(target);
      }
    }
  }

 private:
  std::vector<BuildSource> sources_of(const CMakeTarget& target) {
    const Dependencies dependencies = compile_dependencies(target, state_);
    std::vector<TracedText> items = items_in(target.properties, "SOURCES");
    for (const CMakeTarget* used : dependencies.targets) {
      for (TracedText& item : items_in(used->properties, "INTERFACE_SOURCES")) {
        items.push_back(std::move(item));
      }
    }
    std::vector<BuildSource> sources;
    std::set<std::string> seen;
    std::map<Language, SharedStep> shared_steps;
    for (const TracedText& item : items) {
      const std::string path = path_from(target.directory->folder, item.text());
      const std::string located = tree_path(path);
      const Properties& own = state_.source_properties[located];
      const std::optional<Language> language = language_of(located, own);
      if (has_unknown(path) || path.ends_with(".o")) {
        unknown_sources_[&target] = doubt_about({{.text = path}, item.origin().place()});
      }
      if (!language || !seen.insert(located).second) {
        continue;
      }
      SharedStep own_step;
      SharedStep& step = has_settings(own) ? own_step : shared_steps[*language];
      if (!step) {
        step = build_.add_step(compile_step(target, dependencies, *language, own));
      }
      const bool is_ignored = language == Language::cuda && !own.contains("LANGUAGE") &&
                              !state_.project->has_cuda_language && !target.uses_find_cuda;
      sources.push_back({located, state_.tree.at(located), *language, step,
                         !item.origin().is_conditional(), is_ignored});
    }
    return sources;
  }

  void add_link(const CMakeTarget& target) {
    BuildTarget& made = build_.targets[indices_.at(&target)];
    Dependencies dependencies = link_dependencies(target, state_);
    for (const CMakeTarget* used : dependencies.targets) {
      if (used->type) {
        made.uses.push_back(indices_.at(used));
      }
    }
    bool has_kernels = has_cuda_source(made);
    for (const std::size_t used : made.uses) {
      const BuildTarget& part = build_.targets[used];
      has_kernels = has_kernels || (part.is_static() && has_cuda_source(part));
    }
    std::vector<const CMakeTarget*> parts = dependencies.targets;
    parts.push_back(&target);
    for (const CMakeTarget* part : parts) {
      if (dependencies.doubt.empty() && unknown_sources_.contains(part)) {
        dependencies.doubt = unknown_sources_.at(part);
      }
    }
    made.link = build_.add_step(link_step(target, dependencies, has_kernels));
  }

  static bool has_cuda_source(const BuildTarget& target) {
    return std::ranges::find(target.sources, Language::cuda, &BuildSource::language) !=
           target.sources.end();
  }

  CMakeState& state_;
  Build& build_;
  std::map<const CMakeTarget*, std::size_t> indices_;
  std::map<const CMakeTarget*, Doubt> unknown_sources_;
};

/// Whether some add_subdirectory that was not followed may name the folder of `lists`.
bool may_be_added(const SourceFile& lists, const CMakeCoverage& coverage) {
  const std::string folder = lists.folder().filename().string();
  const auto names_it = [&](const CMakeCommand* command) {
    return contains(command->text, folder);
  };
  return coverage.has_lost_a_folder || std::ranges::any_of(coverage.unfollowed, names_it);
}

/// Why a project's targets may get more than its own files give them.
Doubt doubt_from_outside(const CMakeProject& project, const CMakeCoverage& coverage) {
  if (coverage.budget <= 0) {
    return "the CMake files loop or nest too much to be read to the end";
  }
  if (!project.place.is_in_tree()) {
    return project.file->path + " has no project(), so it is part of a larger build";
  }
  if (project.may_be_added) {
    return project.file->path + " may be added by another CMakeLists.txt";
  }
  return {};
}

void read_project(const SourceFile& lists, const SourceTree& tree,
                  const CMakeVariables& from_outside, CMakeCoverage& coverage, Build& build) {
  CMakeState state{tree, build, std::make_shared<CMakeProject>(CMakeProject{&lists}), from_outside};
  state.project->may_be_added = may_be_added(lists, coverage);
  CMakeInterpreter(state, coverage).read_directory(lists);
  if (const Doubt doubt = doubt_from_outside(*state.project, coverage); !doubt.empty()) {
    state.project->language_doubt = doubt;
    for (CMakeDirectory& directory : state.directories) {
      directory.doubt = doubt;
    }
  }
  build.cmake_projects.push_back(state.project);
  ProjectTranslator(state).translate();
}

/// What presets and scripts may pass to cmake.
CMakeVariables variables_from_outside(const Build& build) {
  CMakeVariables variables;
  for (const BuildVariable& variable : build.variables) {
    if (matches(variable.name, R"(^(CMAKE|CUDA)_\w*(FLAGS|COMPILER|COMPILATION|CODE|STANDARD)$)")) {
      const Origin origin{variable.place.file, variable.place.line, Certainty::conditional};
      variables.set_in_cache(variable.name, {variable.value, origin}, true);
    }
  }
  return variables;
}

}  // namespace

void read_cmake_projects(const SourceTree& tree, Build& build) {
  const CMakeVariables from_outside = variables_from_outside(build);
  CMakeCoverage coverage;
  // The tree lists a folder's files before those of its subfolders.
  for (const SourceFile& file : tree.files()) {
    if (file.kind == FileKind::cmake && file.path.ends_with("CMakeLists.txt") &&
        !coverage.files.contains(&file)) {
      read_project(file, tree, from_outside, coverage, build);
    }
  }
  for (const SourceFile& file : tree.files()) {
    if (file.kind == FileKind::cmake && !coverage.files.contains(&file)) {
      read_stray_words(file, build);
    }
  }
}

}  // namespace cuweld
