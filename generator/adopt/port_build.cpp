// From the model of an old build to what its CMakeLists.txt will say.

#include <fmt/format.h>

#include <algorithm>

#include "adopt/port_flags.hpp"
#include "support/pattern.hpp"
#include "support/text.hpp"

namespace cuweld {
namespace {

using Type = BuildTarget::Type;

void add_sources(const BuildTarget& old, PortedTarget& target) {
  std::multimap<std::string, std::size_t> taken;
  for (const BuildSource& source : old.sources) {
    add_needs(*source.compile, target);
    PortedSource ported{source.path, source.language,
                        compile_settings(*source.compile, source.language)};
    const auto [first, last] = taken.equal_range(source.path);
    const auto is_same = [&](const auto& entry) {
      return target.sources[entry.second].settings == ported.settings;
    };
    if (std::none_of(first, last, is_same)) {
      taken.emplace(source.path, target.sources.size());
      target.sources.push_back(std::move(ported));
    }
  }
}

PortedTarget port_target(const BuildTarget& old, std::vector<std::string>& notes) {
  PortedTarget target{.name = old.name, .type = old.type, .folder = old.folder, .uses = old.uses};
  add_sources(old, target);
  if (old.type == Type::objects) {
    // Whoever runs the Makefile may link them later.
    target.type = Type::archive;
    notes.push_back(fmt::format(
        "the Makefile compiles {} and links it into nothing; such files went into the library '{}'",
        old.sources[0].path, old.name));
    return target;
  }
  add_needs(*old.link, target);
  add_link_settings(*old.link, target);
  if (!target.windows_libraries.empty()) {
    notes.push_back(fmt::format("{}: these libraries are linked on Windows only: {}",
                                old.place.path(), fmt::join(target.windows_libraries, " ")));
  }
  const bool has_c = std::ranges::count(target.sources, Language::c, &PortedSource::language) > 0;
  if (old.link->system == BuildSystem::msbuild && has_c) {
    // Windows has the math functions in its C library.
    add_library(target, "m");
  }
  return target;
}

/// CMake cannot rerun the Makefile's own rules, so what they wrote is kept as it came out.
void carry_generated_files(const Build& old, PortedBuild& build) {
  std::set<std::string> folders;
  for (const auto& [path, content] : old.generated_files) {
    if (content.empty()) {
      build.notes.push_back(
          fmt::format("the Makefile generates {}; that step was not carried over", path));
      continue;
    }
    build.notes.push_back(fmt::format(
        "the Makefile generates {}; a copy is in generated/, and will not be made again", path));
    build.files["generated/" + path] = content;
    folders.insert(fs::path("generated/" + path).parent_path().generic_string());
  }
  for (PortedTarget& target : build.targets) {
    for (PortedSource& source : target.sources) {
      if (build.files.contains("generated/" + source.path)) {
        // It still includes headers from the folder that it was written in.
        const fs::path old_folder = (fs::path(".") / source.path).parent_path().lexically_normal();
        add_once(source.settings, {Setting::Kind::include, old_folder.generic_string()});
        source.path.insert(0, "generated/");
      }
      for (const std::string& folder : folders) {
        add_once(source.settings, {Setting::Kind::include, folder});
        add_once(source.settings, {Setting::Kind::include, "generated"});
      }
    }
  }
}

bool leaves_kernels_out(const Build& old, const SourceTree& tree) {
  std::set<const SourceFile*> built;
  for (const BuildTarget& target : old.targets) {
    for (const BuildSource& source : target.sources) {
      built.insert(source.file);
    }
  }
  return std::ranges::any_of(tree.files(), [&](const SourceFile& file) {
    return file.kind == FileKind::cuda && !file.is_included && !built.contains(&file);
  });
}

void point_out_switch(const Build& old, std::vector<std::string>& notes) {
  for (const MakefileChoices& makefile : old.makefiles) {
    for (const BuildVariable& choice : makefile.switches) {
      if (matches(choice.name, "(?i)gpu|cuda")) {
        notes.push_back(fmt::format(
            "some .cu files go unbuilt, and {} has a switch; to include them, run: cuweld adopt "
            "{}={}",
            choice.place.path(), choice.name, choice.value));
        return;
      }
    }
  }
}

void point_out_other_goals(const Build& old, std::vector<std::string>& notes) {
  const auto builds_nothing = [](const std::string& goal) {
    return is_any_of(goal, {"install", "test", "check", "run"});
  };
  for (const MakefileChoices& makefile : old.makefiles) {
    const auto goal = std::ranges::find_if(makefile.goals, builds_nothing);
    if (goal != makefile.goals.end()) {
      add_once(
          notes,
          fmt::format("rules that build nothing, such as '{}', stay in the Makefile only", *goal));
    }
  }
}

}  // namespace

PortedBuild port_build(const Build& build, const SourceTree& tree, std::string origin) {
  PortedBuild ported{.origin = std::move(origin), .notes = build.notes};
  for (const SharedStep& step : build.steps) {
    note_changed_flags(*step, ported.notes);
  }
  for (const BuildTarget& target : build.targets) {
    ported.targets.push_back(port_target(target, ported.notes));
  }
  carry_generated_files(build, ported);
  if (leaves_kernels_out(build, tree)) {
    point_out_switch(build, ported.notes);
  }
  point_out_other_goals(build, ported.notes);
  return ported;
}

}  // namespace cuweld
